package v1alpha1

// InputDigests identifies a run's inputs by their content.
type InputDigests struct {
	// run covers what the runner pod is built from, a referenced template included.
	// +optional
	Run string `json:"run,omitempty"`

	// engine covers the engine's own fields whose edit corrects a run that failed
	// without starting.
	// +optional
	Engine string `json:"engine,omitempty"`

	// work is run without what differs between two Jobs from one manifest. Only a run with a runID has it.
	// +optional
	Work string `json:"work,omitempty"`

	// emptyFields covers the places where the inputs have a {} that means something.
	// +optional
	EmptyFields string `json:"emptyFields,omitempty"`

	// approval is the approvalDigest that the run began with.
	// +optional
	Approval string `json:"approval,omitempty"`

	// saving is true from before the first copy is made, so that none is ever left behind.
	// +optional
	Saving bool `json:"saving,omitempty"`

	// saved is the digest of the copy that was kept in a ControllerRevision, if any.
	// +optional
	Saved string `json:"saved,omitempty"`

	// teardown is true if the run's inputs have one.
	// +optional
	Teardown bool `json:"teardown,omitempty"`

	// workers is what the run's inputs have for spec.workers.
	// +optional
	Workers WorkersSpec `json:"workers,omitzero"`
}
