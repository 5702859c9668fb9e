package effect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/podstatus"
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
	if podstatus.HasOutcomeFinalizer(pod) || metav1.IsControlledBy(pod, p.Engine) {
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
