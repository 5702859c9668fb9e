package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// CleanupSpec says how the run's objects are stopped, and which of them are kept.
type CleanupSpec struct {
	// policy decides about finished pods and Jobs when a run ends by itself.
	// "Retain" keeps them for their logs until the next run or the engine's
	// deletion, "Delete" removes them, and "DeleteOnSuccess" removes them if the
	// run completed. A stop, restart or deletion always removes them.
	// +kubebuilder:default=Retain
	// +optional
	Policy CleanupPolicy `json:"policy,omitempty"`

	// mode "Graceful" gives each pod its grace period and waits until it is dead,
	// however long that takes. "Force" gives one second and, past
	// stuckAfterSeconds, lists what is left in status.cleanup.unconfirmed and ends.
	// +kubebuilder:default=Graceful
	// +optional
	Mode CleanupMode `json:"mode,omitempty"`

	// gracePeriodSeconds replaces each pod's own grace period in Graceful mode.
	// 0 is sent as 1, because a deletion without grace proves nothing.
	// +kubebuilder:validation:Minimum=0
	// +optional
	GracePeriodSeconds *int32 `json:"gracePeriodSeconds,omitempty"`

	// stuckAfterSeconds is how long past the end of its grace period an object may
	// remain before the cleanup counts as stuck.
	// +kubebuilder:default=180
	// +kubebuilder:validation:Minimum=0
	// +optional
	StuckAfterSeconds *int32 `json:"stuckAfterSeconds,omitempty"`

	// resources lists up to 16 kinds, besides pods and Jobs, whose objects with the
	// run's label are removed. Each must be on the manager's --cleanup-resources list.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Resources []CleanupResource `json:"resources,omitempty"`

	// teardown runs after every attempt whose work may have started, however it
	// ended. It gets three tries, so it must be safe to repeat.
	// +optional
	Teardown *Teardown `json:"teardown,omitempty"`
}

// CleanupPolicy decides about finished pods and Jobs.
// +kubebuilder:validation:Enum=Retain;Delete;DeleteOnSuccess
type CleanupPolicy string

// The values of spec.cleanup.policy.
const (
	CleanupPolicyRetain          CleanupPolicy = "Retain"
	CleanupPolicyDelete          CleanupPolicy = "Delete"
	CleanupPolicyDeleteOnSuccess CleanupPolicy = "DeleteOnSuccess"
)

// CleanupMode says how pods are stopped.
// +kubebuilder:validation:Enum=Graceful;Force
type CleanupMode string

// The values of spec.cleanup.mode.
const (
	CleanupModeGraceful CleanupMode = "Graceful"
	CleanupModeForce    CleanupMode = "Force"
)

// CleanupResource is a kind of object that the runner creates with the run's label.
type CleanupResource struct {
	// group is the API group, without a version. It is empty for the core group.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$`
	// +optional
	Group string `json:"group,omitempty"`

	// resource is the lower-case plural, such as networkpolicies.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]*[a-z0-9])?$`
	// +required
	Resource string `json:"resource"`
}

// CleanupStatus is the progress and the receipt of a cleanup.
type CleanupStatus struct {
	// startTime is when the present sweep began. It is unset between sweeps.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// stuck is true while the sweep has outlasted spec.cleanup.stuckAfterSeconds.
	// +optional
	Stuck bool `json:"stuck,omitempty"`

	// givingUp is true while a forced sweep removes what it has listed in unconfirmed.
	// +optional
	GivingUp bool `json:"givingUp,omitempty"`

	// removed counts the objects that the manager deleted, by kind.
	// +optional
	Removed map[string]int32 `json:"removed,omitempty"`

	// remaining lists up to 20 of the objects that the sweep waits for.
	// +listType=atomic
	// +optional
	Remaining []Leftover `json:"remaining,omitempty"`

	// unconfirmed lists up to 30 of the objects that a forced cleanup gave up on.
	// Their processes may still be running.
	// +listType=atomic
	// +optional
	Unconfirmed []Leftover `json:"unconfirmed,omitempty"`

	// unswept lists up to 4 kinds that could not be listed or deleted, and why.
	// +listType=atomic
	// +optional
	Unswept []string `json:"unswept,omitempty"`

	// unsweptKinds has the names of those kinds.
	// +listType=atomic
	// +optional
	UnsweptKinds []string `json:"unsweptKinds,omitempty"`

	// displaced says which finished pods were not kept, and what they stood in the way of.
	// +optional
	Displaced string `json:"displaced,omitempty"`

	// displacedPod names that pod, if there was only one.
	// +optional
	DisplacedPod string `json:"displacedPod,omitempty"`

	// omitted is how many more objects remain, or are unconfirmed, than are listed.
	// +optional
	Omitted int32 `json:"omitted,omitempty"`
}

// Leftover is an object of the run that has not gone.
type Leftover struct {
	// kind is the object's kind.
	// +required
	Kind string `json:"kind"`

	// name is the object's name, in the engine's namespace.
	// +required
	Name string `json:"name"`

	// node is where a pod was scheduled.
	// +optional
	Node string `json:"node,omitempty"`

	// cause says what holds the object: its node, a finalizer, or a refused call.
	// +optional
	Cause string `json:"cause,omitempty"`
}
