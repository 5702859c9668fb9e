// Package snapshot is all that a decision may rest on. Effects fill it in, and the machine reads it.
package snapshot

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/pkg/runner"
)

// Snapshot lasts for one pass. Its objects may be the cache's own: replace them, never change them.
type Snapshot struct {
	Observed
	Fetched    Fetched
	Returned   Returned
	Remembered Remembered
}

// Fetched is what was read from the API server because a decision asked for it.
type Fetched struct {
	// AllObjects is true if a read has shown that the objects are all of the run's, and
	// PodNames has the pods that were looked up. Both lapse with each write to an object.
	AllObjects bool
	PodNames   map[string]bool
	// UnlistedResources says which declared resources are missing from the objects, and why.
	UnlistedResources map[schema.GroupResource]error
	// UnsweepableResource is about the first such declared resource, if ResourcesChecked is true.
	UnsweepableResource error
	ResourcesChecked    bool
	// Events has an entry for each pod whose events were read for a verdict.
	Events map[types.UID][]corev1.Event
	// EventsPolled is true if the remembered poll is this pass's.
	EventsPolled bool
	// SavedInputs is nil if they are lost, or SavedInputsRead is false.
	SavedInputs     *runner.Inputs
	SavedInputsRead bool
}

// Remembered is what the passes of one process hand on. Losing it costs a request or
// prolongs a wait, and changes no outcome.
type Remembered struct {
	// WaitingEvents is the last poll of the waiting pods' events, so that frequent passes
	// neither read them again nor lose what they showed.
	WaitingEvents map[types.UID][]corev1.Event
	PollTime      time.Time
	PollFailed    bool
	// VerdictDeadlines say until when the verdicts on pods are put off.
	VerdictDeadlines map[types.UID]time.Time
	// Uncounted is the Removed of a pass that ended in a conflict, by its engine's UID.
	Uncounted map[types.UID]map[string]int32
}

// New returns the snapshot that a pass begins with.
func New(settings Settings, remembered Remembered) *Snapshot {
	return &Snapshot{
		Observed:   Observed{Settings: settings},
		Remembered: remembered,
		Fetched:    Fetched{PodNames: map[string]bool{}, Events: map[types.UID][]corev1.Event{}},
		Returned: Returned{
			RefusedPods: map[string]error{}, SavedInputs: map[string]error{}, Operations: map[OperationKey]error{}, Removed: map[string]int32{},
		},
	}
}
