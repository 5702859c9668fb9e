package v1alpha1

import corev1 "k8s.io/api/core/v1"

// RunEngineSpec says what to run, and whether it should be running.
//
// +kubebuilder:validation:XValidation:rule="has(self.template) || has(self.podTemplateRef)",fieldPath=".template",reason=FieldValueRequired,message="set template to a pod template, or podTemplateRef to the name of a PodTemplate"
// +kubebuilder:validation:XValidation:rule="!has(self.template) || !has(self.template.spec) || has(self.template.spec.containers) || has(self.steps)",fieldPath=".template.spec.containers",reason=FieldValueRequired,message="add a container, or steps that each have an image or a tool"
// +kubebuilder:validation:XValidation:rule="!(has(self.template) && has(self.podTemplateRef))",fieldPath=".podTemplateRef",reason=FieldValueForbidden,message="template and podTemplateRef exclude each other: remove one"
// +kubebuilder:validation:XValidation:rule="!(has(self.ttlSecondsAfterFinished) && has(self.runID))",fieldPath=".ttlSecondsAfterFinished",reason=FieldValueForbidden,message="a deleted engine forgets that its runID has failed, and would run again when reapplied: remove ttlSecondsAfterFinished or runID"
// +kubebuilder:validation:XValidation:rule="!(has(self.ttlSecondsAfterFinished) && has(self.rerunOn) && size(self.rerunOn) > 0)",fieldPath=".ttlSecondsAfterFinished",reason=FieldValueForbidden,message="a deleted engine cannot rerun: remove ttlSecondsAfterFinished or rerunOn"
// +kubebuilder:validation:XValidation:rule="!(has(self.runID) && has(self.rerunOn) && size(self.rerunOn) > 0)",fieldPath=".rerunOn",reason=FieldValueForbidden,message="runID already says when to run: remove rerunOn or runID"
// +kubebuilder:validation:XValidation:rule="!(has(self.once) && self.once) || has(self.runID)",fieldPath=".once",reason=FieldValueForbidden,message="once needs a runID, to say what is to run once: set runID, or remove once"
// +kubebuilder:validation:XValidation:rule="!has(self.approval) || !(has(self.runID) || has(self.rerunOn) && size(self.rerunOn) > 0 || has(self.schedule) || self.?runOnCreate.orValue(false))",fieldPath=".approval",reason=FieldValueForbidden,message="only an approved request may start a run: remove runID, rerunOn, schedule and runOnCreate, or approval"
// +kubebuilder:validation:XValidation:rule="!(has(self.approval) && has(self.series))",fieldPath=".series",reason=FieldValueForbidden,message="an engine with approval shares its runs with no other: remove series or approval"
// +kubebuilder:validation:XValidation:rule="!has(self.parameters) || !(has(self.runID) || has(self.rerunOn) && size(self.rerunOn) > 0 || has(self.schedule) || self.?runOnCreate.orValue(false)) || self.parameters.all(p, has(dyn(p).default))",fieldPath=".parameters",reason=FieldValueForbidden,message="runID, rerunOn, schedule and runOnCreate give no values: give every parameter a default"
// +kubebuilder:validation:XValidation:rule="!has(self.schedule) || !(has(self.ttlSecondsAfterFinished) || self.?once.orValue(false))",fieldPath=".schedule",reason=FieldValueForbidden,message="a schedule runs again and again: remove ttlSecondsAfterFinished and once, or schedule"
type RunEngineSpec struct {
	// engineState is for patches: applying the same value again starts nothing. "stop" ends the run
	// and removes all it made. "kill" does so in Force mode. "active" after either
	// starts a new run. "restart" ends the run, starts exactly one more, and is
	// set back to "active" by the manager. So is "continue", which follows a run that
	// has ended with one that skips what has succeeded.
	// +kubebuilder:default=active
	// +optional
	EngineState EngineState `json:"engineState,omitempty"`

	// runID is for manifests: each new value starts exactly one run.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="!self.matches('[[:cntrl:]]')",message="remove line breaks and other control characters"
	// +optional
	RunID string `json:"runID,omitempty"`

	// once keeps a runID that has succeeded in the series from running again, even after the
	// engine was deleted. It is the default with a runID and no schedule or CronJob. Only
	// engineState "restart" overrules it.
	// +optional
	Once *bool `json:"once,omitempty"`

	// series names the task that this engine is one instance of. Markers and records go by
	// it. The default is metadata.generateName without its last hyphen, else the engine's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="self.matches('^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$')",message="use letters, digits, hyphens, underscores and dots, with a letter or a digit at either end, as in migrate-orders"
	// +optional
	Series string `json:"series,omitempty"`

	// lock keeps this engine's runs from overlapping with those of others that name it.
	// +optional
	Lock *LockSpec `json:"lock,omitempty"`

	// schedule starts runs at fixed times, as a CronJob does.
	// +optional
	Schedule *ScheduleSpec `json:"schedule,omitempty"`

	// runOnCreate false makes an engine wait until it is asked to run. That is the default
	// with a schedule, an approval, or a parameter that has no default.
	// +optional
	RunOnCreate *bool `json:"runOnCreate,omitempty"`

	// parameters declares up to 32 values that a RunRequest may give.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +optional
	Parameters []Parameter `json:"parameters,omitempty"`

	// approval lets only a RunRequest that others have approved start a run. Changing it
	// takes the verb "approve" on the engine.
	// +optional
	Approval *ApprovalSpec `json:"approval,omitempty"`

	// rerunOn lists the changes that start a new run: "SpecChange" for the template,
	// runnerContainer, workContainers, guards, workers, env, parameters, steps and targets, and "ConfigChange"
	// for the data of the pod's ConfigMaps and Secrets that have the label runengine.dev/watch: "true".
	// +kubebuilder:validation:MaxItems=2
	// +listType=set
	// +optional
	RerunOn []RerunTrigger `json:"rerunOn,omitempty"`

	// rerunPolicy says what runID and rerunOn do to a run in progress: "Queue" lets
	// it end first, and "Replace" ends it now.
	// +kubebuilder:default=Queue
	// +optional
	RerunPolicy RerunPolicy `json:"rerunPolicy,omitempty"`

	// template is the runner pod, written as in a Job; see "kubectl explain
	// job.spec.template" for its fields. Set either this or podTemplateRef.
	// Its restartPolicy is Never or left out, and only native sidecars may restart.
	// +optional
	Template *corev1.PodTemplateSpec `json:"template,omitempty"`

	// podTemplateRef names a core/v1 PodTemplate in the engine's namespace to use
	// in place of template.
	// +optional
	PodTemplateRef *PodTemplateReference `json:"podTemplateRef,omitempty"`

	// runnerContainer names the container whose exit ends the run. The default is
	// the container named "runner", else the only one that is no guard.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	RunnerContainer string `json:"runnerContainer,omitempty"`

	// workContainers names up to 64 further containers of the template that must exit 0,
	// as in a Job. The run waits for them, and the first failure stops the rest. Init
	// containers cannot be named. A teardown pod leaves these containers out.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	// +optional
	WorkContainers []string `json:"workContainers,omitempty"`

	// guards lists up to 8 containers that watch the run: the template's, or tools. If one exits or
	// restarts while the runner runs, the run ends. A teardown pod leaves them out.
	// +kubebuilder:validation:MaxItems=8
	// +listType=map
	// +listMapKey=container
	// +optional
	Guards []Guard `json:"guards,omitempty"`

	// failFast ends an attempt as soon as a step is reported as Failed, or a spawned pod or Job fails.
	// +optional
	FailFast bool `json:"failFast,omitempty"`

	// workers gives each attempt several runner pods in place of one, all at once or as a queue.
	// +optional
	Workers *WorkersSpec `json:"workers,omitempty"`

	// job has the run treat its pods as Kubernetes treats a Job's. A managed Job and "run --from" set it.
	// +optional
	Job *JobRules `json:"job,omitempty"`

	// env is added to the runner container, over the template's variables of the
	// same names. At most 256.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`

	// steps lists up to 32 parts of the work, in order. With an image, a command, args or a tool, each runs in
	// a pod of its own, and the first failure ends the run. Steps that are only names are for one runner to report on.
	// +kubebuilder:validation:XValidation:rule="self.map(s, has(s.image) || has(s.command) || has(s.args) || has(s.tool)).all(own, own == (has(self[0].image) || has(self[0].command) || has(self[0].args) || has(self[0].tool)))",message="either every step runs in a pod of its own or none does: give each an image, a command, args or a tool"
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +optional
	Steps []Step `json:"steps,omitempty"`

	// targets lists up to 16 sets of objects to work on. The runner gets them in
	// RUNENGINE_TARGETS; the manager never reads or touches them.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Targets []Target `json:"targets,omitempty"`

	// timeoutSeconds limits the whole run, waiting and retries included, but not the wait
	// for a lock. Past it the run ends
	// as Failed/TimedOut. The default is no limit.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`

	// ttlSecondsAfterFinished deletes the engine this long after its run has ended
	// and been cleaned up. It cannot be combined with runID or rerunOn.
	// +kubebuilder:validation:Minimum=0
	// +optional
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`

	// historyLimit is how many earlier runs status.history keeps, from 0 to 20.
	// +kubebuilder:default=5
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=20
	// +optional
	HistoryLimit *int32 `json:"historyLimit,omitempty"`

	// records keeps a RunRecord of each run, with its logs, which outlives the engine.
	// Without it the series keeps 10, or the manager's --default-records, with 64 KiB of logs each.
	// +optional
	Records *RecordsSpec `json:"records,omitempty"`

	// notify tells up to 4 of the administrator's sinks, such as a Slack channel, about runs.
	// +kubebuilder:validation:MaxItems=4
	// +listType=map
	// +listMapKey=to
	// +optional
	Notify []Subscription `json:"notify,omitempty"`

	// files keeps what the runner leaves in a folder.
	// +optional
	Files *FilesSpec `json:"files,omitempty"`

	// retry says when a failed attempt is followed by another. By default only
	// work that never started is tried again.
	// +kubebuilder:default={}
	// +optional
	Retry RetrySpec `json:"retry,omitzero"`

	// podChecks say how long a pod may fail to start, and what happens then. They
	// are tried in order, before the manager's own. At most 32.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +optional
	PodChecks []PodCheck `json:"podChecks,omitempty"`

	// degradedAfterSeconds is how long a pod may be pending before a degraded
	// condition and a Warning event report it.
	// +kubebuilder:default=300
	// +kubebuilder:validation:Minimum=0
	// +optional
	DegradedAfterSeconds *int32 `json:"degradedAfterSeconds,omitempty"`

	// inspectReadiness names the failing checks behind a failing HTTP readiness
	// probe. The manager must run with --allow-readiness-inspection.
	// +optional
	InspectReadiness bool `json:"inspectReadiness,omitempty"`

	// cleanup says how the run's objects are stopped, and which of them are kept.
	// +kubebuilder:default={}
	// +optional
	Cleanup CleanupSpec `json:"cleanup,omitzero"`
}

// EngineState is what the user asks of an engine.
// +kubebuilder:validation:Enum=active;stop;kill;restart;continue
type EngineState string

// The values of spec.engineState.
const (
	EngineStateActive   EngineState = "active"
	EngineStateStop     EngineState = "stop"
	EngineStateKill     EngineState = "kill"
	EngineStateRestart  EngineState = "restart"
	EngineStateContinue EngineState = "continue"
)

// RerunPolicy says what a rerun does to a run in progress.
// +kubebuilder:validation:Enum=Queue;Replace
type RerunPolicy string

// The values of spec.rerunPolicy.
const (
	RerunPolicyQueue   RerunPolicy = "Queue"
	RerunPolicyReplace RerunPolicy = "Replace"
)

// PodTemplateReference names a PodTemplate in the engine's namespace.
type PodTemplateReference struct {
	// name is the PodTemplate's name. The run waits until it exists.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	// +required
	Name string `json:"name"`
}
