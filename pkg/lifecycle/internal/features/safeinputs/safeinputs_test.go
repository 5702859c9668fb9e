package safeinputs_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func initBesideTeardown(s *st.Spec) {
	s.Template.Spec.InitContainers = []corev1.Container{{Name: "migrate", Image: "image"}}
	s.Cleanup.Teardown = &v1alpha1.Teardown{Command: []string{"undo"}}
}

func TestUnsafeInputsAreRefusedUntilTheyAreCorrected(t *testing.T) {
	undecided := func(s *st.Spec) {
		s.Template.Spec.Containers = []corev1.Container{{Name: "first", Image: "image"}, {Name: "second", Image: "image"}}
	}
	pasted := func(s *st.Spec) {
		s.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("a; touch x"))}}
		s.Template.Spec.Containers[0].Command = []string{"sh", "-c", "echo $(TENANT)"}
	}
	for name, tc := range map[string]struct {
		unsafe, correction func(*st.Spec)
		remedy             string
	}{
		"runnerContainer": {undecided, func(s *st.Spec) { s.RunnerContainer = "second" }, "set runnerContainer"},
		"workContainers":  {undecided, func(s *st.Spec) { s.WorkContainers = []string{"second"} }, "in workContainers"},
		"skipContainers":  {initBesideTeardown, func(s *st.Spec) { s.Cleanup.Teardown.SkipContainers = []string{"migrate"} }, "add migrate to cleanup.teardown.skipContainers"},
		"repeatInit":      {initBesideTeardown, func(s *st.Spec) { s.Retry.RepeatInit = true }, "set retry.repeatInit"},
		"a variable":      {pasted, func(s *st.Spec) { s.Template.Spec.Containers[0].Command[2] = `echo "$TENANT"` }, `write "$TENANT"`},
	} {
		t.Run(name, func(t *testing.T) {
			sc := st.New(t, tc.unsafe)
			sc.Pass()
			if status := sc.Status(); status.Phase != v1alpha1.PhaseFailed || status.Reason != v1alpha1.ReasonInvalidSpec || sc.LastPodName != "" {
				t.Fatalf("got %s/%s and the pod %q, want a refusal", status.Phase, status.Reason, sc.LastPodName)
			}
			sc.Says(tc.remedy)
			sc.Edit(tc.correction).Pass()
			if sc.Status().Run != 2 || sc.LastPodName == "" {
				t.Errorf("the correction did not start run 2: %s", sc.Status().Message)
			}
		})
	}
}

func TestRepeatInitDoesNotRunARequestsWorkWithTheDefaults(t *testing.T) {
	sc := st.Started(t, func(s *st.Spec) {
		s.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("all"))}}
	}).Exit(1)
	sc.Pass()
	sc.Rewrite(func(engine *v1alpha1.RunEngine) {
		engine.Status.Parameters, engine.Status.Request = map[string]string{"TENANT": "acme"}, &v1alpha1.ServedRequest{Name: "r", UID: "r"}
	})
	sc.Edit(initBesideTeardown).Set(v1alpha1.EngineStateRestart).Pass()
	sc.Gone().RestsAt(2, v1alpha1.ReasonInvalidSpec)
	sc.Edit(st.RepeatInit(true)).RestsAt(2, v1alpha1.ReasonInvalidSpec)
}
