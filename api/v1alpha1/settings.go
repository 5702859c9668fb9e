package v1alpha1

// RunSettings are the fields of the spec, besides its inputs, that a run is judged and cleaned up by.
// Each means what it does there.
type RunSettings struct {
	// series is set if it is not the engine's name.
	// +optional
	Series string `json:"series,omitempty"`

	// once is true if the run's runID has a marker.
	// +optional
	Once bool `json:"once,omitempty"`

	// failFast is spec.failFast.
	// +optional
	FailFast bool `json:"failFast,omitempty"`

	// repeatInit is spec.retry.repeatInit.
	// +optional
	RepeatInit bool `json:"repeatInit,omitempty"`

	// policy is spec.cleanup.policy.
	// +optional
	Policy CleanupPolicy `json:"policy,omitempty"`

	// mode is spec.cleanup.mode.
	// +optional
	Mode CleanupMode `json:"mode,omitempty"`

	// gracePeriodSeconds is spec.cleanup.gracePeriodSeconds.
	// +optional
	GracePeriodSeconds *int32 `json:"gracePeriodSeconds,omitempty"`

	// stuckAfterSeconds is spec.cleanup.stuckAfterSeconds.
	// +optional
	StuckAfterSeconds *int32 `json:"stuckAfterSeconds,omitempty"`

	// resources is spec.cleanup.resources.
	// +listType=atomic
	// +optional
	Resources []CleanupResource `json:"resources,omitempty"`

	// teardownTimeoutSeconds is spec.cleanup.teardown.timeoutSeconds.
	// +optional
	TeardownTimeoutSeconds *int32 `json:"teardownTimeoutSeconds,omitempty"`

	// holdDeletion is spec.cleanup.teardown.holdDeletion.
	// +optional
	HoldDeletion *bool `json:"holdDeletion,omitempty"`

	// targets is true if spec.targets has any.
	// +optional
	Targets bool `json:"targets,omitempty"`
}
