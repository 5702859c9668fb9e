package follow

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// usualRequestDelay is how long a request may go without a status. The manager spares that write for one that is about to run.
const usualRequestDelay = 5 * time.Second

// RequestReader is all that following a RunRequest takes. The right to list is not needed.
type RequestReader interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (*v1alpha1.RunRequest, error)
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)
}

// RequestFollower stays with one RunRequest, and never with a later one of its name.
type RequestFollower struct {
	Requests RequestReader
	Listener Listener
	// Request is the latest state seen.
	Request *v1alpha1.RunRequest
	// ManagerTimeout limits the wait for the manager's answer to the request's spec, unless it is 0.
	ManagerTimeout time.Duration
	// Deleted is true once the request is gone. With DeletedUnseen, Request may not be its last state.
	Deleted, DeletedUnseen bool

	lastNews string
}

// Until returns nil when the request is as wanted, has ended or is deleted. Until then it says what the request waits for.
func (f *RequestFollower) Until(ctx context.Context, wanted func(*v1alpha1.RunRequest) bool) error {
	over := func() bool { return f.Deleted || f.Request.Status.Phase.Final() || wanted(f.Request) }
	if over() {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	events, failed := make(chan watch.Event), make(chan error, 1)
	go f.watch(ctx, f.Request, events, failed)
	began, ticker := time.Now(), time.NewTicker(tickPeriod)
	defer ticker.Stop()

	for answered := began; !over(); {
		if RequestAnswered(f.Request) {
			status := &f.Request.Status
			answered = time.Now()
			f.announce(v1alpha1.Phase(status.Phase), fmt.Sprintf("%s: %s", status.Reason, status.Message))
		}
		select {
		case event := <-events:
			f.update(event)
		case err := <-failed:
			return fmt.Errorf("following request %s: %w", f.Request.Name, err)
		case now := <-ticker.C:
			f.Listener.Progress(v1alpha1.Phase(f.Request.Status.Phase), now.Sub(began), describe.Progress{})
			if err := f.timeManagerSilence(now.Sub(answered)); err != nil {
				return err
			}
		}
	}
	return nil
}

// RequestAnswered reports whether the status answers the request's present spec.
func RequestAnswered(request *v1alpha1.RunRequest) bool {
	return request.Status.ObservedGeneration >= request.Generation
}

func (f *RequestFollower) update(event watch.Event) {
	request, exists := event.Object.(*v1alpha1.RunRequest)
	if exists && request.UID == f.Request.UID {
		f.Request, f.Deleted = request, event.Type == watch.Deleted
	} else {
		f.Deleted, f.DeletedUnseen = true, true
	}
}

func (f *RequestFollower) announce(phase v1alpha1.Phase, news string) {
	if news != f.lastNews {
		f.lastNews = news
		f.Listener.News(phase, news)
	}
}

func (f *RequestFollower) timeManagerSilence(waited time.Duration) error {
	switch {
	case RequestAnswered(f.Request):
	case f.ManagerTimeout > 0 && waited >= f.ManagerTimeout:
		return fmt.Errorf("no manager has answered request %s. Check that one is running and watches namespace %s",
			f.Request.Name, f.Request.Namespace)
	case waited >= usualRequestDelay:
		f.announce(phaseWaiting, "No manager has answered the request yet.")
	}
	return nil
}

func (f *RequestFollower) watch(ctx context.Context, from *v1alpha1.RunRequest, events chan<- watch.Event, failed chan<- error) {
	onEvent := func(event watch.Event) {
		select {
		case events <- event:
		case <-ctx.Done():
		}
	}
	onOutage := func() { f.Listener.Warn("The connection to the cluster is lost. Reconnecting; the request stands.") }
	failed <- feedAfter(Select(oneRequest{f.Requests, from.Name}, metav1.SingleObject(from.ObjectMeta)), from).Watch(ctx, onEvent, onOutage)
}

// presentVersion stands for the version that a get does not tell. The request's own may be too old to watch from.
const presentVersion = "present"

// oneRequest lists with a get.
type oneRequest struct {
	requests RequestReader
	name     string
}

func (o oneRequest) List(ctx context.Context, _ metav1.ListOptions) (*v1alpha1.RunRequestList, error) {
	list := &v1alpha1.RunRequestList{ListMeta: metav1.ListMeta{ResourceVersion: presentVersion}}
	switch request, err := o.requests.Get(ctx, o.name, metav1.GetOptions{}); {
	case err == nil:
		list.Items = append(list.Items, *request)
	case !apierrors.IsNotFound(err):
		return nil, err
	}
	return list, nil
}

// Watch makes sure that a watch with no version has not come just after a deletion, of which it would say nothing.
func (o oneRequest) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	if options.ResourceVersion != presentVersion {
		return o.requests.Watch(ctx, options)
	}
	options.ResourceVersion = ""
	stream, err := o.requests.Watch(ctx, options)
	if err != nil {
		return nil, err
	}
	_, err = o.requests.Get(ctx, o.name, metav1.GetOptions{})
	if err == nil {
		return stream, nil
	}
	stream.Stop()
	if apierrors.IsNotFound(err) {
		return nil, apierrors.NewResourceExpired("the request has gone since it was read")
	}
	return nil, err
}
