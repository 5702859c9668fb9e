package v1alpha1

// JobRules have a run treat its pods as Kubernetes treats a Job's. Every failure then counts, also that of a
// pod which never started. An edit reaches a run that is under way, and so does one of workers.count.
type JobRules struct {
	// backoffLimit is how many pods may fail, of all workers together. One more ends the run at once.
	// +kubebuilder:validation:Minimum=0
	// +optional
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`

	// maxFailedIndexes is how many workers may fail before the others are ended.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxFailedIndexes *int32 `json:"maxFailedIndexes,omitempty"`

	// failureRules are the Job's podFailurePolicy. The first that matches a failed pod decides. At most 20.
	// +kubebuilder:validation:MaxItems=20
	// +listType=atomic
	// +optional
	FailureRules []FailureRule `json:"failureRules,omitempty"`

	// successRules are the Job's successPolicy. Once one is met the run completes, and ends the other workers. At most 20.
	// +kubebuilder:validation:MaxItems=20
	// +listType=atomic
	// +optional
	SuccessRules []SuccessRule `json:"successRules,omitempty"`

	// untilFirstSuccess is for a Job with no completions. After one success no pod is started, and the run completes when the rest have ended.
	// +optional
	UntilFirstSuccess bool `json:"untilFirstSuccess,omitempty"`

	// paused is for a parallelism of 0: the pods are removed, and none starts.
	// +optional
	Paused bool `json:"paused,omitempty"`

	// empty is for a completions of 0: the run completes at once.
	// +optional
	Empty bool `json:"empty,omitempty"`

	// awaitContainers lets the runner and the work containers all run to their ends, even after one has failed.
	// +optional
	AwaitContainers bool `json:"awaitContainers,omitempty"`

	// restartInPlace gives the pods the restartPolicy OnFailure. Restarts count against backoffLimit.
	// +optional
	RestartInPlace bool `json:"restartInPlace,omitempty"`

	// containerRestarts has the containers' own restartPolicy and restartPolicyRules. At most 64.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	ContainerRestarts []ContainerRestart `json:"containerRestarts,omitempty"`

	// before is what the Job had done when it was suspended.
	// +optional
	Before JobProgress `json:"before,omitzero"`
}

// ExitCodes match a container's exit.
type ExitCodes struct {
	// values has up to 255 exit codes.
	// +kubebuilder:validation:MaxItems=255
	// +listType=atomic
	// +optional
	Values []int32 `json:"values,omitempty"`

	// except makes every code match but those.
	// +optional
	Except bool `json:"except,omitempty"`
}

// FailureRule matches a failed pod by an exit code other than 0, or by a condition.
type FailureRule struct {
	// ruling is what follows.
	// +kubebuilder:validation:Enum=Count;Ignore;FailWorker;FailRun
	// +required
	Ruling Ruling `json:"ruling"`

	// container is the only one whose exit code counts. The default is all.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Container string `json:"container,omitempty"`

	// exitCodes are those that match.
	// +optional
	ExitCodes *ExitCodes `json:"exitCodes,omitempty"`

	// conditions has up to 20, of which the pod must have one.
	// +kubebuilder:validation:MaxItems=20
	// +listType=atomic
	// +optional
	Conditions []PodConditionPattern `json:"conditions,omitempty"`
}

// PodConditionPattern matches a pod's condition.
type PodConditionPattern struct {
	// type is the condition's.
	// +kubebuilder:validation:MaxLength=317
	// +required
	Type string `json:"type"`

	// status is True, False or Unknown.
	// +kubebuilder:validation:MaxLength=7
	// +required
	Status string `json:"status"`
}

// SuccessRule is met by enough workers that have succeeded.
type SuccessRule struct {
	// indexes are the workers that count, such as 0-2,5. The default is all.
	// +kubebuilder:validation:MaxLength=65536
	// +kubebuilder:validation:Pattern=`^[0-9]+(-[0-9]+)?(,[0-9]+(-[0-9]+)?)*$`
	// +optional
	Indexes string `json:"indexes,omitempty"`

	// count is how many of them are enough. The default is all.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Count int32 `json:"count,omitempty"`
}

// ContainerRestart lets the kubelet restart one container.
type ContainerRestart struct {
	// container is its name.
	// +kubebuilder:validation:MaxLength=63
	// +required
	Container string `json:"container"`

	// policy is its restartPolicy.
	// +kubebuilder:validation:MaxLength=16
	// +required
	Policy string `json:"policy"`

	// rules are its restartPolicyRules. At most 20.
	// +kubebuilder:validation:MaxItems=20
	// +listType=atomic
	// +optional
	Rules []RestartRule `json:"rules,omitempty"`
}

// RestartRule is one of a container's restartPolicyRules.
type RestartRule struct {
	// action is the rule's.
	// +kubebuilder:validation:MaxLength=32
	// +required
	Action string `json:"action"`

	// exitCodes are those that match.
	// +required
	ExitCodes ExitCodes `json:"exitCodes"`
}

// JobProgress is part of a Job's status.
type JobProgress struct {
	// failed counts the pods that had failed.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Failed int32 `json:"failed,omitempty"`

	// succeededIndexes lists the workers that had succeeded.
	// +optional
	SucceededIndexes string `json:"succeededIndexes,omitempty"`

	// failedIndexes lists those that had failed for good.
	// +optional
	FailedIndexes string `json:"failedIndexes,omitempty"`

	// failures has, by its index, how often each worker had failed that was waiting for its next pod.
	// +optional
	Failures map[string]int32 `json:"failures,omitempty"`

	// steps is how far the steps with pods of their own had come.
	// +optional
	Steps *MarkedSteps `json:"steps,omitempty"`
}

// JobStatus is about a run with spec.job.
type JobStatus struct {
	// failed counts the pods whose failure counts against backoffLimit.
	// +optional
	Failed int32 `json:"failed,omitempty"`

	// reason is Kubernetes' word for the run's end, such as BackoffLimitExceeded, if it has one.
	// +optional
	Reason string `json:"reason,omitempty"`

	// message says which of the rules that was.
	// +optional
	Message string `json:"message,omitempty"`
}
