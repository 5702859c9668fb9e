package jobs

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// byBlockedSeries indexes the engines that keep a series from new Jobs.
const byBlockedSeries = "blockedSeries"

func blockedSeries(object client.Object) []string {
	if engine, ok := object.(*v1alpha1.RunEngine); ok && enginestate.BlockedSeries(engine) != "" {
		return []string{enginestate.BlockedSeries(engine)}
	}
	return nil
}

// uncleanSeries says why the Job must not start, if an engine of that series has left something.
func (r *reconciler) uncleanSeries(ctx context.Context, job *batchv1.Job, series string) (*outcome, error) {
	var cached v1alpha1.RunEngineList
	if err := r.client.List(ctx, &cached, client.InNamespace(job.Namespace), client.MatchingFields{byBlockedSeries: series}); err != nil {
		return nil, fmt.Errorf("looking for unclean engines of the series: %w", err)
	}
	for i := range cached.Items {
		// A failure is for good, and the cache may not show an acknowledgement yet.
		engine, err := read[v1alpha1.RunEngine](ctx, r.live, client.ObjectKeyFromObject(&cached.Items[i]))
		switch {
		case err != nil:
			return nil, err
		case engine != nil && !owns(job, engine) && enginestate.BlockedSeries(engine) == series:
			return blockedBy(engine), nil
		}
	}
	return nil, nil
}

func blockedBy(engine *v1alpha1.RunEngine) *outcome {
	return failure(v1alpha1.ReasonSeriesUnclean, enginestate.WhyJobIsBlocked(engine))
}
