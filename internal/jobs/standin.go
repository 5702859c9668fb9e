package jobs

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/fromjob"
)

// A Job that fails with no engine to say so gets a stand-in. That is created before the Job reads as failed, and has
// no owner until its notifications are sent, so neither a crash nor the Job's deletion loses the news.

func standInKey(job *batchv1.Job) types.NamespacedName {
	return types.NamespacedName{Namespace: job.Namespace, Name: enginestate.StandInName(job.Name, job.UID)}
}

// newStandIn takes a spec that says only who is to hear, and where it is recorded.
func newStandIn(namespace string, labels map[string]string, failed enginestate.FailedJob, spec v1alpha1.RunEngineSpec) *v1alpha1.RunEngine {
	name := enginestate.StandInName(failed.Name, failed.UID)
	// The schema asks for a template, and there is none of this name.
	spec.PodTemplateRef = &v1alpha1.PodTemplateReference{Name: name}
	return &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels, Annotations: failed.Annotations()}, Spec: spec}
}

// createStandIn needs the whole Job. If the cluster will never take one, the Job fails without.
func (r *reconciler) createStandIn(ctx context.Context, job *batchv1.Job, reason v1alpha1.Reason, message string) error {
	failed := enginestate.FailedJob{Name: job.Name, UID: job.UID, Reason: reason, Message: message}
	asWritten, bare := fromjob.Salvage(templateOf(job))
	for _, spec := range []v1alpha1.RunEngineSpec{asWritten, bare} {
		standIn := newStandIn(job.Namespace, r.share.labelsFor(job), failed, spec)
		fromjob.JoinSeries(standIn, templateOf(job))
		switch err := client.IgnoreAlreadyExists(r.client.Create(ctx, standIn)); {
		case err == nil:
			return nil
		case !invalid(err):
			return fmt.Errorf("creating the engine that tells of the Job's failure as %s: %w", reason, err)
		}
	}
	return nil
}

// toldFailure is what the Job's stand-in says, if it has one. People may have heard that, so it stands though its cause has passed.
func (r *reconciler) toldFailure(ctx context.Context, job *batchv1.Job) (*outcome, error) {
	standIn, err := read[v1alpha1.RunEngine](ctx, r.client, standInKey(job))
	if standIn == nil {
		return nil, err
	}
	if failed, standsIn := enginestate.StandsInFor(standIn); standsIn && failed.UID == job.UID {
		return failure(failed.Reason, failed.Message), nil
	}
	return nil, nil
}

// awaitsOwner is true for a stand-in that has told all.
func awaitsOwner(engine *v1alpha1.RunEngine) bool {
	_, standsIn := enginestate.StandsInFor(engine)
	return standsIn && len(engine.OwnerReferences) == 0 && engine.Status.Phase.Final() && len(engine.Status.Notify.Pending) == 0
}

// handToJob lets a stand-in go with its Job, or at once if that is gone.
func (r *reconciler) handToJob(ctx context.Context, standIn *v1alpha1.RunEngine) error {
	job, _ := enginestate.StandsInFor(standIn)
	return r.patchEngine(ctx, standIn, func(e *v1alpha1.RunEngine) {
		e.OwnerReferences = []metav1.OwnerReference{{APIVersion: jobKind.GroupVersion().String(), Kind: jobKind.Kind, Name: job.Name, UID: job.UID}}
	})
}

// An engine that has stopped or completed has no problem, though its Job may have come to nothing. A stand-in tells of that.

// errJobChanged asks for another pass, with the Job as it has become.
var errJobChanged = errors.New("the Job has changed")

// unspokenFailure is nil unless the Job fails, and its engine is neither a problem nor ended by a person who knows.
// Its reason is the stand-in's.
func unspokenFailure(job *batchv1.Job, engine *v1alpha1.RunEngine) *outcome {
	end, status := outcomeOf(job, engine), &engine.Status
	if end == nil || status.Phase == v1alpha1.PhaseFailed || status.Phase.Final() && enginestate.Unclean(status) {
		return nil
	}
	end = fitted(end, engine, job)
	switch {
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
	// Somebody has asked for a freeze, and for the ticks that it costs.
	cronJob, onlyFrozen := engine.Annotations[v1alpha1.AnnotationCronJob], engine.Status.Freeze != nil && !enginestate.HadPod(&engine.Status)
	if cronJob == "" || onlyFrozen || !heldForJob(engine) || !cutShortByDeletion(engine) {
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
