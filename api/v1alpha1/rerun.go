package v1alpha1

// RerunTrigger is a kind of change that starts a new run.
// +kubebuilder:validation:Enum=SpecChange;ConfigChange
type RerunTrigger string

const (
	// RerunOnSpecChange covers the template, runnerContainer, workContainers, guards, workers, env, parameters, steps, targets and files.
	RerunOnSpecChange RerunTrigger = "SpecChange"
	// RerunOnConfigChange covers the data of the runner pod's ConfigMaps and Secrets that have LabelWatch.
	RerunOnConfigChange RerunTrigger = "ConfigChange"
)

// RerunStatus is what rerunOn compares with: what the run has had.
type RerunStatus struct {
	// spec is a digest of what SpecChange covers.
	// +optional
	Spec string `json:"spec,omitempty"`

	// emptyFields covers the places where that has a {} that means something.
	// +optional
	EmptyFields string `json:"emptyFields,omitempty"`

	// config lists up to 32 of the ConfigMaps and Secrets that the runner pod uses.
	// +listType=atomic
	// +optional
	Config []ConfigStatus `json:"config,omitempty"`
}

// ConfigStatus is a ConfigMap or Secret that the runner pod uses.
type ConfigStatus struct {
	// kind is ConfigMap or Secret.
	// +required
	Kind string `json:"kind"`

	// name is the object's.
	// +required
	Name string `json:"name"`

	// digest identifies the object's data. A Secret's is keyed with the Secret's UID.
	// +optional
	Digest string `json:"digest,omitempty"`

	// unseen is true while the manager cannot see the object, so that its changes start nothing.
	// +optional
	Unseen bool `json:"unseen,omitempty"`
}
