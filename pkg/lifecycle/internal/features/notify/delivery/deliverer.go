// Package delivery sends notifications outside the passes. Each sink has a queue and a sender of
// its own, so none holds up another. All that it holds can be lost: a pass hands it over again.
package delivery

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v4"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
)

// limits are a type so that tests can shorten them.
type limits struct {
	timeout, firstDelay, longestDelay, patience time.Duration
	// maxQueue applies to the items of deleted engines. The others are bounded by their engines.
	maxQueue int
}

// Deliverer is safe for concurrent use.
type Deliverer struct {
	limits
	recorder events.EventRecorder
	queues   map[string]*queue

	// mu guards the rest, the queues' items, and each item's progress and proposal.
	mu   sync.Mutex
	wake func(types.NamespacedName)
	// owed has an item for as long as its engine asks for it, also when it is over.
	owed map[types.NamespacedName]map[Delivery]*item
}

// New returns a deliverer that sends nothing before Start.
func New(all []sinks.Sink, recorder events.EventRecorder) *Deliverer {
	d := &Deliverer{
		limits:   limits{timeout: 10 * time.Second, firstDelay: time.Second, longestDelay: time.Minute, patience: 6 * time.Hour, maxQueue: 10_000},
		recorder: recorder, queues: map[string]*queue{}, wake: func(types.NamespacedName) {}, owed: map[types.NamespacedName]map[Delivery]*item{},
	}
	for _, sink := range all {
		d.queues[sink.Name] = &queue{sink: sink, client: newClient(sink), filled: make(chan struct{}, 1)}
		metrics.AddSink(sink.Name)
	}
	return d
}

// Start sends until ctx ends. wake asks for a pass of an engine whose Progress has changed.
func (d *Deliverer) Start(ctx context.Context, wake func(types.NamespacedName)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.wake = wake
	for _, q := range d.queues {
		go d.serve(ctx, q)
	}
}

// Sync takes all that an engine owes now. It withdraws what the engine no longer does.
func (d *Deliverer) Sync(engine *v1alpha1.RunEngine, owed []notification.News) {
	key := types.NamespacedName{Namespace: engine.Namespace, Name: engine.Name}
	d.mu.Lock()
	defer d.mu.Unlock()
	before := d.owed[key]
	delete(d.owed, key)
	if len(owed) > 0 {
		d.owed[key] = map[Delivery]*item{}
	}
	for _, n := range owed {
		for _, sink := range n.To {
			delivery := Delivery{ID: n.ID, Sink: sink}
			it := before[delivery]
			delete(before, delivery)
			if it == nil {
				it = &item{message: message{n, key, engine.UID}, since: time.Now()}
				d.enqueue(it, sink)
			}
			// An edit of the engine can change a default between two tries.
			it.Proposal = n.Proposal
			d.owed[key][delivery] = it
		}
	}
	for delivery, it := range before {
		if it.engineUID == engine.UID {
			it.Over = true
		} else {
			d.orphan(it, delivery.Sink)
		}
	}
}

// Orphan is for an engine that is gone. Its notifications are still sent, from memory.
func (d *Deliverer) Orphan(engine types.NamespacedName) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for delivery, it := range d.owed[engine] {
		d.orphan(it, delivery.Sink)
	}
	delete(d.owed, engine)
}

// Progress is nil for an engine that owes nothing.
func (d *Deliverer) Progress(engine types.NamespacedName) Deliveries {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.owed[engine]) == 0 {
		return nil
	}
	progress := Deliveries{}
	for delivery, it := range d.owed[engine] {
		progress[delivery] = it.Progress
	}
	return progress
}

func (d *Deliverer) enqueue(it *item, sink string) {
	switch q := d.queues[sink]; {
	case q == nil:
		d.giveUp(it, sink, metrics.CauseUnusable, "The manager has no such sink.")
	case !notification.Allows(q.sink.Namespaces, it.engine.Namespace):
		d.giveUp(it, sink, metrics.CauseUnusable, "The sink is not for this namespace.")
	default:
		q.add(it)
	}
}

func (d *Deliverer) orphan(it *item, sink string) {
	switch {
	case it.Over || it.Occasion == v1alpha1.OccasionAwaitingApproval:
		it.Over = true
	case len(d.queues[sink].items) > d.maxQueue:
		d.giveUp(it, sink, metrics.CauseOverflow, "The engine is gone, and too many notifications wait for the sink.")
		d.queues[sink].dropFinished()
	default:
		// Only memory has it from here on, so this is the trace that it leaves if the manager stops.
		d.warn(it, sink, v1alpha1.EventNotificationUnsent, fmt.Sprintf("The engine is gone, and sink %s has yet to take the notification %s. The manager keeps trying until it stops. %s",
			sink, notification.Describe(it.Notification), it.Message))
	}
}

func (d *Deliverer) giveUp(it *item, sink string, cause metrics.GiveUpCause, problem string) {
	d.report(it, Progress{Over: true, Problem: problem})
	d.warn(it, sink, v1alpha1.EventNotificationGivenUp, fmt.Sprintf("Gave up on the notification %s to sink %s. %s", notification.Describe(it.Notification), sink, problem))
	if d.queues[sink] == nil {
		sink = ""
	}
	metrics.CountGivenUp(sink, cause)
}

func (d *Deliverer) warn(it *item, sink, reason, note string) {
	engine := &corev1.ObjectReference{
		APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind, Namespace: it.engine.Namespace, Name: it.engine.Name, UID: it.engineUID,
	}
	// Events that differ only in their note are merged, so the action tells them apart.
	d.recorder.Eventf(engine, nil, corev1.EventTypeWarning, reason, "Notify "+sink+" "+it.ID, "%s", note)
	// The event goes with its namespace, and within hours.
	log.Log.Info(note, "engine", it.engine, "id", it.ID)
}

func (d *Deliverer) report(it *item, progress Progress) {
	if it.Progress != progress {
		it.Progress = progress
		d.wake(it.engine)
	}
}

// serve makes one request at a time. The backoff is the sink's, so one that is down gets few, however many wait.
func (d *Deliverer) serve(ctx context.Context, q *queue) {
	defer q.client.CloseIdleConnections()
	delays := backoff.NewExponentialBackOff(
		backoff.WithInitialInterval(d.firstDelay), backoff.WithMultiplier(2), backoff.WithMaxInterval(d.longestDelay), backoff.WithMaxElapsedTime(0))
	for it := d.awaitItem(ctx, q); it != nil; it = d.awaitItem(ctx, q) {
		try, cancel := context.WithTimeout(ctx, d.timeout)
		answer := post(try, q.client, q.sink, d.messageOf(it))
		cancel()
		if ctx.Err() != nil {
			return
		}
		d.settle(q, it, answer)
		var pause time.Duration
		if answer.problem == "" || answer.refused {
			delays.Reset()
		} else {
			pause = max(delays.NextBackOff(), answer.retryAfter)
		}
		if q.sink.Format == sinks.Slack {
			pause = max(pause, slackPace)
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

func (d *Deliverer) messageOf(it *item) message {
	d.mu.Lock()
	defer d.mu.Unlock()
	return it.message
}

// awaitItem returns nil when ctx ends.
func (d *Deliverer) awaitItem(ctx context.Context, q *queue) *item {
	for ctx.Err() == nil {
		d.mu.Lock()
		q.dropFinished()
		first := q.first()
		d.mu.Unlock()
		if first != nil {
			return first
		}
		select {
		case <-ctx.Done():
		case <-q.filled:
		}
	}
	return nil
}

// settle takes a failure that may pass to be the sink's, and so tells it of all that waits.
func (d *Deliverer) settle(q *queue, tried *item, answer answer) {
	d.mu.Lock()
	defer d.mu.Unlock()
	metrics.CountTry(q.sink.Name, answer.problem == "")
	switch {
	case answer.problem == "":
		d.report(tried, Progress{Over: true})
	case answer.refused && !tried.Over:
		d.giveUp(tried, q.sink.Name, metrics.CauseRefused, answer.problem)
	case !answer.refused:
		for _, it := range q.items {
			switch {
			case it.Over:
			case time.Since(it.since) >= d.patience:
				d.giveUp(it, q.sink.Name, metrics.CauseUnreachable, answer.problem)
			case it.Problem == "" || it == tried:
				// The others keep their first problem: each change costs a status write.
				d.report(it, Progress{Problem: answer.problem})
			}
		}
		q.giveWay(tried)
	}
}
