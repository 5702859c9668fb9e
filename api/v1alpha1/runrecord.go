package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// RunRecord is what is kept of one run: how it went, its logs and its files. Only the
// manager writes one. It has no owner, so it outlives its engine.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=rr
// +kubebuilder:selectablefield:JSONPath=`.spec.engine`
// +kubebuilder:selectablefield:JSONPath=`.spec.series`
// +kubebuilder:selectablefield:JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Engine",type=string,JSONPath=`.spec.engine`
// +kubebuilder:printcolumn:name="Run",type=integer,JSONPath=`.spec.run`
// +kubebuilder:printcolumn:name="Trigger",type=string,JSONPath=`.spec.trigger`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Ended",type=date,JSONPath=`.status.finishTime`
// +kubebuilder:printcolumn:name="ID",type=string,JSONPath=`.spec.runID`,priority=1
// +kubebuilder:printcolumn:name="With",type=string,JSONPath=`.spec.requestedWith`,priority=1
// +kubebuilder:printcolumn:name="Series",type=string,JSONPath=`.spec.series`,priority=1
// +kubebuilder:printcolumn:name="Began",type=string,JSONPath=`.status.startTime`,priority=1
// +kubebuilder:printcolumn:name="By",type=string,JSONPath=`.spec.requestedBy`,priority=1
// +kubebuilder:printcolumn:name="Request",type=string,JSONPath=`.spec.request`,priority=1
// +kubebuilder:printcolumn:name="Values",type=string,JSONPath=`.spec.parameters`,priority=1
// +kubebuilder:printcolumn:name="Left",type=string,JSONPath=`.status.leftBehind`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
// +kubebuilder:validation:XValidation:rule="!oldSelf.?sealed.orValue(false) || self.?sealed.orValue(false) && self.spec == oldSelf.spec && self.status == oldSelf.status",message="a sealed record does not change"
// +kubebuilder:validation:XValidation:rule="!oldSelf.?sealed.orValue(false) || (self.?pruned.orValue(false) ? !has(self.logs) && !has(self.files) && !has(self.workerFiles) : !oldSelf.?pruned.orValue(false) && (has(self.logs) ? has(oldSelf.logs) && self.logs == oldSelf.logs : !has(oldSelf.logs)) && (has(self.files) ? has(oldSelf.files) && self.files == oldSelf.files : !has(oldSelf.files)) && (has(self.workerFiles) ? has(oldSelf.workerFiles) && self.workerFiles == oldSelf.workerFiles : !has(oldSelf.workerFiles)))",message="a sealed record's logs and files can only be pruned"
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.acknowledgement) || has(self.acknowledgement) && (self.acknowledgement == oldSelf.acknowledgement || self.acknowledgement.?done.orValue(false) && !oldSelf.acknowledgement.?done.orValue(false))",message="an acknowledgement does not change, except to say that the work is done"
type RunRecord struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says which run this is, and what asked for it.
	// +required
	Spec RunRecordSpec `json:"spec"`

	// status says how the run went.
	// +required
	Status RunRecordStatus `json:"status"`

	// sealed is true once the run is over. From then on nothing changes, except by pruning or an acknowledgement.
	// +optional
	Sealed bool `json:"sealed,omitempty"`

	// pruned is true if the logs and files were dropped to keep the manager's budget.
	// +optional
	Pruned bool `json:"pruned,omitempty"`

	// acknowledgement is set once a person has acknowledged the run, which may be after the seal.
	// +optional
	Acknowledgement *Acknowledgement `json:"acknowledgement,omitempty"`

	// logs has up to 256 logs of the runner and teardown pods, and of spawned pods that failed.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Logs []RecordedLog `json:"logs,omitempty"`

	// files are those that the last runner left in spec.files.path, as far as they fit.
	// +optional
	Files *RecordedFiles `json:"files,omitempty"`

	// workerFiles takes the place of files for workers, and for steps with pods of their own. Each worker has an
	// equal share of the room, and a step takes what it needs from those before it.
	// +kubebuilder:validation:MaxItems=132
	// +listType=atomic
	// +optional
	WorkerFiles []RecordedFiles `json:"workerFiles,omitempty"`
}

// RunRecordList is a list of records.
//
// +kubebuilder:object:root=true
type RunRecordList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []RunRecord `json:"items"`
}

// RunRecordSpec says which run a record is of, and what asked for it.
// +structType=atomic
type RunRecordSpec struct {
	// engine is the engine's name.
	// +required
	Engine string `json:"engine"`

	// series is the run's. It is empty for an engine with approval, which shares none.
	// +optional
	Series string `json:"series,omitempty"`

	// engineUID tells that engine from others that have had its name.
	// +required
	EngineUID types.UID `json:"engineUID"`

	// engineCreationTime orders those.
	// +required
	EngineCreationTime metav1.Time `json:"engineCreationTime"`

	// run is the run's number.
	// +required
	Run int32 `json:"run"`

	// runID is the spec.runID that the run answered.
	// +optional
	RunID string `json:"runID,omitempty"`

	// trigger is what asked for the run.
	// +optional
	Trigger Trigger `json:"trigger,omitempty"`

	// requestedWith is the field manager of the edit that asked, such as kubectl-patch or helm.
	// A client chooses that name itself.
	// +optional
	RequestedWith string `json:"requestedWith,omitempty"`

	// requestedBy is the user who has created or edited the engine to ask for the run, where that is known.
	// +optional
	RequestedBy string `json:"requestedBy,omitempty"`

	// scheduledTime is the tick that the run answered.
	// +optional
	ScheduledTime *metav1.Time `json:"scheduledTime,omitempty"`

	// request says who asked for the run, who approved it, and why.
	// +optional
	Request *ServedRequest `json:"request,omitempty"`

	// parameters has the run's values.
	// +optional
	Parameters map[string]string `json:"parameters,omitempty"`

	// digest identifies the run's inputs.
	// +optional
	Digest string `json:"digest,omitempty"`
}

// RunRecordStatus says how a run went. Its fields mean what they do in the engine's status.
// +structType=atomic
type RunRecordStatus struct {
	// phase is Completed, Failed or Stopped once the record is sealed.
	// +required
	Phase Phase `json:"phase"`

	// reason is the run's outcome.
	// +optional
	Reason Reason `json:"reason,omitempty"`

	// message explains the outcome.
	// +optional
	Message string `json:"message,omitempty"`

	// startTime is when the run began.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when the run ended.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// exitCode is that of the run's last attempt.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// attempts lists the run's latest 10 attempts, oldest first.
	// +listType=atomic
	// +optional
	Attempts []Attempt `json:"attempts,omitempty"`

	// queue is the last attempt's. A list of indexes that is over 16 KiB is left out.
	// +optional
	Queue *QueueStatus `json:"queue,omitempty"`

	// workers are the last attempt's. Of over 100, it has those that failed first.
	// +listType=atomic
	// +optional
	Workers []WorkerStatus `json:"workers,omitempty"`

	// steps are the last attempt's, or all that had pods of their own.
	// +listType=atomic
	// +optional
	Steps []StepStatus `json:"steps,omitempty"`

	// targets are the last attempt's.
	// +listType=atomic
	// +optional
	Targets []TargetStatus `json:"targets,omitempty"`

	// outputs are the last attempt's.
	// +optional
	Outputs map[string]string `json:"outputs,omitempty"`

	// teardown is the last try of the last attempt's teardown.
	// +optional
	Teardown *TeardownStatus `json:"teardown,omitempty"`

	// cleanup is the receipt of the last attempt's cleanup.
	// +optional
	Cleanup *CleanupStatus `json:"cleanup,omitempty"`

	// leftBehind says what the cleanup left, if anything.
	// +optional
	LeftBehind string `json:"leftBehind,omitempty"`

	// omittedLogs counts the logs for which the record had no room.
	// +optional
	OmittedLogs int32 `json:"omittedLogs,omitempty"`
}

// The data of logs and files does not have the format "byte". The API server's rules read that as the base64 of URLs,
// and would refuse every update of a sealed record whose data has a + or a /.

// RecordedLog is one container's log.
type RecordedLog struct {
	// pod is the pod's name.
	// +kubebuilder:validation:MaxLength=253
	// +required
	Pod string `json:"pod"`

	// role is "runner", "teardown" or "spawned".
	// +kubebuilder:validation:MaxLength=16
	// +required
	Role string `json:"role"`

	// attempt is the one that the pod belongs to.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`

	// step is the one that a runner pod was for, if steps have pods of their own.
	// +optional
	Step string `json:"step,omitempty"`

	// worker is the index of a runner pod, for spec.workers.
	// +optional
	Worker *int32 `json:"worker,omitempty"`

	// failed is true for a worker's pod that has. Its logs get their room first.
	// +optional
	Failed bool `json:"failed,omitempty"`

	// container is the container's name. It is empty if the pod was gone before any log was read.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Container string `json:"container,omitempty"`

	// main is true for the runner container of a runner or teardown pod.
	// +optional
	Main bool `json:"main,omitempty"`

	// image is the container's.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Image string `json:"image,omitempty"`

	// imageID is what that resolved to on the node.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	ImageID string `json:"imageID,omitempty"`

	// data is the log, compressed with gzip. Where its middle is missing, a line says so.
	// +kubebuilder:validation:MaxLength=786432
	// +kubebuilder:validation:Format=""
	// +optional
	Data []byte `json:"data,omitempty"`

	// gap is set if the log's middle is missing.
	// +optional
	Gap *LogGap `json:"gap,omitempty"`

	// problem says why the log could not be read to its end.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Problem string `json:"problem,omitempty"`
}

// LogGap is the part of a log between its beginning and its end that is not kept.
type LogGap struct {
	// offset is how many bytes come before it.
	// +optional
	Offset int32 `json:"offset,omitempty"`

	// bytes is how many are known to be missing.
	// +optional
	Bytes int64 `json:"bytes,omitempty"`

	// atLeast is true if more are missing, as when the node has rotated the log.
	// +optional
	AtLeast bool `json:"atLeast,omitempty"`
}

// RecordedFiles are a runner's files.
type RecordedFiles struct {
	// attempt is the one whose runner left them.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`

	// step is that attempt's, if steps have pods of their own.
	// +optional
	Step string `json:"step,omitempty"`

	// worker is that runner's index, for spec.workers.
	// +optional
	Worker *int32 `json:"worker,omitempty"`

	// retry tells that worker's pods apart.
	// +optional
	Retry int32 `json:"retry,omitempty"`

	// data is a tar archive, compressed with gzip.
	// +kubebuilder:validation:MaxLength=786432
	// +kubebuilder:validation:Format=""
	// +optional
	Data []byte `json:"data,omitempty"`

	// problem says what is missing, and why.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Problem string `json:"problem,omitempty"`
}
