// Package guard aborts a run when a guard exits in any of its pods. The package runner reads that from a pod.
package guard

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Judges.Add(tripDecides)
	p.AttemptEnds.Add(noteTrip)
}

// tripDecides puts a guard's trip before any other end, and past tolerateFailures.
func tripDecides(_ decide.View, ends decide.Ends) decide.WorkerEnd {
	if i := slices.IndexFunc(ends.New, func(end decide.WorkerEnd) bool { return end.Reason == v1alpha1.ReasonGuardTripped }); i >= 0 {
		return ends.New[i]
	}
	// A trip in a pod whose verdict must wait counts if the attempt cannot, as another failure might be retried.
	for _, pod := range ends.Awaited {
		if trip := runner.TripOf(pod); trip != nil && ends.Decisive.Reason != "" {
			i := slices.IndexFunc(ends.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.PodUID == pod.UID })
			return decide.WorkerEnd{Index: ends.Workers[i].Index, Verdict: runner.Verdict{Reason: v1alpha1.ReasonGuardTripped, Message: trip.Message}}
		}
	}
	return ends.Decisive
}

// noteTrip gives the attempt the guard's output in place of the runner's.
func noteTrip(d *decide.Draft) {
	ended := d.Attempt()
	if ended.Reason != v1alpha1.ReasonGuardTripped {
		return
	}
	worker := attempt.Worker(d.View, ptr.Deref(ended.Worker, 0))
	trip := runner.TripOf(attempt.WorkerPod(d.View, worker))
	ended.Guard, ended.Output = trip.Container, text.Tail(trip.Output, enginestate.MaxOutput)
}
