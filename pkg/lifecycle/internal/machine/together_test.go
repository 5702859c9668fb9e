package machine

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/cleanup"
)

func TestWorkersThatHoldSomeNodesAndLackOthersYieldInTheEnd(t *testing.T) {
	halfPlaced := func(v *view) {
		v.status.Inputs.Workers = v1alpha1.WorkersSpec{Count: 2, StartTogether: true}
		v.status.Workers = []v1alpha1.WorkerStatus{{PodUID: "pod"}, {Index: 1, PodUID: "other"}}
		v.status.MayHaveStarted, v.attempt().MayHaveStarted = false, false
		other := pt.With(v.Objects.Pods[0], pt.Transition(corev1.PodScheduled, corev1.ConditionFalse, corev1.PodReasonUnschedulable, "Insufficient cpu", pt.At(0)))
		other.UID, other.Spec.NodeName = "other", ""
		v.Objects.Pods = []*corev1.Pod{pt.With(v.Objects.Pods[0], pt.Bound), other}
	}
	prepared := withStatus(func(s *v1alpha1.RunEngineStatus) { s.Attempts[0].StartedInit = "migrate" })
	for name, waits := range map[string][]change{"in time": {halfPlaced, at(599)}, "after an init container": {halfPlaced, prepared, at(900)}} {
		if got := ask(t, running(t, waits...), interruptions...); got.state != done {
			t.Errorf("%s: got %s", name, got.message)
		}
	}
	if got := ask(t, running(t, halfPlaced, at(900)), interruptions...); got.reason != v1alpha1.ReasonYielded || !strings.Contains(got.message, "Only 1 of 2 workers have a node") {
		t.Errorf("got %q with %q", got.reason, got.message)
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
		ended := withStatus(func(s *v1alpha1.RunEngineStatus) {
			s.Attempts[0].Reason, s.Attempts[0].OutcomeTime = tc.outcome, new(pt.At(10))
		})
		pod := pt.With(&corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner"}}}}, pt.Bound, pt.AtBarrier("runner"))
		if got := running(t, ended, at(tc.second)).sweep().HaltOrRemoval(pt.With(pod, tc.pod...)).Action; got != tc.want {
			t.Errorf("%s: the action is %q, want %q", name, got, tc.want)
		}
	}
}
