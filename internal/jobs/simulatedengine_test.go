package jobs

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
)

// engineMoves is one write of the engines' reconciler, as docs/reference/lifecycle.md has it.
func (w *world) engineMoves() {
	before := w.version
	w.editEngine(func(engine *v1alpha1.RunEngine) {
		status := &engine.Status
		switch ending := interruptionOf(engine); {
		case status.Phase.Final() && enginestate.AnswersSpec(engine):
			if !damaged(engine) {
				controllerutil.RemoveFinalizer(engine, v1alpha1.FinalizerCleanup)
			}
			return
		case status.Phase.Final():
		case !enginestate.HasFinalizer(engine) && ending == "":
			controllerutil.AddFinalizer(engine, v1alpha1.FinalizerCleanup)
			return
		case !enginestate.HasFinalizer(engine):
			status.Reason = ending
			finishRun(status)
		case status.Phase == v1alpha1.PhaseFinalizing:
			w.cleanUp(engine)
		case status.Run == 0:
			w.beginRun(engine)
		case enginestate.IsCopy(engine) && ending == "":
			status.Reason = v1alpha1.ReasonRestored
		case status.Queue != nil:
			w.moveQueue(engine, ending)
		default:
			w.moveRunner(engine, ending)
		}
		status.ObservedGeneration = engine.Generation
	})
	if engine := w.engine(); w.version != before && engine != nil {
		w.noteDamage()
		w.noteOutgrown()
		w.tell("the engine is %s/%s in attempt %d, with %v", engine.Status.Phase, engine.Status.Reason, len(engine.Status.Attempts), engine.Finalizers)
	}
}

func (w *world) engineSettles() {
	for range 4 {
		w.engineMoves()
	}
}

func interruptionOf(engine *v1alpha1.RunEngine) v1alpha1.Reason {
	switch {
	case engine.DeletionTimestamp != nil:
		return v1alpha1.ReasonEngineDeleted
	case enginestate.Stops(engine.Spec.EngineState):
		return v1alpha1.ReasonStopRequested
	}
	return ""
}

func rulesOf(engine *v1alpha1.RunEngine) v1alpha1.JobRules {
	return ptr.Deref(engine.Spec.Job, v1alpha1.JobRules{})
}

func (w *world) beginRun(engine *v1alpha1.RunEngine) {
	status, before := &engine.Status, rulesOf(engine).Before
	status.Run, status.Attempts, status.Settings = 1, []v1alpha1.Attempt{{}}, &v1alpha1.RunSettings{}
	status.Phase, status.Reason, status.Job.Failed = v1alpha1.PhaseInitialized, v1alpha1.ReasonAccepted, before.Failed
	if workers := engine.Spec.Workers; workers != nil {
		all := indexes.First(workers.Count)
		status.Queue = &v1alpha1.QueueStatus{Total: workers.Count, OnFailure: workers.OnFailure}
		enginestate.SetEnded(status.Queue, indexes.Parse(before.SucceededIndexes).Among(all), indexes.Parse(before.FailedIndexes).Among(all))
	}
}

// moveRunner lets a runner that has exited keep its outcome, though a stop has arrived.
func (w *world) moveRunner(engine *v1alpha1.RunEngine, ending v1alpha1.Reason) {
	status := &engine.Status
	switch attempt := enginestate.LatestAttempt(status); {
	case ending != "" && (attempt.PodUID == "" || !w.oneIn(3)):
		if attempt.PodUID != "" {
			w.running.cutShort++
		}
		w.endAttempt(status, ending)
	case attempt.PodUID == "":
		attempt.PodUID, w.running.alive, status.Reason = "pod", true, v1alpha1.ReasonPodPending
	case !attempt.MayHaveStarted:
		attempt.MayHaveStarted, status.Phase = true, v1alpha1.PhaseRunning
		w.startWork(0)
	case w.oneIn(2):
		attempt.Ruling = w.ruleOnFailure(engine)
		w.endAttempt(status, v1alpha1.ReasonRunnerFailed)
	default:
		w.running.done = indexes.Of(0)
		w.endAttempt(status, v1alpha1.ReasonRunnerSucceeded)
	}
}

func (w *world) startWork(index int32) {
	w.running.starts++
	w.checkStart(index)
}

// ruleOnFailure ignores some, as a podFailurePolicy may.
func (w *world) ruleOnFailure(engine *v1alpha1.RunEngine) v1alpha1.Ruling {
	if w.oneIn(5) {
		return v1alpha1.RulingIgnore
	}
	job := &engine.Status.Job
	job.Failed++
	w.running.failures++
	if job.Failed > ptr.Deref(rulesOf(engine).BackoffLimit, 0) {
		job.Reason = batchv1.JobReasonBackoffLimitExceeded
		return v1alpha1.RulingFailRun
	}
	return v1alpha1.RulingCount
}

func (w *world) endAttempt(status *v1alpha1.RunEngineStatus, outcome v1alpha1.Reason) {
	status.Phase, status.Reason, enginestate.LatestAttempt(status).Reason = v1alpha1.PhaseFinalizing, outcome, outcome
	w.running.succeeded = outcome == v1alpha1.ReasonRunnerSucceeded
	for i, worker := range status.Workers {
		if worker.Reason == "" {
			status.Workers[i].State, status.Workers[i].Reason = v1alpha1.WorkerEnded, v1alpha1.ReasonAborted
			w.running.cutShort++
		}
	}
}

func (w *world) moveQueue(engine *v1alpha1.RunEngine, ending v1alpha1.Reason) {
	status, queue, spec := &engine.Status, engine.Status.Queue, engine.Spec.Workers
	succeeded, failed, all := indexes.Parse(queue.SucceededIndexes), indexes.Parse(queue.FailedIndexes), indexes.First(spec.Count)
	var alive []int32
	for _, worker := range status.Workers {
		if !worker.Closed {
			alive = append(alive, worker.Index)
		}
	}
	waiting := slices.Collect(all.Without(succeeded).Without(failed).Without(indexes.Of(alive...)).All())
	waiting = waiting[:min(len(waiting), max(0, int(cmp.Or(spec.Parallelism, spec.Count))-len(alive)))]
	switch {
	case ending != "" && (len(alive) == 0 || !w.oneIn(3)):
		w.endAttempt(status, ending)
	case queue.Total != spec.Count:
		queue.Total = spec.Count
		status.Workers = slices.DeleteFunc(status.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.Index >= spec.Count })
		enginestate.SetEnded(queue, succeeded.Among(all), failed.Among(all))
	case queue.Succeeded == queue.Total:
		w.endAttempt(status, v1alpha1.ReasonRunnerSucceeded)
	case queue.Succeeded+queue.Failed == queue.Total:
		w.endAttempt(status, v1alpha1.ReasonRunnerFailed)
	case ending == "" && len(waiting) > 0:
		w.startWorkers(status, waiting)
	default:
		index := pick(w, alive...)
		w.endWorker(engine, &status.Workers[slices.IndexFunc(status.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.Index == index })])
	}
}

func (w *world) startWorkers(status *v1alpha1.RunEngineStatus, waiting []int32) {
	attempt := enginestate.LatestAttempt(status)
	attempt.PodUID, attempt.MayHaveStarted, status.Phase, w.running.alive = "pod", true, v1alpha1.PhaseRunning, true
	status.Workers = slices.DeleteFunc(status.Workers, func(worker v1alpha1.WorkerStatus) bool { return slices.Contains(waiting, worker.Index) })
	for _, index := range waiting {
		status.Workers = append(status.Workers, v1alpha1.WorkerStatus{Index: index, State: v1alpha1.WorkerRunning, PodUID: "pod"})
		w.startWork(index)
	}
}

func (w *world) endWorker(engine *v1alpha1.RunEngine, worker *v1alpha1.WorkerStatus) {
	queue, one := engine.Status.Queue, indexes.Of(worker.Index)
	succeeded, failed := indexes.Parse(queue.SucceededIndexes), indexes.Parse(queue.FailedIndexes)
	worker.State, worker.Reason, worker.Closed = v1alpha1.WorkerEnded, v1alpha1.ReasonRunnerSucceeded, true
	if !w.oneIn(3) {
		w.running.done = w.running.done.With(one)
		enginestate.SetEnded(queue, succeeded.With(one), failed)
		return
	}
	worker.Reason, worker.Ruling = v1alpha1.ReasonRunnerFailed, w.ruleOnFailure(engine)
	if worker.Ruling == v1alpha1.RulingIgnore || worker.Ruling == v1alpha1.RulingCount && queue.OnFailure != v1alpha1.OnFailureContinue {
		worker.State = v1alpha1.WorkerBackingOff
		return
	}
	w.running.lost = w.running.lost.With(one)
	enginestate.SetEnded(queue, succeeded, failed.With(one))
	if worker.Ruling == v1alpha1.RulingFailRun {
		w.endAttempt(&engine.Status, worker.Reason)
	}
}

func (w *world) cleanUp(engine *v1alpha1.RunEngine) {
	status, truth := &engine.Status, w.running
	attempt, failed := enginestate.LatestAttempt(status), status.Reason == v1alpha1.ReasonRunnerFailed
	if engine.DeletionTimestamp != nil && attempt.MayHaveStarted && status.Teardown == nil && w.oneIn(3) {
		w.reach("a teardown that is tried again")
		status.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRetrying, Try: 1}
		leaveSomething(status)
		return
	}
	status.Teardown = nil
	meta.RemoveStatusCondition(&status.Conditions, v1alpha1.ConditionCleanedUp)
	attempt.FinishTime, truth.alive, truth.unclean = new(w.serverTime()), false, attempt.MayHaveStarted && w.oneIn(6)
	switch {
	case truth.unclean:
		leaveSomething(status)
	case failed && interruptionOf(engine) == "" && status.Queue == nil && attempt.Ruling != v1alpha1.RulingFailRun:
		status.Phase, status.Reason, status.Attempts = v1alpha1.PhaseInitialized, v1alpha1.ReasonBackingOff, append(status.Attempts, v1alpha1.Attempt{})
		return
	}
	truth.mayFail = truth.mayFail || truth.unclean || truth.failures > truth.backoffLimit || truth.lost.Len() > 0
	finishRun(status)
	truth.runFailed = status.Phase == v1alpha1.PhaseFailed
}

func finishRun(status *v1alpha1.RunEngineStatus) {
	status.Phase = enginestate.FinalPhase(status.Reason)
	switch {
	case status.Phase == v1alpha1.PhaseCompleted:
		status.Job.Reason = batchv1.JobReasonCompletionsReached
	case status.Phase == v1alpha1.PhaseFailed && status.Queue != nil:
		status.Job.Reason = cmp.Or(status.Job.Reason, batchv1.JobReasonFailedIndexes)
	}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: v1alpha1.ConditionFinished, Status: metav1.ConditionTrue})
}
