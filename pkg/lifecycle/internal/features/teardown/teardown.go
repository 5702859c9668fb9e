// Package teardown undoes what an attempt has changed, however that ends, in a pod of its own.
package teardown

import (
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.WhileFinished.Add(reopen)
	p.WhileUnfinished.Add(holdOrReleaseDeletion)
	p.DecisionEnds.Add(explainHold)
	p.Events.Add(warn)
	p.Checks.Add(admitted)
	p.BeforeSweep.Add(sweepFirst, run)
	p.Holds.Add(holdOf)
}

var backoff = timing.Backoff{First: 2 * time.Second, Limit: time.Minute}

// sweepFirst sees to it that nothing of the runner, or of the last try, works against a try.
func sweepFirst(v decide.View) decide.Result {
	if !enginestate.TeardownDue(v.Status) {
		return decide.Result{}
	}
	r := attempt.Sweep(v)
	if r.Status != nil && r.Status.Teardown != nil && enginestate.StuckOn(r.Status) == "" {
		r.Message = nextTryNote(v)
	}
	return r
}

// run makes the tries. It is done when one has succeeded or the last has failed.
func run(v decide.View) decide.Result {
	due := enginestate.TeardownDue(v.Status)
	if !due && !enginestate.TearingDown(v.Status) {
		return decide.Result{}
	}
	d := v.Draft()
	if due {
		beginTry(d)
	} else {
		followTry(d)
	}
	switch {
	case enginestate.TearingDown(d.Status):
		return decide.WaitFor(d.Status.Teardown.Message).From(d)
	case due:
		return decide.WaitFor(nextTryNote(v)).From(d)
	}
	// The try has ended. Its pod has logs to save, and another may follow.
	return decide.Result{State: decide.StartsOver}.From(d)
}

func nextTryNote(v decide.View) string {
	return "The teardown will be tried again. " + v.Status.Teardown.Message
}

// beginTry does so once the delay after the last is over.
func beginTry(d *decide.Draft) {
	next := &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRunning, Try: 1, Message: "Creating the teardown pod."}
	if last := d.Status.Teardown; last != nil {
		start := last.FinishTime.Add(backoff.Nth(last.Try))
		d.WakeAt(start)
		if !d.Reached(start) {
			return
		}
		next.Try = last.Try + 1
	}
	d.Status.Teardown = next
}
