package attempt

import (
	"hash/fnv"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// schedulingPatience gives an autoscaler the time to add nodes.
const schedulingPatience = 10 * time.Minute

var yieldBackoff = timing.Backoff{First: 2 * time.Second, Limit: time.Minute}

// atBarriers reports whether the workers are to start together, and none has been let start. A pod that is lost may have started, and does not show that.
func atBarriers(v decide.View) bool {
	return v.Status.Inputs.Workers.StartTogether && v.Attempt().StartTime == nil && !slices.ContainsFunc(RunnerPods(v), runner.MayStart)
}

// OpenBarriers is for an attempt whose workers all have pods. Once one may start all may, so a crash leaves none behind.
func OpenBarriers(d *decide.Draft) {
	if !d.Status.Inputs.Workers.StartTogether {
		return
	}
	pods := RunnerPods(d.View)
	start := !atBarriers(d.View) || !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !runner.ReadyToStart(pod) })
	for _, pod := range pods {
		switch {
		case podstatus.Dead(pod) || pod.DeletionTimestamp != nil:
		case runner.Gated(pod):
			d.CleanUp(cleanup.Operation{Action: cleanup.Ungate, Object: pod})
		case start && !runner.MayStart(pod):
			d.CleanUp(cleanup.Operation{Action: cleanup.Start, Object: pod})
		}
	}
}

// yield ends an attempt that holds a part of what it needs. Two such runs would else wait for each other for ever.
func yield(v decide.View, placed int, how, cause string) decide.Result {
	return decide.EndAs(v1alpha1.ReasonYielded, "Only %d of %d workers %s, so none has started, and their pods make room for now: %s", placed, len(Workers(v)), how, cause)
}

// WorkersCannotBePlaced leaves alone an attempt whose init containers must not be repeated.
func WorkersCannotBePlaced(v decide.View) decide.Result {
	if !atBarriers(v) || v.WorkOf(v.Attempt()) != enginestate.NoWork {
		return decide.Result{}
	}
	pods := RunnerPods(v)
	unplaced := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" })
	for _, pod := range unplaced {
		if scheduled := podstatus.Condition(pod, corev1.PodScheduled); scheduled.Reason == corev1.PodReasonUnschedulable && len(unplaced) < len(pods) {
			if deadline := pod.CreationTimestamp.Add(scattered(v, schedulingPatience)); !v.Reached(deadline) {
				return decide.Result{}.AskAgainAt(deadline)
			}
			return yield(v, len(pods)-len(unplaced), "have a node", scheduled.Message)
		}
	}
	return decide.Result{}
}

// delayAfterYield grows with each attempt that has yielded.
func delayAfterYield(v decide.View) time.Duration {
	yielded := slices.DeleteFunc(slices.Clone(v.Status.Attempts), func(a v1alpha1.Attempt) bool { return a.Reason != v1alpha1.ReasonYielded })
	return scattered(v, yieldBackoff.Nth(int32(len(yielded))))
}

// scattered adds up to half, so that two runs do not stay in step. Every manager comes to the same time.
func scattered(v decide.View, period time.Duration) time.Duration {
	hash := fnv.New32a()
	hash.Write([]byte(Slot(v).PodName()))
	return period + period/2000*time.Duration(hash.Sum32()%1000)
}
