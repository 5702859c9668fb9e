package machine

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/digest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// inputs is what a run would be made from now.
type inputs struct {
	runner.Inputs
	// digests.Run is empty while the referenced template is missing.
	digests v1alpha1.InputDigests
	// specDigest is what SpecChange compares, if that is on.
	specDigest string
}

// engineInputs is what the engine itself says about its pods. Stored digests
// depend on this shape: a new field must be left out while it is empty.
type engineInputs struct {
	Inputs         string                         `json:"inputs"`
	PodTemplateRef *v1alpha1.PodTemplateReference `json:"podTemplateRef,omitempty"`
	PodChecks      []v1alpha1.PodCheck            `json:"podChecks,omitempty"`
	Resources      []v1alpha1.CleanupResource     `json:"resources,omitempty"`
}

func presentInputs(o *snapshot.Observed) inputs {
	spec := &o.Engine.Spec
	in := inputs{Inputs: o.Inputs()}
	in.digests.Teardown = in.Teardown != nil
	if o.Template != nil {
		in.digests.Run = digest.Of(in.Inputs)
	}
	if o.Template != nil && o.RerunsOn(v1alpha1.RerunOnSpecChange) {
		watched := in.Inputs
		watched.Teardown = nil
		in.specDigest = digest.Of(watched)
	}
	own := engineInputs{Inputs: in.digests.Run, PodTemplateRef: spec.PodTemplateRef, PodChecks: spec.PodChecks, Resources: spec.Cleanup.Resources}
	if spec.Template == nil {
		inline := in.Inputs
		inline.Template = corev1.PodTemplateSpec{}
		own.Inputs = digest.Of(inline)
	}
	in.digests.Engine = digest.Of(own)
	return in
}
