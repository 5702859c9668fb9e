package effect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// CreatePods leaves a failure for the next decision to judge, after a live read: a create that failed may have happened.
type CreatePods struct{ Pods []*corev1.Pod }

func (e CreatePods) Apply(ctx context.Context, p *Pass) error {
	if err := p.Fence(ctx); err != nil {
		return err
	}
	p.distrustObjects()
	// The first goes alone, since whatever refuses it would refuse them all.
	for rest, n := e.Pods, 1; len(rest) > 0; rest, n = rest[n:], min(p.Parallelism, len(rest)-n) {
		if !p.createTogether(ctx, rest[:n]) {
			break
		}
	}
	return nil
}

func (p *Pass) createTogether(ctx context.Context, pods []*corev1.Pod) (all bool) {
	results := make([]error, len(pods))
	var running sync.WaitGroup
	for i, pod := range pods {
		runner.SetFilesKey(pod, files.NewKey())
		running.Go(func() { results[i] = p.Client.Create(ctx, pod) })
	}
	running.Wait()
	for i, pod := range pods {
		if results[i] != nil {
			p.Returned.RefusedPods[pod.Name] = results[i]
		} else {
			p.putPod(pod)
			p.Returned.CreatedPods++
			if p.Engine.Status.Queue != nil {
				p.Remembered.Created = append(p.Remembered.Created, snapshot.CreatedPod{Pod: p.Pod(pod.Name), Time: p.Now()})
			}
		}
	}
	return errors.Join(results...) == nil
}

// LookUpPod reads a pod that the objects lack. The cache may lag, and a pod whose label was removed still runs.
type LookUpPod struct{ Name string }

func (e LookUpPod) Apply(ctx context.Context, p *Pass) error {
	p.OnlyCached, p.Fetched.PodNames[e.Name] = false, true
	if p.Pod(e.Name) != nil {
		return nil
	}
	pod := &corev1.Pod{}
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: e.Name}, pod); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading pod %s: %w", e.Name, err)
	}
	if podstatus.HasOutcomeFinalizer(pod) || slices.ContainsFunc(pod.OwnerReferences, func(o metav1.OwnerReference) bool { return o.UID == p.Engine.UID }) {
		p.putPod(pod)
	}
	return nil
}

// DeferVerdict tells later passes how long the verdict on a pod may wait.
type DeferVerdict struct {
	Pod   types.UID
	Until time.Time
}

func (e DeferVerdict) Apply(_ context.Context, p *Pass) error {
	deadlines := map[types.UID]time.Time{e.Pod: e.Until}
	for pod, until := range p.Remembered.VerdictDeadlines {
		if pod != e.Pod && slices.ContainsFunc(p.Objects.Pods, func(other *corev1.Pod) bool { return other.UID == pod }) {
			deadlines[pod] = until
		}
	}
	p.Remembered.VerdictDeadlines = deadlines
	return nil
}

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
	since := map[types.UID]time.Time{}
	for _, pod := range p.Objects.Pods {
		since[pod.UID] = p.Remembered.EventsFailingSince[pod.UID]
	}
	failures := maps.Collect(maps.All(p.Fetched.EventsFailures))
	for _, pod := range e.Pods {
		failures[pod.UID], since[pod.UID] = err, cmp.Or(since[pod.UID], p.Now())
		if err == nil {
			delete(since, pod.UID)
		}
	}
	p.Fetched.EventsFailures, p.Remembered.EventsFailingSince = failures, since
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

// DryRunPods asks whether the API server would take pods, and leaves its answers for the next decision to judge.
type DryRunPods struct{ Pods []*corev1.Pod }

func (e DryRunPods) Apply(ctx context.Context, p *Pass) error {
	if p.Fetched.DryRuns == nil {
		p.Fetched.DryRuns = map[string]error{}
	}
	for _, pod := range e.Pods {
		name := pod.Name
		refusal := client.IgnoreAlreadyExists(p.Client.Create(ctx, pod, client.DryRunAll))
		p.Fetched.DryRuns[name] = refusal
		if refusal != nil {
			p.Returned.FailedQuietly = true
			break
		}
	}
	return nil
}
