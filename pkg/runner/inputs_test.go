package runner_test

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/pkg/runner"
)

func TestOnlyAnEditOfTheWorkChangesTheInputs(t *testing.T) {
	parameter := func(p v1alpha1.Parameter) func(*v1alpha1.RunEngineSpec) {
		return func(spec *v1alpha1.RunEngineSpec) { spec.Parameters = []v1alpha1.Parameter{p} }
	}
	engine := enginetest.Engine("e").Teardown(v1alpha1.Teardown{Image: "undo"}).Spec(parameter(v1alpha1.Parameter{Name: "TENANT"}))
	for name, tc := range map[string]struct {
		edited enginetest.EngineBuilder
		same   bool
	}{
		"a trigger":              {engine.RunID("b").State(v1alpha1.EngineStateStop).RerunPolicy(v1alpha1.RerunPolicyReplace), true},
		"limits":                 {engine.Timeout(5).TTL(5).Retry(v1alpha1.RetrySpec{Limit: new(int32(1))}).PodCheck(v1alpha1.PodCheck{}), true},
		"what is swept":          {engine.CleanupResource("apps", "deployments"), true},
		"the teardown's timeout": {engine.Teardown(v1alpha1.Teardown{Image: "undo", TimeoutSeconds: new(int32(5))}), true},
		"a description":          {engine.Spec(parameter(v1alpha1.Parameter{Name: "TENANT", Description: "Whose index."})), true},
		"a parameter":            {engine.Spec(parameter(v1alpha1.Parameter{Name: "REGION"})), false},
		"the teardown":           {engine.Teardown(v1alpha1.Teardown{Image: "other"}), false},
		"the template":           {engine.Command("other"), false},
		"the template's name":    {engine.TemplateRef("other"), false},
		"a variable":             {engine.Env("A", "b"), false},
	} {
		t.Run(name, func(t *testing.T) {
			if same := runner.SameInputs(&engine.Build().Spec, &tc.edited.Build().Spec); same != tc.same {
				t.Errorf("same=%t, want %t", same, tc.same)
			}
		})
	}
}
