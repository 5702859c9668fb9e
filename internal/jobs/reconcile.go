package jobs

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// refusedRetry is how soon a call that was forbidden is tried again. No watch shows a new right or a freed quota.
const refusedRetry = 15 * time.Second

// errNotCached asks for another pass, since a watch that breaks may never show an engine that comes and goes.
var errNotCached = errors.New("the cache lacks the engine")

// Reconcile serves one name: the managed Job that has it, and the engine that has it.
//
// A Job starts its work once because one of two things always remembers its engine. The engine
// is created with a finalizer, which goes only when the Job has ended or reads as suspended.
// And the Job's startTime says that there was one, should somebody remove that finalizer.
func (r *reconciler) Reconcile(ctx context.Context, pass reconcile.Request) (reconcile.Result, error) {
	job, jobErr := read[batchv1.Job](ctx, r.jobs, pass.NamespacedName)
	engine, engineErr := read[v1alpha1.RunEngine](ctx, r.client, pass.NamespacedName)
	err := errors.Join(jobErr, engineErr)
	if err == nil && engine != nil {
		err = r.letGoIfDone(ctx, job, engine)
	}
	if !underWay(job) || engine == nil && !r.share.has(job) {
		r.forgetWait(pass.NamespacedName)
	} else if err == nil {
		err = r.serve(ctx, job, engine)
	}
	if err == nil {
		err = r.amend(ctx, job, engine)
	}
	switch {
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return reconcile.Result{}, nil
	case errors.Is(err, errElsewhere):
		r.forgetWait(pass.NamespacedName)
		return reconcile.Result{RequeueAfter: elsewhereRetry}, nil
	case errors.Is(err, errNotCached), errors.Is(err, errJobChanged), apierrors.IsConflict(err), apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err):
		// A watch most likely brings the cause. But a quota that loses a race of its own answers with a conflict too.
		return reconcile.Result{RequeueAfter: time.Second}, nil
	case err == nil:
		return reconcile.Result{RequeueAfter: r.untilReminder(pass.NamespacedName)}, nil
	case !underWay(job):
		return reconcile.Result{}, err
	case apierrors.IsForbidden(err), apierrors.IsInvalid(err):
		r.announceRefusal(job, err)
		if !owns(job, engine) && !hasHadEngine(job) && !suspendAsked(job) {
			_ = r.writeStatus(ctx, job, waitingStatus(job)) // This may be what is forbidden, and the next pass tries again.
		}
		return reconcile.Result{RequeueAfter: refusedRetry}, nil
	}
	r.announceWait(job, corev1.EventTypeWarning, v1alpha1.EventRequestFailing, fmt.Sprintf("The Job waits, and the manager keeps trying. It failed at %v", err))
	return reconcile.Result{}, err
}

func underWay(job *batchv1.Job) bool {
	return job != nil && job.DeletionTimestamp == nil && !finished(job)
}

// letGoIfDone releases the engine of a Job that has ended, and discards that of one that was deleted.
func (r *reconciler) letGoIfDone(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) (err error) {
	if awaitsOwner(engine) {
		return r.handToJob(ctx, engine)
	}
	if jobOf(engine) == "" {
		return r.release(ctx, engine)
	}
	if !owns(job, engine) && (engine.DeletionTimestamp == nil || heldForJob(engine)) {
		// The cache of Jobs may be behind that of engines.
		job, err = r.listedJob(ctx, client.ObjectKeyFromObject(engine))
		if err != nil {
			return err
		}
	}
	switch {
	case !owns(job, engine) || job.DeletionTimestamp != nil:
		if err := r.tellLostTick(ctx, engine); err != nil {
			return err
		}
		return r.discard(ctx, engine)
	case finished(job):
		return r.release(ctx, engine)
	}
	return nil
}

func (r *reconciler) serve(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	switch {
	case !owns(job, engine) && suspendAsked(job) && has(job, batchv1.JobSuspended) && !changedWhileSuspended(job):
		r.forgetWait(client.ObjectKeyFromObject(job))
		return nil
	case owns(job, engine) && !suspensionUnderWay(job, engine):
		return r.follow(ctx, job, engine)
	default:
		return r.serveLive(ctx, job, engine)
	}
}

// amend is for a Job that has begun, also after its end. One from an earlier release lacks its origin, as does one that was replaced.
func (r *reconciler) amend(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	if job == nil || job.DeletionTimestamp != nil || job.Status.StartTime == nil || engine == nil && !r.share.has(job) {
		return nil
	}
	if finished(job) && owns(job, engine) {
		if err := r.writeStatus(ctx, job, statusAfterEnd(job, engine, metav1.Now())); err != nil {
			return err
		}
	}
	return r.noteOrigin(ctx, job)
}

// suspensionUnderWay is when the caches will not do. A Job has a series of engines then, and
// an old version of either could stop the new engine, or show the Job as running when it is not.
func suspensionUnderWay(job *batchv1.Job, engine *v1alpha1.RunEngine) bool {
	return suspendAsked(job) || has(job, batchv1.JobSuspended) || engine.Annotations[annotationSuspended] != ""
}

// serveLive goes by what the API server has.
func (r *reconciler) serveLive(ctx context.Context, cachedJob *batchv1.Job, cachedEngine *v1alpha1.RunEngine) error {
	key := client.ObjectKeyFromObject(cachedJob)
	job, err := read[batchv1.Job](ctx, r.live, key)
	if err != nil || job == nil || job.ResourceVersion != cachedJob.ResourceVersion {
		// A newer version gets a pass of its own.
		return err
	}
	if cachedEngine == nil && !hasHadEngine(job) && !suspendAsked(job) {
		// The name is most likely free, and the create finds that out as well as a read would.
		wanted, refusal, err := r.admit(ctx, job)
		if err != nil {
			return err
		}
		if refusal == nil {
			switch err := r.create(ctx, job, wanted); {
			case err == nil:
				return r.follow(ctx, job, wanted)
			case !apierrors.IsAlreadyExists(err) && !invalid(err):
				return err
			}
		}
	}
	engine, err := read[v1alpha1.RunEngine](ctx, r.live, key)
	switch {
	case err != nil:
	case engine == nil && !r.share.has(job), engine != nil && !r.share.has(engine):
		return errElsewhere
	case owns(job, engine):
		err = r.follow(ctx, job, engine)
	case hasHadEngine(job):
		err = r.fail(ctx, job, v1alpha1.ReasonEngineLost, failure(v1alpha1.ReasonEngineDeleted,
			"The Job's engine was removed by force, so how its work ended cannot be known. Check what it did, and that its pods are gone, before you run it again."))
	default:
		err = r.begin(ctx, job, engine)
	}
	if err == nil && engine != nil && (cachedEngine == nil || cachedEngine.UID != engine.UID) {
		return errNotCached
	}
	return err
}

// admit needs the whole Job. It returns either an engine to create, or why the Job gets none.
func (r *reconciler) admit(ctx context.Context, job *batchv1.Job) (*v1alpha1.RunEngine, *outcome, error) {
	if told, err := r.toldFailure(ctx, job); told != nil || err != nil {
		return nil, told, err
	}
	engine, refusal := engineFor(job)
	if refusal != nil || suspendAsked(job) {
		return engine, refusal, nil
	}
	if unclean, err := r.uncleanSeries(ctx, job, enginestate.Series(engine)); unclean != nil || err != nil {
		return nil, unclean, err
	}
	return engine, nil, nil
}

// begin is for a whole and current Job with no engine. other is the engine that has its name, if any.
func (r *reconciler) begin(ctx context.Context, job *batchv1.Job, other *v1alpha1.RunEngine) error {
	engine, refusal, err := r.admit(ctx, job)
	switch {
	case err != nil:
		return err
	case refusal != nil:
		return r.refuse(ctx, job, refusal)
	case suspendAsked(job), has(job, batchv1.JobSuspended) && endWhileSuspended(recounted(job, true), &engine.Spec) != nil:
		return r.keepSuspended(ctx, job, &engine.Spec)
	case other == nil:
		return r.start(ctx, job, engine)
	case jobOf(other) == "" && other.DeletionTimestamp == nil:
		return r.refuse(ctx, job, failure(v1alpha1.ReasonNameTaken,
			fmt.Sprintf("Nothing was started, because RunEngine %s exists and is not this Job's. Delete that engine, or give the Job another name.", job.Name), enginestate.StartJobOver))
	case enginestate.BlocksLaterJobs(other):
		return r.refuse(ctx, job, blockedBy(other))
	}
	message := fmt.Sprintf("The Job starts when the earlier RunEngine %s has cleaned up and gone.", job.Name)
	if enginestate.Unclean(&other.Status) {
		r.announceWait(job, corev1.EventTypeWarning, v1alpha1.EventWaitingForEngine, message+" "+enginestate.Condition(&other.Status, v1alpha1.ConditionCleanedUp).Message)
	} else {
		r.announceWait(job, corev1.EventTypeNormal, v1alpha1.EventWaitingForEngine, message)
	}
	return r.writeStatus(ctx, job, waitingStatus(job))
}

func (r *reconciler) start(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	switch err := r.create(ctx, job, engine); {
	case invalid(err):
		return r.refuse(ctx, job, failure(v1alpha1.ReasonInvalidSpec, fmt.Sprintf("Nothing was started, because the Job's engine was refused: %v", errors.Unwrap(err)),
			"Correct the Job, or its annotation "+v1alpha1.AnnotationSpec+".", enginestate.StartJobOver))
	case err != nil:
		return err
	}
	return r.follow(ctx, job, engine)
}

// follow stores what the engine says before it does anything to it.
func (r *reconciler) follow(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	if err := r.tellUnspokenFailure(ctx, job, engine); err != nil {
		return err
	}
	if err := r.writeStatus(ctx, job, statusWith(job, engine, metav1.Now())); err != nil {
		return err
	}
	switch {
	case finished(job):
		return nil
	case resumable(job, engine):
		if err := r.noteProgress(ctx, job, engine); err != nil {
			return err
		}
		// A queue may edit a suspended Job's template, so a resumed one gets a new engine.
		return r.discard(ctx, engine)
	case suspendAsked(job) && interruptible(engine):
		return r.suspend(ctx, engine)
	}
	r.announceEngineWait(job, engine)
	if err := r.passOnLabels(ctx, job, engine); err != nil {
		return err
	}
	if withEdits(job, engine) == nil {
		return nil
	}
	// The patch has only what differs, and the cache may not show the last one yet.
	live, err := read[v1alpha1.RunEngine](ctx, r.live, client.ObjectKeyFromObject(engine))
	if !owns(job, live) {
		return err
	}
	if edited := withEdits(job, live); edited != nil {
		return r.passOnEdits(ctx, live, edited)
	}
	return nil
}

// interruptible is false while an attempt is being cleaned up after: a stop would take its retry away.
func interruptible(engine *v1alpha1.RunEngine) bool {
	return !enginestate.Stops(engine.Spec.EngineState) && engine.DeletionTimestamp == nil && engine.Status.Phase != v1alpha1.PhaseFinalizing
}

// fail is for a whole Job with no engine to tell of that.
func (r *reconciler) fail(ctx context.Context, job *batchv1.Job, ofStandIn v1alpha1.Reason, end *outcome) error {
	if err := r.createStandIn(ctx, job, ofStandIn, end.message); err != nil {
		return err
	}
	return r.writeStatus(ctx, job, finalStatus(recounted(job, false), end, metav1.Now()))
}

// refuse fails a Job before anything has started.
func (r *reconciler) refuse(ctx context.Context, job *batchv1.Job, end *outcome) error {
	if err := r.fail(ctx, job, v1alpha1.Reason(end.reason), end); err != nil {
		return err
	}
	metrics.CountJobRefusal(end.reason)
	return nil
}

// announceRefusal is an event, since writing the Job's status may be what is forbidden.
func (r *reconciler) announceRefusal(job *batchv1.Job, err error) {
	reason, message := v1alpha1.EventEngineRefused, "The Job waits, and the manager keeps trying."
	// Quotas and policies are Forbidden too, in other words.
	if strings.Contains(err.Error(), "is forbidden: User ") {
		reason = v1alpha1.EventJobsDisabled
		message = "The Job waits, because the manager lacks the role runengine-jobs. Set the chart's jobs.enabled=true, or apply config/rbac/jobs.yaml."
	}
	r.announceWait(job, corev1.EventTypeWarning, reason, fmt.Sprintf("%s It failed at %v", message, err))
	metrics.CountJobRefusal(reason)
}
