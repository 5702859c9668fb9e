// Package eventsender sends the events of the manager's controllers.
package eventsender

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	eventsclient "k8s.io/client-go/kubernetes/typed/events/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// New is what the manager's GetEventRecorder returns, but for its sink.
func New(mgr manager.Manager, name string) (events.EventRecorder, error) {
	eventsClient, err := eventsclient.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, fmt.Errorf("building the client for events: %w", err)
	}
	broadcaster := events.NewBroadcaster(eventSink{&events.EventSinkImpl{Interface: eventsClient}})
	return broadcaster.NewRecorder(mgr.GetScheme(), name), mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		context.AfterFunc(ctx, broadcaster.Shutdown)
		return broadcaster.StartRecordingToSinkWithContext(ctx)
	}))
}

// eventSink drops the events of a namespace that is being deleted. It admits none, and that is no error.
type eventSink struct{ events.EventSink }

func (s eventSink) Create(ctx context.Context, event *eventsv1.Event) (*eventsv1.Event, error) {
	created, err := s.EventSink.Create(ctx, event)
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return event, nil
	}
	return created, err
}
