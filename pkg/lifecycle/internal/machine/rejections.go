package machine

import (
	"slices"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// The controller of requests rejects them. This is the engine's part in that.

// recordStoppedRequests outlasts the stop, so one that is lifted before that controller has seen it still counts.
func (d *decision) recordStoppedRequests() {
	if !d.stopped() || !enginestate.TakesRequests(d.Engine) {
		return
	}
	for _, request := range d.runRequests() {
		if !request.Status.Phase.Final() && !requestqueue.Claimed(request) {
			d.status.StoppedRequests = requestqueue.WithStopped(d.status.StoppedRequests, request)
		}
	}
}

// rejectionToMarkTold is for the first request that names a sink which is owed nothing more, if any.
func (v view) rejectionToMarkTold() []effect.Effect {
	for _, request := range v.runRequests() {
		news := notification.OfRejection(v.Engine, request)
		untold := slices.DeleteFunc(news.To, func(sink string) bool { return v.progress(news, sink).Over })
		if len(untold) < len(request.Status.ToNotify) {
			status := *request.Status.DeepCopy()
			status.ToNotify = untold
			return []effect.Effect{effect.MarkNotified{Request: request, Status: status}}
		}
	}
	return nil
}
