package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// engineHeld keeps a pod from being made while its engine could go without a cleanup.
func engineHeld(v view) result {
	if !v.failed(effect.HoldEngine{}) {
		return result{}
	}
	return waitAs(v1alpha1.ReasonWaitingForFinalizer, "The run starts when the engine has its finalizer.")
}

// resourcesSweepable keeps a runner from making what could not be removed.
func resourcesSweepable(v view) result {
	switch err := v.Fetched.UnsweepableResource; {
	case v.status.MayHaveStarted || len(v.DeclaredResources()) == 0:
	case !v.Fetched.ResourcesChecked:
		return needs(effect.CheckResources{})
	case snapshot.IsPermanent(err):
		return endAs(v1alpha1.ReasonInvalidSpec, "cleanup.resources has a kind that cannot be swept: %v.", err)
	case err != nil:
		return waitAs(v1alpha1.ReasonWaitingForResources, "cleanup.resources cannot be checked yet, and will be tried again: %v", err).
			askAgainAt(v.nextCreation())
	}
	return result{}
}

func templateExists(v view) result {
	if v.status.Inputs.Run != "" {
		return result{}
	}
	return waitAs(v1alpha1.ReasonWaitingForTemplate, "PodTemplate %s does not exist. The run starts when it does.", v.spec.PodTemplateRef.Name)
}
