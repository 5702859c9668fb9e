package attempt_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestWorkersThatHoldSomeNodesAndLackOthersYieldInTheEnd(t *testing.T) {
	halfPlaced := func(v *decide.View) {
		v.Status.Inputs.Workers = v1alpha1.WorkerInputs{Count: 2, StartTogether: true}
		v.Status.Workers = []v1alpha1.WorkerStatus{{PodName: v.Status.PodName, PodUID: "pod"}, {Index: 1, PodName: "other", PodUID: "other"}}
		v.Status.MayHaveStarted, v.Attempt().MayHaveStarted, v.Attempt().StartTime = false, false, nil
		other := pt.With(v.Objects.Pods[0], pt.Transition(corev1.PodScheduled, corev1.ConditionFalse, corev1.PodReasonUnschedulable, "Insufficient cpu", pt.At(0)))
		other.Name, other.UID, other.Spec.NodeName = "other", "other", ""
		v.Objects.Pods = []*corev1.Pod{pt.With(v.Objects.Pods[0], pt.Bound), other}
	}
	prepared := ft.WithStatus(func(s *v1alpha1.RunEngineStatus) { s.Attempts[0].StartedInit = "migrate" })
	for name, waits := range map[string][]ft.Change{"in time": {halfPlaced, ft.At(599)}, "after an init container": {halfPlaced, prepared, ft.At(900)}} {
		if got := ft.Ask(t, ft.Running(t, waits...), attempt.WorkersCannotBePlaced); got.State != decide.Done {
			t.Errorf("%s: got %s", name, got.Message)
		}
	}
	if got := ft.Ask(t, ft.Running(t, halfPlaced, ft.At(900)), attempt.WorkersCannotBePlaced); got.Reason != v1alpha1.ReasonYielded || !strings.Contains(got.Message, "Only 1 of 2 workers have a node") {
		t.Errorf("got %q with %q", got.Reason, got.Message)
	}
}

func TestAWorkerThatWasLetStartIsNotDeletedBeforeItsKubeletCanReport(t *testing.T) {
	letStart := func(pod *corev1.Pod) { pod.Annotations = map[string]string{v1alpha1.AnnotationStart: "now"} }
	const failed, tripped = v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonGuardTripped
	for name, tc := range map[string]struct {
		pod     []pt.Change
		outcome v1alpha1.Reason
		second  int
		want    cleanup.Action
	}{
		"held":            {nil, failed, 11, cleanup.Delete},
		"let start":       {[]pt.Change{letStart}, failed, 11, ""},
		"aborted":         {[]pt.Change{letStart}, tripped, 11, cleanup.Delete},
		"seen to run":     {[]pt.Change{letStart, pt.Running("runner")}, failed, 11, cleanup.Halt},
		"silent too long": {[]pt.Change{letStart}, failed, 14, cleanup.Delete},
	} {
		ended := ft.WithStatus(func(s *v1alpha1.RunEngineStatus) {
			s.Attempts[0].Reason, s.Attempts[0].OutcomeTime = tc.outcome, new(pt.At(10))
		})
		pod := pt.With(&corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner"}}}}, pt.Bound, pt.AtBarrier("runner"))
		if got := attempt.SweepOf(ft.Running(t, ended, ft.At(tc.second))).HaltOrRemoval(pt.With(pod, tc.pod...)).Action; got != tc.want {
			t.Errorf("%s: the action is %q, want %q", name, got, tc.want)
		}
	}
}

func TestAWorkerThatIsLostBehindItsBarrierLetsNoOtherStart(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 2, StartTogether: true, TolerateFailures: 1}))
	sc.Pass()
	sc.Pod(pt.Bound, pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "DeletionByPodGC", 5), pt.Phase(corev1.PodFailed, ""))
	sc.At(10).RestsAt(1, v1alpha1.ReasonRunnerLost)
}
