package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RunEngineStatus describes the present run and the ones before it. It is also
// all that the manager remembers of an engine.
// ---
// It has one writer, so tracking its fields would only make each write dearer.
//
// +structType=atomic
type RunEngineStatus struct {
	// observedGeneration is the generation that this status answers, or -1 before
	// the manager's first report.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// observedState is the engineState that the manager saw last.
	// +optional
	ObservedState EngineState `json:"observedState,omitempty"`

	// syncedStates has, for kubectl, helm, flux and argocd, the engineState that the tool's manifest was last seen to have.
	// Only a restored copy lists active.
	// +optional
	SyncedStates map[string]EngineState `json:"syncedStates,omitempty"`

	// stateDefaulted is true if engineState went from a stop to active only because a tool
	// removed the field, or applied the manifest again. That starts no run.
	// +optional
	StateDefaulted bool `json:"stateDefaulted,omitempty"`

	// restored is true for an engine that came back from a copy, until a run is asked for.
	// +optional
	Restored bool `json:"restored,omitempty"`

	// restoredFrom is a digest of the origin that the copy came with.
	// +optional
	RestoredFrom string `json:"restoredFrom,omitempty"`

	// phase is where the run stands: Initialized, Running, Finalizing, or one of
	// the final phases Completed, Failed and Stopped. Before a run is asked for it is Idle.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// reason is one word for why the run is in its phase. From Finalizing on, it
	// is the outcome.
	// +optional
	Reason Reason `json:"reason,omitempty"`

	// message says what is happening, to which object, and what to do next.
	// +optional
	Message string `json:"message,omitempty"`

	// messageParts are what message is made of. They are left out if it has no note.
	// +optional
	MessageParts MessageParts `json:"messageParts,omitzero"`

	// run counts the engine's runs from 1. It is 0 before the first.
	// +optional
	Run int32 `json:"run"`

	// runID is the spec.runID that this run answers.
	// +optional
	RunID string `json:"runID,omitempty"`

	// scheduledTime is the tick that this run answers.
	// +optional
	ScheduledTime *metav1.Time `json:"scheduledTime,omitempty"`

	// request is the RunRequest that this run answers.
	// +optional
	Request *ServedRequest `json:"request,omitempty"`

	// stoppedRequests are those that a stop has rejected, or is about to.
	// +optional
	StoppedRequests *StoppedRequests `json:"stoppedRequests,omitempty"`

	// parameters has the run's value for each of spec.parameters.
	// +optional
	Parameters map[string]string `json:"parameters,omitempty"`

	// valuesFrom names the RunRequest that gave those values, to this run or to one that it repeats.
	// +optional
	ValuesFrom string `json:"valuesFrom,omitempty"`

	// step is the one that the latest attempt is for, if steps have pods of their own.
	// +optional
	Step string `json:"step,omitempty"`

	// attempt counts the run's runner pods from 1, through all its steps.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`

	// startTime is when the run began. timeoutSeconds counts from here.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when the run reached its final phase.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// exitCode is the latest attempt's.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// podName is the runner pod of the latest attempt, once it has been created.
	// +optional
	PodName string `json:"podName,omitempty"`

	// selector is the label selector for the run's objects.
	// +optional
	Selector string `json:"selector,omitempty"`

	// mayHaveStarted is true once any work of this run has started, or cannot be shown not to
	// have. An init container is work unless it may repeat. From then on the run keeps its inputs.
	// +optional
	MayHaveStarted bool `json:"mayHaveStarted,omitempty"`

	// inputs identifies what this run was made from.
	// +optional
	Inputs InputDigests `json:"inputs,omitzero"`

	// settings are those that the run is judged and cleaned up by. They follow the spec until it has a pod.
	// +optional
	Settings *RunSettings `json:"settings,omitempty"`

	// nextRun says that a new run has been asked for, and has not begun yet.
	// +optional
	NextRun NextRun `json:"nextRun,omitempty"`

	// acknowledged is true once a person has accepted what the run left.
	// +optional
	Acknowledged bool `json:"acknowledged,omitempty"`

	// acknowledgement is set if they did so with "kubectl runengine acknowledge", and not with a restart.
	// +optional
	Acknowledgement *Acknowledgement `json:"acknowledgement,omitempty"`

	// observedAcknowledgement is a digest of the annotation runengine.dev/acknowledge as the manager saw it last.
	// +optional
	ObservedAcknowledgement string `json:"observedAcknowledgement,omitempty"`

	// schedule says what has become of the ticks of spec.schedule.
	// +optional
	Schedule *ScheduleStatus `json:"schedule,omitempty"`

	// approvalDigest identifies the present spec, with its template resolved, for spec.approval.
	// +optional
	ApprovalDigest string `json:"approvalDigest,omitempty"`

	// attempts lists the run's latest 10 attempts, oldest first.
	// +listType=atomic
	// +optional
	Attempts []Attempt `json:"attempts,omitempty"`

	// queue is how far the latest attempt has come, for spec.workers.
	// +optional
	Queue *QueueStatus `json:"queue,omitempty"`

	// continues is the earlier work that this run skips.
	// +optional
	Continues *Continuation `json:"continues,omitempty"`

	// job is for spec.job.
	// +optional
	Job JobStatus `json:"job,omitzero"`

	// workers lists those that have had their turn. Of over 100, it has only those that run, and the first 100 that failed.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1400
	// +optional
	Workers []WorkerStatus `json:"workers,omitempty"`

	// retries counts what the run, or its present step, has spent of spec.retry's two budgets.
	// +optional
	Retries RetryStatus `json:"retries,omitzero"`

	// pods lists up to 20 of the attempt's labelled pods, worst first.
	// +listType=atomic
	// +optional
	Pods []PodSummary `json:"pods,omitempty"`

	// findings lists up to 20 things that keep pods from starting, most urgent first.
	// +listType=atomic
	// +optional
	Findings []Finding `json:"findings,omitempty"`

	// steps lists the declared steps and any others that were reported, 40 at most.
	// +listType=atomic
	// +optional
	Steps []StepStatus `json:"steps,omitempty"`

	// targets lists the named targets and any others that were reported, 20 KiB at most.
	// +listType=atomic
	// +optional
	Targets []TargetStatus `json:"targets,omitempty"`

	// outputs has up to 20 values that were reported.
	// +optional
	Outputs map[string]string `json:"outputs,omitempty"`

	// report says what was wrong with the attempt's reports, if anything.
	// +optional
	Report ReportStatus `json:"report,omitzero"`

	// filesProblem says which of the attempt's files were not kept, and why. It is set when
	// the runner pod has ended, and also follows the message.
	// +optional
	FilesProblem string `json:"filesProblem,omitempty"`

	// teardown is the latest try of the attempt's teardown, once it has begun.
	// +optional
	Teardown *TeardownStatus `json:"teardown,omitempty"`

	// rerun is what spec.rerunOn compares with.
	// +optional
	Rerun RerunStatus `json:"rerun,omitzero"`

	// cleanup is the progress and the receipt of the latest cleanup.
	// +optional
	Cleanup *CleanupStatus `json:"cleanup,omitempty"`

	// lock is about the run's lock, once it has asked for one.
	// +optional
	Lock *LockStatus `json:"lock,omitempty"`

	// freeze is set once a RunFreeze has held the run.
	// +optional
	Freeze *FreezeStatus `json:"freeze,omitempty"`

	// once is about the run's RunMarker, for spec.once.
	// +optional
	Once OnceStatus `json:"once,omitzero"`

	// record is about the run's RunRecord, if it is to have one.
	// +optional
	Record *RecordStatus `json:"record,omitempty"`

	// notify says what is still to be sent for spec.notify, and what could not be.
	// +optional
	Notify NotifyStatus `json:"notify,omitzero"`

	// history lists earlier runs, newest first, up to spec.historyLimit.
	// +listType=atomic
	// +optional
	History []PastRun `json:"history,omitempty"`

	// conditions are Ready, Finished, Succeeded, CleanedUp and UpToDate, and for GitOps
	// tools Reconciling and Stalled. PodPendingDegraded, ContainerWaitingDegraded
	// and NetworkingDegraded appear when they first turn True, and RequestFailing while it is.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// NextRun is the way in which a new run was asked for.
type NextRun string

const (
	// NextRunRestart comes from "restart". It is served even while CleanedUp is False.
	NextRunRestart NextRun = "Restart"
	// NextRunResume comes from "active" after a stop, or from a run that was replaced.
	// It waits while CleanedUp is False.
	NextRunResume NextRun = "Resume"
	// NextRunContinue comes from "continue". It too waits while CleanedUp is False.
	NextRunContinue NextRun = "Continue"
)

// MessageParts make up an engine's message: the text, then the notes, and last the
// message of the condition RequestFailing.
type MessageParts struct {
	// text explains the reason.
	// +optional
	Text string `json:"text,omitempty"`

	// notes are remarks that follow it for as long as they hold.
	// +listType=atomic
	// +optional
	Notes []string `json:"notes,omitempty"`
}

// InputDigests identifies a run's inputs by their content.
type InputDigests struct {
	// run covers what the runner pod is built from, a referenced template included.
	// +optional
	Run string `json:"run,omitempty"`

	// engine covers the engine's own fields whose edit corrects a run that failed
	// without starting.
	// +optional
	Engine string `json:"engine,omitempty"`

	// work is run without what differs between two Jobs from one manifest. Only a run with a runID has it.
	// +optional
	Work string `json:"work,omitempty"`

	// emptyFields covers the places where the inputs have a {} that means something.
	// +optional
	EmptyFields string `json:"emptyFields,omitempty"`

	// approval is the approvalDigest that the run began with.
	// +optional
	Approval string `json:"approval,omitempty"`

	// saving is true from before the first copy is made, so that none is ever left behind.
	// +optional
	Saving bool `json:"saving,omitempty"`

	// saved is the digest of the copy that was kept in a ControllerRevision, if any.
	// +optional
	Saved string `json:"saved,omitempty"`

	// teardown is true if the run's inputs have one.
	// +optional
	Teardown bool `json:"teardown,omitempty"`

	// onlyUndo is true if that teardown is only the one that tools bring.
	// +optional
	OnlyUndo bool `json:"onlyUndo,omitempty"`

	// workers is what the run's inputs have for spec.workers, or for those of its present step.
	// +optional
	Workers WorkerInputs `json:"workers,omitzero"`

	// steps are those that have pods of their own.
	// +listType=atomic
	// +optional
	Steps []StepInputs `json:"steps,omitempty"`
}

// AnnotationAcknowledge says that a person has dealt with what an engine's run has left, or waits for. Its
// value is the engine's UID, a slash, and any text that it has not had before. With "/done" after that, an
// unclear runID counts as succeeded.
const AnnotationAcknowledge = "runengine.dev/acknowledge"

// Acknowledgement is a person's word that a run needs nothing more.
type Acknowledgement struct {
	// time is when the manager took it.
	// +required
	Time metav1.Time `json:"time"`

	// done is true if the person has said that the runID's work is done.
	// +optional
	Done bool `json:"done,omitempty"`
}
