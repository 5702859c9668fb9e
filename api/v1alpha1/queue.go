package v1alpha1

// QueueStatus is how far an attempt has come with its workers. Lists of indexes are written as in a Job, such as 0-2,5.
type QueueStatus struct {
	// total is how many workers there are. It is 0 until their values have been read.
	// +optional
	Total int32 `json:"total"`

	// succeeded counts those that have, in this run or in one that it continues.
	// +optional
	Succeeded int32 `json:"succeeded"`

	// skipped is how many of those had succeeded before this run.
	// +optional
	Skipped int32 `json:"skipped,omitempty"`

	// failed counts those that have failed, and get no retry.
	// +optional
	Failed int32 `json:"failed"`

	// succeededIndexes lists those that have succeeded.
	// +optional
	SucceededIndexes string `json:"succeededIndexes,omitempty"`

	// failedIndexes lists those that have failed.
	// +optional
	FailedIndexes string `json:"failedIndexes,omitempty"`

	// unclearIndexes lists, under once, those that have not succeeded and whose work may yet be done.
	// +optional
	UnclearIndexes string `json:"unclearIndexes,omitempty"`

	// parallelism is how many may run at once.
	// +optional
	Parallelism int32 `json:"parallelism,omitempty"`

	// tolerated is how many may fail.
	// +optional
	Tolerated int32 `json:"tolerated,omitempty"`

	// onFailure is spec.workers.onFailure, or its default.
	// +optional
	OnFailure FailureAction `json:"onFailure,omitempty"`

	// failure is the one that fails the run.
	// +optional
	Failure *WorkerFailure `json:"failure,omitempty"`

	// draining is true once no further pod is started.
	// +optional
	Draining bool `json:"draining,omitempty"`

	// retriesAll is true if a retry repeats the whole attempt, and not only the worker that failed.
	// +optional
	RetriesAll bool `json:"retriesAll,omitempty"`

	// long is true for over 100 workers. Those that succeed then keep neither their pods nor their entries in status.workers.
	// +optional
	Long bool `json:"long,omitempty"`

	// pods counts those that the workers have been allotted.
	// +optional
	Pods int32 `json:"pods,omitempty"`

	// firstRetry is the retry of a worker's first pod. It rises when the total is lowered, so that no name is used twice.
	// +optional
	FirstRetry int32 `json:"firstRetry,omitempty"`

	// values is the digest of the run's list of values, which is kept in a ControllerRevision.
	// +optional
	Values string `json:"values,omitempty"`
}

// WorkerFailure is how one worker has failed.
type WorkerFailure struct {
	// worker is its index.
	// +required
	Worker int32 `json:"worker"`

	// reason is its outcome.
	// +required
	Reason Reason `json:"reason"`

	// message explains that.
	// +optional
	Message string `json:"message,omitempty"`
}

// WorkerInputs is what a run's inputs have for spec.workers, without the values. Each field means what it does there.
type WorkerInputs struct {
	// count is 0 if there are values.
	// +optional
	Count int32 `json:"count,omitempty"`

	// byValue is true for values and valuesFrom.
	// +optional
	ByValue bool `json:"byValue,omitempty"`

	// canary is spec.workers.canary.
	// +optional
	Canary int32 `json:"canary,omitempty"`

	// startTogether is spec.workers.startTogether.
	// +optional
	StartTogether bool `json:"startTogether,omitempty"`

	// tolerateFailures is spec.workers.tolerateFailures.
	// +optional
	TolerateFailures int32 `json:"tolerateFailures,omitempty"`

	// onFailure is spec.workers.onFailure.
	// +optional
	OnFailure FailureAction `json:"onFailure,omitempty"`
}

// Continuation is the earlier work that a run skips.
type Continuation struct {
	// asked is true if a person has asked for that. Under once, a run also continues by itself.
	// +optional
	Asked bool `json:"asked,omitempty"`

	// run is the one whose workers the other fields are about.
	// +optional
	Run int32 `json:"run,omitempty"`

	// total is how many workers that had, or 0 for a single runner.
	// +optional
	Total int32 `json:"total,omitempty"`

	// values is the digest of their values, if they had any.
	// +optional
	Values string `json:"values,omitempty"`

	// parameters is a digest of its parameters.
	// +optional
	Parameters string `json:"parameters,omitempty"`

	// succeededIndexes lists the workers that have succeeded.
	// +optional
	SucceededIndexes string `json:"succeededIndexes,omitempty"`

	// steps are those of that run which had pods of their own. The workers are of the first that has not passed.
	// +listType=atomic
	// +optional
	Steps []StepStatus `json:"steps,omitempty"`

	// missingSteps are those that it had come to, and that the spec no longer has.
	// +listType=atomic
	// +optional
	MissingSteps []string `json:"missingSteps,omitempty"`

	// removedSteps are the last 64 that have done work in it or in a run before it, and have left the spec since.
	// +listType=atomic
	// +optional
	RemovedSteps []string `json:"removedSteps,omitempty"`

	// tornDown is true if a teardown may have undone that.
	// +optional
	TornDown bool `json:"tornDown,omitempty"`
}
