package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestEachFailureOfTheKubeletsSetupHasARule(t *testing.T) {
	t.Parallel()
	for rule, event := range map[string]struct{ reason, message string }{
		"device":          {"FailedPrepareDynamicResources", "Failed to prepare dynamic resources: driver gpu.example.com is not registered"},
		"pod-cgroup":      {"FailedCreatePodContainer", "unable to ensure pod container exists: cannot allocate memory"},
		"pod-directories": {"Failed", "error making pod data directories: no space left on device"},
	} {
		t.Run(rule, func(t *testing.T) {
			w := newWorld(t)
			e := w.apply(plain)
			w.node.failSetup(e.runner(1, 1), event.reason, event.message)

			s := e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.Reason(event.reason))
			expect.Contains(t, "the message", s.Message, event.message, `Pod check "`+rule+`" ends this attempt`)
		})
	}
}

func TestPodCheckFiresAfterItsEventHasExpired(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain)
	pod := e.runner(1, 1)
	w.node.failSetup(pod, "FailedMount", "the volume is busy")
	e.awaitPhase(1, v1alpha1.PhaseInitialized, "FailedMount")

	w.manager.whileDown(func() {
		w.must(admin.DeleteAllOf(w.ctx, &corev1.Event{}, client.InNamespace(pod.Namespace), client.MatchingFields{"reason": "FailedMount"}))
	})
	e.addCheck(v1alpha1.PodCheck{Name: "mount", Source: v1alpha1.SourceEvent, Reason: "FailedMount", Action: v1alpha1.ActionFail})
	w.node.terminate(pod, exit{})
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonPodCheckFailed).Message, "the volume is busy")
}
