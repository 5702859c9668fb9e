package attempt

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// A worker is listed in the status before its pod is created, and the pod keeps its finalizer until the stored
// status has its end. So through any crash, a worker that is listed has its pod or has never had it.

const (
	// maxFailedListed and maxChangersListed bound the workers of a long queue that stay listed after their end.
	maxFailedListed   = 100
	maxChangersListed = 200
	// turnPeriodPerWorker gathers the free places of a wide queue, whose status is dear to write.
	turnPeriodPerWorker = 250 * time.Microsecond
)

// beginQueue is for an attempt that has no pod yet. The values are the run's, and stay. So do the workers that it skips, as the run may end before the attempt's gates.
func beginQueue(d *decide.Draft) {
	in, earlier := d.Status.Inputs.Workers, ptr.Deref(d.Status.Queue, v1alpha1.QueueStatus{})
	d.Status.Queue = nil
	if in == (v1alpha1.WorkerInputs{}) {
		d.Status.Workers = nil
		return
	}
	d.Status.Queue = &v1alpha1.QueueStatus{Values: earlier.Values, Tolerated: in.TolerateFailures, RetriesAll: earlier.RetriesAll || in.StartTogether || in.Count == 1}
	if continues := d.Status.Continues; continues != nil && earlier.Skipped > 0 {
		enginestate.SetEnded(d.Status.Queue, indexes.Parse(continues.SucceededIndexes), indexes.Set{})
		d.Status.Queue.Skipped = d.Status.Queue.Succeeded
	}
	Resize(d, cmp.Or(earlier.Total, in.Count))
}

// Resize sets how many workers there are. What it drops is forgotten, and is done anew if it comes back.
func Resize(d *decide.Draft, total int32) {
	queue := d.Status.Queue
	if total < queue.Total && Launched(d.View) {
		queue.FirstRetry = queue.Pods
	}
	all := indexes.First(total)
	enginestate.SetEnded(queue, indexes.Parse(queue.SucceededIndexes).Among(all), indexes.Parse(queue.FailedIndexes).Among(all))
	queue.Total, queue.Skipped, queue.Long = total, min(queue.Skipped, queue.Succeeded), queue.Long || total > d.Settings.ShortQueue
	FollowParallelism(d)
	if !Launched(d.View) {
		queue.OnFailure = cmp.Or(d.Status.Inputs.Workers.OnFailure, v1alpha1.OnFailureDrain)
		if queue.Parallelism >= total && d.Status.Inputs.Workers.Canary == 0 {
			queue.OnFailure = cmp.Or(d.Status.Inputs.Workers.OnFailure, v1alpha1.OnFailureAbort)
		}
	}
}

// FollowParallelism lets an edit reach the run, unless that was approved as it is.
func FollowParallelism(d *decide.Draft) {
	queue, spec := d.Status.Queue, enginestate.WorkersOf(d.Spec, d.Status.Step)
	switch {
	case queue == nil:
	case d.Status.Inputs.Workers.StartTogether:
		queue.Parallelism = min(queue.Total, enginestate.MaxParallelism)
	case d.Status.Step != "" && (spec == nil || enginestate.Approved(d.Status)):
		queue.Parallelism = cmp.Or(inputsOfStep(d.View).Parallelism, min(queue.Total, enginestate.MaxParallelism))
	case spec != nil && (!enginestate.Approved(d.Status) || !Launched(d.View)):
		queue.Parallelism = cmp.Or(spec.Parallelism, min(queue.Total, enginestate.MaxParallelism))
	}
}

// queued reports whether some workers wait for others to make room.
func queued(v decide.View) bool {
	queue := v.Status.Queue
	return queue != nil && (queue.Long || queue.Parallelism < queue.Total || v.Status.Inputs.Workers.Canary > 0)
}

// Advance gives each free place to the worker whose turn it is.
func Advance(d *decide.Draft) {
	queue := d.Status.Queue
	if queue == nil {
		return
	}
	retire(d)
	if next := d.Remembered.Stored.Add(time.Duration(len(d.Status.Workers)) * turnPeriodPerWorker); queue.Long && !d.Reached(next) && d.Returned.CreatedPods == 0 {
		d.WakeAt(next)
		return
	}
	if queue.Draining {
		if len(Unlaunched(d.View)) > 0 {
			// The next tally ends them.
			d.WakeAt(d.Now.Add(time.Millisecond))
		}
		return
	}
	retryWorkers(d)
	if d.Any(d.Points.HoldsQueue) {
		return
	}
	free := queue.Parallelism - int32(countWorkers(d.Status.Workers, holdsPlace))
	if canary, proven := d.Status.Inputs.Workers.Canary, queue.Succeeded-queue.Skipped; proven < canary {
		free = min(free, canary-proven-int32(countWorkers(d.Status.Workers, isUnderWay)))
	}
	for index := range unstarted(d.View).All() {
		if free <= 0 {
			break
		}
		i, _ := place(d.Status.Workers, index)
		d.Status.Workers = slices.Insert(d.Status.Workers, i, v1alpha1.WorkerStatus{Index: index, Retry: queue.FirstRetry, Retries: spentBefore(d.View, index), State: v1alpha1.WorkerPending})
		queue.Pods, free = queue.Pods+1, free-1
	}
}

// spentBefore is what a worker had of its retries when its Job was suspended. A restart begins anew, and so does an index that an edit has dropped.
func spentBefore(v decide.View, index int32) v1alpha1.RetryStatus {
	if v.Spec.Job == nil || len(v.Spec.Job.Before.Failures) == 0 || v.Status.Run > 1 || v.Status.Queue.FirstRetry > 0 {
		return v1alpha1.RetryStatus{}
	}
	return v1alpha1.RetryStatus{Limit: max(v.Spec.Job.Before.Failures[fmt.Sprint(index)], 0)}
}

// due leaves out the listed workers for which a drain, a hold or a lowered parallelism has no room. They stay listed, as a create may be under way.
func due(v decide.View) []v1alpha1.WorkerStatus {
	workers := Unlaunched(v)
	switch {
	case v.Status.Queue != nil && v.Status.Queue.Draining:
		return nil
	case v.Status.Queue == nil || v.Status.Inputs.Workers.StartTogether:
		return workers
	}
	taken := countWorkers(v.Status.Workers, mayBeAlive) - len(workers)
	if v.Any(v.Points.HoldsQueue) {
		workers = slices.DeleteFunc(workers, func(worker v1alpha1.WorkerStatus) bool { return awaitsFirstPod(v, worker) })
	}
	return workers[:min(len(workers), max(int(v.Status.Queue.Parallelism)-taken, 0))]
}

func awaitsFirstPod(v decide.View, worker v1alpha1.WorkerStatus) bool {
	return worker.Retry <= v.Status.Queue.FirstRetry && worker.PodUID == "" && worker.Reason == ""
}

// WorkersAwaitTurn reports whether a queue has any that are still to get their first pods.
func WorkersAwaitTurn(v decide.View) bool {
	listed := slices.ContainsFunc(v.Status.Workers, func(worker v1alpha1.WorkerStatus) bool { return awaitsFirstPod(v, worker) })
	return !v.Status.Queue.Draining && (listed || unstarted(v).Len() > 0)
}

// QueueIsIdle reports whether those are all that it has left to do.
func QueueIsIdle(v decide.View) bool {
	return !slices.ContainsFunc(v.Status.Workers, func(worker v1alpha1.WorkerStatus) bool { return holdsPlace(worker) && !awaitsFirstPod(v, worker) })
}

func mayBeAlive(worker v1alpha1.WorkerStatus) bool {
	return !worker.Closed
}

// holdsPlace is also true while a worker waits for its retry, so that a failure which hits all of them does not run through the queue.
func holdsPlace(worker v1alpha1.WorkerStatus) bool {
	return mayBeAlive(worker) || worker.State == v1alpha1.WorkerBackingOff
}

func isUnderWay(worker v1alpha1.WorkerStatus) bool {
	return holdsPlace(worker) && !succeeded(worker)
}

// unstarted are the workers that have not had their turn.
func unstarted(v decide.View) indexes.Set {
	queue, taken := v.Status.Queue, make([]int32, len(v.Status.Workers))
	for i, worker := range v.Status.Workers {
		taken[i] = worker.Index
	}
	return indexes.First(queue.Total).Without(indexes.Parse(queue.SucceededIndexes)).Without(indexes.Parse(queue.FailedIndexes)).Without(indexes.Of(taken...))
}

// retire takes the workers off the list that nothing needs there any more.
func retire(d *decide.Draft) {
	queue, failed, changed := d.Status.Queue, 0, sets.New[v1alpha1.TargetStatus]()
	done := indexes.Parse(queue.SucceededIndexes)
	var kept []v1alpha1.WorkerStatus
	for _, worker := range d.Status.Workers {
		// Only its pod keeps another worker's report from hiding a change.
		before := changed.Len()
		if worker.Closed && before < maxChangersListed {
			changed.Insert(changesOf(d.View, worker)...)
		}
		stays := true
		switch {
		case !Launched(d.View):
			// A correction has changed who is to run.
			room := min(queue.Parallelism, cmp.Or(d.Status.Inputs.Workers.Canary, queue.Parallelism))
			stays = worker.Index < queue.Total && !done.Has(worker.Index) && len(kept) < int(room)
		case !worker.Closed:
		case worker.Index >= queue.Total:
			stays = false
		case !queue.Long || holdsPlace(worker) || changed.Len() > before || queue.Failure != nil && queue.Failure.Worker == worker.Index:
		case succeeded(worker):
			stays = false
		default:
			failed++
			stays = failed <= maxFailedListed
		}
		if stays {
			kept = append(kept, worker)
		} else if !succeeded(worker) {
			forgetFailedSteps(d, worker)
		}
	}
	d.Status.Workers, queue.Pods = kept, max(queue.Pods, int32(len(kept)))
}

// CloseQueue is for a run that ends.
func CloseQueue(d *decide.Draft) {
	if enginestate.LongQueue(d.Status) {
		d.Status.Workers = slices.DeleteFunc(d.Status.Workers, succeeded)
	}
}
