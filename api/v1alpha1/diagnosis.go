package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// PodCheck says what to do about a pod that has not finished starting.
type PodCheck struct {
	// name identifies the rule in the status.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Name string `json:"name"`

	// source is what the rule looks at: a "Waiting" container, a Warning "Event", an
	// "Unschedulable" pod, a "Silent" one, whose node reports nothing about it, or an
	// "Idle" one, for which its node does nothing that another rule explains.
	// +required
	Source FindingSource `json:"source"`

	// reason is an RE2 expression for the whole reason. Empty matches all.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Reason string `json:"reason,omitempty"`

	// message is an RE2 expression for any part of the message. Empty matches all.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Message string `json:"message,omitempty"`

	// inverse makes the rule match what reason and message together do not.
	// +optional
	Inverse bool `json:"inverse,omitempty"`

	// gracePeriodSeconds is how long a finding may last before the action is taken.
	// +kubebuilder:validation:Minimum=0
	// +optional
	GracePeriodSeconds int32 `json:"gracePeriodSeconds,omitempty"`

	// action is to "Wait" for ever, to end the attempt and "Retry", or to "Fail" the run.
	// +required
	Action PodCheckAction `json:"action"`

	// appliesTo is the "Runner" pod alone, or "AllPods" of the run.
	// +kubebuilder:default=Runner
	// +optional
	AppliesTo PodCheckScope `json:"appliesTo,omitempty"`
}

// FindingSource is where a finding comes from.
// +kubebuilder:validation:Enum=Waiting;Event;Unschedulable;Silent;Idle
type FindingSource string

// The sources of findings.
const (
	SourceWaiting       FindingSource = "Waiting"
	SourceEvent         FindingSource = "Event"
	SourceUnschedulable FindingSource = "Unschedulable"
	SourceSilent        FindingSource = "Silent"
	SourceIdle          FindingSource = "Idle"
)

// PodCheckAction is what a pod check does once its grace period is over.
// +kubebuilder:validation:Enum=Wait;Retry;Fail
type PodCheckAction string

// The actions of pod checks.
const (
	ActionWait  PodCheckAction = "Wait"
	ActionRetry PodCheckAction = "Retry"
	ActionFail  PodCheckAction = "Fail"
)

// PodCheckScope is which pods a pod check looks at.
// +kubebuilder:validation:Enum=Runner;AllPods
type PodCheckScope string

// The scopes of pod checks.
const (
	AppliesToRunner  PodCheckScope = "Runner"
	AppliesToAllPods PodCheckScope = "AllPods"
)

// FiredPodCheck is a rule that has ended an attempt.
type FiredPodCheck struct {
	// name is the rule's.
	// +required
	Name string `json:"name"`

	// source is the rule's.
	// +required
	Source FindingSource `json:"source"`

	// action is Retry or Fail.
	// +required
	Action PodCheckAction `json:"action"`
}

// Finding is something that keeps a pod from starting, with its clock.
type Finding struct {
	// pod is the pod's name.
	// +required
	Pod string `json:"pod"`

	// container is the one that waits, if the source is Waiting.
	// +optional
	Container string `json:"container,omitempty"`

	// source is where the finding comes from.
	// +required
	Source FindingSource `json:"source"`

	// reason is Kubernetes' word for it.
	// +optional
	Reason string `json:"reason,omitempty"`

	// message is Kubernetes' explanation.
	// +optional
	Message string `json:"message,omitempty"`

	// since is when the finding's clock started.
	// +required
	Since metav1.Time `json:"since"`

	// podCheck names the first rule that matches, if any does.
	// +optional
	PodCheck string `json:"podCheck,omitempty"`

	// action is that rule's.
	// +optional
	Action PodCheckAction `json:"action,omitempty"`

	// deadline is when the action will be taken, unless it is Wait or clearTime is set.
	// +optional
	Deadline *metav1.Time `json:"deadline,omitempty"`

	// clearTime is set while the finding does not show, as when a crashing sidecar is up
	// again. If it shows again before this time, its clock goes on.
	// +optional
	ClearTime *metav1.Time `json:"clearTime,omitempty"`
}

// PodState is one word for how a pod is doing.
type PodState string

const (
	// PodAllocating means not yet scheduled, or behind a scheduling gate.
	PodAllocating PodState = "Allocating"
	// PodBlocked means unschedulable.
	PodBlocked PodState = "Blocked"
	// PodPreparing means mounting volumes, pulling images or running init containers.
	PodPreparing PodState = "Preparing"
	// PodNotReady means running, and failing a probe or a readiness gate.
	PodNotReady PodState = "NotReady"
	// PodRunning means running and ready.
	PodRunning PodState = "Running"
	// PodError means that a container has failed or cannot be started.
	PodError PodState = "Error"
	// PodSucceeded means that all containers exited 0.
	PodSucceeded PodState = "Succeeded"
	// PodTerminating means deleted and not yet dead.
	PodTerminating PodState = "Terminating"
	// PodUnknown means that the pod's node is silent.
	PodUnknown PodState = "Unknown"
)

// PodSummary is how one of the run's pods is doing.
type PodSummary struct {
	// name is the pod's.
	// +required
	Name string `json:"name"`

	// role is "runner", "teardown", or "spawned" for a pod that the run created.
	// +required
	Role string `json:"role"`

	// node is where the pod was scheduled.
	// +optional
	Node string `json:"node,omitempty"`

	// state is Allocating, Blocked, Preparing, NotReady, Running, Error, Succeeded,
	// Terminating or Unknown.
	// +required
	State PodState `json:"state"`

	// reason is Kubernetes' word for the cause of the state.
	// +optional
	Reason string `json:"reason,omitempty"`

	// message explains the state.
	// +optional
	Message string `json:"message,omitempty"`

	// since is when the manager first reported this state.
	// +required
	Since metav1.Time `json:"since"`
}
