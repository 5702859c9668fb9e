package machine

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/reportmerge"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

const defaultHistoryLimit = 5

// beginRun moves the last run into the history and begins the next. What it does not clear is carried over.
func (d *decision) beginRun(trigger v1alpha1.Trigger) {
	status, served := d.status, d.servedRequest(trigger)
	d.takeValues(trigger)
	if status.Run > 0 {
		last := enginestate.PresentRun(status)
		last.Message, last.LeftBehind = text.Line(last.Message, enginestate.MaxPastMessage), text.Line(last.LeftBehind, enginestate.MaxCause)
		status.History = slices.Insert(status.History, 0, last)
	}
	status.Run, status.RunID, status.NextRun, status.StateDefaulted = status.Run+1, d.spec.RunID, "", false
	status.StartTime, status.FinishTime, status.MessageParts = d.timestamp(), nil, v1alpha1.MessageParts{}
	status.Selector = v1alpha1.LabelEngineUID + "=" + string(d.Engine.UID)
	status.Inputs, status.MayHaveStarted = d.Present.Digests, false
	status.Attempt, status.Attempts, status.Retries, status.Findings = 0, nil, v1alpha1.RetryStatus{}, nil
	status.Request, status.Acknowledged, status.Acknowledgement, status.Restored = served, false, nil, d.staysRestored(trigger)
	if d.approved() {
		status.Retries.Approved = digest.Of(d.spec.Retry)
	}
	status.Once = v1alpha1.OnceStatus{Overridden: trigger == v1alpha1.TriggerRestart && d.restartOverrulesOnce(), CaughtUp: status.Once.CaughtUp}
	d.takeSettings()
	d.takeTick(trigger)
	d.declareStepsAndTargets(&runner.Inputs{})
	d.takeWatchedInputs()
	d.openRecord(trigger)
	d.inheritLock()
	d.beginAttempt()
}

// recoverFirstRun rebuilds the unwritten status of run 1 from its pod, if it has one.
func (d *decision) recoverFirstRun() {
	asked := d.status.NextRun
	d.beginRun(v1alpha1.TriggerCreation)
	d.status.NextRun = asked
	if pod := d.firstRunnerPod(); pod != nil {
		origin, _ := runner.OriginOf(pod)
		d.status.RunID, d.status.Inputs.Run = origin.RunID, origin.Digest
		d.status.StartTime = pod.CreationTimestamp.DeepCopy()
		d.takeSettings()
		if !enginestate.HasOrigin(d.Engine) {
			// It was begun by a release that stored neither.
			d.status.Settings = nil
		}
		if d.inputsEdited() {
			// A run with workers has a status before it has a pod.
			d.status.Inputs.Engine, d.status.Inputs.Workers, d.status.Workers = "", v1alpha1.WorkersSpec{}, nil
		} else {
			d.declareStepsAndTargets(&runner.Inputs{Steps: d.spec.Steps, Targets: d.spec.Targets})
		}
	}
}

// stayAtRunZero is for an engine that is stopped or deleted before it has run.
func (d *decision) stayAtRunZero() {
	d.status.Phase = v1alpha1.PhaseStopped
	if d.status.Restored {
		// The ID that came with the copy is not a new one.
		d.status.RunID = d.spec.RunID
	}
	if d.deleted() {
		d.setReason(v1alpha1.ReasonEngineDeleted, "The engine was deleted before its first run.")
		return
	}
	d.setReason(v1alpha1.ReasonStopRequested, "Nothing has run. Set engineState to active to start.")
}

// finishRun gives the run its final phase.
func (d *decision) finishRun() {
	if withdrawn(d.status.Reason) {
		outcome := d.outcomeOfFailedCorrection()
		d.setReason(outcome.reason, "%s", outcome.message)
	}
	d.status.Phase, d.status.FinishTime = enginestate.FinalPhase(d.status.Reason), cmp.Or(d.status.FinishTime, d.timestamp())
	reportmerge.Close(d.status)
	d.giveUpLock()
	d.noteSuccess()
	d.freeAcknowledgedLock()
	d.reviewNextRun()
}

// trimHistory follows historyLimit, also at rest.
func (d *decision) trimHistory() {
	limit := int(ptr.Deref(d.spec.HistoryLimit, defaultHistoryLimit))
	d.status.History = d.status.History[:min(len(d.status.History), limit)]
	names := 0
	d.status.History = slices.DeleteFunc(d.status.History, func(run v1alpha1.PastRun) bool {
		names += text.Size(run.RunID) + len(run.Request)
		return names > enginestate.MaxPastNameBytes
	})
	room := enginestate.MaxPastTargetBytes
	for i := range d.status.History {
		targets := &d.status.History[i].ChangedTargets
		*targets = slices.DeleteFunc(*targets, func(target v1alpha1.TargetStatus) bool {
			room -= reportmerge.TargetBytes(target)
			return room < 0
		})
	}
}

// expire deletes the engine when its time to live is over, and its notifications are sent.
func (d *decision) expire() {
	ttl, finished := d.spec.TTLSecondsAfterFinished, d.status.FinishTime
	if ttl == nil || finished == nil || d.deleted() || d.Returned.EngineDeleted || enginestate.HasFinalizer(d.Engine) || enginestate.NeedsRestart(d.status) || len(d.Requests) > 0 {
		return
	}
	expiry := finished.Add(timing.Seconds(*ttl))
	if d.wakeAt(expiry); d.reached(expiry) && len(d.status.Notify.Pending) == 0 {
		d.write(effect.DeleteEngine{})
	}
}
