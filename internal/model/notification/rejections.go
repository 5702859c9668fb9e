package notification

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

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
