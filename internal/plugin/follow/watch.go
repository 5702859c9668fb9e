package follow

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
	watchtools "k8s.io/client-go/tools/watch"

	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	firstReconnectDelay = 100 * time.Millisecond
	maxReconnectDelay   = 2 * time.Second
	// reconnectTries rides out an outage of five minutes.
	reconnectTries = 150
)

// Reconnect repeats call while its error is transient. The options override the defaults.
func Reconnect(ctx context.Context, call func() error, options ...retry.Option) error {
	return retry.Do(call, append([]retry.Option{
		retry.Context(ctx),
		retry.Attempts(reconnectTries),
		retry.Delay(firstReconnectDelay),
		retry.MaxDelay(maxReconnectDelay),
		retry.DelayType(retry.BackOffDelay),
		retry.RetryIf(IsTransient),
		retry.LastErrorOnly(true),
	}, options...)...)
}

// IsTransient is true of every error but the server's considered refusal.
func IsTransient(err error) bool {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	return !answered || status.ErrStatus.Code >= http.StatusInternalServerError || apierrors.IsTooManyRequests(err)
}

// ListerWatcher is the part of a typed client that lists and watches.
type ListerWatcher[List runtime.Object] interface {
	List(ctx context.Context, opts metav1.ListOptions) (List, error)
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)
}

// Select is the client's objects that the selectors in the options choose.
func Select[List runtime.Object](client ListerWatcher[List], selectors metav1.ListOptions) *cache.ListWatch {
	selected := func(options metav1.ListOptions) metav1.ListOptions {
		options.LabelSelector, options.FieldSelector = selectors.LabelSelector, selectors.FieldSelector
		return options
	}
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return client.List(ctx, selected(options))
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return client.Watch(ctx, selected(options))
		},
	}
}

// List reads the objects in pages of that size, and returns the version from which to watch them.
func List[T describe.Object](ctx context.Context, objects *cache.ListWatch, pageSize int64, visit func(T)) (string, error) {
	var version string
	pages := pager.ListPager{PageSize: pageSize, PageFn: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := objects.ListWithContext(ctx, options)
		if err == nil {
			version, err = meta.NewAccessor().ResourceVersion(page)
		}
		return page, err
	}}
	if err := pages.EachListItemWithAlloc(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		visit(item.(T))
		return nil
	}); err != nil {
		return "", err
	}
	return version, nil
}

// WatchFrom passes on every change after a version, and resumes a watch that has closed. It ends
// with the first failure to connect, or when the server no longer has the version.
func WatchFrom(ctx context.Context, version string, connect cache.WatchFuncWithContext, onEvent func(watch.Event)) error {
	// Left to itself, the watcher would log each failure to stderr, and never give up.
	ctx, cancel := context.WithCancelCause(logr.NewContext(ctx, logr.Discard()))
	defer cancel(nil)
	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, version, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			stream, err := connect(ctx, options)
			if err != nil {
				cancel(err)
			}
			return stream, err
		},
	})
	if err != nil {
		return err
	}
	for event := range watcher.ResultChan() {
		if event.Type == watch.Error {
			return apierrors.FromObject(event.Object)
		}
		onEvent(event)
	}
	return context.Cause(ctx)
}

// IsExpired reports whether the server no longer has the version that a watch was to go on from.
func IsExpired(err error) bool {
	return apierrors.IsResourceExpired(err) || apierrors.IsGone(err)
}

// Pause reports false if the context ends first.
func Pause(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
