package jobs

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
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
