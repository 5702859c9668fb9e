package notify

import (
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/hold"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// queue makes room by dropping the oldest, so a sink that is down keeps nothing from another.
func queue(d *decide.Draft) {
	outbox := &d.Status.Notify
	if len(d.Spec.Notify) == 0 {
		return
	}
	queueProblems(d)
	outbox.Pending = append(outbox.Pending, newsOfEnd(d.View)...)
	outbox.RecoveryDue = notification.RecoveryDue(d.Engine, d.Status)
	for pendingBytes(outbox.Pending) > enginestate.MaxPendingBytes {
		outbox.Pending, outbox.Dropped = outbox.Pending[1:], outbox.Dropped+1
	}
}

// queueProblems tells of each problem once. One that has passed is forgotten, and is news if it comes again.
func queueProblems(d *decide.Draft) {
	outbox, all := &d.Status.Notify, stuckOn(d.View)
	outbox.Told = nil
	for _, p := range all {
		switch {
		case p.Cause == problem.DeletionHeld && !hold.OnDeletion(d.View):
			// The finalizer is about to go, which only the decision knows.
		case told(d.View, p.Cause):
			outbox.Told = append(outbox.Told, v1alpha1.Reason(p.Cause))
			tellAddedSinks(d, p)
		case p.Cause == problem.RequestFailing && !d.Returned.AnyFailed() && len(d.Remembered.FailedOperations) == 0 && d.Failure == nil:
			// The status keeps an earlier pass's failure until this pass's calls have shown whether it has passed.
		case !d.Reached(p.Due()):
			d.WakeAt(p.Due())
		default:
			if n := newsOfProblem(d.View, p); len(n.To) > 0 {
				outbox.Pending, outbox.Told = append(outbox.Pending, n), append(outbox.Told, n.Reason)
			}
		}
	}
	outbox.Stuck, outbox.ToldTo = len(outbox.Told) > 0, nil
	if outbox.Stuck {
		outbox.ToldTo = notification.Subscribers(d.Spec, v1alpha1.OccasionStuck)
	}
}

// tellAddedSinks takes a status that names no sinks to have told all.
func tellAddedSinks(d *decide.Draft, p problem.Problem) {
	n, told := newsOfProblem(d.View, p), d.Engine.Status.Notify.ToldTo
	n.To = slices.DeleteFunc(n.To, func(sink string) bool { return len(told) == 0 || slices.Contains(told, sink) })
	if len(n.To) > 0 {
		d.Status.Notify.Pending = append(d.Status.Notify.Pending, n)
	}
}

func pendingBytes(pending []v1alpha1.Notification) int {
	encoded, _ := json.Marshal(pending) // An API type always encodes.
	return len(encoded)
}

// noteDeliveries removes what the deliverer is done with, and what the spec no longer asks for.
func noteDeliveries(d *decide.Draft) {
	outbox := &d.Status.Notify
	if len(d.Spec.Notify) == 0 {
		*outbox = v1alpha1.NotifyStatus{}
		return
	}
	removePending(d, func(n v1alpha1.Notification, sink string) bool {
		return !slices.Contains(notification.Subscribers(d.Spec, n.Occasion), sink)
	})
	var problems []v1alpha1.SinkProblem
	owed := slices.Concat(outbox.Pending, notification.OfRequests(d.Engine, d.Requests), notification.OfRejections(d.Engine, d.Requests))
	for _, subscription := range d.Spec.Notify {
		if found := problemOf(d.View, subscription.To, owed); found.State != "" {
			found.Sink, found.Message = subscription.To, text.Line(found.Message, enginestate.MaxSinkProblem)
			problems = append(problems, found)
		}
	}
	outbox.Problems = problems
	forgetDelivered(d)
}

// forgetDelivered removes what a sink has taken, or will not.
func forgetDelivered(d *decide.Draft) {
	removePending(d, func(n v1alpha1.Notification, sink string) bool { return progressOf(d.View, n, sink).Over })
}

func removePending(d *decide.Draft, matches func(n v1alpha1.Notification, sink string) bool) {
	pending := d.Status.Notify.Pending
	for i, n := range pending {
		pending[i].To = slices.DeleteFunc(n.To, func(sink string) bool { return matches(n, sink) })
	}
	d.Status.Notify.Pending = slices.DeleteFunc(pending, func(n v1alpha1.Notification) bool { return len(n.To) == 0 })
}

func progressOf(v decide.View, n v1alpha1.Notification, sink string) delivery.Progress {
	return snapshot.Get[delivery.Deliveries](v.Parts)[delivery.Delivery{ID: n.ID, Sink: sink}]
}

// problemOf goes by the latest notification that there is news of, or else by the status.
func problemOf(v decide.View, sink string, owed []v1alpha1.Notification) v1alpha1.SinkProblem {
	switch i := slices.IndexFunc(v.Settings.Sinks, func(known sinks.Sink) bool { return known.Name == sink }); {
	case i < 0:
		return v1alpha1.SinkProblem{State: v1alpha1.SinkUnusable, Message: "The manager has no sink of this name. Correct it, or have it added to the --sinks file."}
	case !notification.Allows(v.Settings.Sinks[i].Namespaces, v.Engine.Namespace):
		return v1alpha1.SinkProblem{State: v1alpha1.SinkUnusable, Message: "The sink is not for this namespace. Have the namespace added to it in the manager's --sinks file."}
	}
	stillOwed := false
	for _, n := range slices.Backward(owed) {
		switch progress := progressOf(v, n, sink); {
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
	for _, stored := range v.Status.Notify.Problems {
		if stored.Sink == sink && (stored.State == v1alpha1.SinkGivenUp || stored.State == v1alpha1.SinkRetrying && stillOwed) {
			return stored
		}
	}
	return v1alpha1.SinkProblem{}
}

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
