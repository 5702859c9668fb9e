package simulation

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file finds the cause of each outcome in a status.

const (
	evidencePatience = time.Minute
	// shortestPodCheck is the least time that a built-in check gives any pod of the model.
	shortestPodCheck = 5 * time.Minute
)

func (w *world) notePublished(wl *workload, pod *corev1.Pod) {
	if finished(pod) && wl.finishedAt == 0 {
		wl.finishedAt = w.version() + 1
	}
	if wl.isRunner() && finished(pod) && wl.main.ran() && !wl.disturbed && !wl.stopping && !wl.failedProbe && !deleted(pod) {
		wl.exitedFirst = w.ledger.lastEdit <= wl.answered && !w.tickReplacesRun()
	}
}

// checkOutcomes is for each status.
func (w *world) checkOutcomes(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, status := w.run(), &engine.Status
	for _, wl := range w.podsOf(r) {
		if wl.isRunner() {
			w.checkAttempt(wl, status)
		}
	}
	was, is := lastAttempt(before), lastAttempt(status)
	if is.Reason != "" && (before.Run != status.Run || was.Number != is.Number || was.Reason != is.Reason) && !w.hasCause(engine, is.Reason) {
		w.breaks(honestOutcome, "attempt %d ends as %s, for no cause", is.Number, is.Reason)
	}
	if status.Run > 0 && is.Reason != "" && status.Reason != is.Reason && (before.Run != status.Run || before.Reason != status.Reason) {
		w.checkReplacedOutcome(engine, is.Reason)
	}
	switch {
	case status.Run == 0:
	case r.phase != "":
		takenUpAgain := r.deleted && status.Phase == v1alpha1.PhaseFinalizing && (r.teardownFailed || before.Phase == v1alpha1.PhaseFinalizing)
		if status.Phase != r.phase && !takenUpAgain || status.Reason != r.reason {
			w.breaks(honestOutcome, "%s/%s becomes %s/%s", r.phase, r.reason, status.Phase, status.Reason)
		}
	case status.Phase.Final() && (status.Phase != phaseOf(status.Reason) || is.Reason == ""):
		w.breaks(honestOutcome, "run %d is %s/%s, and its last attempt %q", status.Run, status.Phase, status.Reason, is.Reason)
	}
}

// checkReplacedOutcome is for a run whose outcome is not its last attempt's. That must be one which the manager had withdrawn.
func (w *world) checkReplacedOutcome(engine *v1alpha1.RunEngine, last v1alpha1.Reason) {
	outcome := engine.Status.Reason
	withdrawn := last == v1alpha1.ReasonCorrected || last == v1alpha1.ReasonYielded
	hasCause := outcome == v1alpha1.ReasonDisrupted || phaseOf(outcome) == v1alpha1.PhaseStopped && w.hasCause(engine, outcome)
	if !withdrawn || !hasCause {
		w.breaks(honestOutcome, "run %d ends as %s, and its last attempt as %s", engine.Status.Run, outcome, last)
	}
}

func phaseOf(outcome v1alpha1.Reason) v1alpha1.Phase {
	switch outcome {
	case v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonAlreadyDone:
		return v1alpha1.PhaseCompleted
	case v1alpha1.ReasonStopRequested, v1alpha1.ReasonRestarted, v1alpha1.ReasonAcknowledged, v1alpha1.ReasonEngineDeleted, v1alpha1.ReasonSkipped:
		return v1alpha1.PhaseStopped
	}
	return v1alpha1.PhaseFailed
}

func (w *world) mayBeInvalid(r *run, spec *v1alpha1.RunEngineSpec) bool {
	return w.pass.metPolicy || teardownRepeatsInit(spec) || w.continuesLostValues(r)
}

// hasCause reports whether the model has seen what an outcome of the present attempt stands for.
func (w *world) hasCause(engine *v1alpha1.RunEngine, outcome v1alpha1.Reason) bool {
	r, spec, served := w.run(), &engine.Spec, w.servedBy(&engine.Status)
	switch {
	case r.passingAttempt > 0 && slices.Contains(onlyBeforeWork, outcome):
		return false
	case w.hasSteps() && w.stepsGiveCause(engine, outcome):
		return true
	}
	switch outcome {
	case v1alpha1.ReasonStopRequested:
		return stops(engine) || served.withdrawn || served.rejected
	case v1alpha1.ReasonRestarted:
		return w.anotherIsAsked(engine, r)
	case v1alpha1.ReasonEngineDeleted:
		return r.deleted
	case v1alpha1.ReasonAcknowledged:
		return r.acknowledged
	case v1alpha1.ReasonAlreadyDone:
		return w.isAlreadyDone(r)
	case v1alpha1.ReasonTimedOut:
		return spec.TimeoutSeconds != nil && r.stillSince.IsZero() && w.hasLasted(r.began.Add(r.stoodStill), time.Duration(*spec.TimeoutSeconds)*time.Second)
	case v1alpha1.ReasonInvalidSpec:
		return w.mayBeInvalid(r, spec)
	case v1alpha1.ReasonYielded:
		return w.pass.metQuota
	case v1alpha1.ReasonTickMissed, v1alpha1.ReasonSkipped:
		return outcome == w.outcomeOfLateTick(engine)
	case v1alpha1.ReasonExpired:
		return w.hasExpired(served, w.now)
	case v1alpha1.ReasonApprovalVoided:
		return spec.Approval != nil && (served.approvedInputs != inputsOf(engine) || r.reordered)
	case v1alpha1.ReasonTakesNoRequests:
		return served.name != "" && w.takesNoRequests(spec)
	}
	return w.podsGiveCause(engine, outcome)
}

func (w *world) podsGiveCause(engine *v1alpha1.RunEngine, outcome v1alpha1.Reason) bool {
	r, spec := w.run(), &engine.Spec
	anyPod := func(is func(*workload) bool) bool { return slices.ContainsFunc(w.workloadsOf(engine.UID), is) }
	switch outcome {
	case v1alpha1.ReasonCorrected:
		return anyPod(func(wl *workload) bool {
			return wl.runKey() == r.runKey && (wl.inputs != inputsOf(engine) || r.reordered)
		})
	case v1alpha1.ReasonPodCheckFailed:
		return anyPod(func(wl *workload) bool { return wl.runKey() == r.runKey && w.hasLasted(wl.created, shortestPodCheck) })
	case v1alpha1.ReasonRunnerSucceeded:
		// Every worker of this run may fail, if those that it skips are enough.
		skipped := min(w.doneBefore(r).Len(), int(ptr.Deref(engine.Status.Queue, v1alpha1.QueueStatus{}).Skipped))
		if workers := w.workersSpec(""); skipped > 0 && skipped >= int(workers.Count-workers.TolerateFailures) {
			return true
		}
	case v1alpha1.ReasonStepFailed:
		return spec.FailFast && anyPod(func(wl *workload) bool { return wl.slot.Run == 0 && wl.finishedAt > 0 && !wl.succeeded() })
	}
	// checkOutcome has judged the runner that it stands for.
	return anyPod(func(wl *workload) bool {
		return wl.runKey() == r.runKey && wl.slot.Attempt == engine.Status.Attempt && wl.outcome == outcome
	})
}

func teardownRepeatsInit(spec *v1alpha1.RunEngineSpec) bool {
	teardown := spec.Cleanup.Teardown
	return teardown != nil && len(spec.Template.Spec.InitContainers) > len(teardown.SkipContainers) && !spec.Retry.RepeatInit
}

// checkAttempt compares what the status says of an attempt with what its runner did.
func (w *world) checkAttempt(wl *workload, status *v1alpha1.RunEngineStatus) {
	i := slices.IndexFunc(status.Attempts, func(a v1alpha1.Attempt) bool { return a.Number == wl.slot.Attempt })
	if i < 0 {
		return
	}
	attempt := status.Attempts[i]
	if attempt.Number < status.Attempt && !w.hasSteps() {
		w.checkTornDown(wl, "the next attempt begins")
	}
	if reason, known := w.outcomeOf(wl, attempt, status); known {
		w.checkOutcome(wl, attempt, reason)
	}
}

func (w *world) checkOutcome(wl *workload, attempt v1alpha1.Attempt, reason v1alpha1.Reason) {
	switch imposed := reason == v1alpha1.ReasonRunnerLost || reason == v1alpha1.ReasonDisrupted; {
	case attempt.FinishTime != nil && wl.main.ran() && !attempt.MayHaveStarted:
		w.breaks(honestOutcome, "%s ran, and is called never started", wl.name)
	case wl.outcome != "" && reason != wl.outcome:
		w.breaks(honestOutcome, "the outcome of %s changes from %s to %s", wl.name, wl.outcome, reason)
	case wl.outcome != "" || reason == "":
	case wl.belies(reason):
		w.breaks(honestOutcome, "%s is called %s, which it is not", wl.name, reason)
	case wl.tripped && reason == v1alpha1.ReasonRunnerSucceeded, !wl.tripped && !wl.disturbed && reason == v1alpha1.ReasonGuardTripped:
		w.breaks(staysGuarded, "%s is called %s", wl.name, reason)
	case (reason == v1alpha1.ReasonRunnerLost || phaseOf(reason) == v1alpha1.PhaseStopped && w.stepSpec(wl.slot.Step).Workers != nil) && w.lacksEvidence(wl):
		w.tally["a verdict without its evidence"]++
	case imposed && !wl.disturbed:
		w.breaks(honestOutcome, "%s is called %s, and nothing happened to it", wl.name, reason)
	case wl.exitedFirst && (imposed || phaseOf(reason) == v1alpha1.PhaseStopped):
		w.breaks(honestOutcome, "%s showed its own exit first, and is called %s", wl.name, reason)
	}
	wl.outcome = reason
}

// lacksEvidence reports whether the events of a pod that exited 0 cannot be read now, and have been waited for long enough.
func (w *world) lacksEvidence(wl *workload) bool {
	return wl.main.exitedZero() && w.pass.hasFailed(callKind{reads, kindEvent}) && (kills(w.engine) || w.hasLasted(wl.eventsFailedAt, evidencePatience))
}

// belies reports whether the containers did not exit as the reason says.
func (wl *workload) belies(reason v1alpha1.Reason) bool {
	return reason == v1alpha1.ReasonRunnerSucceeded && !wl.succeeded() ||
		reason == v1alpha1.ReasonRunnerFailed && (wl.main.ended.IsZero() || wl.main.code == 0 && !wl.failedProbe) ||
		reason == v1alpha1.ReasonInitFailed && (wl.init.ended.IsZero() || wl.init.code == 0)
}
