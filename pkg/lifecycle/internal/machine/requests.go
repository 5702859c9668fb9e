package machine

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
)

// recordRequests turns engineState into a stored request. A restart is stored before
// it is answered and served only after, so a crash in between neither loses nor
// repeats it.
func (d *decision) recordRequests() {
	switch {
	case d.deleted() || d.stopped():
		d.status.NextRun, d.status.StateDefaulted = "", false
	case d.restartUnanswered():
		d.status.NextRun = v1alpha1.RunRequestRestart
	case d.resumeWouldRepeat() && *d.Fetched.StateDefaulted:
		// Nobody has asked for it: a tool has removed the field, as Flux does to one that kubectl set.
		d.status.StateDefaulted = true
	case d.resumeAsked():
		d.status.NextRun = v1alpha1.RunRequestResume
	}
	d.status.ObservedState = d.spec.EngineState
}

func (v view) resumeAsked() bool {
	return enginestate.Stops(v.status.ObservedState) && v.spec.EngineState == v1alpha1.EngineStateActive && v.spec.RunID == "" && !v.deleted() &&
		!enginestate.RunsOnDemand(v.spec)
}

func (v view) resumeWouldRepeat() bool {
	neverStarted := v.status.Run == 0 || v.status.Run == 1 && v.status.Phase.Final() && !v.status.MayHaveStarted &&
		(v.spec.Retry.RepeatInit || !slices.ContainsFunc(v.status.Attempts, func(a v1alpha1.Attempt) bool { return a.StartedInit != "" }))
	return v.resumeAsked() && !neverStarted
}

func (v view) restartUnanswered() bool {
	return v.spec.EngineState == v1alpha1.EngineStateRestart && !v.deleted()
}

// nextRun says why there is to be another run, and what besides the present run keeps it from beginning.
type nextRun struct {
	request
	obstacle string
	// needsUser is true if the obstacle will not go by itself.
	needsUser bool
}

func (v view) nextRun(triggers []trigger) (next nextRun) {
	for i := 0; i < len(triggers) && next.cause == "" && !v.deleted() && !v.stopped(); i++ {
		if asked := triggers[i](v); asked.trigger == v1alpha1.TriggerRequest || !enginestate.NeedsRequest(v.spec) {
			next.request = asked
		}
	}
	switch {
	case next.cause == "":
	case v.restartUnanswered():
		next.obstacle = "the restart is being answered"
	case v.status.NextRun != v1alpha1.RunRequestRestart && !v.status.Acknowledged && enginestate.LeftBehind(v.status) != "":
		next.obstacle, next.needsUser = "the last cleanup left something; deal with it, then set engineState to restart", true
	}
	return next
}

func restartAccepted(v view) request {
	return askIf(v.status.NextRun == v1alpha1.RunRequestRestart, v1alpha1.TriggerRestart, "a restart was requested")
}

func resumed(v view) request {
	return askIf(v.status.NextRun == v1alpha1.RunRequestResume, v1alpha1.TriggerResume, "the last one was stopped or replaced")
}

func neverRun(v view) request {
	return askIf(v.status.Run == 0 && v.status.Phase != v1alpha1.PhaseIdle, v1alpha1.TriggerResume, "engineState is active")
}

func engineDeleted(v view) result {
	if !v.deleted() {
		return result{}
	}
	return endAs(v1alpha1.ReasonEngineDeleted, "The engine was deleted.")
}

func stopRequested(v view) result {
	if !v.stopped() {
		return result{}
	}
	return endAs(v1alpha1.ReasonStopRequested, "A stop was requested.")
}

func restartRequested(v view) result {
	if v.status.NextRun == "" {
		return result{}
	}
	return endAs(v1alpha1.ReasonRestarted, "A restart was requested.")
}
