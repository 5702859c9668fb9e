package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Subscription says which sink hears of what.
type Subscription struct {
	// to is the name of a sink in the manager's --sinks file.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +required
	To string `json:"to"`

	// when lists the occasions: Failed, CleanupFailed, Stuck, AwaitingApproval, Rejected,
	// Completed and Recovered. The default is all but Completed.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=7
	// +kubebuilder:validation:items:Enum=Failed;CleanupFailed;Stuck;AwaitingApproval;Rejected;Completed;Recovered
	// +listType=set
	// +optional
	When []Occasion `json:"when,omitempty"`
}

// Occasion is what a notification tells of. Later releases may add occasions.
type Occasion string

const (
	// OccasionFailed is a run that has reached the phase Failed.
	OccasionFailed Occasion = "Failed"
	// OccasionCleanupFailed is a run that has ended, in any phase, and left something behind.
	OccasionCleanupFailed Occasion = "CleanupFailed"
	// OccasionStuck is any other problem of an engine: one that will hardly pass without a person.
	OccasionStuck Occasion = "Stuck"
	// OccasionAwaitingApproval is a RunRequest that needs an approval.
	OccasionAwaitingApproval Occasion = "AwaitingApproval"
	// OccasionRejected is a RunRequest that will get no run.
	OccasionRejected Occasion = "Rejected"
	// OccasionCompleted is a run that has completed and left nothing behind.
	OccasionCompleted Occasion = "Completed"
	// OccasionRecovered is the first such run after one that failed or left something behind.
	OccasionRecovered Occasion = "Recovered"
)

// NotifyStatus says what is still to be sent for spec.notify, and what could not be.
type NotifyStatus struct {
	// pending lists the notifications that a sink has yet to take, oldest first, 3 KiB at most.
	// +listType=atomic
	// +optional
	Pending []Notification `json:"pending,omitempty"`

	// dropped counts the notifications that were given up because pending was full.
	// +optional
	Dropped int32 `json:"dropped,omitempty"`

	// problems has an entry for each sink that cannot be used, or did not take the last notification.
	// +listType=atomic
	// +optional
	Problems []SinkProblem `json:"problems,omitempty"`

	// recoveryDue is true from a run that failed or left something behind, until Recovered is sent.
	// +optional
	RecoveryDue bool `json:"recoveryDue,omitempty"`

	// stuck is true from a Stuck notification until the engine gets on.
	// +optional
	Stuck bool `json:"stuck,omitempty"`

	// told lists the reasons of those notifications, each for as long as its problem lasts.
	// +listType=atomic
	// +optional
	Told []Reason `json:"told,omitempty"`

	// toldTo lists the sinks that wanted to hear of them. One that is added hears of them too.
	// +listType=atomic
	// +optional
	ToldTo []string `json:"toldTo,omitempty"`
}

// Notification is one occasion, as it is told to sinks.
type Notification struct {
	// id is the same in every try, and for every sink.
	// +required
	ID string `json:"id"`

	// to lists the sinks that have yet to take it.
	// +listType=atomic
	// +required
	To []string `json:"to"`

	// occasion is what has happened.
	// +required
	Occasion Occasion `json:"occasion"`

	// time is when.
	// +required
	Time metav1.Time `json:"time"`

	// run is the run's number.
	// +optional
	Run int32 `json:"run,omitempty"`

	// request is the name of the RunRequest that the run answers.
	// +optional
	Request string `json:"request,omitempty"`

	// reason is the run's outcome, or one word for why it is stuck.
	// +optional
	Reason Reason `json:"reason,omitempty"`

	// message explains the occasion.
	// +optional
	Message string `json:"message,omitempty"`

	// exitCode is that of the run's last attempt.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`
}

// SinkProblem is why a sink does not get the engine's notifications.
type SinkProblem struct {
	// sink is its name.
	// +required
	Sink string `json:"sink"`

	// state is Unusable, Retrying or GivenUp.
	// +required
	State SinkState `json:"state"`

	// message gives the cause. It never has the sink's address.
	// +required
	Message string `json:"message"`
}

// SinkState says what a sink's problem means for notifications.
type SinkState string

const (
	// SinkUnusable means that the manager has no such sink, or not for the engine's namespace.
	SinkUnusable SinkState = "Unusable"
	// SinkRetrying means that a try has failed, and another follows.
	SinkRetrying SinkState = "Retrying"
	// SinkGivenUp means that the last notification was not delivered, and will not be.
	SinkGivenUp SinkState = "GivenUp"
)

// The reasons of the events about notifications.
const (
	EventSinkUnusable        = "SinkUnusable"
	EventNotificationGivenUp = "NotificationGivenUp"
	EventNotificationUnsent  = "NotificationUnsent"
)
