// Package notification says which sink is owed which notification. The machine and the
// deliverer both go by it. It is pure.
package notification

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
)

// Owed are the engine's stored notifications, and those of its requests.
func Owed(engine *v1alpha1.RunEngine, requests []*v1alpha1.RunRequest) []v1alpha1.Notification {
	return slices.Concat(engine.Status.Notify.Pending, OfRequests(engine, requests), OfRejections(engine, requests))
}

// OfRequests are owed for the requests that await approval, and have those requests' UIDs as IDs.
// They need no place in the engine's status, as a request itself says who has been told.
func OfRequests(engine *v1alpha1.RunEngine, requests []*v1alpha1.RunRequest) (owed []v1alpha1.Notification) {
	subscribers := Subscribers(&engine.Spec, v1alpha1.OccasionAwaitingApproval)
	if len(subscribers) == 0 || engine.DeletionTimestamp != nil {
		return nil
	}
	for _, request := range requestqueue.Unserved(requests, &engine.Status) {
		to := slices.DeleteFunc(slices.Clone(subscribers), func(sink string) bool { return slices.Contains(request.Status.Notified, sink) })
		if len(to) == 0 || request.Status.Phase != v1alpha1.RequestAwaitingApproval || request.Status.EngineUID != engine.UID {
			continue
		}
		message := fmt.Sprintf("%s asks for a run: %s", text.Line(request.Spec.RequestedBy, enginestate.MaxCause), cmp.Or(request.Spec.Reason, "no reason given"))
		owed = append(owed, v1alpha1.Notification{
			ID: string(request.UID), To: to, Occasion: v1alpha1.OccasionAwaitingApproval, Time: request.CreationTimestamp,
			Request: request.Name, Reason: v1alpha1.ReasonApprovalNeeded, Message: text.Line(message, enginestate.MaxMessage),
		})
	}
	return owed
}

// Describe names a notification in a message.
func Describe(n v1alpha1.Notification) string {
	switch {
	case n.Run > 0:
		return fmt.Sprintf("%s for run %d", n.Occasion, n.Run)
	case n.Request != "":
		return fmt.Sprintf("%s for request %s", n.Occasion, n.Request)
	}
	return fmt.Sprintf("%s (%s)", n.Occasion, n.Reason)
}
