package simulation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
)

// ShortQueue is for the manager's option of that name, so that four workers make a long queue.
const ShortQueue = 3

func drawQueue(c *choice) v1alpha1.WorkersSpec {
	spec := v1alpha1.WorkersSpec{
		Count: pick[int32](c, 3, 4), Parallelism: pick[int32](c, 1, 2, 0), Canary: pick[int32](c, 0, 0, 1, 2), TolerateFailures: pick[int32](c, 0, 0, 1),
		OnFailure: pick(c, "", v1alpha1.OnFailureContinue, v1alpha1.OnFailureAbort), SurvivesTeardown: c.oneIn(2),
	}
	if c.oneIn(2) {
		spec.Values, spec.Count = []string{"a", "b", "c", "d"}[:spec.Count], 0
	}
	return spec
}

// retriesEachWorker is false where a retry repeats the whole attempt.
func (w *world) retriesEachWorker(step string) bool {
	workers := w.stepSpec(step).Workers
	return workers != nil && !workers.StartTogether
}

// userReordersValues leaves the work the same, and gives each part another index.
func (w *world) userReordersValues(*choice) {
	if w.engine != nil && hasValues(&w.engine.Spec) {
		w.ledger.corrections++
		w.run().reordered = true
		w.edit("the values in another order", func(spec *v1alpha1.RunEngineSpec) {
			workers := workersIn(spec)
			workers.Values = append(workers.Values[1:], workers.Values[0])
		})
	}
}

// partOf names the part of the work that a runner's pod is given.
func partOf(pod *corev1.Pod) string {
	return cmp.Or(variableOf(pod, v1alpha1.EnvValue), variableOf(pod, v1alpha1.EnvWorker))
}

// checkTurn is for each runner's pod that the manager creates.
func (w *world) checkTurn(created *workload) {
	spec, r := w.workersSpec(created.slot.Step), w.runOf(created.runKey())
	others := filter(w.coworkers(created), func(wl *workload) bool { return wl != created })
	alive := filter(others, func(wl *workload) bool { return wl.mayRun() && !w.excused(wl) })
	if len(alive) >= int(cmp.Or(spec.Parallelism, spec.Count)) {
		w.breaks(withinParallelism, "%s is created while %d may run", created.name, len(alive))
	}
	tried, proven := sets.New(created.part), sets.New[string]()
	for _, wl := range others {
		tried.Insert(wl.part)
		if wl.succeeded() {
			proven.Insert(wl.part)
		}
		if wl.part == created.part && (slices.Contains(alive, wl) || wl.outcome == v1alpha1.ReasonRunnerSucceeded) {
			w.breaks(runsOnce, "%s is created after %s, which may run or has succeeded", created.name, wl.name)
		}
	}
	if proven.Len() < int(spec.Canary) && tried.Len() > int(spec.Canary) {
		w.breaks(canariesFirst, "%s is created when %d have succeeded", created.name, proven.Len())
	}
	if r.done.Has(created.part) {
		w.breaks(skipsWhatIsDone, "%s repeats %q", created.name, created.part)
	}
	if created.slot.Attempt == r.drainingAttempt {
		w.breaks(drains, "%s is created, though no more are to start", created.name)
	}
	if len(others) >= int(spec.Count) {
		w.tally["a worker that is retried alone"]++
	}
}

// noteContinuation is for a run that begins. It goes by the trigger that the stored status had, and by the pods.
func (w *world) noteContinuation(before, engine *v1alpha1.RunEngine, last *run) {
	r, said := w.run(), engine.Status.Continues != nil && engine.Status.Continues.Asked
	if said && w.ledger.continues == 0 {
		w.breaks(onlyWhenAsked, "run %d continues, and nobody has asked for that", r.number)
	}
	// An acknowledgement starts nothing, and the write that takes it in may begin a request's run or a tick's.
	dropped := last.acknowledged && !before.Status.Acknowledged && (engine.Status.Request != nil || engine.Status.ScheduledTime != nil)
	if r == last || !said && (before.Status.NextRun != v1alpha1.NextRunContinue || dropped || needsRequest(&engine.Spec) || last.id != engine.Status.RunID) {
		return
	}
	w.tally["a run that continues"]++
	r.continues, r.repeatsFrom = true, max(r.repeatsFrom, last.repeatsFrom)
	if !w.mayBeUndone(last) && !w.hasSteps() {
		r.done = last.done.Union(w.successesOf(last))
	}
	// Whoever asks takes what was unclear upon themselves. Which steps must be skipped all the same is for checkBeginning to say.
	for _, wl := range w.workloads {
		unfinished := w.hasSteps() || wl.outcome != v1alpha1.ReasonRunnerSucceeded || w.mayBeUndone(w.runOf(wl.runKey())) || !w.retriesEachWorker("") && !r.done.Has(wl.part)
		wl.overruled = wl.overruled || wl.slot.RunID == engine.Status.RunID && unfinished
	}
}

// continuesLostValues looks back through the runs that never came to their work, as those hand on what they were given.
func (w *world) continuesLostValues(r *run) bool {
	for r.continues && !w.hasWorked(r) && r.number > 1 {
		r = w.runOf(runKey{r.engine, r.number - 1})
		if r.lostValues {
			return true
		}
	}
	return false
}

// successesOf has the parts that its last attempt was seen to do.
func (w *world) successesOf(r *run) sets.Set[string] {
	parts := sets.New[string]()
	for _, wl := range w.podsOf(r) {
		if wl.isRunner() && wl.outcome == v1alpha1.ReasonRunnerSucceeded && wl.slot.Attempt == r.attempt {
			parts.Insert(wl.part)
		}
	}
	return parts
}

func (w *world) mayBeUndone(r *run) bool {
	return w.wasTornDown(r) && !w.survivesTeardown("")
}

// wasTornDown leaves out the teardown that follows a whole success.
func (w *world) wasTornDown(r *run) bool {
	return r.teardownBegun && (r.phase != v1alpha1.PhaseCompleted || r.failedWorkers > 0 && !w.hasSteps())
}

// doneBefore has the parts that a run without steps may skip: those of its runID that have truly succeeded, with no teardown that may have undone them.
func (w *world) doneBefore(r *run) sets.Set[string] {
	parts := sets.New[string]()
	for _, wl := range w.workloads {
		earlier := w.runOf(wl.runKey())
		mayContinue := r.continues && wl.engine == r.engine || w.once() && r.id != "" && !r.overrules
		if mayContinue && !w.hasSteps() && earlier != r && earlier.id == r.id && wl.isRunner() && wl.succeeded() && !w.mayBeUndone(earlier) {
			parts.Insert(wl.part)
		}
	}
	return parts
}

// lists reads a list of indexes such as 0-2,5.
func lists(indexes string, index int32) bool {
	for part := range strings.SplitSeq(indexes, ",") {
		var first, last int32
		if n, _ := fmt.Sscanf(part, "%d-%d", &first, &last); n > 0 && first <= index && index <= max(first, last) {
			return true
		}
	}
	return false
}
