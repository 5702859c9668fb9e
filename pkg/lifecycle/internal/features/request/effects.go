package request

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/fairqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/request/waiting"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runrequests,verbs=get;list;watch;patch

// readRequest gives nil for a request that is gone.
type readRequest struct {
	name string
	uid  types.UID
}

func (e readRequest) Apply(ctx context.Context, p *effect.Pass) error {
	request := &v1alpha1.RunRequest{}
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: e.name}, request); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading request %s: %w", e.name, err)
	}
	if request.UID != e.uid {
		request = nil
	}
	p.Fetched.Requests[e.uid] = request
	return nil
}

// noteOrigin fails with a conflict unless the request is still as it was read.
type noteOrigin struct{ request *v1alpha1.RunRequest }

func (e noteOrigin) Apply(ctx context.Context, p *effect.Pass) error {
	request := requestqueue.WithOrigin(e.request)
	if err := p.Client.Patch(ctx, request, client.MergeFromWithOptions(e.request, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("annotating request %s: %w", e.request.Name, effect.OfOwnResource(err))
	}
	p.Fetched.Requests[e.request.UID] = request
	return nil
}

var indexOfOpen = host.IndexOf(&v1alpha1.RunRequest{}, "unfinishedFor", func(request *v1alpha1.RunRequest) string {
	return text.OnlyIf(stillOpen(request), request.Spec.Engine)
})

// stillOpen reports whether the request's engine has anything to do for it.
func stillOpen(request *v1alpha1.RunRequest) bool {
	return !request.Status.Phase.Final() || len(request.Status.ToNotify) > 0
}

func observe(ctx context.Context, p *effect.Pass) error {
	var open v1alpha1.RunRequestList
	if err := p.Client.List(ctx, &open, client.InNamespace(p.Key.Namespace), client.MatchingFields{indexOfOpen.Name: p.Key.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing the cache: %w", err)
	}
	for i := range open.Items {
		p.Requests = append(p.Requests, &open.Items[i])
	}
	return nil
}

func setUp(h *host.Host) error {
	// Requests for the engines of other managers bring no pass.
	own := func(object client.Object) bool { return !h.Lacks(h.Context, engineOf(object)) }
	filter := predicate.NewPredicateFuncs(own)
	filter.UpdateFunc = func(e event.UpdateEvent) bool { return own(e.ObjectNew) || own(e.ObjectOld) }
	h.Watches.Watches(&v1alpha1.RunRequest{}, Handler(), builder.WithPredicates(filter))
	return waiting.Setup(h)
}

func engineOf(request client.Object) client.ObjectKey {
	return client.ObjectKey{Namespace: request.GetNamespace(), Name: request.(*v1alpha1.RunRequest).Spec.Engine}
}

// Handler serves at once what may begin or end a run. Any other change is to a status.
func Handler() handler.EventHandler {
	return host.OnChange(func(_ context.Context, before, after client.Object, q host.Queue) {
		was, _ := before.(*v1alpha1.RunRequest)
		request, _ := after.(*v1alpha1.RunRequest)
		switch {
		case was == nil && !stillOpen(request):
		case was != nil && was.UID != request.UID:
			host.Enqueue(q, engineOf(was), 0, fairqueue.Normal)
			fallthrough
		case was == nil || was.Generation != request.Generation || was.Status.VerifiedGeneration != request.Status.VerifiedGeneration:
			host.Enqueue(q, engineOf(request), 0, fairqueue.Normal)
		default:
			host.Enqueue(q, engineOf(request), timing.BatchPeriod, fairqueue.Low)
		}
	})
}
