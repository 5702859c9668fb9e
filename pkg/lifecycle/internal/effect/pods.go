package effect

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/podstatus"
)

// CreatePod leaves a failure for the next decision to judge, after a live read: a create that failed may have happened.
type CreatePod struct{ Pod *corev1.Pod }

func (e CreatePod) Apply(ctx context.Context, p *Pass) error {
	if err := p.fence(ctx); err != nil {
		return err
	}
	p.distrustObjects()
	if err := p.Client.Create(ctx, e.Pod); err != nil {
		p.Returned.RefusedPods[e.Pod.Name] = err
	} else {
		p.putPod(e.Pod)
	}
	return nil
}

// DryRunPod asks whether the API server would take a pod.
type DryRunPod struct{ Pod *corev1.Pod }

func (e DryRunPod) Apply(ctx context.Context, p *Pass) error {
	name := e.Pod.Name
	p.Fetched.DryRuns[name] = client.IgnoreAlreadyExists(p.Client.Create(ctx, e.Pod, client.DryRunAll))
	return nil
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

// InspectReadiness asks the pods why their probes fail. The answers come in a later pass.
type InspectReadiness struct{ Pods []*corev1.Pod }

func (e InspectReadiness) Apply(_ context.Context, p *Pass) error {
	p.Inspect(client.ObjectKeyFromObject(p.Engine), e.Pods)
	return nil
}

// DeferVerdict tells later passes how long the verdict on a pod may wait.
type DeferVerdict struct {
	Pod   types.UID
	Until time.Time
}

func (e DeferVerdict) Apply(_ context.Context, p *Pass) error {
	p.Remembered.VerdictDeadlines = map[types.UID]time.Time{e.Pod: e.Until}
	return nil
}
