package simulation

import (
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file follows one run through its steps.

// progress is how far a run has come. It is empty for one without steps.
type progress struct {
	steps    []stepProgress
	tornDown bool
	// removed have done work in a run that it continues, and are not among its steps.
	removed []string
}

type stepProgress struct {
	name   string
	passed bool
	// passedIn is zero if it has passed only by the workers of several earlier runs.
	passedIn runKey
	// successes has a pod for each part of the step that is done. Until it has passed, those are earlier runs'.
	successes []*workload
}

func (p progress) names() (names []string) {
	for _, step := range p.steps {
		names = append(names, step.name)
	}
	return names
}

// of points at a blank if there is no such step.
func (p progress) of(name string) *stepProgress {
	if i := slices.Index(p.names(), name); i >= 0 {
		return &p.steps[i]
	}
	return &stepProgress{}
}

// next is the first step that has not passed, or a blank.
func (p progress) next() *stepProgress {
	if i := slices.IndexFunc(p.steps, func(step stepProgress) bool { return !step.passed }); i >= 0 {
		return &p.steps[i]
	}
	return &stepProgress{}
}

func (p progress) complete() bool { return len(p.steps) > 0 && p.next().name == "" }

func (s stepProgress) hasWorked() bool { return s.passed || len(s.successes) > 0 }

func (s stepProgress) hasDone(part string) bool {
	return slices.ContainsFunc(s.successes, func(wl *workload) bool { return wl.part == part })
}

// checkStepPod is for each pod that the manager creates for a step.
func (w *world) checkStepPod(created *workload) {
	r, step := w.runOf(created.runKey()), created.slot.Step
	names := strings.Split(variableOf(created.pod, v1alpha1.EnvSteps), ",")
	if !w.hasWorked(r) && r.passingAttempt == 0 {
		w.checkBeginning(created, names)
	}
	switch next := r.progress.next(); {
	case r.teardownBegun || slices.ContainsFunc(w.podsOf(r), (*workload).isTeardown):
		w.breaks(oneTeardown, "%s is created for step %s after the teardown has begun", created.name, step)
	case !slices.Equal(names, r.progress.names()) || !slices.Equal(runnerOf(created.pod).Command, w.stepSpec(step).Command):
		w.breaks(stepsInOrder, "%s is not step %s of %v, which its run has begun with", created.name, step, r.progress.names())
	case step != next.name:
		w.breaks(stepsInOrder, "%s is created for step %s, and %q is next", created.name, step, next.name)
	case next.hasDone(created.part):
		w.breaks(skipsWhatIsDone, "%s repeats %q of step %s", created.name, created.part, step)
	}
	w.checkOutputs(created, r.progress)
}

// checkSteps is for each status of a run with steps.
func (w *world) checkSteps(before, status *v1alpha1.RunEngineStatus) {
	r := w.run()
	r.mayHaveWorked = r.mayHaveWorked || status.MayHaveStarted
	for _, attempt := range status.Attempts {
		if attempt.Number > r.passingAttempt && (attempt.Reason == v1alpha1.ReasonStepPassed || attempt.Reason == v1alpha1.ReasonRunnerSucceeded) {
			w.checkPassing(r, attempt.Number)
		}
	}
	if before.Reason == v1alpha1.ReasonStepPassed && before.NextRun != status.NextRun && status.NextRun == v1alpha1.NextRunContinue {
		w.breaks(onlyWhenAsked, "run %d goes on by itself, and another is to continue it", r.number)
	}
	for _, step := range status.Steps {
		if r.mayHaveWorked && (step.State == v1alpha1.StepPassed) != r.progress.of(step.Name).passed {
			w.breaks(honestOutcome, "step %s is called %s", step.Name, step.State)
		}
	}
	switch {
	case !status.Phase.Final() || before.Phase.Final() && before.Run == status.Run:
	case status.Reason == v1alpha1.ReasonStepPassed, status.Reason == v1alpha1.ReasonRunnerSucceeded && !r.progress.complete():
		w.breaks(honestOutcome, "run %d is %s/%s, and step %q has not passed", r.number, status.Phase, status.Reason, r.progress.next().name)
	case r.passingAttempt > 0 && len(w.runnersOf(r, r.passingAttempt+1)) == 0 && !r.progress.complete():
		w.tally["a run that ends between two steps"]++
	}
}

func (w *world) runnersOf(r *run, attempt int32) []*workload {
	return filter(w.podsOf(r), func(wl *workload) bool { return wl.isRunner() && wl.slot.Attempt == attempt })
}

// checkPassing is for an attempt whose step a status says to have passed.
func (w *world) checkPassing(r *run, attempt int32) {
	step := r.progress.next()
	for _, wl := range slices.Backward(w.runnersOf(r, attempt)) {
		if wl.slot.Step == step.name && wl.succeeded() && !wl.tripped && !step.hasDone(wl.part) {
			step.successes = append(step.successes, wl)
		}
	}
	if spec := w.workersSpec(step.name); len(step.successes) < int(spec.Count-spec.TolerateFailures) {
		w.breaks(honestOutcome, "attempt %d passes step %q, and %d runners of that have succeeded", attempt, step.name, len(step.successes))
	}
	w.tally["a step that passes"]++
	step.passed, step.passedIn = true, r.runKey
	r.passingAttempt, r.lastPassed = attempt, w.pass.began
}

// stepsGiveCause is for the outcomes that a run has only because of its steps.
func (w *world) stepsGiveCause(engine *v1alpha1.RunEngine, outcome v1alpha1.Reason) bool {
	r, status, names := w.run(), &engine.Status, stepNames(engine.Spec.Steps)
	switch {
	case outcome == v1alpha1.ReasonStepPassed, outcome == v1alpha1.ReasonRunnerSucceeded:
		return r.passingAttempt == status.Attempt
	case outcome == v1alpha1.ReasonAlreadyDone:
		return w.hasPassedBefore(r, names)
	case outcome == v1alpha1.ReasonInvalidSpec:
		repeatsInit := len(names) > 1 && len(engine.Spec.Template.Spec.InitContainers) > 0 && !engine.Spec.Retry.RepeatInit
		return !w.hasWorked(r) && (repeatsInit || w.mayRefuse(r, engine.Spec.Steps))
	case outcome == v1alpha1.ReasonTimedOut:
		seconds := ptr.Deref(w.stepSpec(status.Step).TimeoutSeconds, 0)
		return seconds > 0 && w.hasLasted(slices.MaxFunc([]time.Time{r.began, r.lastPassed}, time.Time.Compare), time.Duration(seconds)*time.Second)
	case len(w.runnersOf(r, status.Attempt)) > 0:
		return false
	case outcome == v1alpha1.ReasonDisrupted && r.left():
		w.tally["a step that is kept from what the last has left"]++
		return true
	}
	// A step that has left the spec loses its retry, and so does any step of an approved run after an edit of them. It keeps the outcome that it had.
	withdrawn := !slices.Contains(names, status.Step) || engine.Spec.Approval != nil && !slices.Equal(names, r.progress.names())
	return withdrawn && slices.ContainsFunc(w.runnersOf(r, status.Attempt-1), func(wl *workload) bool {
		// A worker's outcome is not stored if its attempt ends and the next begins in one write.
		exited := (outcome == v1alpha1.ReasonRunnerFailed || outcome == v1alpha1.ReasonInitFailed) && !wl.belies(outcome)
		return wl.outcome == outcome || wl.outcome == "" && (exited || outcome == v1alpha1.ReasonDisrupted && wl.disturbed)
	})
}

// onlyBeforeWork are the outcomes that no run may have once one of its steps has passed.
var onlyBeforeWork = []v1alpha1.Reason{
	v1alpha1.ReasonAlreadyDone, v1alpha1.ReasonTickMissed, v1alpha1.ReasonSkipped, v1alpha1.ReasonExpired, v1alpha1.ReasonApprovalVoided, v1alpha1.ReasonTakesNoRequests, v1alpha1.ReasonCorrected,
}
