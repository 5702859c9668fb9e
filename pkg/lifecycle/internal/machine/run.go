package machine

import (
	"cmp"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt/reportmerge"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// beginRun moves the last run into the history and begins the next. What neither it nor a feature clears is carried over.
func (d *decision) beginRun(trigger decide.Trigger) {
	status := d.Status
	if status.Run > 0 {
		last := enginestate.PresentRun(status)
		last.Message, last.LeftBehind = text.Line(last.Message, enginestate.MaxPastMessage), text.Line(last.LeftBehind, enginestate.MaxCause)
		status.History = slices.Insert(status.History, 0, last)
	}
	status.Run, status.RunID, status.NextRun = status.Run+1, d.Spec.RunID, ""
	status.StartTime, status.FinishTime = d.Timestamp(), nil
	status.Selector = v1alpha1.LabelEngineUID + "=" + string(d.Engine.UID)
	status.Inputs, status.MayHaveStarted = d.Present.Digests, false
	status.Attempt, status.Attempts, status.Retries, status.Findings = 0, nil, v1alpha1.RetryStatus{}, nil
	attempt.TakeSettings(&d.Draft)
	reportmerge.Reset(status, nil, nil, d.Engine.Namespace)
	for _, begins := range d.Points.RunBegins {
		begins(&d.Draft, trigger)
	}
	d.Call(d.Points.InputsTaken)
	attempt.TurnToFirstStep(&d.Draft)
	attempt.Begin(&d.Draft)
}

// recoverFirstRun rebuilds the unwritten status of run 1, from its pod if it has one.
func (d *decision) recoverFirstRun() {
	asked := d.Status.NextRun
	d.beginRun(decide.Trigger{Kind: v1alpha1.TriggerCreation})
	d.Status.NextRun = asked
	attempt.RecoverInputs(&d.Draft)
}

// recoverOrBecomeIdle is for an engine that waits to be asked, with a finalizer and no status. Only a pod
// shows that an earlier spec began a run: any other run is in the status before it has one.
func (d *decision) recoverOrBecomeIdle() {
	first := decision{Draft: *d.View.Draft()}
	first.recoverFirstRun()
	switch reads := attempt.AbsenceReads(first.View); {
	case attempt.Launched(first.View):
		d.recoverFirstRun()
	case len(reads) > 0:
		d.Read(reads...)
	default:
		BecomeIdle(&d.Draft)
	}
}

// BecomeIdle is for an engine that has never run, and does not by itself. It stays Idle until it is
// asked, so an edit that makes it one that runs by itself starts nothing.
func BecomeIdle(d *decide.Draft) {
	d.Status.Phase, d.Status.RunID = v1alpha1.PhaseIdle, d.Spec.RunID
}

// reviewIdle says what an engine with no run waits for, unless a feature knows better.
func (d *decision) reviewIdle() {
	if d.Status.Run == 0 && d.Status.Phase != v1alpha1.PhaseIdle && !enginestate.RunsOnCreate(d.Spec) {
		BecomeIdle(&d.Draft)
	}
	switch {
	case d.Status.Phase != v1alpha1.PhaseIdle:
	case d.Stopped():
		d.SetReason(v1alpha1.ReasonStopRequested, "Nothing has run. While engineState is %s, nothing starts a run.", d.Spec.EngineState)
	default:
		d.SetReason(v1alpha1.ReasonOnRequest, "Nothing has run. A restart starts a run.")
	}
}

// stayAtRunZero is for an engine that is stopped or deleted before it has run.
func (d *decision) stayAtRunZero() {
	d.Status.Phase = v1alpha1.PhaseStopped
	if d.Deleted() {
		d.SetReason(v1alpha1.ReasonEngineDeleted, "The engine was deleted before its first run.")
	} else {
		d.SetReason(v1alpha1.ReasonStopRequested, "Nothing has run. Set engineState to active to start.")
	}
}

// finishRun gives the run its final phase.
func (d *decision) finishRun() {
	attempt.SettleWithdrawn(&d.Draft)
	d.Status.Phase, d.Status.FinishTime = enginestate.FinalPhase(d.Status.Reason), cmp.Or(d.Status.FinishTime, d.Timestamp())
	reportmerge.Close(d.Status)
	attempt.CloseQueue(&d.Draft)
	d.Call(d.Points.RunEnds)
}

// AtItsEnd is the view with the final phase and the message that the run has, or would have if it ended now. The message has no notes.
func AtItsEnd(v decide.View) decide.View {
	d := decision{Draft: *v.Draft()}
	if !v.Status.Phase.Final() {
		d.finishRun()
	}
	d.explainOutcome()
	return d.View
}

func (d decision) nextRun() decide.NextRun {
	if d.Deleted() || d.Stopped() {
		return decide.NextRun{}
	}
	next := decide.NextRun{Trigger: d.firstTrigger()}
	switch {
	case next.Cause == "":
	case d.RestartUnanswered():
		next.Obstacle = "the restart is being answered"
	case d.Status.NextRun != v1alpha1.NextRunRestart && !d.Status.Acknowledged && enginestate.LeftBehind(d.Status) != "":
		next.Obstacle, next.NeedsUser = "the last cleanup left something; deal with it, then acknowledge it or set engineState to restart", true
	}
	return next
}

func (d decision) firstTrigger() (first decide.Trigger) {
	for _, ask := range d.triggers {
		if asked := ask(d.View); asked.Cause != "" && d.Allows(asked.Kind) && (first.Cause == "" || asked.Since.Before(first.Since)) {
			first = asked
		}
		if first.Cause != "" && !first.TakesTurns {
			break
		}
	}
	return first
}

func restartAccepted(v decide.View) decide.Trigger {
	return decide.AskIf(v.Status.NextRun == v1alpha1.NextRunRestart, v1alpha1.TriggerRestart, "a restart was requested")
}

func continued(v decide.View) decide.Trigger {
	return decide.AskIf(v.Status.NextRun == v1alpha1.NextRunContinue, v1alpha1.TriggerContinue, "the last one is to be continued")
}

func resumed(v decide.View) decide.Trigger {
	return decide.AskIf(v.Status.NextRun == v1alpha1.NextRunResume, v1alpha1.TriggerResume, "the last one was stopped or replaced")
}

func neverRun(v decide.View) decide.Trigger {
	return decide.AskIf(v.Status.Run == 0 && v.Status.Phase != v1alpha1.PhaseIdle, v1alpha1.TriggerResume, "engineState is active")
}
