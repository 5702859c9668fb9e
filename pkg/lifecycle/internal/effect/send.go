package effect

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/runengine/runengine/internal/model/text"
)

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
