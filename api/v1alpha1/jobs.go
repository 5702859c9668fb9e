package v1alpha1

const (
	// JobManager is the spec.managedBy of a Job that the manager runs as an engine.
	JobManager = "runengine.dev/manager"
	// AnnotationSpec holds more of a RunEngine spec, as YAML, on a Job.
	AnnotationSpec = "runengine.dev/spec"
	// FinalizerJob holds a Job's engine until its outcome is stored in the Job's status.
	FinalizerJob = "runengine.dev/job"
	// JobConditionRestarted is on a Job that has ended, once a later run of its engine says otherwise. Its reason is that run's phase.
	JobConditionRestarted = "EngineRestarted"
)

// Annotations of a Job's engine.
const (
	// AnnotationCronJob names the CronJob that owns the Job, which cannot be read once the Job is deleted.
	AnnotationCronJob = "runengine.dev/job-cronjob"
	// AnnotationJobCreated orders the Jobs of that CronJob. It is a time in RFC 3339 and UTC.
	AnnotationJobCreated = "runengine.dev/job-created"
)

// Annotations of a stand-in, which is an engine that only tells of the failure of a Job, where no other does.
const (
	// AnnotationFailedJob is the Job's NAME/UID.
	AnnotationFailedJob  = "runengine.dev/job-failed"
	AnnotationJobReason  = "runengine.dev/job-reason"
	AnnotationJobMessage = "runengine.dev/job-message"
)

// Reasons that a Job fails with when it has no engine to give one. ReasonInvalidSpec and ReasonEngineDeleted also occur so.
const (
	// ReasonUnsupportedField means that an engine would not do what a field of the Job asks.
	ReasonUnsupportedField Reason = "UnsupportedField"
	// ReasonNameTaken means that an engine which belongs to no Job has the Job's name.
	ReasonNameTaken Reason = "NameTaken"
	// ReasonSeriesUnclean means that an earlier engine of the Job's series has left something that nobody has acknowledged.
	ReasonSeriesUnclean Reason = "SeriesUnclean"
	// ReasonEngineLost is what the stand-in fails with where the Job has ReasonEngineDeleted, as its engine was removed by force.
	ReasonEngineLost Reason = "EngineLost"
	// ReasonJobInterrupted is what the stand-in fails with where a suspension or a deletion has cut the Job's run short.
	ReasonJobInterrupted Reason = "JobInterrupted"
)

// The reasons of the events sent on a Job, besides its engine's reasons.
const (
	EventEngineCreated    = "EngineCreated"
	EventEngineRefused    = "EngineRefused"
	EventWaitingForEngine = "WaitingForEngine"
	EventJobsDisabled     = "JobsDisabled"
	EventSuspended        = "Suspended"
)

// AnnotationProgress keeps what a Job's status has no place for through a suspension, as JSON. The manager sets it.
const AnnotationProgress = "runengine.dev/progress"
