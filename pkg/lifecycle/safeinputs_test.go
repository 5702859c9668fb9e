package lifecycle

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func initBesideTeardown(s *spec) {
	s.Template.Spec.InitContainers = []corev1.Container{{Name: "migrate", Image: "image"}}
	s.Cleanup.Teardown = &v1alpha1.Teardown{Command: []string{"undo"}}
}

func TestUnsafeInputsAreRefusedUntilTheyAreCorrected(t *testing.T) {
	undecided := func(s *spec) {
		s.Template.Spec.Containers = []corev1.Container{{Name: "first", Image: "image"}, {Name: "second", Image: "image"}}
	}
	pasted := func(s *spec) {
		s.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("a; touch x"))}}
		s.Template.Spec.Containers[0].Command = []string{"sh", "-c", "echo $(TENANT)"}
	}
	for name, tc := range map[string]struct {
		unsafe, correction func(*spec)
		remedy             string
	}{
		"runnerContainer": {undecided, func(s *spec) { s.RunnerContainer = "second" }, "set runnerContainer"},
		"workContainers":  {undecided, func(s *spec) { s.WorkContainers = []string{"second"} }, "in workContainers"},
		"skipContainers":  {initBesideTeardown, func(s *spec) { s.Cleanup.Teardown.SkipContainers = []string{"migrate"} }, "add migrate to cleanup.teardown.skipContainers"},
		"repeatInit":      {initBesideTeardown, func(s *spec) { s.Retry.RepeatInit = true }, "set retry.repeatInit"},
		"a variable":      {pasted, func(s *spec) { s.Template.Spec.Containers[0].Command[2] = `echo "$TENANT"` }, `write "$TENANT"`},
	} {
		t.Run(name, func(t *testing.T) {
			sc := newScene(t, tc.unsafe)
			sc.pass()
			if status := sc.status(); status.Phase != v1alpha1.PhaseFailed || status.Reason != v1alpha1.ReasonInvalidSpec || sc.lastPodName != "" {
				t.Fatalf("got %s/%s and the pod %q, want a refusal", status.Phase, status.Reason, sc.lastPodName)
			}
			sc.says(tc.remedy)
			sc.edit(tc.correction).pass()
			if sc.status().Run != 2 || sc.lastPodName == "" {
				t.Errorf("the correction did not start run 2: %s", sc.status().Message)
			}
		})
	}
}

func TestRepeatInitDoesNotRunARequestsWorkWithTheDefaults(t *testing.T) {
	sc := started(t, func(s *spec) {
		s.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("all"))}}
	}).exit(1)
	sc.pass()
	sc.rewrite(func(engine *v1alpha1.RunEngine) {
		engine.Status.Parameters, engine.Status.Request = map[string]string{"TENANT": "acme"}, &v1alpha1.ServedRequest{Name: "r", UID: "r"}
	})
	sc.edit(initBesideTeardown).set(v1alpha1.EngineStateRestart).pass()
	sc.gone().restsAt(2, v1alpha1.ReasonInvalidSpec)
	sc.edit(repeatInit(true)).restsAt(2, v1alpha1.ReasonInvalidSpec)
}
