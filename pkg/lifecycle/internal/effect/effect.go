// Package effect is everything that a decision can ask to have read or written. Each
// effect is a value with one method, which puts its result into the snapshot.
package effect

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Effect is a read or a write. An error ends the pass; a failure that the next decision
// is to judge goes into the snapshot instead.
type Effect interface {
	Apply(ctx context.Context, p *Pass) error
}

// Cluster is what effects act through.
type Cluster struct {
	// Client reads from the cache; Live does not.
	Client   client.Client
	Live     client.Reader
	Recorder events.EventRecorder
	Now      func() time.Time
	// Parallelism is how many objects of one run are worked on at once.
	Parallelism int
	// Inspect begins readiness inspections, which go on after the pass.
	Inspect func(engine types.NamespacedName, pods []*corev1.Pod)
}

// Pass is one reconciliation of one engine.
type Pass struct {
	*Cluster
	*snapshot.Snapshot
	// Written has the answers to this process's writes that the cache may still lack.
	Written map[types.UID]client.Object
	// fenced is true once a write has shown that the snapshot's engine is current.
	fenced bool
}

// Apply applies the effects in order, up to the first that fails.
func (p *Pass) Apply(ctx context.Context, effects []Effect) error {
	for _, effect := range effects {
		if err := effect.Apply(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pass) putPod(pod *corev1.Pod) {
	p.Objects.Pods = append(slices.DeleteFunc(p.Objects.Pods, func(other *corev1.Pod) bool { return other.Name == pod.Name }), pod)
}

// distrustObjects follows whatever may have changed the run's objects.
func (p *Pass) distrustObjects() {
	p.OnlyCached, p.Fetched.AllObjects = false, false
	clear(p.Fetched.PodNames)
}
