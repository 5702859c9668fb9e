// Package waiting keeps the status of RunRequests true while they wait, rejects those that
// cannot run, and prunes the finished ones. It starts nothing: the machine takes a request,
// and writes its beginning and its end.
package waiting

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runrequests,verbs=patch;delete

// maxWrites makes a flood of requests give way to other engines.
const maxWrites = 50

// Index must be among the cache's.
var Index = host.IndexOf(&v1alpha1.RunRequest{}, "requestFor", func(request *v1alpha1.RunRequest) string { return request.Spec.Engine })

// Reconciler serves all the requests for one engine's name.
type Reconciler struct {
	// Client reads from the cache; Live does not.
	Client   client.Client
	Live     client.Reader
	Recorder events.EventRecorder
	Now      func() time.Time
	// Sharded is true if other managers serve engines that the cache lacks.
	Sharded bool
}

// Reconcile makes one pass.
func (r *Reconciler) Reconcile(ctx context.Context, key reconcile.Request) (reconcile.Result, error) {
	q, err := r.observe(ctx, key.NamespacedName)
	if err != nil {
		return reconcile.Result{}, err
	}
	changes, wake := q.plan()
	expired, nextExpiry := q.toPrune()
	unnoted := q.withoutOrigin()
	if stranger := r.Sharded && q.engine == nil; anyFinal(changes) || stranger && len(changes)+len(expired)+len(unnoted) > 0 {
		// An end is for good, and the cache may lack an engine or an edit that came just before the request.
		q.engine, err = readEngine(ctx, r.Live, key.NamespacedName)
		if err != nil {
			return reconcile.Result{}, err
		}
		if stranger && q.engine != nil {
			// It is another manager's, or its arrival in the cache brings a pass.
			return reconcile.Result{}, nil
		}
		changes, wake = q.plan()
	}
	errs := r.applyAll(ctx, q, changes[:min(len(changes), maxWrites)])
	for _, request := range unnoted[:min(len(unnoted), maxWrites)] {
		errs = append(errs, r.noteOrigin(ctx, request))
	}
	for _, request := range expired[:min(len(expired), maxWrites)] {
		errs = append(errs, r.prune(ctx, request))
	}
	if err := errors.Join(errs...); err != nil {
		return reconcile.Result{}, err
	}
	if len(changes)+len(expired)+len(unnoted) > 0 {
		// The watch most likely brings a pass before that, for whatever this one has left or lost to a conflict.
		wake = timing.Soonest(q.now, wake, q.now.Add(timing.BatchPeriod))
	}
	wake = timing.Soonest(q.now, wake, nextExpiry)
	if wake.IsZero() {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{RequeueAfter: wake.Sub(q.now)}, nil
}

func (r *Reconciler) observe(ctx context.Context, key types.NamespacedName) (q queue, err error) {
	var list v1alpha1.RunRequestList
	if err := r.Client.List(ctx, &list, client.InNamespace(key.Namespace), client.MatchingFields{Index.Name: key.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return q, fmt.Errorf("listing the cache: %w", err)
	}
	for i := range list.Items {
		q.requests = append(q.requests, &list.Items[i])
	}
	q.now = r.Now()
	q.engine, err = readEngine(ctx, r.Client, key)
	return q, err
}

// readEngine returns nil if there is none.
func readEngine(ctx context.Context, from client.Reader, key types.NamespacedName) (*v1alpha1.RunEngine, error) {
	engine := &v1alpha1.RunEngine{}
	if err := from.Get(ctx, key, engine, client.UnsafeDisableDeepCopy); apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the engine: %w", err)
	}
	return engine, nil
}

// applyAll stores who is to hear of a rejection together with it, so that no crash loses the news.
func (r *Reconciler) applyAll(ctx context.Context, q queue, changes []change) (errs []error) {
	waiting := q.untold()
	for _, c := range changes {
		var unverified error
		if c.verify {
			c.status, unverified = verified(ctx, r.Client, c, r.Now())
		}
		if c.status.Phase == v1alpha1.RequestRejected {
			c.status.ToNotify = q.toNotify(waiting)
			waiting.add(c.status.ToNotify)
		}
		errs = append(errs, unverified, r.apply(ctx, c))
	}
	return errs
}

// apply writes only over the request that was judged. A newer one brings a pass of its own.
func (r *Reconciler) apply(ctx context.Context, c change) error {
	if equality.Semantic.DeepEqual(c.status, c.request.Status) {
		return nil
	}
	request := c.request.DeepCopy()
	request.Status = c.status
	switch err := r.Client.Status().Patch(ctx, request, client.MergeFromWithOptions(c.request, client.MergeFromWithOptimisticLock{})); {
	case err == nil:
		metrics.CountRequest(&c.request.Status, &request.Status)
	case snapshot.IsRefusal(err):
		note := text.Line(fmt.Sprintf("The status cannot be stored, and the manager keeps trying: %v", err), enginestate.MaxMessage)
		r.Recorder.Eventf(request, nil, corev1.EventTypeWarning, v1alpha1.EventStatusRefused, "StoreStatus", "%s", note)
		fallthrough
	case !apierrors.IsConflict(err) && !apierrors.IsNotFound(err):
		return fmt.Errorf("writing the status of request %s: %w", request.Name, err)
	}
	return nil
}

func (r *Reconciler) noteOrigin(ctx context.Context, request *v1alpha1.RunRequest) error {
	err := r.Client.Patch(ctx, requestqueue.WithOrigin(request), client.MergeFromWithOptions(request, client.MergeFromWithOptimisticLock{}))
	if client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("noting the origin of request %s: %w", request.Name, err)
	}
	return nil
}

func (r *Reconciler) prune(ctx context.Context, request *v1alpha1.RunRequest) error {
	if err := r.Client.Delete(ctx, request.DeepCopy(), client.Preconditions{UID: &request.UID}); client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("pruning request %s: %w", request.Name, err)
	}
	return nil
}

const (
	// policyName begins the policy's name. A release for some namespaces adds its own.
	policyName = "runengine-requests"
	// policyDenial is in the message of the policy's rule against forged names.
	policyDenial = "an approval or a rejection carries the name of whoever writes it"

	// forgery names the version, so that the answer is about the request that was judged.
	forgery = `{"metadata":{"resourceVersion":%q},"spec":{"approvals":[{"by":"runengine.dev/forged","engineUID":"none","digest":"none"}]}}`
)

// verified returns the request's status once the admission policy has been tried on it. Names in a
// request mean something only under that policy, and a dry run is the one way to see that it works.
func verified(ctx context.Context, writer client.Writer, c change, now time.Time) (v1alpha1.RunRequestStatus, error) {
	request := c.request.DeepCopy()
	request.Status = c.status
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, forgery, request.ResourceVersion))
	status := request.Status
	var verdict requestqueue.Verdict
	err := writer.Patch(ctx, request.DeepCopy(), patch, client.DryRunAll)
	switch {
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), "'"+policyName) && strings.Contains(err.Error(), policyDenial):
		status.VerifiedGeneration = request.Generation
		return status, nil
	case apierrors.IsConflict(err), apierrors.IsNotFound(err):
		return status, nil
	case err == nil:
		verdict, err = unverifiable("A dry run of a forged one was accepted"), nil
	case snapshot.IsRefusal(err) && !apierrors.IsUnauthorized(err):
		verdict, err = unverifiable(fmt.Sprintf("A dry run of a forged one was refused for another reason: %v", err)), nil
	case c.request.Status.Reason == v1alpha1.ReasonUnverifiable:
		// The words may differ each time, and each write would bring the next try.
		return c.request.Status, err
	default:
		verdict = requestqueue.Wait(v1alpha1.ReasonUnverifiable, "The manager cannot try the admission policy yet, and keeps trying: %v", err)
		err = fmt.Errorf("trying the admission policy on request %s: %w", request.Name, err)
	}
	return requestqueue.WithVerdict(request, "", verdict, now), err
}

func unverifiable(finding string) requestqueue.Verdict {
	return requestqueue.Reject(v1alpha1.ReasonUnverifiable,
		"Nothing was run, because no approval can be trusted without the admission policy %s. Have it installed, then make another request. %s.", policyName, finding)
}
