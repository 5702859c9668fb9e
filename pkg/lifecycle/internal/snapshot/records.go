package snapshot

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Run names one run among those of all engines.
type Run struct {
	Engine types.NamespacedName
	UID    types.UID
	Number int32
}

// RunOf names the run in the status.
func RunOf(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) Run {
	return Run{types.NamespacedName{Namespace: engine.Namespace, Name: engine.Name}, engine.UID, status.Run}
}

// LogSource is a pod whose logs go into the record.
type LogSource struct {
	Pod     *corev1.Pod
	Role    string
	Attempt int32
	// Workers is how many the attempt has, or 0 without spec.workers.
	Workers int
	// Dead is true if nothing more will be printed.
	Dead bool
}

// Logs is how far the reading of one run's logs has come in this process, by pod.
type Logs struct {
	Run  Run
	Pods map[types.UID]PodLogs
}

// PodLogs is how far the reading of a pod's logs has come.
type PodLogs struct {
	Asked time.Time
	// Containers counts those that are read.
	Containers int
	// Open is true once each has an answer, so that deleting the pod loses nothing.
	Open bool
	// Ending is true once the time for reading is limited. Done follows, and then Saved.
	Ending, Done, Saved bool
}

// SavedRecord is the answer to the latest write of a run's record.
type SavedRecord struct {
	Run    Run
	Sealed bool
	Bytes  int
	// Problem is about a log that the record lacks.
	Problem      string
	FilesProblem string
	// Acknowledgement is the last that was written, or given up on.
	Acknowledgement *v1alpha1.Acknowledgement
}

// RecordFailure is a run's record that cannot be written.
type RecordFailure struct {
	Run Run
	Failure
	// HandedOver is true once the late writer has it, which goes on whatever becomes of the engine.
	HandedOver bool
}

// SeriesOutcome is that of the latest run in a series' records that failed or mended a failure. It is empty if there is none.
type SeriesOutcome struct {
	Engine types.UID
	Time   time.Time
	Failed bool
}

// FieldManagers say which tools have written to the spec, up to a generation.
type FieldManagers struct {
	Generation           int64
	State, RunID, Inputs string
	// Restart is the last that was seen to set restart. The manager's answer takes the field over.
	Restart string
}
