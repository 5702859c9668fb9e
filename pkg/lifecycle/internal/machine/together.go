package machine

import (
	"hash/fnv"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// schedulingPatience gives an autoscaler the time to add nodes.
const schedulingPatience = 10 * time.Minute

var yieldBackoff = timing.Backoff{First: 2 * time.Second, Limit: time.Minute}

// atBarriers reports whether the workers are to start together, and none has been let start.
func (v view) atBarriers() bool {
	return v.status.Inputs.Workers.StartTogether && !v.attempt().MayHaveStarted && !slices.ContainsFunc(v.runnerPods(), runner.MayStart)
}

// openBarriers is for an attempt whose workers all have pods. Once one may start all may, so a crash leaves none behind.
func (d *decision) openBarriers() {
	if !d.status.Inputs.Workers.StartTogether {
		return
	}
	pods := d.runnerPods()
	start := !d.atBarriers() || !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !runner.ReadyToStart(pod) })
	for _, pod := range pods {
		switch {
		case podstatus.Dead(pod) || pod.DeletionTimestamp != nil:
		case runner.Gated(pod):
			d.cleanUp(cleanup.Operation{Action: cleanup.Ungate, Object: pod})
		case start && !runner.MayStart(pod):
			d.cleanUp(cleanup.Operation{Action: cleanup.Start, Object: pod})
		}
	}
}

// yield ends an attempt that holds a part of what it needs. Two such runs would else wait for each other for ever.
func (v view) yield(placed int, how, cause string) result {
	return endAs(v1alpha1.ReasonYielded, "Only %d of %d workers %s, so none has started, and their pods make room for now: %s", placed, len(v.workers()), how, cause)
}

// workersCannotBePlaced leaves alone an attempt whose init containers must not be repeated.
func workersCannotBePlaced(v view) result {
	if !v.atBarriers() || v.workOf(v.attempt()) != enginestate.NoWork {
		return result{}
	}
	pods := v.runnerPods()
	unplaced := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" })
	for _, pod := range unplaced {
		if scheduled := podstatus.Condition(pod, corev1.PodScheduled); scheduled.Reason == corev1.PodReasonUnschedulable && len(unplaced) < len(pods) {
			if deadline := pod.CreationTimestamp.Add(v.scattered(schedulingPatience)); !v.reached(deadline) {
				return result{}.askAgainAt(deadline)
			}
			return v.yield(len(pods)-len(unplaced), "have a node", scheduled.Message)
		}
	}
	return result{}
}

// delayAfterYield grows with each attempt that has yielded.
func (v view) delayAfterYield() time.Duration {
	yielded := slices.DeleteFunc(slices.Clone(v.status.Attempts), func(a v1alpha1.Attempt) bool { return a.Reason != v1alpha1.ReasonYielded })
	return v.scattered(yieldBackoff.Nth(int32(len(yielded))))
}

// scattered adds up to half, so that two runs do not stay in step. Every manager comes to the same time.
func (v view) scattered(period time.Duration) time.Duration {
	hash := fnv.New32a()
	hash.Write([]byte(v.origin().PodName()))
	return period + period/2000*time.Duration(hash.Sum32()%1000)
}
