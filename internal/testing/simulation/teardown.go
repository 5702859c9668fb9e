package simulation

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

const teardownTries = 3

// teardownCalls are those without which a teardown gets no pod.
var teardownCalls = []callKind{{creates, kindPod}, {reads, kindRevision}}

// triesOf are those of an attempt's teardown. All steps share one.
func (w *world) triesOf(key runKey, attempt int32) []*workload {
	return filter(w.workloads, func(wl *workload) bool {
		return wl.isTeardown() && wl.runKey() == key && (wl.slot.Attempt == attempt || w.hasSteps())
	})
}

func (w *world) teardownTimeout() time.Duration {
	return time.Duration(*w.manifest.Spec.Cleanup.Teardown.TimeoutSeconds) * time.Second
}

// checkTeardownPod is for one that the manager creates.
func (w *world) checkTeardownPod(created *workload) {
	r := w.runOf(created.runKey())
	r.teardownBlocked = time.Time{}
	if w.hasSteps() {
		w.checkTeardownOfSteps(created, r)
	}
	if metav1.GetControllerOf(created.pod) == nil && !w.pass.hasFailed(callKind{reads, kindRevision}, callKind{creates, kindRevision}) {
		w.breaks(tearsDown, "%s has no controller", created.name)
	}
}

func (w *world) checkTeardownOfSteps(created *workload, r *run) {
	for _, wl := range w.triesOf(r.runKey, created.slot.Attempt) {
		if wl != created && (wl.slot.Attempt != created.slot.Attempt || !wl.tryFailed && !w.tryHasFailed(wl)) {
			w.breaks(oneTeardown, "%s is created after %s", created.name, wl.name)
		}
	}
	if r.mayHaveWorked && !r.progress.complete() && lastAttempt(&w.engine.Status).Reason == v1alpha1.ReasonStepPassed {
		w.breaks(oneTeardown, "%s is created, and step %s is still to come", created.name, r.progress.next().name)
	}
	w.checkOutputs(created, r.progress)
}

// checkTeardown is for each status.
func (w *world) checkTeardown(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, was, is := w.run(), teardownOf(before), teardownOf(&engine.Status)
	if is.State == "" || is.State == was.State && is.Try == was.Try {
		return
	}
	tries := w.triesOf(r.runKey, engine.Status.Attempt)
	failed := filter(tries, func(wl *workload) bool { return wl.tryFailed || w.tryHasFailed(wl) })
	for _, wl := range failed {
		wl.tryFailed = true
	}
	switch is.State {
	case v1alpha1.TeardownSucceeded:
		if !slices.ContainsFunc(tries, (*workload).succeeded) {
			w.breaks(tearsDown, "the teardown is called a success, and no pod of it has succeeded")
		}
	case v1alpha1.TeardownRetrying:
		if len(failed) < len(tries) || was.State == v1alpha1.TeardownFailed && !r.deleted {
			w.breaks(trueDamage, "try %d of the teardown is called failed, and nothing has happened to it", is.Try)
		}
	case v1alpha1.TeardownFailed:
		w.tally["a teardown that failed"]++
		if len(failed) < len(tries) || len(tries) < teardownTries && !w.teardownCannotBegin(engine) {
			w.breaks(trueDamage, "the teardown is called failed, after %d failed tries", len(failed))
		}
	}
	r.teardownFailed = is.State == v1alpha1.TeardownFailed
}

// tryHasFailed is false for one that its pod showed to have succeeded before the present pass began, however late that is.
func (w *world) tryHasFailed(wl *workload) bool {
	seen, err := get(w.log[w.pass.version].objects, kindPod, wl.name, wl.uid, "")
	succeeded := err == nil && seen.(*corev1.Pod).Status.Phase == corev1.PodSucceeded
	return wl.exitedNonZero() || wl.disturbed || w.lacksEvidence(wl) || !succeeded && w.hasLasted(wl.created, w.teardownTimeout())
}

// teardownCannotBegin reports whether its pod is kept from it now, and has been for as long as anybody wants to wait.
func (w *world) teardownCannotBegin(engine *v1alpha1.RunEngine) bool {
	r := w.run()
	inTheWay := func(wl *workload) bool {
		return wl.pod != nil && finished(wl.pod) && !deleted(wl.pod) && wl.finishedAt <= w.pass.version && !w.hasJustResisted(wl.name)
	}
	if w.pass.metQuota && slices.ContainsFunc(w.workloadsOf(engine.UID), inTheWay) {
		return false
	}
	letGo := r.deleted && (kills(engine) || r.acknowledged)
	return w.pass.hasFailed(teardownCalls...) && (letGo || w.hasLasted(r.teardownBlocked, w.teardownTimeout()))
}

// teardownIsInTrouble is for one that is still being tried. checkTeardown has found the cause of each try that failed.
func (w *world) teardownIsInTrouble(status *v1alpha1.RunEngineStatus) bool {
	try := teardownOf(status)
	blocked := try.StartTime != nil && try.PodUID == "" && w.run().teardownWasBlocked
	return try.State == v1alpha1.TeardownRetrying || try.State == v1alpha1.TeardownRunning && (try.Try > 1 || blocked)
}

// checkTornDown is for a runner whose attempt a status calls over.
func (w *world) checkTornDown(wl *workload, claim string) {
	if !w.worked(wl) || w.manifest.Spec.Cleanup.Teardown == nil || w.runOf(wl.runKey()).teardownFailed {
		return
	}
	if !slices.ContainsFunc(w.triesOf(wl.runKey(), wl.slot.Attempt), (*workload).succeeded) {
		w.breaks(tearsDown, "%s, and %s had no teardown", claim, wl.name)
	}
}
