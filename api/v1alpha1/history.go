package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// PastRun is what is kept of an earlier run.
type PastRun struct {
	// run is the run's number.
	// +required
	Run int32 `json:"run"`

	// runID is the spec.runID that the run answered.
	// +optional
	RunID string `json:"runID,omitempty"`

	// scheduledTime is the tick that the run answered.
	// +optional
	ScheduledTime *metav1.Time `json:"scheduledTime,omitempty"`

	// request is the name of the RunRequest that the run answered.
	// +optional
	Request string `json:"request,omitempty"`

	// phase is the run's final phase.
	// +required
	Phase Phase `json:"phase"`

	// reason is the run's outcome.
	// +required
	Reason Reason `json:"reason"`

	// message explains the outcome.
	// +optional
	Message string `json:"message,omitempty"`

	// attempts is how many attempts the run made.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`

	// startTime is when the run began.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when the run reached its final phase.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// exitCode is that of the run's last attempt.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// leftBehind says what the run's cleanup left, if anything.
	// +optional
	LeftBehind string `json:"leftBehind,omitempty"`

	// changedTargets are those that the run left Changed. The whole history holds
	// 20 KiB of them, the newest runs' first.
	// +listType=atomic
	// +optional
	ChangedTargets []TargetStatus `json:"changedTargets,omitempty"`
}
