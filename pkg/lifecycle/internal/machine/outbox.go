package machine

import (
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// A notification is stored in the same write as what it tells of, is sent outside the passes, and
// is removed once the deliverer is done with it. No run waits for that.

const (
	maxPendingBytes = 3 << 10
	maxSinkProblem  = 128
)

// queueNotifications makes room by dropping the oldest, so a sink that is down keeps nothing from another.
func (d *decision) queueNotifications() {
	outbox := &d.status.Notify
	if len(d.spec.Notify) == 0 {
		return
	}
	d.queueProblems()
	outbox.Pending = append(outbox.Pending, d.newsOfEnd()...)
	outbox.RecoveryDue = d.recoveryDue()
	for pendingBytes(outbox.Pending) > maxPendingBytes {
		outbox.Pending, outbox.Dropped = outbox.Pending[1:], outbox.Dropped+1
	}
}

// queueProblems tells of each problem once. One that has passed is forgotten, and is news if it comes again.
func (d *decision) queueProblems() {
	outbox, all := &d.status.Notify, d.stuckOn()
	outbox.Told = nil
	for _, p := range all {
		switch n := d.newsOfProblem(p); {
		case p.Cause == problem.DeletionHeld && !d.deletionHeld():
			// The finalizer is about to go, which only the decision knows.
		case d.told(p.Cause):
			outbox.Told = append(outbox.Told, v1alpha1.Reason(p.Cause))
		case !d.reached(p.Due()):
			d.wakeAt(p.Due())
		case len(n.To) > 0:
			outbox.Pending, outbox.Told = append(outbox.Pending, n), append(outbox.Told, n.Reason)
		}
	}
	outbox.Stuck = len(outbox.Told) > 0
}

func pendingBytes(pending []v1alpha1.Notification) int {
	encoded, _ := json.Marshal(pending) // An API type always encodes.
	return len(encoded)
}

// recordDeliveries removes what the deliverer is done with, and what the spec no longer asks for.
func (d *decision) recordDeliveries() {
	outbox := &d.status.Notify
	if len(d.spec.Notify) == 0 {
		*outbox = v1alpha1.NotifyStatus{}
		return
	}
	d.removePending(func(n v1alpha1.Notification, sink string) bool {
		return !slices.Contains(notification.Subscribers(d.spec, n.Occasion), sink)
	})
	var problems []v1alpha1.SinkProblem
	owed := slices.Concat(outbox.Pending, notification.OfRequests(d.Engine, d.Requests), notification.OfRejections(d.Engine, d.Requests))
	for _, subscription := range d.spec.Notify {
		if found := d.problemOf(subscription.To, owed); found.State != "" {
			found.Sink, found.Message = subscription.To, text.Line(found.Message, maxSinkProblem)
			problems = append(problems, found)
		}
	}
	outbox.Problems = problems
	d.forgetDelivered()
}

// forgetDelivered removes what a sink has taken, or will not.
func (d *decision) forgetDelivered() {
	d.removePending(func(n v1alpha1.Notification, sink string) bool { return d.progress(n, sink).Over })
}

func (d *decision) removePending(matches func(n v1alpha1.Notification, sink string) bool) {
	pending := d.status.Notify.Pending
	for i, n := range pending {
		pending[i].To = slices.DeleteFunc(n.To, func(sink string) bool { return matches(n, sink) })
	}
	d.status.Notify.Pending = slices.DeleteFunc(pending, func(n v1alpha1.Notification) bool { return len(n.To) == 0 })
}

func (v view) progress(n v1alpha1.Notification, sink string) snapshot.DeliveryProgress {
	return v.Deliveries[snapshot.Delivery{ID: n.ID, Sink: sink}]
}

// problemOf goes by the latest notification that there is news of, or else by the status.
func (v view) problemOf(sink string, owed []v1alpha1.Notification) v1alpha1.SinkProblem {
	switch patterns, known := v.Settings.Sinks[sink]; {
	case !known:
		return v1alpha1.SinkProblem{State: v1alpha1.SinkUnusable, Message: "The manager has no sink of this name. Correct it, or have it added to the --sinks file."}
	case !notification.Allows(patterns, v.Engine.Namespace):
		return v1alpha1.SinkProblem{State: v1alpha1.SinkUnusable, Message: "The sink is not for this namespace. Have the namespace added to it in the manager's --sinks file."}
	}
	stillOwed := false
	for _, n := range slices.Backward(owed) {
		switch progress := v.progress(n, sink); {
		case !slices.Contains(n.To, sink):
		case progress.Over && progress.Problem == "":
			return v1alpha1.SinkProblem{}
		case progress.Over:
			return v1alpha1.SinkProblem{State: v1alpha1.SinkGivenUp, Message: progress.Problem}
		case progress.Problem != "":
			return v1alpha1.SinkProblem{State: v1alpha1.SinkRetrying, Message: progress.Problem}
		default:
			stillOwed = true
		}
	}
	for _, stored := range v.status.Notify.Problems {
		if stored.Sink == sink && (stored.State == v1alpha1.SinkGivenUp || stored.State == v1alpha1.SinkRetrying && stillOwed) {
			return stored
		}
	}
	return v1alpha1.SinkProblem{}
}

// requestToMarkNotified is the first request that the deliverer is done with for a sink, if any.
func (v view) requestToMarkNotified() []effect.Effect {
	if len(v.Deliveries) == 0 {
		return nil
	}
	for _, owed := range notification.OfRequests(v.Engine, v.runRequests()) {
		request, _ := v.runRequest(types.UID(owed.ID))
		over := slices.DeleteFunc(owed.To, func(sink string) bool { return !v.progress(owed, sink).Over })
		// One that has been approved since is about to be claimed, which this write would only disturb.
		if len(over) > 0 && v.judge(request).Phase == v1alpha1.RequestAwaitingApproval {
			status := *request.Status.DeepCopy()
			// Sinks that the spec no longer names are left out, which bounds the list.
			subscribers := notification.Subscribers(v.spec, owed.Occasion)
			status.Notified = append(slices.DeleteFunc(status.Notified, func(sink string) bool { return !slices.Contains(subscribers, sink) }), over...)
			return []effect.Effect{effect.MarkNotified{Request: request, Status: status}}
		}
	}
	return nil
}
