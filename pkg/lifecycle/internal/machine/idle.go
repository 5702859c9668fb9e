package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// becomeIdle is for an engine that has never run, and does not by itself. It stays Idle until it is
// asked, so an edit that removes its schedule or its approval starts nothing.
func (d *decision) becomeIdle() {
	d.status.Phase, d.status.RunID = v1alpha1.PhaseIdle, d.spec.RunID
}

// recoverOrBecomeIdle is for such an engine with a finalizer and no status. Only a pod shows that
// an earlier spec began a run: a tick or a request has none before it is in the status.
func (d *decision) recoverOrBecomeIdle() {
	first := d.draft()
	first.recoverFirstRun()
	switch reads := first.absenceReads(); {
	case first.launched():
		d.recoverFirstRun()
	case len(reads) > 0:
		d.read(reads...)
	default:
		d.becomeIdle()
	}
}

// reviewIdle says what an engine with no run waits for.
func (d *decision) reviewIdle() {
	if d.status.Run == 0 && d.status.Phase != v1alpha1.PhaseIdle && !enginestate.RunsOnCreate(d.spec) {
		d.becomeIdle()
	}
	if d.status.Phase == v1alpha1.PhaseIdle {
		d.describeIdle()
	}
}

func (d *decision) describeIdle() {
	const nothing = "Nothing has run."
	switch schedule := d.status.Schedule; {
	case d.stopped():
		d.setReason(v1alpha1.ReasonStopRequested, "%s While engineState is %s, nothing starts a run.", nothing, d.spec.EngineState)
	case enginestate.NeedsRequest(d.spec):
		d.setReason(v1alpha1.ReasonOnRequest, "%s Each RunRequest starts a run: kubectl runengine start %s -n %s", nothing, d.Engine.Name, d.Engine.Namespace)
	case schedule == nil:
		d.setReason(v1alpha1.ReasonOnRequest, "%s A RunRequest or a restart starts a run.", nothing)
	case schedule.Problem != "":
		d.setReason(v1alpha1.ReasonInvalidSchedule, nothing)
	case schedule.Next == nil:
		d.setReason(v1alpha1.ReasonScheduled, "%s The schedule is suspended.", nothing)
	default:
		d.setReason(v1alpha1.ReasonScheduled, "%s The next tick is at %s.", nothing, text.Time(schedule.Next.Time))
	}
}
