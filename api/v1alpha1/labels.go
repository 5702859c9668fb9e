package v1alpha1

// Labels of runner and teardown pods.
const (
	// LabelEngineUID makes an object part of the run of the engine with this UID.
	LabelEngineUID = "runengine.dev/engine-uid"
	// LabelEngine is the engine's name, shortened if it is too long for a label.
	LabelEngine = "runengine.dev/engine"
	// LabelRun is the run's number.
	LabelRun = "runengine.dev/run"
	// LabelAttempt is the attempt's number.
	LabelAttempt = "runengine.dev/attempt"
	// LabelStep is the name of the step that a runner pod is for, if steps have pods of their own.
	LabelStep = "runengine.dev/step"
	// LabelWorker is the worker's index, for spec.workers.
	LabelWorker = "runengine.dev/worker"
	// LabelRetry tells a worker's pods apart. The first lacks it.
	LabelRetry = "runengine.dev/retry"
	// LabelRole says what the manager made the pod for.
	LabelRole = "runengine.dev/role"

	// RoleRunner is the LabelRole of a runner pod.
	RoleRunner = "runner"
	// RoleTeardown is the LabelRole of a teardown pod.
	RoleTeardown = "teardown"
	// RoleSpawned is the role in status.pods of a pod that the manager did not make.
	RoleSpawned = "spawned"
)

// LabelRecordOf is the engine's UID on a RunRecord, which also has LabelEngine and LabelRun.
const LabelRecordOf = "runengine.dev/record-of"

// LabelSeries is the series on a RunRecord, shortened like LabelEngine.
const LabelSeries = "runengine.dev/series"

// AnnotationOrigin is NAME/UID, which the manager notes on an engine, a Job or a RunRequest before
// any work starts. An object with that name and another UID is a restored copy.
const AnnotationOrigin = "runengine.dev/origin"

// AnnotationLabels has a Job's labels on its engine, and an engine's on its RunRecords, as in "team=db,tier=prod". As
// labels they would make a GitOps tool take those objects for its own, and prune them.
const AnnotationLabels = "runengine.dev/labels"

// These name a user, as "kubectl auth whoami" does. The admission policy refuses any name but the writer's.
const (
	// AnnotationCreatedBy is who has created an engine or a managed Job.
	AnnotationCreatedBy = "runengine.dev/created-by"
	// AnnotationAskedBy is UID/GENERATION/USER, for the edit of an engine that has made that generation and asks for a run.
	AnnotationAskedBy = "runengine.dev/asked-by"
)

// FilesContainer is the sidecar that spec.files adds to a runner pod. Its log is an archive of the files.
const FilesContainer = "runengine-files"

const (
	// CheckContainer is the init container that tries out the commands of a run's tools before any work starts.
	CheckContainer = "runengine-check-tools"
	// UndoContainer is the init container of a teardown pod that undoes what tools have changed.
	UndoContainer = "runengine-undo-tools"
)

const (
	// LabelWatch lets rerunOn ConfigChange see a ConfigMap or Secret, if its value is "true".
	LabelWatch = "runengine.dev/watch"
	// AnnotationReport holds a live report, on any pod of the run.
	AnnotationReport = "runengine.dev/report"
	// AnnotationStart lets a worker's containers start, for startTogether. The manager sets it.
	AnnotationStart = "runengine.dev/start"
	// SchedulingGateWorkers keeps a worker's pod from a node until all are created, for startTogether.
	SchedulingGateWorkers = "runengine.dev/all-workers"
)

const (
	// FinalizerCleanup holds an engine from before its first pod until its run is cleaned up.
	FinalizerCleanup = "runengine.dev/cleanup"
	// FinalizerOutcome holds a runner or teardown pod until its end is stored in the engine's status.
	FinalizerOutcome = "runengine.dev/outcome"
)

// Variables set in every container of a runner or teardown pod.
const (
	// EnvLabel is LabelEngineUID as key=value. What a runner creates with it belongs to the run.
	EnvLabel          = "RUNENGINE_LABEL"
	EnvUID            = "RUNENGINE_UID"
	EnvName           = "RUNENGINE_NAME"
	EnvNamespace      = "RUNENGINE_NAMESPACE"
	EnvPod            = "RUNENGINE_POD"
	EnvServiceAccount = "RUNENGINE_SERVICE_ACCOUNT"
	EnvRun            = "RUNENGINE_RUN"
	EnvRunID          = "RUNENGINE_RUN_ID"
	EnvAttempt        = "RUNENGINE_ATTEMPT"
	// EnvScheduledTime is the tick that the run is for, in RFC 3339 and UTC. Only such a run has it.
	EnvScheduledTime = "RUNENGINE_SCHEDULED_TIME"
	// EnvRequest is the name of the RunRequest that the run is for. Only such a run has it.
	EnvRequest = "RUNENGINE_REQUEST"
	// EnvWorker counts from 0 up to below EnvWorkers. Only spec.workers sets them, and a teardown lacks the first.
	EnvWorker  = "RUNENGINE_WORKER"
	EnvWorkers = "RUNENGINE_WORKERS"
	// EnvValue is the worker's, for workers.values and workers.valuesFrom.
	EnvValue = "RUNENGINE_VALUE"
	// EnvSteps has the names of spec.steps, separated by commas.
	EnvSteps = "RUNENGINE_STEPS"
	// EnvStep is the name of the step that the pod is for, if steps have pods of their own.
	EnvStep = "RUNENGINE_STEP"
	// EnvOutputPrefix and a key in capitals name an output of an earlier step. A teardown has those of all.
	EnvOutputPrefix = "RUNENGINE_OUTPUT_"
	// EnvTargets has spec.targets as JSON, with their namespaces filled in.
	EnvTargets = "RUNENGINE_TARGETS"
)

// Variables set in every container of a teardown pod.
const (
	// EnvOutcome is Completed, Failed or Stopped.
	EnvOutcome = "RUNENGINE_OUTCOME"
	EnvReason  = "RUNENGINE_REASON"
	// EnvOutputs has status.outputs as JSON.
	EnvOutputs = "RUNENGINE_OUTPUTS"
	// EnvChangedTargets has the Changed ones of status.targets as JSON.
	EnvChangedTargets = "RUNENGINE_CHANGED_TARGETS"
)

// Variables set in the containers of tools.
const (
	// EnvTools has the commands of all the run's tools as JSON, for CheckContainer and UndoContainer.
	EnvTools = "RUNENGINE_TOOLS"
	// EnvGuard is the name of a guard that is a tool.
	EnvGuard = "RUNENGINE_GUARD"
	// EnvGuardResumes is "true" for a guard that takes over from an earlier step's, and so trips without a first check that passes.
	EnvGuardResumes = "RUNENGINE_GUARD_RESUMES"
)
