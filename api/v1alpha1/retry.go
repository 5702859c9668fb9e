package v1alpha1

// RetrySpec says when a failed attempt is followed by another.
type RetrySpec struct {
	// limit is how many further attempts may follow work that may have started. It counts for each worker.
	// Raise it only if the work is safe to repeat.
	// +kubebuilder:default=0
	// +kubebuilder:validation:Minimum=0
	// +optional
	Limit *int32 `json:"limit,omitempty"`

	// startLimit is how many further attempts may follow work that is known never
	// to have started: after a pod check's Retry, a kubelet's refusal or a disruption.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=0
	// +optional
	StartLimit *int32 `json:"startLimit,omitempty"`

	// repeatInit says that the template's init containers are safe to run again. Without
	// it they are work: once one has started, a retry spends limit and an edit replaces no pod.
	// +optional
	RepeatInit bool `json:"repeatInit,omitempty"`

	// when narrows limit to the failures that match one of these rules. At most 16.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	When []RetryRule `json:"when,omitempty"`

	// exceptExitCodes has exit codes that limit never pays for, whatever when says. At most 255.
	// +kubebuilder:validation:MaxItems=255
	// +listType=set
	// +optional
	ExceptExitCodes []int32 `json:"exceptExitCodes,omitempty"`

	// backoffSeconds is the delay before the first retry. It doubles each time.
	// +kubebuilder:default=10
	// +kubebuilder:validation:Minimum=0
	// +optional
	BackoffSeconds *int32 `json:"backoffSeconds,omitempty"`

	// maxBackoffSeconds is the longest delay.
	// +kubebuilder:default=300
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxBackoffSeconds *int32 `json:"maxBackoffSeconds,omitempty"`
}

// RetryRule matches a failure that has all of what the rule sets.
// +kubebuilder:validation:XValidation:rule="has(self.reason) || has(self.exitCodes)",message="set reason, exitCodes or both"
type RetryRule struct {
	// reason is the attempt's outcome.
	// +kubebuilder:validation:Enum=RunnerFailed;OOMKilled;InitFailed;StepFailed;Disrupted;RunnerLost;PodCheckFailed
	// +optional
	Reason Reason `json:"reason,omitempty"`

	// exitCodes has the attempt's exit code. At most 255.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=255
	// +listType=set
	// +optional
	ExitCodes []int32 `json:"exitCodes,omitempty"`
}

// RetryStatus counts what a run has spent of its two budgets.
type RetryStatus struct {
	// limit counts the retries that spec.retry.limit paid for.
	// +optional
	Limit int32 `json:"limit,omitempty"`

	// startLimit counts the retries that spec.retry.startLimit paid for.
	// +optional
	StartLimit int32 `json:"startLimit,omitempty"`

	// ignored counts the retries that nothing paid for, because of a ruling.
	// +optional
	Ignored int32 `json:"ignored,omitempty"`

	// approved is the digest of spec.retry as an approval covers it. With any other, the run has no retries.
	// +optional
	Approved string `json:"approved,omitempty"`
}

// Ruling says what follows from a failed pod, in place of its outcome.
type Ruling string

const (
	// RulingOpen waits for the pod's death.
	RulingOpen Ruling = "Open"
	// RulingCount leaves a retry to retry.limit.
	RulingCount Ruling = "Count"
	// RulingIgnore gives a retry that nothing pays for.
	RulingIgnore Ruling = "Ignore"
	// RulingFailWorker gives no retry.
	RulingFailWorker Ruling = "FailWorker"
	// RulingFailRun also ends the other workers.
	RulingFailRun Ruling = "FailRun"
)
