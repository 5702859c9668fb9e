package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// RunRequest asks for one run of an engine, with values that are fixed from then on. Each is
// served once. Deleting it withdraws it, or stops its run.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=rq
// +kubebuilder:subresource:status
// +kubebuilder:selectablefield:JSONPath=`.spec.engine`
// +kubebuilder:selectablefield:JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Engine",type=string,JSONPath=`.spec.engine`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Run",type=integer,JSONPath=`.status.run`
// +kubebuilder:printcolumn:name="By",type=string,JSONPath=`.spec.requestedBy`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type RunRequest struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says what is asked for, and what approvers have answered.
	// +required
	Spec RunRequestSpec `json:"spec"`

	// status says what has become of the request.
	// +default={"observedGeneration": -1, "phase": "Waiting", "reason": "Accepted", "message": "Waiting for the manager's first report."}
	// +optional
	Status RunRequestStatus `json:"status,omitzero"`
}

// RunRequestList is a list of requests.
//
// +kubebuilder:object:root=true
type RunRequestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []RunRequest `json:"items"`
}

// RunRequestSpec says what is asked for, and what approvers have answered.
// ---
// The values have no type, so CEL reaches them only through dyn, and its cost estimate takes that only within a list.
//
// +kubebuilder:validation:XValidation:rule="self.engine == oldSelf.engine && self.?__continue__.orValue(false) == oldSelf.?__continue__.orValue(false) && (has(self.reason) ? has(oldSelf.reason) && self.reason == oldSelf.reason : !has(oldSelf.reason)) && (has(self.requestedBy) ? has(oldSelf.requestedBy) && self.requestedBy == oldSelf.requestedBy : !has(oldSelf.requestedBy)) && [dyn(self).?parameters] == [dyn(oldSelf).?parameters]",message="a request's engine, parameters, continue, reason and requestedBy do not change: make another request"
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.rejection) || has(self.rejection) && self.rejection == oldSelf.rejection",fieldPath=".rejection",message="a rejection is final: make another request"
type RunRequestSpec struct {
	// engine is the name of a RunEngine in the request's namespace.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	// +required
	Engine string `json:"engine"`

	// parameters has up to 32 values for the engine's spec.parameters. That of a String needs
	// quotes if it reads as a number or a boolean.
	// +kubebuilder:validation:MaxProperties=32
	// +mapType=atomic
	// +optional
	Parameters map[string]ParameterValue `json:"parameters,omitempty"`

	// continue makes the run skip what has succeeded in the one before it.
	// +optional
	Continue bool `json:"continue,omitempty"`

	// reason says why the run is wanted. The run's record keeps it.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Reason string `json:"reason,omitempty"`

	// requestedBy is the creator's user name, as "kubectl auth whoami" gives it. The admission
	// policy refuses any other. An engine with spec.approval needs it.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	RequestedBy string `json:"requestedBy,omitempty"`

	// approvals has one entry for each approver, 16 at most. The admission policy lets
	// each write only their own.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=by
	// +optional
	Approvals []Approval `json:"approvals,omitempty"`

	// rejection is an approver's no. One is enough.
	// +optional
	Rejection *Answer `json:"rejection,omitempty"`
}

// Answer is who has approved or rejected a request, and why.
type Answer struct {
	// by is the approver's user name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +required
	By string `json:"by"`

	// comment says why.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Comment string `json:"comment,omitempty"`
}

// Approval counts for one engine, for as long as that is not edited.
type Approval struct {
	Answer `json:",inline"`

	// engineUID is the engine's metadata.uid.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	// +required
	EngineUID types.UID `json:"engineUID"`

	// digest is the engine's status.approvalDigest for what the approver has read.
	// +kubebuilder:validation:MaxLength=64
	// +required
	Digest string `json:"digest"`
}

// RequestPhase is where a request stands.
// +kubebuilder:validation:Enum=Waiting;AwaitingApproval;Running;Completed;Failed;Stopped;Rejected
type RequestPhase string

// The values of a request's status.phase. Completed, Failed and Stopped are its run's.
const (
	RequestWaiting          RequestPhase = "Waiting"
	RequestAwaitingApproval RequestPhase = "AwaitingApproval"
	RequestRunning          RequestPhase = "Running"
	RequestCompleted        RequestPhase = "Completed"
	RequestFailed           RequestPhase = "Failed"
	RequestStopped          RequestPhase = "Stopped"
	RequestRejected         RequestPhase = "Rejected"
)

// Final reports whether nothing more will come of the request.
func (p RequestPhase) Final() bool {
	return p == RequestCompleted || p == RequestFailed || p == RequestStopped || p == RequestRejected
}

// Reasons of a request that waits.
const (
	// ReasonQueued means that another run is under way, or comes first.
	ReasonQueued Reason = "Queued"
	// ReasonEngineNotReady means that the engine lacks its status or its PodTemplate.
	ReasonEngineNotReady Reason = "EngineNotReady"
	// ReasonApprovalNeeded means that it has too few approvals for the engine as that is now.
	ReasonApprovalNeeded Reason = "ApprovalNeeded"
)

// Reasons of a request that was rejected.
const (
	// ReasonEngineNotFound means that there is no such engine, or that it was deleted.
	ReasonEngineNotFound Reason = "EngineNotFound"
	// ReasonInvalidParameter means that a value is missing or unknown, or breaks its parameter's rules.
	ReasonInvalidParameter Reason = "InvalidParameter"
	// ReasonTakesNoRequests means that the engine is not one for requests.
	ReasonTakesNoRequests Reason = "TakesNoRequests"
	// ReasonEngineStopped means that the engine's engineState was stop or kill while the request waited.
	ReasonEngineStopped Reason = "EngineStopped"
	// ReasonQueueFull means that too many requests were waiting for the engine.
	ReasonQueueFull Reason = "QueueFull"
	// ReasonDenied means that an approver said no.
	ReasonDenied Reason = "Denied"
	// ReasonExpired means that approval.expiresAfterSeconds passed.
	ReasonExpired Reason = "Expired"
	// ReasonUnverifiable means that who asked, or who approved, could have been forged.
	ReasonUnverifiable Reason = "Unverifiable"
)

// RunRequestStatus says what has become of a request.
// +structType=atomic
type RunRequestStatus struct {
	// observedGeneration is the generation that this status answers, or -1 before the manager's first report.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// verifiedGeneration is the latest that the manager saw while the admission policy refused a forged approval.
	// +optional
	VerifiedGeneration int64 `json:"verifiedGeneration,omitempty"`

	// phase is Waiting, AwaitingApproval or Running, and then Rejected or the run's final phase.
	// +optional
	Phase RequestPhase `json:"phase,omitempty"`

	// reason is one word for why. Once the request has a run, it is that run's.
	// +optional
	Reason Reason `json:"reason,omitempty"`

	// message says what is happening, and what to do next.
	// +optional
	Message string `json:"message,omitempty"`

	// arrival orders the requests that were made in the same second.
	// +optional
	Arrival string `json:"arrival,omitempty"`

	// notified lists the sinks of the engine's spec.notify that were told that the request awaits
	// approval, and those that were given up on.
	// +listType=atomic
	// +optional
	Notified []string `json:"notified,omitempty"`

	// toNotify lists the sinks that are still to be told that the request was rejected.
	// +listType=atomic
	// +optional
	ToNotify []string `json:"toNotify,omitempty"`

	// engineUID tells the request's engine from later ones of that name.
	// +optional
	EngineUID types.UID `json:"engineUID,omitempty"`

	// run is the number of the engine's run that serves the request.
	// +optional
	Run int32 `json:"run,omitempty"`

	// record is the name of that run's RunRecord, if it is to have one.
	// +optional
	Record string `json:"record,omitempty"`

	// finishTime is when the request reached its final phase.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// exitCode is that of the run's last attempt.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// unstarted is true if the run has ended before anything of it could start.
	// +optional
	Unstarted bool `json:"unstarted,omitempty"`

	// leftBehind says what the run's cleanup left, if anything.
	// +optional
	LeftBehind string `json:"leftBehind,omitempty"`

	// conditions are Finished, and Succeeded, which is True if the run completed and left nothing.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// ServedRequest is the RunRequest that a run answers.
type ServedRequest struct {
	// name is the request's.
	// +required
	Name string `json:"name"`

	// uid tells it from later ones of that name.
	// +required
	UID types.UID `json:"uid"`

	// requestedBy is who asked.
	// +optional
	RequestedBy string `json:"requestedBy,omitempty"`

	// reason is why.
	// +optional
	Reason string `json:"reason,omitempty"`

	// approvals are the ones that let it run.
	// +listType=atomic
	// +optional
	Approvals []Answer `json:"approvals,omitempty"`

	// continue is true if it has asked the run to skip what has succeeded.
	// +optional
	Continue bool `json:"continue,omitempty"`
}

// StoppedRequests are the RunRequests that waited during a stop. None of them gets a run.
type StoppedRequests struct {
	// before covers all that were created before this time.
	// +required
	Before metav1.Time `json:"before"`

	// uids are up to 8 more, which were created in that very second.
	// +listType=atomic
	// +optional
	UIDs []types.UID `json:"uids,omitempty"`
}
