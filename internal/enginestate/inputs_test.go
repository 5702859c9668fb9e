package enginestate

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
)

func TestOnlyAnEditOfTheWorkChangesTheInputs(t *testing.T) {
	engine := enginetest.Engine("e").Teardown(v1alpha1.Teardown{Image: "undo"})
	for name, tc := range map[string]struct {
		edited enginetest.EngineBuilder
		same   bool
	}{
		"a request":              {engine.RunID("b").State(v1alpha1.EngineStateStop).RerunPolicy(v1alpha1.RerunPolicyReplace), true},
		"limits":                 {engine.Timeout(5).TTL(5).Retry(v1alpha1.RetrySpec{Limit: new(int32(1))}).PodCheck(v1alpha1.PodCheck{}), true},
		"what is swept":          {engine.CleanupResource("apps", "deployments"), true},
		"the teardown's timeout": {engine.Teardown(v1alpha1.Teardown{Image: "undo", TimeoutSeconds: new(int32(5))}), true},
		"the teardown":           {engine.Teardown(v1alpha1.Teardown{Image: "other"}), false},
		"the template":           {engine.Command("other"), false},
		"the template's name":    {engine.TemplateRef("other"), false},
		"a variable":             {engine.Env("A", "b"), false},
	} {
		t.Run(name, func(t *testing.T) {
			if same := SameInputs(&engine.Build().Spec, &tc.edited.Build().Spec); same != tc.same {
				t.Errorf("same=%t, want %t", same, tc.same)
			}
		})
	}
}
