// Package notification says which sink is owed which notification. The machine and the
// deliverer both go by it. It is pure.
package notification

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
)

// Owed are the engine's stored notifications, and those of its requests.
func Owed(engine *v1alpha1.RunEngine, requests []*v1alpha1.RunRequest) (owed []News) {
	for _, n := range slices.Concat(engine.Status.Notify.Pending, OfRequests(engine, requests), OfRejections(engine, requests)) {
		if n.Occasion != v1alpha1.OccasionAwaitingApproval {
			owed = append(owed, News{Notification: n})
			continue
		}
		i := slices.IndexFunc(requests, func(request *v1alpha1.RunRequest) bool { return string(request.UID) == n.ID })
		if i < 0 {
			continue
		}
		// One whose values an edit of the engine has made invalid is about to be rejected.
		if proposal, err := proposalOf(engine, requests[i]); err == nil {
			owed = append(owed, News{Notification: n, Proposal: proposal})
		}
	}
	return owed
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

// OfRejection is what a request's status says is still owed. It is for no sink if there is none, or the engine names it no more.
func OfRejection(engine *v1alpha1.RunEngine, request *v1alpha1.RunRequest) v1alpha1.Notification {
	status, subscribers := &request.Status, Subscribers(&engine.Spec, v1alpha1.OccasionRejected)
	if len(status.ToNotify) == 0 || status.FinishTime == nil {
		return v1alpha1.Notification{}
	}
	return v1alpha1.Notification{
		ID: string(request.UID) + "-rejected", Occasion: v1alpha1.OccasionRejected, Time: *status.FinishTime,
		To:      slices.DeleteFunc(subscribers, func(sink string) bool { return !slices.Contains(status.ToNotify, sink) }),
		Request: request.Name, Reason: status.Reason, Message: text.Line(status.Message, enginestate.MaxMessage),
	}
}

// OfRejections are those that a sink is owed.
func OfRejections(engine *v1alpha1.RunEngine, requests []*v1alpha1.RunRequest) (owed []v1alpha1.Notification) {
	for _, request := range requests {
		if n := OfRejection(engine, request); len(n.To) > 0 {
			owed = append(owed, n)
		}
	}
	slices.SortStableFunc(owed, func(a, b v1alpha1.Notification) int { return a.Time.Compare(b.Time.Time) })
	return owed
}

// Subscribers are the sinks that want to hear of the occasion.
func Subscribers(spec *v1alpha1.RunEngineSpec, occasion v1alpha1.Occasion) (sinks []string) {
	for _, subscription := range spec.Notify {
		if slices.Contains(subscription.When, occasion) || len(subscription.When) == 0 && occasion != v1alpha1.OccasionCompleted {
			sinks = append(sinks, subscription.To)
		}
	}
	return sinks
}

// Allows reports whether one of a sink's namespace patterns matches.
func Allows(patterns []string, namespace string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, namespace) // A bad pattern matches nothing.
		return matches
	})
}
