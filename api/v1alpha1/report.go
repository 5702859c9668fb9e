package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Target is what the runner is to work on. The manager passes it on, and never reads or touches it.
// +kubebuilder:validation:XValidation:rule="has(self.names) != has(self.selector)",message="set exactly one of names and selector"
type Target struct {
	// group is the API group, without a version. It is empty for the core group.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$`
	// +optional
	Group string `json:"group,omitempty"`

	// kind is the objects' kind, such as Deployment.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[A-Za-z][A-Za-z0-9]*$`
	// +required
	Kind string `json:"kind"`

	// namespace is the objects'. The default is the engine's.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// names lists up to 16 objects.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=set
	// +optional
	Names []string `json:"names,omitempty"`

	// selector picks objects by their labels.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
}

// TargetState is what a run has done to a target.
type TargetState string

// The states of a target.
const (
	TargetTargeted TargetState = "Targeted"
	TargetChanged  TargetState = "Changed"
	TargetReverted TargetState = "Reverted"
)

// TargetStatus is what is known of one object that a run works on.
type TargetStatus struct {
	// group is the object's API group.
	// +optional
	Group string `json:"group,omitempty"`

	// kind is the object's.
	// +required
	Kind string `json:"kind"`

	// namespace is the object's. The default is the engine's.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// name is the object's.
	// +required
	Name string `json:"name"`

	// state is Targeted, Changed or Reverted.
	// +required
	State TargetState `json:"state"`

	// data is what the teardown needs to undo the change.
	// +optional
	Data string `json:"data,omitempty"`

	// step is the one that has reported it, if that has a pod of its own and is no tool. The manager sets it.
	// +optional
	Step string `json:"step,omitempty"`

	// byTool is true if a tool has reported it. The manager sets it.
	// +optional
	ByTool bool `json:"byTool,omitempty"`
}

// ReportStatus says what was wrong with an attempt's reports.
type ReportStatus struct {
	// problems lists up to 5 reports that could not be read, or limits that were hit.
	// +listType=atomic
	// +optional
	Problems []string `json:"problems,omitempty"`

	// changesLost is true if a Changed target may be missing from status.targets.
	// It keeps CleanedUp False.
	// +optional
	ChangesLost bool `json:"changesLost,omitempty"`
}
