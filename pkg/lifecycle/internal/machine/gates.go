package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// resourcesSweepable keeps a runner from making what could not be removed.
func resourcesSweepable(v view) result {
	switch err := v.Fetched.UnsweepableResource; {
	case v.status.MayHaveStarted || len(v.DeclaredResources()) == 0:
	case !v.Fetched.ResourcesChecked:
		return needs(effect.CheckResources{})
	case snapshot.IsPermanent(err):
		return endAs(v1alpha1.ReasonInvalidSpec, "cleanup.resources has a kind that cannot be swept: %v.", err)
	case err != nil:
		return waitAs(v1alpha1.ReasonPodRefused, "cleanup.resources cannot be checked yet, and will be tried again: %v", err).
			askAgainAt(timing.Creation.NextCheck(v.status.StartTime.Time, v.now))
	}
	return result{}
}

func templateExists(v view) result {
	if v.status.Inputs.Run != "" {
		return result{}
	}
	return waitAs(v1alpha1.ReasonPodRefused, "PodTemplate %s does not exist. The run starts when it does.", v.spec.PodTemplateRef.Name)
}
