package requestqueue

import (
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
)

// KeepEventsFor is how long a finished request for an event keeps a repeat of that event from running.
const KeepEventsFor = 30 * 24 * time.Hour

// ForEvent reports whether the relay has made the request.
func ForEvent(request *v1alpha1.RunRequest) bool {
	return request.Labels[v1alpha1.LabelEvent] != ""
}
