// Package effect has the reads and writes that a decision can ask for, but for those of a feature. Each
// effect is a value with one method, which puts its result into the snapshot.
package effect

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Timeout frees a pass from a call that hangs. It is just over the API server's own
// limit for a write, so that the server can still name the webhook that is slow.
const Timeout = 35 * time.Second

// Effect is a read or a write. An error drops the rest of the plan, and is shown in the status
// if it lasts. A failure that means more to the next decision goes into the snapshot instead.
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
	// Sharded is true if other managers serve engines that the cache lacks.
	Sharded bool
	// Wake asks for a pass of another engine.
	Wake func(engine types.NamespacedName)
	// Jobs looks for those that a run has spawned.
	Jobs *cleanup.JobFinder
	// Services has what the effects of a feature share between engines.
	Services snapshot.Parts
}

// Pass is one reconciliation of one engine.
type Pass struct {
	*Cluster
	*snapshot.Snapshot
	Key types.NamespacedName
	// KeepMemory keeps what is remembered of an engine that is at rest.
	KeepMemory bool
	// Written has the answers to this process's writes that the cache may still lack.
	Written map[types.UID]client.Object
	// fenced is true once a write has shown that the snapshot's engine is current.
	fenced bool
	// cleaning is how long operations have taken so far.
	cleaning time.Duration
}

// Apply applies the effects in order, up to the first that fails.
func (p *Pass) Apply(ctx context.Context, effects ...Effect) error {
	for _, effect := range effects {
		ctx, cancel := context.WithTimeout(ctx, Timeout)
		err := effect.Apply(ctx, p)
		cancel()
		if err != nil {
			p.Returned.FailedEffects = append(p.Returned.FailedEffects, snapshot.FailedEffect{Type: reflect.TypeOf(effect), Err: err})
			return err
		}
	}
	return nil
}

// Failure continues an earlier one, if there is any.
func (p *Pass) Failure(earlier snapshot.Failure, err error) snapshot.Failure {
	return snapshot.Failure{Err: err, Since: cmp.Or(earlier.Since, p.Now())}
}

// lasts reports whether an effect's error is more than a blip.
func (p *Pass) lasts(err error) bool {
	return p.Failure(snapshot.Failure{Since: p.Remembered.FailingSince}, err).WorthTelling(p.Now())
}

// putPod trims the pod, so that a decision does not depend on where it was read.
func (p *Pass) putPod(pod *corev1.Pod) {
	p.Objects.Pods = append(slices.DeleteFunc(p.Objects.Pods, func(other *corev1.Pod) bool { return other.Name == pod.Name }), trim.Pod(pod))
}

// distrustObjects follows whatever may have changed the run's objects.
func (p *Pass) distrustObjects() {
	p.OnlyCached, p.Fetched.AllObjects = false, false
	clear(p.Fetched.PodNames)
}
