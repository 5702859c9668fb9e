package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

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

func resumed(v decide.View) decide.Trigger {
	return decide.AskIf(v.Status.NextRun == v1alpha1.NextRunResume, v1alpha1.TriggerResume, "the last one was stopped or replaced")
}

func neverRun(v decide.View) decide.Trigger {
	return decide.AskIf(v.Status.Run == 0 && v.Status.Phase != v1alpha1.PhaseIdle, v1alpha1.TriggerResume, "engineState is active")
}
