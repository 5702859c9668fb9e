package effect

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// ErrStatusNotStored ends a pass, since nothing may happen that the status does not hold.
var ErrStatusNotStored = errors.New("storing the status")

// StoreStatus writes the status. Only then does it send the events and count the metrics, so each counts once.
type StoreStatus struct {
	Status *v1alpha1.RunEngineStatus
	Events Events
	// Rewording is true if only the words of a failure have changed.
	Rewording bool
}

func (e StoreStatus) Apply(ctx context.Context, p *Pass) error {
	before := &p.Engine.Status
	if err := p.writeStatus(ctx, e.Status); err != nil {
		return err
	}
	if before.Phase != e.Status.Phase || before.Run != e.Status.Run {
		log.FromContext(ctx).V(1).Info("Phase changed", "run", e.Status.Run, "phase", e.Status.Phase, "reason", e.Status.Reason)
	}
	metrics.CountChange(before, e.Status)
	clear(p.Returned.Removed)
	p.Remembered.Stored = p.Now()
	if e.Rewording {
		p.Remembered.Reworded = p.Now()
	}
	for _, event := range e.Events {
		p.Send(p.Engine, event)
	}
	return nil
}

// Fence comes before every create. It is a write that fails if the engine is stale, unless the
// pass has made one. It goes to the status, so a policy on edits does not hold up a teardown.
func (p *Pass) Fence(ctx context.Context) error {
	if p.fenced {
		return nil
	}
	return p.writeStatus(ctx, p.Engine.Status.DeepCopy())
}

func (p *Pass) writeStatus(ctx context.Context, status *v1alpha1.RunEngineStatus) error {
	// The server ignores the spec here, so it is not sent.
	metadata, err := p.storedMetadata(ctx)
	engine := &v1alpha1.RunEngine{ObjectMeta: metadata, Status: *status}
	if err == nil {
		// A CRD that has not been upgraded would else drop fields, and every pass would write them again.
		err = p.Client.Status().Update(ctx, engine, client.FieldValidation(metav1.FieldValidationStrict))
	}
	if err == nil {
		p.putEngine(engine)
		return nil
	}
	if p.lasts(err) && !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) {
		p.Send(p.Engine, Warning(v1alpha1.EventStatusRefused, "StoreStatus", "The status cannot be stored, and the manager does nothing more for this engine until it can: %v", err))
	}
	return fmt.Errorf("%w: %w", ErrStatusNotStored, err)
}

// storedMetadata is for a status write. The server keeps a label that this leaves out, but takes
// it from its owner, whose next apply would then no longer remove it.
func (p *Pass) storedMetadata(ctx context.Context) (metav1.ObjectMeta, error) {
	metadata, whole := trim.StoredMetadata(p.Engine)
	if whole {
		return metadata, nil
	}
	current := &metav1.PartialObjectMetadata{}
	current.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	switch err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.Engine), current); {
	case snapshot.IsRefusal(err):
		// That loss is less than a run that cannot be stopped.
	case err != nil:
		return metadata, err
	default:
		metadata.Labels, metadata.Annotations = current.Labels, current.Annotations
	}
	return metadata, nil
}

// maxNote is the API server's limit for an event's note.
const maxNote = 1024

// Event is one to send.
type Event struct {
	Type, Reason, Action, Note string
}

// Warning returns an event of that type.
func Warning(reason, action, format string, args ...any) Event {
	return Event{Type: corev1.EventTypeWarning, Reason: reason, Action: action, Note: fmt.Sprintf(format, args...)}
}

// Events are sent in order.
type Events []Event

// Warn adds a warning.
func (e *Events) Warn(reason, action, format string, args ...any) {
	*e = append(*e, Warning(reason, action, format, args...))
}

// Tell adds a normal event.
func (e *Events) Tell(reason, action, format string, args ...any) {
	*e = append(*e, Event{Type: corev1.EventTypeNormal, Reason: reason, Action: action, Note: fmt.Sprintf(format, args...)})
}

// Send puts an event on an object.
func (c *Cluster) Send(object runtime.Object, event Event) {
	c.Recorder.Eventf(object, nil, event.Type, event.Reason, event.Action, "%s", text.Line(event.Note, maxNote))
}
