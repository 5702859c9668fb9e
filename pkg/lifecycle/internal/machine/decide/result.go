package decide

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/runner"
)

// Result is an entry's answer. The zero result is done.
type Result struct {
	State State
	// Reason and Message are the outcome, or what a gate waits for. A finisher that
	// waits gives only a message, which is added to the outcome's.
	Reason  v1alpha1.Reason
	Message string
	// Status is nil if the entry leaves it as it is.
	Status *v1alpha1.RunEngineStatus
	Agenda
}

// State says how an entry's list goes on.
type State int

// StartsOver is for an entry that has made work for one before it.
const (
	Done State = iota
	Waiting
	EndsAttempt
	StartsOver
)

// EndAs is a gate's or an interruption's.
func EndAs(outcome v1alpha1.Reason, format string, args ...any) Result {
	return Result{State: EndsAttempt, Reason: outcome, Message: fmt.Sprintf(format, args...)}
}

// WaitAs is a gate's. The status then says what the run waits for.
func WaitAs(reason v1alpha1.Reason, format string, args ...any) Result {
	return Result{State: Waiting, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// WaitFor is a finisher's. The sentence may be empty if status.cleanup tells.
func WaitFor(sentence string) Result {
	return Result{State: Waiting, Message: sentence}
}

// Needs has these read, and the entry asked again. The status is not stored before.
func Needs(reads ...effect.Effect) Result {
	return Result{State: Waiting, Agenda: Agenda{Reads: reads}}
}

// Awaits has the status stored, then this written, and the entry asked again.
func Awaits(write effect.Effect) Result {
	return Result{State: Waiting, Agenda: Agenda{Writes: []effect.Effect{write}}}
}

// AskAgainAt adds a time at which the answer may differ.
func (r Result) AskAgainAt(t time.Time) Result {
	r.WakeTimes = append(slices.Clip(r.WakeTimes), t)
	return r
}

// From gives the result a draft's agenda, and its status unless the result has a later one.
func (r Result) From(draft *Draft) Result {
	r.Status, r.Agenda = cmp.Or(r.Status, draft.Status), draft.with(r.Agenda)
	return r
}

// Consult asks the entries in order, up to the first that is not done. Each sees the
// status as those before it have left it.
func (v View) Consult(entries ...Entry) (all Result) {
	for i := 0; i < len(entries) && all.State == Done; i++ {
		one := entries[i](v)
		v.Status = cmp.Or(one.Status, v.Status)
		one.Status, one.Agenda = v.Status, all.with(one.Agenda)
		all = one
		if all.State == StartsOver {
			all.State, i = Done, -1
		}
	}
	return all
}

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
	// Index is the worker's, which need not be listed.
	Index int32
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

// Failure is a runner pod that has not succeeded.
type Failure struct {
	Reason v1alpha1.Reason
	// Pod is nil if it is gone. Closed is true then too, and once it is dead or given up on.
	Pod    *corev1.Pod
	Closed bool
	// Ruling is empty while spec.retry alone decides.
	Ruling v1alpha1.Ruling
}

// Work is what an earlier run has done.
type Work struct {
	// Steps are those that had pods of their own. The workers are of the first that has not passed.
	Steps []v1alpha1.StepStatus
	// RemovedSteps have done work before it, and were not among its steps.
	RemovedSteps []string
	// Total is 0 for a single runner. List is empty without values.
	Total     int32
	List      worklist.List
	Succeeded indexes.Set
	// TornDown is true if a teardown may have undone that.
	TornDown bool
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
