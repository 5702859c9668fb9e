package notify

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

func markRequests(d *decide.Draft) {
	d.LastWrites = slices.Concat(d.LastWrites, requestToMarkNotified(d.View), rejectionToMarkTold(d.View))
}

// requestToMarkNotified is the first request that the deliverer is done with for a sink, if any.
func requestToMarkNotified(v decide.View) []effect.Effect {
	if len(snapshot.Get[delivery.Deliveries](v.Parts)) == 0 {
		return nil
	}
	for _, owed := range notification.OfRequests(v.Engine, v.OpenRequests()) {
		request, _ := v.Request(types.UID(owed.ID))
		over := slices.DeleteFunc(owed.To, func(sink string) bool { return !progressOf(v, owed, sink).Over })
		// One that has been approved since is about to be claimed, which this write would only disturb.
		if len(over) > 0 && requestqueue.Judge(v.Engine, v.Present.Digests.Approval, request, v.Now).Phase == v1alpha1.RequestAwaitingApproval {
			status := *request.Status.DeepCopy()
			// Sinks that the spec no longer names are left out, which bounds the list.
			subscribers := notification.Subscribers(v.Spec, owed.Occasion)
			status.Notified = append(slices.DeleteFunc(status.Notified, func(sink string) bool { return !slices.Contains(subscribers, sink) }), over...)
			return []effect.Effect{markNotified{Request: request, Status: status}}
		}
	}
	return nil
}

// rejectionToMarkTold is for the first request that names a sink which is owed nothing more, if any.
func rejectionToMarkTold(v decide.View) []effect.Effect {
	for _, request := range v.OpenRequests() {
		news := notification.OfRejection(v.Engine, request)
		untold := slices.DeleteFunc(news.To, func(sink string) bool { return progressOf(v, news, sink).Over })
		if len(untold) < len(request.Status.ToNotify) {
			status := *request.Status.DeepCopy()
			status.ToNotify = untold
			return []effect.Effect{markNotified{Request: request, Status: status}}
		}
	}
	return nil
}
