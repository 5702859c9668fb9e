package lifecycle

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func retryLimit(n int32, when ...v1alpha1.RetryRule) func(*spec) {
	return func(s *spec) { s.Retry.Limit, s.Retry.When = &n, when }
}

func (sc *scene) refuse() *scene {
	return sc.pod(pt.Bound, pt.Phase(corev1.PodFailed, "OutOfephemeral-storage"))
}

func (sc *scene) dieUnstarted() *scene {
	return sc.pod(pt.Unknown("runner"), pt.Phase(corev1.PodFailed, ""))
}

func TestWorkThatNeverStartedIsRetriedWithDoublingDelays(t *testing.T) {
	sc := newScene(t, func(s *spec) { s.Retry.MaxBackoffSeconds = new(int32(30)) })
	sc.pass()
	for _, next := range []int{10, 30, 60} {
		sc.refuse().pass()
		sc.wakesAt(next)
		sc.at(next - 1).expect("")
		sc.at(next).pass()
	}
	sc.refuse().expect("Failed/Disrupted, release 1-4, remove finalizer")
	sc.says("the last of 4 attempts")
	avoided := sc.lastPod().Spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution[0].Preference.MatchFields
	if len(avoided) != 1 || avoided[0].Values[0] != pt.Node {
		t.Errorf("the last pod avoids %v", avoided)
	}
}

func TestWhenNarrowsTheLimit(t *testing.T) {
	failed, disrupted := v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonDisrupted
	for i, tc := range []struct {
		edit  func(*spec)
		again bool
	}{
		{retryLimit(0), false},
		{retryLimit(1), true},
		{retryLimit(1, v1alpha1.RetryRule{Reason: disrupted}), false},
		{retryLimit(1, v1alpha1.RetryRule{Reason: disrupted}, v1alpha1.RetryRule{ExitCodes: []int32{75}}), true},
		{retryLimit(1, v1alpha1.RetryRule{Reason: failed, ExitCodes: []int32{1}}), false},
		{retryLimit(1, v1alpha1.RetryRule{Reason: disrupted, ExitCodes: []int32{75}}), false},
	} {
		sc := started(t, tc.edit).exit(75)
		if writes := sc.pass(); strings.HasPrefix(writes, "Initialized/BackingOff") != tc.again {
			t.Errorf("row %d: %s", i, writes)
		}
	}
}

func TestAnExceptedExitCodeIsNeverRetried(t *testing.T) {
	for code, again := range map[int32]bool{42: false, 75: true} {
		sc := started(t, func(s *spec) {
			retryLimit(1, v1alpha1.RetryRule{Reason: v1alpha1.ReasonRunnerFailed})(s)
			s.Retry.ExceptExitCodes = []int32{42}
		}).exit(code)
		if writes := sc.pass(); strings.HasPrefix(writes, "Initialized/BackingOff") != again {
			t.Errorf("exit code %d: %s", code, writes)
		}
	}
}

func TestARetryUsesTheInputsThatTheRunStartedWith(t *testing.T) {
	sc := started(t, retryLimit(1)).edit(image("edited"))
	sc.at(10).exit(1).pass()
	sc.at(20).expect("Initialized/PodPending, create 1-2")
	if got := sc.lastPod().Spec.Containers[0].Image; got != "image" {
		t.Errorf("the retry runs %s", got)
	}
	sc.exit(0).expect("Completed/RunnerSucceeded, release 1-2, drop inputs, remove finalizer")
}

func TestInputsAreSavedOnlyOnceARetryCouldNeedThem(t *testing.T) {
	started(t).edit(retryLimit(1)).expect("Running/RunnerStarted, save inputs, Running/RunnerStarted")

	sc := started(t).edit(image("edited")).edit(retryLimit(1))
	sc.exit(1).expect("Failed/RunnerFailed, release 1-1, drop inputs, remove finalizer")
	sc.says("not retried, because the inputs were edited")
}

func TestLoweringTheLimitWithdrawsARetry(t *testing.T) {
	sc := started(t, retryLimit(1)).exit(1)
	sc.pass()
	sc.edit(retryLimit(0)).expect("Failed/RunnerFailed, drop inputs, remove finalizer")
}

func TestAPodCheckRetriesOnlyWhatIsKnownNotToHaveStarted(t *testing.T) {
	silent := func() *scene {
		sc := newScene(t)
		sc.pass()
		sc.at(30).pod(pt.Bound).expect("Initialized/NodeSilent")
		sc.wakesAt(34)
		sc.at(300).expect("Finalizing/PodCheckFailed, delete 1-1, Finalizing/PodCheckFailed")
		sc.says(`Pod check "silent-node"`)
		sc.at(400).expect("")
		return sc
	}
	sc := silent()
	sc.dieUnstarted().pass()
	sc.gone().expect("Initialized/BackingOff")

	sc = silent()
	sc.exit(0).pass()
	sc.gone().expect("Failed/PodCheckFailed, remove finalizer")
}

func TestDegradedComesOnTimeAndGoesOnRecovery(t *testing.T) {
	sc := newScene(t)
	sc.pass()
	sc.pod(pt.Waiting("runner", "ErrImagePull", "no such image")).expect("Initialized/ErrImagePull")
	sc.says(`no such image. Pod check "image-pull" fails the run at 2026-01-01T00:10:00Z.`)
	sc.at(299).expect("")
	sc.wakesAt(300)
	sc.at(300).expect("Initialized/ErrImagePull")
	sc.wakesAt(600)
	sc.at(599).expect("")
	sc.pod(pt.Running("runner")).expect("Running/RunnerStarted")
	if status := sc.status(); !meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionContainerWaitingDegraded) || len(status.Findings) > 0 {
		t.Errorf("status: %+v", status)
	}
}

func TestABadPatternStopsOnlyWhatHasNotStarted(t *testing.T) {
	bad := func(s *spec) {
		s.PodChecks = []v1alpha1.PodCheck{{Name: "mine", Source: v1alpha1.SourceWaiting, Reason: "(", Action: v1alpha1.ActionFail}}
	}
	sc := newScene(t, bad)
	sc.expect("Failed/InvalidSpec")
	sc.says(`pod check 1 ("mine"): reason`)
	sc.edit(func(s *spec) { s.PodChecks = nil }).expect("add finalizer, Initialized/PodPending, create 2-1")

	sc = started(t).edit(bad)
	sc.expect("Running/RunnerStarted")
	sc.says("podChecks are ignored")
}
