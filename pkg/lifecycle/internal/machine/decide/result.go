package decide

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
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
