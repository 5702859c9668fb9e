package jobs

import (
	"context"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// byBlockedSeries indexes the engines that keep a series from new Jobs.
const byBlockedSeries = "blockedSeries"

func blockedSeries(object client.Object) []string {
	// An engine with approval shares its runs with no other.
	if engine, ok := object.(*v1alpha1.RunEngine); ok && blocksLaterJobs(engine) && engine.Spec.Approval == nil {
		return []string{enginestate.SeriesOfRun(engine, &engine.Status)}
	}
	return nil
}

// blocksLaterJobs is false once a person has acknowledged what the run left, or has let the engine go.
func blocksLaterJobs(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	if !leftSomething(status) || status.Acknowledged {
		return false
	}
	holdsDeletion := enginestate.HasFinalizer(engine) && engine.Spec.EngineState != v1alpha1.EngineStateKill &&
		ptr.Deref(enginestate.Settings(engine, status).HoldDeletion, true)
	return engine.DeletionTimestamp == nil || holdsDeletion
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
		case engine != nil && !owns(job, engine) && slices.Contains(blockedSeries(engine), series):
			return blockedBy(engine), nil
		}
	}
	return nil, nil
}

// blockedBy has the remedy first, since what was left may be cut short.
func blockedBy(engine *v1alpha1.RunEngine) *outcome {
	return failure(v1alpha1.ReasonSeriesUnclean, fmt.Sprintf("Nothing was started, because the earlier RunEngine %s has left something.", engine.Name),
		howToAcknowledge(engine), startOver, enginestate.Condition(&engine.Status, v1alpha1.ConditionCleanedUp).Message)
}
