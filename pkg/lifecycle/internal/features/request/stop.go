package request

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// answerWithoutRun is what a restart does to a finished engine that only requests can start.
func answerWithoutRun(d *decide.Draft) {
	if !enginestate.NeedsRequest(d.Spec) || d.RestartUnanswered() {
		return
	}
	if d.Status.NextRun == v1alpha1.NextRunRestart && enginestate.LeftBehind(d.Status) != "" {
		d.Status.Acknowledged = true
	}
	d.Status.NextRun = ""
}

// The controller of requests rejects them. This is the engine's part in that.

// noteStopped outlasts the stop, so one that is lifted before that controller has seen it still counts.
func noteStopped(d *decide.Draft) {
	if !d.Stopped() || !enginestate.TakesRequests(d.Engine) {
		return
	}
	for _, request := range d.OpenRequests() {
		if !request.Status.Phase.Final() && !requestqueue.Claimed(request) {
			d.Status.StoppedRequests = requestqueue.WithStopped(d.Status.StoppedRequests, request)
		}
	}
}
