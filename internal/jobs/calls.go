package jobs

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

type reconciler struct {
	// client reads engines from the manager's cache, and jobs has the managed Jobs. Both may lack a template.
	client     client.Client
	jobs, live client.Reader
	share      share
	announcer
}

// read returns nil if there is no such object.
func read[T any, P interface {
	*T
	client.Object
}](ctx context.Context, from client.Reader, key types.NamespacedName) (P, error) {
	object := P(new(T))
	switch err := from.Get(ctx, key, object); {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("reading %T %s: %w", object, key.Name, err)
	}
	return object, nil
}

// listedJob is a live read for which a manager without the role for Jobs has the right, so that
// it can still let their engines go. Unlike a get, it waits for the API server's own cache to catch up.
func (r *reconciler) listedJob(ctx context.Context, key types.NamespacedName) (*batchv1.Job, error) {
	var found batchv1.JobList
	if err := r.live.List(ctx, &found, client.InNamespace(key.Namespace), client.MatchingFields{metav1.ObjectNameField: key.Name}); err != nil {
		return nil, fmt.Errorf("reading the Job: %w", err)
	}
	if len(found.Items) == 0 {
		return nil, nil
	}
	return &found.Items[0], nil
}

// create leaves the results in job and engine.
func (r *reconciler) create(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	if err := r.noteOrigin(ctx, job); err != nil {
		return err
	}
	engine.Labels = r.share.labelsFor(job)
	// An older CRD would otherwise drop a lock without a word.
	if err := r.client.Create(ctx, engine, client.FieldValidation(metav1.FieldValidationStrict)); err != nil {
		return fmt.Errorf("creating the Job's engine: %w", err)
	}
	r.announce(job, corev1.EventTypeNormal, v1alpha1.EventEngineCreated, "Created RunEngine "+engine.Name+".")
	return nil
}

// invalid reports whether the same call would always be refused.
func invalid(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err)
}

// writeStatus is checked by resourceVersion, and leaves the result in job.
func (r *reconciler) writeStatus(ctx context.Context, job *batchv1.Job, status batchv1.JobStatus) error {
	if equality.Semantic.DeepEqual(job.Status, status) {
		return nil
	}
	before := job.DeepCopy()
	job.Status = status
	if err := r.client.Status().Patch(ctx, job, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		job.Status = before.Status
		return fmt.Errorf("writing the Job's status: %w", err)
	}
	r.announceChange(before, job)
	return nil
}

func (r *reconciler) patchEngine(ctx context.Context, before *v1alpha1.RunEngine, change func(*v1alpha1.RunEngine)) error {
	engine := before.DeepCopy()
	change(engine)
	if err := r.client.Patch(ctx, engine, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("changing the Job's engine: %w", err)
	}
	return nil
}

// passOnEdits does not check the engine's version: a busy queue has written another before any call could arrive.
func (r *reconciler) passOnEdits(ctx context.Context, engine, edited *v1alpha1.RunEngine) error {
	before := engine.DeepCopy()
	// A patch that names the UID reaches no other engine.
	before.UID = ""
	if err := r.client.Patch(ctx, edited, client.MergeFrom(before)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("passing the Job's edit on to its engine: %w", err)
	}
	return nil
}

func (r *reconciler) passOnLabels(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	if engine.Status.Phase.Final() || engine.Annotations[v1alpha1.AnnotationLabels] == enginestate.LabelsNote(job.Labels) {
		return nil
	}
	relabelled := engine.DeepCopy()
	noteLabels(relabelled, job)
	return r.passOnEdits(ctx, engine, relabelled)
}

func (r *reconciler) suspend(ctx context.Context, engine *v1alpha1.RunEngine) error {
	stop := func(e *v1alpha1.RunEngine) {
		e.Spec.EngineState = v1alpha1.EngineStateStop
		metav1.SetMetaDataAnnotation(&e.ObjectMeta, annotationSuspended, "true")
	}
	if !enginestate.LongQueue(&engine.Status) {
		return r.patchEngine(ctx, engine, stop)
	}
	stopped := engine.DeepCopy()
	stop(stopped)
	return r.passOnEdits(ctx, engine, stopped)
}

// release ends what ties an engine to a Job that has no more use for it.
func (r *reconciler) release(ctx context.Context, engine *v1alpha1.RunEngine) error {
	if !heldForJob(engine) && !mustOutliveJob(engine) {
		return nil
	}
	return r.patchEngine(ctx, engine, func(e *v1alpha1.RunEngine) {
		controllerutil.RemoveFinalizer(e, v1alpha1.FinalizerJob)
		if mustOutliveJob(e) {
			e.OwnerReferences = nil
		}
	})
}

// discard deletes an engine, and releases it in the pass that follows. Its own finalizer sees to its teardown.
func (r *reconciler) discard(ctx context.Context, engine *v1alpha1.RunEngine) error {
	if engine.DeletionTimestamp != nil {
		return r.release(ctx, engine)
	}
	err := r.client.Delete(ctx, engine, client.Preconditions{UID: &engine.UID}, client.PropagationPolicy(metav1.DeletePropagationBackground))
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting the Job's engine: %w", err)
	}
	return nil
}

// noteOrigin lets a restored copy of the Job be told from a new one. A copy keeps the note that it came with,
// so each of its engines knows. The result is left in job.
func (r *reconciler) noteOrigin(ctx context.Context, job *batchv1.Job) error {
	if enginestate.HasOrigin(job) || enginestate.IsCopy(job) {
		return nil
	}
	noted := job.DeepCopy()
	enginestate.NoteOrigin(&noted.ObjectMeta)
	if err := r.client.Patch(ctx, noted, client.MergeFromWithOptions(job, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("noting the Job's origin: %w", err)
	}
	*job = *noted
	return nil
}
