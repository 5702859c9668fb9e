package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// OnceStatus is about the run's RunMarker.
type OnceStatus struct {
	// marker is the RunMarker's name. It is set just before the run takes the marker.
	// +optional
	Marker string `json:"marker,omitempty"`

	// overridden is true if a restart has asked for the run, which then ignores what the marker says.
	// +optional
	Overridden bool `json:"overridden,omitempty"`

	// restartRunID is the runID that a pending restart was asked for. It overrules no other's marker.
	// +optional
	RestartRunID string `json:"restartRunID,omitempty"`

	// caughtUp is true once the runs from before once applied have their markers.
	// +optional
	CaughtUp bool `json:"caughtUp,omitempty"`
}

// MarkerOutcome is how the latest run of a runID has ended.
type MarkerOutcome string

const (
	// MarkerSucceeded means that the run completed, and left nothing.
	MarkerSucceeded MarkerOutcome = "Succeeded"
	// MarkerFailed means that the run failed or was stopped, and left nothing. The ID may run again.
	MarkerFailed MarkerOutcome = "Failed"
	// MarkerUnclear means that some of the work may be done, or the cleanup left something. The ID waits for a person.
	MarkerUnclear MarkerOutcome = "Unclear"
)

// RunMarker remembers that a runID has run in a series, for spec.once. Only the
// manager writes one. It has no owner, and is never pruned.
//
// +kubebuilder:object:root=true
// +kubebuilder:selectablefield:JSONPath=`.engine`
// +kubebuilder:printcolumn:name="Engine",type=string,JSONPath=`.engine`
// +kubebuilder:printcolumn:name="Series",type=string,JSONPath=`.series`
// +kubebuilder:printcolumn:name="ID",type=string,JSONPath=`.runID`
// +kubebuilder:printcolumn:name="Outcome",type=string,JSONPath=`.outcome`
// +kubebuilder:printcolumn:name="Succeeded",type=date,JSONPath=`.successTime`
type RunMarker struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// engine is the name of the engine which made the ID's latest run.
	// +required
	Engine string `json:"engine"`

	// series is the one that the ID has run in. A marker with none counts for any engine of that name.
	// +optional
	Series string `json:"series,omitempty"`

	// runID is the ID that has run.
	// +required
	RunID string `json:"runID"`

	// engineUID is that engine's.
	// +required
	EngineUID types.UID `json:"engineUID"`

	// run is that run's number.
	// +required
	Run int32 `json:"run"`

	// startTime is when that run took the marker.
	// +required
	StartTime metav1.Time `json:"startTime"`

	// outcome is Succeeded, Failed or Unclear. It is empty until that run has ended.
	// +optional
	Outcome MarkerOutcome `json:"outcome,omitempty"`

	// successTime is when the ID last succeeded, if it ever has.
	// +optional
	SuccessTime *metav1.Time `json:"successTime,omitempty"`

	// inputs is the status.inputs.work of the run that succeeded, or else of the latest that did any work.
	// +optional
	Inputs string `json:"inputs,omitempty"`

	// outputs are those of the run that succeeded.
	// +optional
	Outputs map[string]string `json:"outputs,omitempty"`

	// workers says which have succeeded, so that the ID's next run can skip them.
	// +optional
	Workers *MarkedWorkers `json:"workers,omitempty"`

	// steps does the same for steps with pods of their own. The workers are then those of the first that has not passed.
	// +optional
	Steps *MarkedSteps `json:"steps,omitempty"`
}

// MarkedSteps are those of a runID's latest run.
// +structType=atomic
type MarkedSteps struct {
	// all has each with its state and its outputs.
	// +listType=atomic
	// +required
	All []StepStatus `json:"all"`

	// removed are the last 64 that have done work for the runID, and have left the spec since.
	// +listType=atomic
	// +optional
	Removed []string `json:"removed,omitempty"`

	// tornDown is true if a teardown may have undone those that passed.
	// +optional
	TornDown bool `json:"tornDown,omitempty"`
}

// MarkedWorkers are those of a runID's latest run.
// +structType=atomic
type MarkedWorkers struct {
	// total is how many there were.
	// +required
	Total int32 `json:"total"`

	// digest identifies values and doneBefore.
	// +optional
	Digest string `json:"digest,omitempty"`

	// values has one for each, if they had any.
	// +listType=atomic
	// +optional
	Values []string `json:"values,omitempty"`

	// doneBefore has the values that succeeded in earlier runs, and have left the list since.
	// +listType=atomic
	// +optional
	DoneBefore []string `json:"doneBefore,omitempty"`

	// succeededIndexes lists those that have succeeded, such as 0-2,5.
	// +optional
	SucceededIndexes string `json:"succeededIndexes,omitempty"`

	// unclearIndexes lists those that have not, and whose work may yet be done.
	// +optional
	UnclearIndexes string `json:"unclearIndexes,omitempty"`

	// tornDown is true if a teardown may have undone the successes.
	// +optional
	TornDown bool `json:"tornDown,omitempty"`
}

// RunMarkerList is a list of markers.
//
// +kubebuilder:object:root=true
type RunMarkerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []RunMarker `json:"items"`
}
