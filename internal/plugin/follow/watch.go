package follow

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/pager"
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

// WatchAll passes on every state of the selected objects, after the version in the options if
// there is one. It calls onOutage at the start of each outage, and ends only with an error.
// An informer cannot begin at the version that a write returned, and neither it nor a
// RetryWatcher ever gives up.
func WatchAll[List runtime.Object](ctx context.Context, client ListerWatcher[List], options metav1.ListOptions, onEvent func(watch.Event), onOutage func()) error {
	onRetry := retry.OnRetry(func(try uint, _ error) {
		if try == 0 && ctx.Err() == nil {
			onOutage()
		}
	})
	return wait.PollUntilContextCancel(ctx, firstReconnectDelay, true, func(ctx context.Context) (bool, error) {
		err := Reconnect(ctx, func() error { return WatchOnce(ctx, client, &options, onEvent) }, onRetry)
		if apierrors.IsResourceExpired(err) || apierrors.IsGone(err) {
			options.ResourceVersion, err = "", nil
		}
		return false, err
	})
}

// WatchOnce keeps the version in the options up to date. It returns nil when a watch that was established has closed.
func WatchOnce[List runtime.Object](ctx context.Context, client ListerWatcher[List], options *metav1.ListOptions, onEvent func(watch.Event)) (err error) {
	if options.ResourceVersion == "" {
		if options.ResourceVersion, err = list(ctx, client, *options, onEvent); err != nil {
			return err
		}
	}
	withBookmarks := *options
	withBookmarks.AllowWatchBookmarks = true
	stream, err := client.Watch(ctx, withBookmarks)
	if err != nil {
		return err
	}
	defer stream.Stop()
	for event := range stream.ResultChan() {
		if event.Type == watch.Error {
			// A broken stream arrives like this too, and is no failure to connect.
			if err := apierrors.FromObject(event.Object); !apierrors.HasStatusCause(err, "ClientWatchDecoding") {
				return err
			}
			break
		}
		if options.ResourceVersion, err = meta.NewAccessor().ResourceVersion(event.Object); err != nil {
			return err
		}
		if event.Type != watch.Bookmark {
			onEvent(event)
		}
	}
	return nil
}

// list passes on each object as Modified, or if there is none, Deleted with no object.
func list[List runtime.Object](ctx context.Context, client ListerWatcher[List], options metav1.ListOptions, onEvent func(watch.Event)) (resourceVersion string, _ error) {
	objects, _, err := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return client.List(ctx, options)
	}).List(ctx, options)
	if err != nil {
		return "", err
	}
	items, err := meta.ExtractList(objects)
	if err != nil {
		return "", err
	}
	if len(items) == 0 {
		onEvent(watch.Event{Type: watch.Deleted})
	}
	for _, item := range items {
		onEvent(watch.Event{Type: watch.Modified, Object: item})
	}
	return meta.NewAccessor().ResourceVersion(objects)
}
