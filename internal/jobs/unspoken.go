package jobs

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// An engine that has stopped or completed has no problem, though its Job may have come to nothing. A stand-in tells of that.

// errJobChanged asks for another pass, with the Job as it has become.
var errJobChanged = errors.New("the Job has changed")

// unspokenFailure is nil unless the Job fails, and its engine is neither a problem nor ended by a person who knows.
// Its reason is the stand-in's.
func unspokenFailure(job *batchv1.Job, engine *v1alpha1.RunEngine) *outcome {
	end, status := outcomeOf(engine), &engine.Status
	if end == nil || status.Phase == v1alpha1.PhaseFailed || status.Phase.Final() && enginestate.Unclean(status) {
		return nil
	}
	switch end = withSuccesses(end, engine, job); {
	case end.complete:
		return nil
	case status.Phase == v1alpha1.PhaseCompleted:
		return end
	case stoppedBySuspension(engine), end.reason == string(v1alpha1.ReasonEngineDeleted):
		return failure(v1alpha1.ReasonJobInterrupted, end.message)
	}
	return nil
}

// tellUnspokenFailure reads the Job anew: the cache's may have ended or gone since, and is not whole.
func (r *reconciler) tellUnspokenFailure(ctx context.Context, cached *batchv1.Job, engine *v1alpha1.RunEngine) error {
	end := unspokenFailure(cached, engine)
	if end == nil {
		return nil
	}
	switch job, err := read[batchv1.Job](ctx, r.live, client.ObjectKeyFromObject(cached)); {
	case err != nil:
		return err
	case job == nil || job.ResourceVersion != cached.ResourceVersion:
		return errJobChanged
	default:
		return r.createStandIn(ctx, job, v1alpha1.Reason(end.reason), end.message)
	}
}

// cutShortByDeletion reports whether the run ends because its engine was deleted.
func cutShortByDeletion(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	if status.Phase.Final() || status.Phase == v1alpha1.PhaseFinalizing {
		return status.Reason == v1alpha1.ReasonEngineDeleted
	}
	return engine.DeletionTimestamp != nil && !enginestate.Stops(engine.Spec.EngineState)
}

// tellLostTick is for the engine of a deleted Job, before its release. Under Replace, a CronJob whose
// runs hang deletes each of its Jobs, so none ever fails.
func (r *reconciler) tellLostTick(ctx context.Context, engine *v1alpha1.RunEngine) error {
	cronJob := engine.Annotations[annotationCronJob]
	if cronJob == "" || !heldForJob(engine) || !cutShortByDeletion(engine) {
		return nil
	}
	failed := enginestate.FailedJob{Name: engine.Name, UID: jobOf(engine), Reason: v1alpha1.ReasonJobInterrupted, Message: fmt.Sprintf(
		"It was deleted before its run had ended. If CronJob %s replaced it, find what held the run up, or give it longer between ticks.", cronJob)}
	spec := v1alpha1.RunEngineSpec{Series: engine.Spec.Series, Records: engine.Spec.Records, Notify: engine.Spec.Notify}
	err := client.IgnoreAlreadyExists(r.client.Create(ctx, newStandIn(engine.Namespace, engine.Labels, failed, spec)))
	// A namespace that is being deleted, or a manager without the role for Jobs, must still let the engine go.
	if err == nil || invalid(err) || apierrors.IsForbidden(err) {
		return nil
	}
	return fmt.Errorf("creating the engine that tells of the Job's deletion: %w", err)
}
