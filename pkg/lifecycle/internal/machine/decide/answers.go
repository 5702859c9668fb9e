package decide

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/runner"
)

// Trigger is empty unless a run is asked for.
type Trigger struct {
	Kind v1alpha1.Trigger
	// Cause goes after "because".
	Cause string
	// Object is the one that asks, if any does.
	Object types.UID
	// Since is when it began to wait. With TakesTurns, it lets a later feature's that is older go first.
	Since      *metav1.Time
	TakesTurns bool
}

// AskIf returns the empty trigger unless the condition holds.
func AskIf(condition bool, kind v1alpha1.Trigger, cause string) Trigger {
	if !condition {
		return Trigger{}
	}
	return Trigger{Kind: kind, Cause: cause}
}

// NextRun says why there is to be another run, and what besides the present run keeps it from beginning.
type NextRun struct {
	Trigger
	Obstacle string
	// NeedsUser is true if the obstacle will not go by itself.
	NeedsUser bool
}

// Imminent reports whether a run is due, and needs nobody's help.
func (n NextRun) Imminent() bool {
	return n.Cause != "" && !n.NeedsUser
}

// Pause is time that a run has spent waiting for its turn.
type Pause struct {
	Now bool
	// Past leaves out the present one.
	Past time.Duration
}

// WorkerEnd is an outcome that a worker is given in this decision. It is empty if there is none.
type WorkerEnd struct {
	Index int
	runner.Verdict
}

// Ends is what the pods of an attempt show.
type Ends struct {
	Workers []v1alpha1.WorkerStatus
	// New are the ends that the status lacks. Awaited are the pods that have exited, and whose verdicts must wait.
	New     []WorkerEnd
	Awaited []*corev1.Pod
	// Decisive is empty if the attempt goes on.
	Decisive WorkerEnd
}

// Hold is how much a feature needs of a finished engine. Each includes those before it.
type Hold int

// KeepFinalizer is for one that is there, and KeepInputs also keeps the run's saved inputs.
const (
	NoHold Hold = iota
	KeepFinalizer
	AddFinalizer
	KeepInputs
)

// Facts are what features add to the conditions. A sentence is empty unless it holds.
type Facts struct {
	// Unasked is true if applying the engine did not ask for the run, so that no sync should wait for it.
	Unasked bool
	// StalledAs and Stalled are about a mistake that fails no run.
	StalledAs v1alpha1.Reason
	Stalled   string
	// CleanupStuck is about something other than a sweep.
	CleanupStuck string
	// Outdated says what has changed besides the inputs, and Unwatched what could without notice.
	Outdated, Unwatched string
}
