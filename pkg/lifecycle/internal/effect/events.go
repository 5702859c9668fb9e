package effect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// eventPage bounds the memory that a namespace full of events takes.
const eventPage = 1000

// ReadEvents reads the events that the verdicts on pods need. It leaves a failure
// that lasts for the next decision to judge.
type ReadEvents struct{ Pods []*corev1.Pod }

func (e ReadEvents) Apply(ctx context.Context, p *Pass) error {
	events, err := p.listEvents(ctx, e.Pods)
	if err != nil && !p.lasts(err) {
		return fmt.Errorf("listing events: %w", err)
	}
	maps.Copy(p.Fetched.Events, events)
	if p.Fetched.EventsFailure = err; err == nil {
		p.Remembered.EventsFailingSince = time.Time{}
	} else {
		p.Remembered.EventsFailingSince = cmp.Or(p.Remembered.EventsFailingSince, p.Now())
	}
	return nil
}

// PollEvents reads the events of waiting pods. It keeps the last reading if this one
// fails: a diagnosis must not hold up a stop.
type PollEvents struct{ Pods []*corev1.Pod }

func (e PollEvents) Apply(ctx context.Context, p *Pass) error {
	byPod, err := p.listEvents(ctx, e.Pods)
	if err == nil {
		p.Remembered.PollFailure = snapshot.Failure{}
	} else {
		p.Remembered.PollFailure = p.failure(p.Remembered.PollFailure, fmt.Errorf("listing the events of waiting pods: %w", err))
		for _, pod := range e.Pods {
			byPod[pod.UID] = p.lastKnownEvents(pod)
		}
	}
	p.Remembered.WaitingEvents, p.Remembered.PollTime, p.Fetched.EventsPolled = byPod, p.Now(), true
	return nil
}

// lastKnownEvents falls back on the stored findings, whose clocks must outlive a restart.
func (p *Pass) lastKnownEvents(pod *corev1.Pod) []corev1.Event {
	events, read := p.Remembered.WaitingEvents[pod.UID]
	for _, finding := range p.Engine.Status.Findings {
		if !read && finding.Pod == pod.Name && finding.Source == v1alpha1.SourceEvent {
			events = append(events, corev1.Event{Type: corev1.EventTypeWarning, Reason: finding.Reason, Message: finding.Message})
		}
	}
	return events
}

// listEvents makes one list however many the pods are, as the API server reads the
// whole namespace's events for each. The result has an entry for every pod.
func (p *Pass) listEvents(ctx context.Context, pods []*corev1.Pod) (map[types.UID][]corev1.Event, error) {
	byPod := map[types.UID][]corev1.Event{}
	for _, pod := range pods {
		byPod[pod.UID] = nil
	}
	selector := client.MatchingFields{"involvedObject.kind": "Pod"}
	if len(pods) == 1 {
		selector = client.MatchingFields{"involvedObject.uid": string(pods[0].UID)}
	}
	pages := pager.ListPager{PageSize: eventPage, PageFn: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		page := &corev1.EventList{}
		return page, p.Live.List(ctx, page, client.InNamespace(p.Engine.Namespace), selector, client.Limit(opts.Limit), client.Continue(opts.Continue))
	}}
	return byPod, pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		event := *item.(*corev1.Event)
		if events, wanted := byPod[event.InvolvedObject.UID]; wanted {
			event.ManagedFields = nil
			byPod[event.InvolvedObject.UID] = append(events, event)
		}
		return nil
	})
}
