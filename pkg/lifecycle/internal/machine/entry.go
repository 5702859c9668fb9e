package machine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// A trigger says why a run is asked for, or nothing.
type trigger func(view) request

// request is empty unless a run is asked for.
type request struct {
	trigger v1alpha1.Trigger
	cause   string
}

func askIf(condition bool, trigger v1alpha1.Trigger, cause string) request {
	if !condition {
		return request{}
	}
	return request{trigger, cause}
}

// An entry is a gate, an interruption or a finisher. It changes nothing that it is given.
type entry func(view) result

// result is an entry's answer. The zero result is done.
type result struct {
	state resultState
	// reason and message are the outcome, or what a gate waits for. A finisher that
	// waits gives only a message, which is added to the outcome's.
	reason  v1alpha1.Reason
	message string
	// status is nil if the entry leaves it as it is.
	status *v1alpha1.RunEngineStatus
	agenda
}

type resultState int

const (
	// done lets the list go on.
	done resultState = iota
	waiting
	endsAttempt
	// startsOver has made work for an entry before it.
	startsOver
)

// agenda is what is wanted besides a new status.
type agenda struct {
	// reads come first: while there is any, all else is dropped and decided again.
	reads      []effect.Effect
	operations []cleanup.Operation
	// spared are objects that must not be removed yet. With spareAll, no operation goes ahead.
	spared   []types.UID
	spareAll bool
	writes   []effect.Effect
	// whenIdle is for effects that change nothing in the cluster, and so would be asked for without end.
	whenIdle []effect.Effect
	// wakeTimes are when to decide again even if nothing changes. Those that are past are ignored.
	wakeTimes []time.Time
	// degraded has the degraded conditions that are True.
	degraded map[string]diagnose.Degradation
	// transient is true if the status shows a state that is about to pass, and need not be written.
	transient bool
}

func (a agenda) with(more agenda) agenda {
	if more.degraded == nil {
		more.degraded = a.degraded
	}
	return agenda{
		reads: slices.Concat(a.reads, more.reads), operations: slices.Concat(a.operations, more.operations),
		spared: slices.Concat(a.spared, more.spared), spareAll: a.spareAll || more.spareAll,
		writes: slices.Concat(a.writes, more.writes), whenIdle: slices.Concat(a.whenIdle, more.whenIdle),
		wakeTimes: slices.Concat(a.wakeTimes, more.wakeTimes), degraded: more.degraded, transient: a.transient || more.transient,
	}
}

func (a agenda) spares(operation cleanup.Operation) bool {
	return a.spareAll || operation.Action == cleanup.Delete && slices.Contains(a.spared, operation.Object.GetUID())
}

func endAs(outcome v1alpha1.Reason, format string, args ...any) result {
	return result{state: endsAttempt, reason: outcome, message: fmt.Sprintf(format, args...)}
}

func waitAs(reason v1alpha1.Reason, format string, args ...any) result {
	return result{state: waiting, reason: reason, message: fmt.Sprintf(format, args...)}
}

// waitFor is a finisher's. The sentence may be empty if status.cleanup tells.
func waitFor(sentence string) result {
	return result{state: waiting, message: sentence}
}

func needs(reads ...effect.Effect) result {
	return result{state: waiting, agenda: agenda{reads: reads}}
}

// askAgainAt adds a time at which the answer may differ.
func (r result) askAgainAt(t time.Time) result {
	r.agenda = r.with(agenda{wakeTimes: []time.Time{t}})
	return r
}

// consult asks the entries in order, up to the first that is not done. Each sees the
// status as those before it have left it.
func (v view) consult(entries []entry) (all result) {
	for i := 0; i < len(entries) && all.state == done; i++ {
		one := entries[i](v)
		v.status = cmp.Or(one.status, v.status)
		one.status, one.agenda = v.status, all.with(one.agenda)
		if all = one; all.state == startsOver {
			all.state, i = done, -1
		}
	}
	return all
}

func onlyIf(condition bool, sentence string) string {
	if condition {
		return sentence
	}
	return ""
}
