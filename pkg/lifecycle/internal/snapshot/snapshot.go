// Package snapshot is all that a decision may rest on. Effects fill it in, and the machine reads it.
package snapshot

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/runner"
)

// Snapshot lasts for one pass. Its objects may be the cache's own: replace them, never change them.
type Snapshot struct {
	Observed
	Fetched    Fetched
	Returned   Returned
	Remembered Remembered
	// Parts has what features have observed, fetched or been answered.
	Parts Parts
}

// Fetched is what was read from the API server because a decision asked for it.
type Fetched struct {
	// AllObjects is true if a read has shown that the objects are all of the run's, and
	// PodNames has the pods that were looked up. Both lapse with each write to an object.
	AllObjects bool
	PodNames   map[string]bool
	// UnlistedResources says which resources are missing from the objects, and why.
	UnlistedResources map[schema.GroupResource]error
	// UnsweepableResource is about the first such declared resource, if ResourcesChecked is true.
	UnsweepableResource error
	ResourcesChecked    bool
	// Events has an entry for each pod whose events were asked for, for a verdict. If they
	// could not be read, it is empty and EventsFailures says why.
	Events         map[types.UID][]corev1.Event
	EventsFailures map[types.UID]error
	// DryRuns has the API server's answers to pods that were not to be stored, by name.
	DryRuns map[string]error
	// Revision is nil until the run's has been asked for.
	Revision *Revision
	// Worklists has each that was read or saved, and nil for one that is gone.
	Worklists map[WorklistKey]*worklist.List
	// Requests has those that were read or written, and nil for one that is gone.
	Requests map[types.UID]*v1alpha1.RunRequest
}

// Revision is the ControllerRevision with a run's saved inputs. It is empty if there is none.
type Revision struct {
	// Inputs is nil if they are not what was saved.
	Inputs *runner.Inputs
	// AsController is nil if the revision is being deleted.
	AsController *metav1.OwnerReference
	// Refusal is why it could not be read.
	Refusal error
}

// WorklistKey names the stored values of one run.
type WorklistKey struct {
	Engine types.UID
	Run    int32
	Digest string
}

// Worklist is nil if it is gone. It is not known until it has been read.
func (s *Snapshot) Worklist(key WorklistKey) (list *worklist.List, known bool) {
	if s.Remembered.WorklistOf == key {
		return s.Remembered.Worklist, true
	}
	list, known = s.Fetched.Worklists[key]
	return list, known
}

// Remembered is what the passes of one process hand on. Losing it costs a call or
// prolongs a wait, and changes no outcome.
type Remembered struct {
	// VerdictDeadlines say until when the verdicts on pods are put off.
	VerdictDeadlines map[types.UID]time.Time
	// EventsFailingSince is when the events that the verdict on each pod needs could first not be read, or zero.
	EventsFailingSince map[types.UID]time.Time
	// FailingSince is when the passes began to have an effect that fails, or zero.
	FailingSince     time.Time
	FailedOperations map[OperationKey]FailedOperation
	// Uncounted is the Removed of a pass that ended early, by its engine's UID.
	Uncounted map[types.UID]map[string]int32
	// SlowGeneration is the engine's in the last pass, if that was long and had a call that failed.
	SlowGeneration int64
	// Stored is when a status last was.
	Stored time.Time
	// Reworded is when a status was last stored only because a failure had other words.
	Reworded      time.Time
	FieldManagers FieldManagers
	// Present is that of the inputs in the versions that PresentOf names. PresentTookRead is true if the cache lacks those.
	Present         Present
	PresentOf       Versions
	PresentTookRead bool
	// Worklist is the last that was read or saved. It never changes.
	Worklist   *worklist.List
	WorklistOf WorklistKey
	// Created has a queue's new pods, which the cache may still lack.
	Created []CreatedPod
	// Parts has what features remember.
	Parts Parts
}

// CreatedPod is the answer to a create.
type CreatedPod struct {
	Pod  *corev1.Pod
	Time time.Time
}

// FieldManagers say which tools have written to the spec, up to a generation.
type FieldManagers struct {
	Generation           int64
	State, RunID, Inputs string
	// Restart is the last that was seen to set restart. The manager's answer takes the field over.
	Restart string
}

// FailedOperation is not tried again before Retry.
type FailedOperation struct {
	Failure
	Retry time.Time
}

// Versions are those of an engine's spec and of its referenced template.
type Versions struct {
	Engine     types.UID
	Generation int64
	Template   string
}

// New returns the snapshot that a pass begins with.
func New(settings Settings, remembered Remembered) *Snapshot {
	failed := map[OperationKey]FailedOperation{}
	maps.Copy(failed, remembered.FailedOperations)
	remembered.FailedOperations = failed
	return &Snapshot{
		Observed:   Observed{Settings: settings},
		Remembered: remembered,
		Fetched: Fetched{
			PodNames: map[string]bool{}, Events: map[types.UID][]corev1.Event{},
			Requests: map[types.UID]*v1alpha1.RunRequest{}, UnlistedResources: map[schema.GroupResource]error{},
		},
		Returned: Returned{
			RefusedPods: map[string]error{}, SavedInputs: map[string]error{}, Operations: map[OperationKey]error{}, Removed: map[string]int32{},
		},
	}
}

// Parts has at most one value of each type. A feature keeps what is its own in a type of its
// own, so no other package can reach that, and none has to name it.
type Parts []any

// Get returns the part of that type, or its zero value.
func Get[T any](parts Parts) (part T) {
	if own := find[T](parts); own != nil {
		return *own
	}
	return part
}

// Edit is for effects and observers. It adds the part if there is none.
func Edit[T any](parts *Parts) *T {
	own := find[T](*parts)
	if own == nil {
		own = new(T)
		*parts = append(*parts, own)
	}
	return own
}

func find[T any](parts Parts) *T {
	for _, part := range parts {
		if own, ok := part.(*T); ok {
			return own
		}
	}
	return nil
}
