package attempt_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func refuse(sc *st.Scene) *st.Scene {
	return sc.Pod(pt.Bound, pt.Phase(corev1.PodFailed, "OutOfephemeral-storage"))
}

func TestWorkThatNeverStartedIsRetriedWithDoublingDelays(t *testing.T) {
	sc := st.New(t, func(s *st.Spec) { s.Retry.MaxBackoffSeconds = new(int32(30)) })
	sc.Pass()
	for _, next := range []int{10, 30, 60} {
		refuse(sc).Pass()
		sc.WakesAt(next)
		sc.At(next - 1).Expect("")
		sc.At(next).Pass()
	}
	refuse(sc).Expect("Failed/Disrupted, release 1-4, remove finalizer")
	sc.Says("the last of 4 attempts")
	avoided := sc.LastPod().Spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution[0].Preference.MatchFields
	if len(avoided) != 1 || avoided[0].Values[0] != pt.Node {
		t.Errorf("the last pod avoids %v", avoided)
	}
}

func TestWhenNarrowsTheLimit(t *testing.T) {
	failed, disrupted := v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonDisrupted
	for i, tc := range []struct {
		edit  func(*st.Spec)
		again bool
	}{
		{st.RetryLimit(0), false},
		{st.RetryLimit(1), true},
		{st.RetryLimit(1, v1alpha1.RetryRule{Reason: disrupted}), false},
		{st.RetryLimit(1, v1alpha1.RetryRule{Reason: disrupted}, v1alpha1.RetryRule{ExitCodes: []int32{75}}), true},
		{st.RetryLimit(1, v1alpha1.RetryRule{Reason: failed, ExitCodes: []int32{1}}), false},
		{st.RetryLimit(1, v1alpha1.RetryRule{Reason: disrupted, ExitCodes: []int32{75}}), false},
	} {
		sc := st.Started(t, tc.edit).Exit(75)
		if writes := sc.Pass(); strings.HasPrefix(writes, "Initialized/BackingOff") != tc.again {
			t.Errorf("row %d: %s", i, writes)
		}
	}
}

func TestAnExceptedExitCodeIsNeverRetried(t *testing.T) {
	for code, again := range map[int32]bool{42: false, 75: true} {
		sc := st.Started(t, func(s *st.Spec) {
			st.RetryLimit(1, v1alpha1.RetryRule{Reason: v1alpha1.ReasonRunnerFailed})(s)
			s.Retry.ExceptExitCodes = []int32{42}
		}).Exit(code)
		if writes := sc.Pass(); strings.HasPrefix(writes, "Initialized/BackingOff") != again {
			t.Errorf("exit code %d: %s", code, writes)
		}
	}
}

func TestARetryUsesTheInputsThatTheRunStartedWith(t *testing.T) {
	sc := st.Started(t, st.RetryLimit(1)).Edit(st.Image("edited"))
	sc.At(10).Exit(1).Pass()
	sc.At(20).Expect("Initialized/PodPending, create 1-2")
	if got := sc.LastPod().Spec.Containers[0].Image; got != "image" {
		t.Errorf("the retry runs %s", got)
	}
	sc.Exit(0).Expect("Completed/RunnerSucceeded, release 1-2, drop inputs, remove finalizer")
}

func TestInputsAreSavedOnlyOnceARetryCouldNeedThem(t *testing.T) {
	st.Started(t).Edit(st.RetryLimit(1)).Expect("Running/RunnerStarted, save inputs, Running/RunnerStarted")

	sc := st.Started(t).Edit(st.Image("edited")).Edit(st.RetryLimit(1))
	sc.Exit(1).Expect("Failed/RunnerFailed, release 1-1, drop inputs, remove finalizer")
	sc.Says("not retried, because the inputs were edited")
}

func TestLoweringTheLimitWithdrawsARetry(t *testing.T) {
	sc := st.Started(t, st.RetryLimit(1)).Exit(1)
	sc.Pass()
	sc.Edit(st.RetryLimit(0)).Expect("Failed/RunnerFailed, drop inputs, remove finalizer")
}
