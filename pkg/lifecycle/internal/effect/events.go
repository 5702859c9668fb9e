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
)

// eventPage bounds the memory that a namespace full of events takes.
const eventPage = 1000

// ReadEvents reads the events that the verdicts on pods need. It leaves a failure
// that lasts for the next decision to judge.
type ReadEvents struct{ Pods []*corev1.Pod }

func (e ReadEvents) Apply(ctx context.Context, p *Pass) error {
	events, err := p.ListEvents(ctx, e.Pods)
	if err != nil && !p.lasts(err) {
		return fmt.Errorf("listing events: %w", err)
	}
	maps.Copy(p.Fetched.Events, events)
	p.Fetched.EventsFailure = err
	if err == nil {
		p.Remembered.EventsFailingSince = nil
		return nil
	}
	since := map[types.UID]time.Time{}
	for _, pod := range p.Objects.Pods {
		since[pod.UID] = p.Remembered.EventsFailingSince[pod.UID]
	}
	for _, pod := range e.Pods {
		since[pod.UID] = cmp.Or(since[pod.UID], p.Now())
	}
	p.Remembered.EventsFailingSince = since
	return nil
}

// ListEvents makes one list however many the pods are, as the API server reads the
// whole namespace's events for each. The result has an entry for every pod.
func (p *Pass) ListEvents(ctx context.Context, pods []*corev1.Pod) (map[types.UID][]corev1.Event, error) {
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
