package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// LockSpec names a lock that a run holds from before its first pod until its cleanup is confirmed.
type LockSpec struct {
	// name is shared by the engines that must not overlap.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')",message="not a valid name for a lock: use lower-case letters, digits and hyphens, with no hyphen at either end, as in orders-db"
	// +required
	Name string `json:"name"`

	// scope is "Namespace", or "Cluster" for a name on the manager's --cluster-locks list.
	// +kubebuilder:default=Namespace
	// +optional
	Scope LockScope `json:"scope,omitempty"`

	// limit is how many runs may hold the lock at once, from 1 to 100. Where engines
	// disagree, the lowest holds.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +optional
	Limit *int32 `json:"limit,omitempty"`

	// waitSeconds ends a run as Failed/LockTimedOut that has waited this long. The
	// default is no limit. Waiting does not count towards timeoutSeconds.
	// +kubebuilder:validation:Minimum=0
	// +optional
	WaitSeconds *int32 `json:"waitSeconds,omitempty"`
}

// AnnotationUnlocked is the number of an engine's run whose claim was taken off its lock. It only makes the manager read the RunLock.
const AnnotationUnlocked = "runengine.dev/unlocked"

// LockScope is where a lock's name is looked up.
// +kubebuilder:validation:Enum=Namespace;Cluster
type LockScope string

// The values of spec.lock.scope.
const (
	LockScopeNamespace LockScope = "Namespace"
	LockScopeCluster   LockScope = "Cluster"
)

// LockState is what a run has of its lock.
type LockState string

const (
	// LockWaiting means that the run has asked for the lock.
	LockWaiting LockState = "Waiting"
	// LockHeld means that the run holds it, or has ended uncleanly and keeps it.
	LockHeld LockState = "Held"
	// LockReleased means that the run has no more claim on it.
	LockReleased LockState = "Released"
)

// LockStatus is about the run's lock.
type LockStatus struct {
	// name is the RunLock's.
	// +required
	Name string `json:"name"`

	// namespace is the RunLock's.
	// +required
	Namespace string `json:"namespace"`

	// state is Waiting, Held or Released.
	// +required
	State LockState `json:"state"`

	// since is when the run asked for the lock, or was given it.
	// +required
	Since metav1.Time `json:"since"`

	// limit is the one in the run's claim.
	// +optional
	Limit int32 `json:"limit,omitempty"`

	// place counts from 1 in the queue. Far from the front it is updated only now and then.
	// +optional
	Place int32 `json:"place,omitempty"`

	// kept is true while the run waits, and only runs that have ended hold the lock.
	// +optional
	Kept bool `json:"kept,omitempty"`

	// inherited is true if the run's claim is the one that the engine's last run kept.
	// +optional
	Inherited bool `json:"inherited,omitempty"`

	// waitedSeconds is how long the run has waited before, which timeoutSeconds leaves out.
	// +optional
	WaitedSeconds int32 `json:"waitedSeconds,omitempty"`
}

// RunLock says which runs hold a lock, and which wait for it. The manager creates it for the
// first of them, and deletes it after the last. No claim ever expires.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Holder",type=string,JSONPath=`.holders[0].engine`
// +kubebuilder:printcolumn:name="Since",type=date,JSONPath=`.holders[0].since`
// +kubebuilder:printcolumn:name="Next",type=string,JSONPath=`.waiters[0].engine`
type RunLock struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// holders are the runs that hold the lock.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Holders []LockClaim `json:"holders,omitempty"`

	// waiters are up to 1000 runs that wait for it, in the order of their arrival.
	// +kubebuilder:validation:MaxItems=1000
	// +listType=atomic
	// +optional
	Waiters []LockClaim `json:"waiters,omitempty"`
}

// RunLockList is a list of locks.
//
// +kubebuilder:object:root=true
type RunLockList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []RunLock `json:"items"`
}

// LockClaim is one run's claim on a lock.
type LockClaim struct {
	// namespace is the engine's.
	// +required
	Namespace string `json:"namespace"`

	// engine is the engine's name.
	// +required
	Engine string `json:"engine"`

	// engineUID tells that engine from others that have had its name.
	// +required
	EngineUID types.UID `json:"engineUID"`

	// run is the run's number.
	// +required
	Run int32 `json:"run"`

	// limit is the engine's spec.lock.limit.
	// +required
	Limit int32 `json:"limit"`

	// since is when the run arrived, or was given the lock.
	// +required
	Since metav1.Time `json:"since"`
}
