package lifecycle

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/reportmerge"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/runner"
)

const defaultHistoryLimit = 5

// beginRun moves the last run into the history and begins the next.
func (d *decision) beginRun() {
	last := d.status
	history := last.History
	if last.Run > 0 {
		history = slices.Insert(history, 0, v1alpha1.PastRun{
			Run: last.Run, RunID: last.RunID, Phase: last.Phase, Reason: last.Reason,
			Message: text.Line(last.Message, maxPastMessage), Attempts: last.Attempt,
			StartTime: last.StartTime, FinishTime: last.FinishTime, ExitCode: last.ExitCode,
			LeftBehind: text.Line(leftBehind(last), maxCause), ChangedTargets: changedTargets(last),
		})
	}
	d.status = &v1alpha1.RunEngineStatus{
		ObservedState: last.ObservedState,
		Run:           last.Run + 1,
		RunID:         d.spec.RunID,
		StartTime:     d.timestamp(),
		Selector:      v1alpha1.LabelEngineUID + "=" + string(d.engine.UID),
		Inputs:        d.present.digests,
		History:       history,
		Conditions:    last.Conditions,
	}
	d.takeWatched()
	d.beginAttempt()
}

// trimHistory follows historyLimit, also at rest.
func (d *decision) trimHistory() {
	limit := int(ptr.Deref(d.spec.HistoryLimit, defaultHistoryLimit))
	d.status.History = d.status.History[:min(len(d.status.History), limit)]
	room := maxPastTargetBytes
	for i := range d.status.History {
		targets := &d.status.History[i].ChangedTargets
		*targets = slices.DeleteFunc(*targets, func(target v1alpha1.TargetStatus) bool {
			room -= reportmerge.TargetBytes(target)
			return room < 0
		})
	}
}

// resumeFirstRun rebuilds the unwritten status of run 1 from its pod, if it has one.
func (d *decision) resumeFirstRun() {
	request := d.status.NextRun
	d.beginRun()
	d.status.NextRun = request
	if pod := d.pod(d.origin().PodName()); pod != nil {
		origin, _ := runner.OriginOf(pod)
		d.status.RunID, d.status.Inputs.Run = origin.RunID, origin.Digest
		d.status.StartTime = pod.CreationTimestamp.DeepCopy()
		if d.outdated() {
			d.status.Inputs.Engine = ""
		} else {
			d.declare(&d.present.Inputs)
		}
	}
}

// holdBack leaves an engine that never ran at run 0.
func (d *decision) holdBack() {
	d.status.Phase = v1alpha1.PhaseStopped
	if d.deleted() {
		d.say(v1alpha1.ReasonEngineDeleted, "The engine was deleted before its first run.")
		return
	}
	d.say(v1alpha1.ReasonStopRequested, "Nothing has run. Set engineState to active to start.")
}

// end fixes the attempt's outcome.
func (d *decision) end(reason v1alpha1.Reason, format string, args ...any) {
	d.status.Phase, d.deferred = v1alpha1.PhaseFinalizing, false
	d.say(reason, format, args...)
	attempt := d.attempt()
	attempt.Reason, attempt.Message, attempt.OutcomeTime = d.status.Reason, d.status.Message, d.timestamp()
	if findings := d.status.Findings; reason == v1alpha1.ReasonPodCheckFailed && len(findings) > 0 {
		attempt.PodCheck = &v1alpha1.FiredPodCheck{Name: findings[0].PodCheck, Source: findings[0].Source, Action: findings[0].Action}
	}
	if reason == v1alpha1.ReasonRestarted && d.status.NextRun == "" {
		// The new run must come even if what caused it is undone meanwhile.
		d.status.NextRun = v1alpha1.RunRequestResume
	}
	if !d.outdated() && !d.status.MayHaveStarted {
		// Only an edit that comes after the failure may start a new run.
		d.status.Inputs.Engine = d.present.digests.Engine
	}
	d.status.Findings, d.degraded = nil, nil
}

// finish gives the run its final phase.
func (d *decision) finish() {
	if d.status.Reason == v1alpha1.ReasonCorrected {
		d.finishCorrection()
	}
	d.status.Phase, d.status.FinishTime = finalPhase(d.status.Reason), d.timestamp()
	reportmerge.Close(d.status)
	// Whoever asked for the restart did not know that the runner might still be alive.
	if unconfirmed(d.status) && d.status.NextRun != "" {
		d.status.NextRun = v1alpha1.RunRequestResume
	}
}

// finishCorrection finds the outcome of a run that could not take its correction.
func (d *decision) finishCorrection() {
	for _, interruption := range []interruption{engineDeleted, stopRequested, restartRequested} {
		if reason, message := interruption(d, nil); reason != "" {
			d.say(reason, "%s", message)
			return
		}
	}
	d.say(v1alpha1.ReasonDisrupted,
		"The runner may have started while pod %s was being replaced after an edit. Check what it did, then set engineState to restart.",
		d.attempt().PodName)
}

func finalPhase(outcome v1alpha1.Reason) v1alpha1.Phase {
	switch outcome {
	case v1alpha1.ReasonRunnerSucceeded:
		return v1alpha1.PhaseCompleted
	case v1alpha1.ReasonStopRequested, v1alpha1.ReasonRestarted, v1alpha1.ReasonEngineDeleted:
		return v1alpha1.PhaseStopped
	default:
		return v1alpha1.PhaseFailed
	}
}

// expire deletes the engine when its time to live is over.
func (d *decision) expire() {
	ttl, finished := d.spec.TTLSecondsAfterFinished, d.status.FinishTime
	if ttl == nil || finished == nil || d.deleted() || d.claimed() || leftBehind(d.status) != "" {
		return
	}
	d.plan.deleteEngine = d.reached(finished.Add(seconds(*ttl)))
}
