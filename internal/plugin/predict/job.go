package predict

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// foreseeJob is for the engine of a managed Job, whose end nobody can change.
func (f *forecast) foreseeJob() {
	if !describe.MadeForJob(f.Engine) {
		return
	}
	switch job, status := f.Engine.Name, &f.Engine.Status; {
	case f.Next != nil && status.Phase.Final():
		f.warn("The engine belongs to Job %s. That has ended, and shows nothing of another run.", job)
	case f.Next != nil:
		f.warn("The engine belongs to Job %s, which follows the new run.", job)
	case status.Phase.Final():
	case f.Action == MarkDone && enginestate.WaitsForPerson(status):
		f.warn("Job %s becomes Complete, with no run.", job)
	case f.Action == Acknowledge && enginestate.WaitsForPerson(status):
		f.warn("Job %s fails for good, with no run.", job)
	case f.Ends != nil && f.Ends.Phase != v1alpha1.PhaseCompleted:
		f.warn("Job %s fails for good: no restart of its engine changes that.", job)
	}
}
