package jobs

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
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
		case status.Phase == v1alpha1.PhaseRunning:
			w.advanceAttempt(status, ending)
		default:
			w.launch(engine, ending)
		}
		status.ObservedGeneration = engine.Generation
	})
	if engine := w.engine(); w.version != before && engine != nil {
		w.noteDamage()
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

func (w *world) launch(engine *v1alpha1.RunEngine, ending v1alpha1.Reason) {
	status := &engine.Status
	if status.Run == 0 {
		status.Run, status.Attempts, status.Settings = 1, []v1alpha1.Attempt{{}}, &v1alpha1.RunSettings{}
	}
	switch attempt := enginestate.LatestAttempt(status); {
	case enginestate.IsCopy(engine) && ending == "":
		status.Phase, status.Reason = v1alpha1.PhaseInitialized, v1alpha1.ReasonRestored
	case attempt.PodUID == "" && ending == "":
		attempt.PodUID, w.running.alive = "pod", true
		w.createWorkers(engine)
		status.Phase, status.Reason = v1alpha1.PhaseInitialized, v1alpha1.ReasonPodPending
	case attempt.PodUID != "" && (ending == "" || w.oneIn(3)):
		attempt.MayHaveStarted, status.Phase = true, v1alpha1.PhaseRunning
		for i := range status.Workers {
			status.Workers[i].State = v1alpha1.WorkerRunning
		}
		w.running.starts++
		w.checkStart()
	default:
		status.Phase, status.Reason = v1alpha1.PhaseFinalizing, ending
		w.endWorkers(status, len(status.Workers), v1alpha1.ReasonAborted)
	}
}

func (w *world) createWorkers(engine *v1alpha1.RunEngine) {
	w.running.pods, w.running.done = nil, nil
	for index := range w.running.workers {
		w.running.pods = append(w.running.pods, index)
		if engine.Spec.Workers != nil {
			engine.Status.Workers = append(engine.Status.Workers, v1alpha1.WorkerStatus{Index: index, State: v1alpha1.WorkerPending, PodUID: "pod"})
		}
	}
}

// endWorkers gives the outcome to up to n of those that have none.
func (w *world) endWorkers(status *v1alpha1.RunEngineStatus, n int, outcome v1alpha1.Reason) {
	first := w.choose(max(1, len(status.Workers)))
	for i := range status.Workers {
		worker := &status.Workers[(first+i)%len(status.Workers)]
		if worker.Reason != "" || n == 0 {
			continue
		}
		n--
		worker.State, worker.Reason = v1alpha1.WorkerEnded, outcome
		if outcome != v1alpha1.ReasonAborted {
			worker.FinishTime = new(w.serverTime())
		}
		if outcome == v1alpha1.ReasonRunnerSucceeded {
			w.running.done = append(w.running.done, worker.Index)
		}
	}
}

func (w *world) advanceAttempt(status *v1alpha1.RunEngineStatus, ending v1alpha1.Reason) {
	if len(status.Workers)-len(w.running.done) > 1 && w.oneIn(2) {
		w.endWorkers(status, 1, v1alpha1.ReasonRunnerSucceeded)
		return
	}
	w.endAttempt(status, ending)
	switch status.Reason {
	case v1alpha1.ReasonRunnerSucceeded:
		w.endWorkers(status, len(status.Workers), status.Reason)
		w.running.done = w.running.pods
	case v1alpha1.ReasonRunnerFailed:
		w.endWorkers(status, 1, status.Reason)
	default:
	}
	w.endWorkers(status, len(status.Workers), v1alpha1.ReasonAborted)
}

// endAttempt lets a runner that has exited keep its outcome, though a stop has arrived.
func (w *world) endAttempt(status *v1alpha1.RunEngineStatus, ending v1alpha1.Reason) {
	if ending == "" || w.oneIn(5) {
		ending = pick(w, v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonRunnerFailed)
	}
	status.Phase, status.Reason = v1alpha1.PhaseFinalizing, ending
	w.running.succeeded = ending == v1alpha1.ReasonRunnerSucceeded
	if !w.running.succeeded {
		w.running.failures++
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
	case failed && interruptionOf(engine) == "" && status.Retries.Limit < ptr.Deref(engine.Spec.Retry.Limit, 0):
		status.Retries.Limit++
		status.Workers, truth.done = nil, nil
		status.Phase, status.Reason, status.Attempts = v1alpha1.PhaseInitialized, v1alpha1.ReasonBackingOff, append(status.Attempts, v1alpha1.Attempt{})
		return
	}
	// A runner that fails just as a suspension stops it fails the Job, which docs/reference/jobs.md has as a limit.
	truth.mayFail = truth.mayFail || truth.unclean || truth.failures > truth.backoffLimit || failed && truth.suspensionStopped
	finishRun(status)
	truth.runFailed = status.Phase == v1alpha1.PhaseFailed
}

func finishRun(status *v1alpha1.RunEngineStatus) {
	status.Phase = enginestate.FinalPhase(status.Reason)
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: v1alpha1.ConditionFinished, Status: metav1.ConditionTrue})
}
