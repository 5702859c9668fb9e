package v1alpha1

// RecordsSpec says how many of a series' RunRecords are kept, and for how long.
type RecordsSpec struct {
	// keep is how many records are kept of the series, from 0 to 1000, besides its latest failure.
	// Runs with no pod count apart. It takes none that another engine wanted kept. With 0 none is made.
	// +kubebuilder:default=30
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Keep *int32 `json:"keep,omitempty"`

	// ttlSeconds deletes a record this long after its run has ended. The default is 30 days.
	// +kubebuilder:default=2592000
	// +kubebuilder:validation:Minimum=1
	// +optional
	TTLSeconds *int32 `json:"ttlSeconds,omitempty"`
}

// FilesSpec says which of the runner's files are kept.
type FilesSpec struct {
	// path is a folder of the runner container, other than /. Up to 5 MiB of what the
	// runner leaves there is kept, for whoever can get the pod and its logs, or the run's record.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:Pattern=`^(/[^/:\x00-\x1f]+)+/?$`
	// +kubebuilder:validation:XValidation:rule="!self.matches('/[.][.]?(/|$)')",message="write the path without . and .."
	// +required
	Path string `json:"path"`
}

// Trigger is what asked for a run. Later releases may add triggers.
type Trigger string

const (
	// TriggerCreation is an engine's first run.
	TriggerCreation Trigger = "Creation"
	// TriggerRestart is engineState restart.
	TriggerRestart Trigger = "Restart"
	// TriggerContinue is engineState continue.
	TriggerContinue Trigger = "Continue"
	// TriggerResume is engineState active after a stop.
	TriggerResume Trigger = "Resume"
	// TriggerRunID is a new runID.
	TriggerRunID Trigger = "RunID"
	// TriggerSpecChange is an edit that rerunOn covers.
	TriggerSpecChange Trigger = "SpecChange"
	// TriggerConfigChange is an edit of a watched ConfigMap or Secret.
	TriggerConfigChange Trigger = "ConfigChange"
	// TriggerSchedule is a tick of spec.schedule.
	TriggerSchedule Trigger = "Schedule"
	// TriggerRequest is a RunRequest.
	TriggerRequest Trigger = "Request"
	// TriggerCorrection is an edit after a run that failed without starting.
	TriggerCorrection Trigger = "Correction"
)

// RecordState is how far a run's record has come.
type RecordState string

const (
	// RecordOpen means that the run goes on. The record exists once it has a log.
	RecordOpen RecordState = "Open"
	// RecordSealing means that the run is over but for its record. Beside a final phase, the record is late.
	RecordSealing RecordState = "Sealing"
	// RecordSealed means that the record is complete. A default record is written just after this, before the engine's finalizer goes.
	RecordSealed RecordState = "Sealed"
	// RecordFailed means that the record could not be written, or not be sealed.
	RecordFailed RecordState = "Failed"
)

// RecordStatus is about the run's RunRecord.
type RecordStatus struct {
	// name is the RunRecord's, in the engine's namespace.
	// +required
	Name string `json:"name"`

	// state is Open, Sealing, Sealed or Failed.
	// +required
	State RecordState `json:"state"`

	// message says why the record, or a log of it, is missing.
	// +optional
	Message string `json:"message,omitempty"`

	// trigger is what asked for the run. It is empty if records were turned on during the run.
	// +optional
	Trigger Trigger `json:"trigger,omitempty"`

	// requestedWith is the field manager of the edit that asked, such as kubectl-patch or helm.
	// +optional
	RequestedWith string `json:"requestedWith,omitempty"`

	// requestedBy is the user who has created or edited the engine to ask for the run, where that is known.
	// +optional
	RequestedBy string `json:"requestedBy,omitempty"`

	// nextRequestedWith is requestedWith for status.nextRun.
	// +optional
	NextRequestedWith string `json:"nextRequestedWith,omitempty"`
}
