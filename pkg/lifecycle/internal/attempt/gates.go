package attempt

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// ResourcesSweepable keeps a runner from making what could not be removed.
func ResourcesSweepable(v decide.View) decide.Result {
	switch err := v.Fetched.UnsweepableResource; {
	case v.Status.MayHaveStarted || len(v.DeclaredResources()) == 0:
	case !v.Fetched.ResourcesChecked:
		return decide.Needs(effect.CheckResources{})
	case snapshot.IsPermanent(err):
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "cleanup.resources has a kind that cannot be swept: %v.", err)
	case err != nil:
		return decide.WaitAs(v1alpha1.ReasonWaitingForResources, "cleanup.resources cannot be checked yet, and will be tried again: %v", err).
			AskAgainAt(v.NextCreation())
	}
	return decide.Result{}
}

// TemplateExists is the gate for a podTemplateRef.
func TemplateExists(v decide.View) decide.Result {
	if v.Status.Inputs.Run != "" {
		return decide.Result{}
	}
	return decide.WaitAs(v1alpha1.ReasonWaitingForTemplate, "PodTemplate %s does not exist. The run starts when it does.", v.Spec.PodTemplateRef.Name)
}
