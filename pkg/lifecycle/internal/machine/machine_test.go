package machine

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

func TestAFinisherCannotChangeTheOutcome(t *testing.T) {
	for _, answer := range []decide.Result{decide.WaitFor("For the log."), decide.WaitAs("Other", "For the log."), decide.EndAs("Other", "For the log.")} {
		v := ft.Running(t)
		v.Points.BeforeSweep.Add(func(decide.View) decide.Result { return answer })
		d := decision{Machine: New(v.Points), Draft: *v.Draft()}
		attempt.End(&d.Draft, v1alpha1.ReasonRunnerSucceeded, "It exited 0.")
		d.whileFinalizing()
		d.explainOutcome()
		if d.Status.Reason != v1alpha1.ReasonRunnerSucceeded || d.Status.Message != "It exited 0. For the log." {
			t.Errorf("got %s with %q", d.Status.Reason, d.Status.Message)
		}
	}
}

func TestANoteLastsOnlyWhileItHolds(t *testing.T) {
	// The text ends as the note does, and stays whole.
	const text, note = "The runner said: Mind the gap.", "Mind the gap."
	v, holds := ft.Running(t), true
	v.Points.DecisionEnds.Add(func(d *decide.Draft) {
		if holds {
			d.Note(note)
		}
	})
	v.Engine.Generation = 1
	v.Engine.Status = v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 1, Phase: v1alpha1.PhaseStopped, Reason: v1alpha1.ReasonStopRequested, Message: text, Inputs: v.Status.Inputs, Settings: v.Status.Settings}
	for _, want := range []string{text + " " + note, text + " " + note, text, text} {
		holds = want != text
		for _, e := range New(v.Points).Decide(v.Snapshot, v.Now).Effects {
			if store, ok := e.(effect.StoreStatus); ok {
				v.Engine.Status = *store.Status
			}
		}
		if got := v.Engine.Status.Message; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}
