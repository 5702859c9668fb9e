package teardown

import (
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/hold"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

const noteDeletionHeld = "The engine stays until its teardown has succeeded; set engineState to kill to let it go."

// held is true while a teardown that has met trouble holds a deletion. Nothing else is stuck without a stuck sweep.
func held(status *v1alpha1.RunEngineStatus) bool {
	return enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Reason == v1alpha1.EventCleanupStuck && enginestate.StuckOn(status) == "" && status.Teardown != nil
}

// trouble says why the teardown holds the deletion.
func trouble(v decide.View) string {
	try := v.Status.Teardown
	failed := try.Try
	if enginestate.TeardownIs(v.Status, v1alpha1.TeardownRunning) {
		failed--
	}
	return text.Paragraph(text.OnlyIf(failed > 0, fmt.Sprintf("Try %d of the teardown has failed.", failed)), text.Line(try.Message, enginestate.MaxCause))
}

// holdOrReleaseDeletion takes a failed teardown up again for a held deletion, and fails one that
// has had its tries when the hold is gone.
func holdOrReleaseDeletion(d *decide.Draft) {
	switch try := d.Status.Teardown; {
	case d.Any(d.Points.Sealing):
	case d.Deleted() && hold.TeardownOwed(d.View):
		try.State = v1alpha1.TeardownRetrying
	case enginestate.TeardownIs(d.Status, v1alpha1.TeardownRetrying) && triesUsedUp(d.View):
		try.State = v1alpha1.TeardownFailed
	}
}

// reopen is for a finished run whose engine is deleted with a teardown still owed.
func reopen(d *decide.Draft) {
	if d.Deleted() && hold.TeardownOwed(d.View) {
		d.Status.Phase = v1alpha1.PhaseFinalizing
	}
}

func holdOf(v decide.View) decide.Hold {
	if hold.TeardownOwed(v) {
		return decide.KeepInputs
	}
	return decide.NoHold
}

func explainHold(d *decide.Draft) {
	if hold.ByTeardown(d.View) {
		d.Note(noteDeletionHeld)
		d.Facts.CleanupStuck = text.Paragraph(trouble(d.View), noteDeletionHeld)
	}
}

func warn(stored, after *v1alpha1.RunEngineStatus) (events effect.Events) {
	if after.Teardown == nil {
		return nil
	}
	before := enginestate.EarlierInRun(stored, after)
	if enginestate.TeardownIs(after, v1alpha1.TeardownFailed) && !enginestate.TeardownIs(before, v1alpha1.TeardownFailed) {
		events.Warn(v1alpha1.EventTeardownFailed, "TearDown", "%s", after.Teardown.Message)
	}
	if held(after) && !held(before) {
		events.Warn(v1alpha1.EventCleanupStuck, "TearDown", "%s", text.Paragraph(after.Teardown.Message, noteDeletionHeld))
	}
	return events
}

func triesUsedUp(v decide.View) bool {
	return v.Status.Teardown.Try >= enginestate.TeardownTries && !hold.OnDeletion(v)
}
