package jobs

import (
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/testing/jobreaders"
)

const (
	startsOnce      = "a Job starts its work once"
	honestStatus    = "a Job's status is true"
	readersAreRight = "what reads a Job's status draws the right conclusion"
	validStatus     = "a Job's status obeys the API server's rules"
	ownEngineOnly   = "only a Job's own engine is touched, and only for a cause"
	damageBlocks    = "no Job starts over what an earlier one has left"
	failureTold     = "a Job that fails is told of, and no other"
	noTrap          = "everything settles, and nothing is left"
)

// require keeps the first promise that is broken.
func (w *world) require(holds bool, promise, otherwise string) {
	if !holds && w.broken == "" {
		w.broken, w.brokenBy = promise, otherwise
	}
}

// isTrue is the model's own, so that no fault of the reconciler can hide itself.
func isTrue(job *batchv1.Job, types ...batchv1.JobConditionType) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return slices.Contains(types, c.Type) && c.Status == corev1.ConditionTrue
	})
}

func ended(job *batchv1.Job) bool { return isTrue(job, batchv1.JobComplete, batchv1.JobFailed) }

// owner is the Job of the present engine, unless that was deleted.
func (w *world) owner() *batchv1.Job {
	if job := w.job(); job != nil && job.UID == w.running.job && job.DeletionTimestamp == nil {
		return job
	}
	return nil
}

func (w *world) checkCreate() {
	truth := w.running
	w.require(w.owner() == nil || !ended(w.owner()), startsOnce, "a Job that has ended got an engine")
	// A sibling that the cache does not show as unclean yet might as well have ended after the create.
	w.require(!damaged(w.others[siblingName]) || w.othersSeen[siblingName] != w.others[siblingName], damageBlocks, "it got an engine, though its sibling is unclean")
	w.require(w.othersSeen[truth.standIn] == nil, failureTold, "it got an engine after its failure was told")
	if truth.engines > 0 && !truth.forgotten {
		w.require(truth.suspensionStopped && !truth.succeeded && !truth.unclean, startsOnce, "it got another engine, though no suspension had ended the last cleanly")
		w.reach("a second engine after a suspension")
	}
}

func (w *world) checkStart(index int32) {
	truth := w.running
	if truth.job != "" && !truth.forgotten && w.owner() != nil {
		w.require(truth.failures <= truth.backoffLimit, startsOnce, "it started after more failures than backoffLimit allows")
		w.require(index >= truth.fewest || !truth.done.With(truth.lost).Has(index), startsOnce, "an index started again after its end")
	}
	w.require(!truth.workedBefore, startsOnce, "a restored copy started by itself")
}

func (w *world) checkDelete() {
	w.require(w.running.job != "", ownEngineOnly, "a user's engine was deleted")
	w.require(w.owner() == nil || w.running.suspensionStopped && !w.running.alive, ownEngineOnly, "the engine of a Job that goes on was deleted")
}

func (w *world) checkPatch(stops, disowns bool) {
	w.require(!disowns || w.running.unclean, ownEngineOnly, "the Job's deletion was kept from waiting for a clean run's end")
	w.require(w.running.job != "", ownEngineOnly, "a user's engine was changed")
	w.require(!stops || w.running.suspensionAsked, ownEngineOnly, "an engine was stopped, though its Job was not suspended")
}

func (w *world) checkStatus(before, after *batchv1.Job) {
	w.checkRulesOfStatus(before, after)
	truth := w.work[after.UID]
	w.checkCounts(after, truth)
	for _, mistake := range jobreaders.Mistakes(after, truth.alive) {
		w.require(false, readersAreRight, mistake)
	}
	for _, c := range after.Status.Conditions {
		if c.Status != corev1.ConditionTrue || isTrue(before, c.Type) {
			continue
		}
		w.require(!truth.alive, honestStatus, "it is "+string(c.Type)+" while its pod is alive")
		switch c.Type {
		case batchv1.JobComplete:
			allDone := indexes.First(*after.Spec.Completions).Without(truth.done).Len() == 0
			w.require(allDone && !truth.unclean || truth.forgotten, honestStatus, "it is Complete, though its work is not done and cleaned up")
		case batchv1.JobFailed:
			w.checkFailure(after, truth, c.Reason)
		case batchv1.JobSuspended:
		default:
			continue
		}
		w.checkCountsAtRest(after, truth)
		w.reach(string(c.Type) + "/" + c.Reason)
	}
	resumed := isTrue(before, batchv1.JobSuspended) && !isTrue(after, batchv1.JobSuspended)
	w.require(!resumed || !ended(after) || !*after.Spec.Suspend, honestStatus, "it ended while suspended, and reads as resumed")
	w.require(ptr.Deref(after.Status.Ready, 0) == 0 || truth.starts > 0, honestStatus, "it has a ready pod, and never started one")
}

func (w *world) checkFailure(job *batchv1.Job, truth *work, reason string) {
	blocked := truth.metDamage && reason == "SeriesUnclean"
	w.require(truth.mayFail || truth.outgrown || blocked, honestStatus, "it failed as "+reason+" without a cause")
	known := truth.runFailed || truth.unclean || truth.endedByPerson
	w.require(truth.standIn != "" || truth.engines > 0 && !blocked && known, failureTold, "it failed as "+reason+", and has no stand-in")
	w.require(!truth.succeeded || truth.unclean || truth.forced || truth.outgrown, honestStatus, "it failed as "+reason+", though its run completed and cleaned up")
	w.require(truth.failures <= truth.backoffLimit || truth.forced || jobreaders.JobSetReason(job) == batchv1.JobReasonBackoffLimitExceeded,
		readersAreRight, "it is past its backoffLimit, and failed as "+reason)
}

// checkCountsAtRest is for a Job that has just ended or been suspended.
func (w *world) checkCountsAtRest(job *batchv1.Job, truth *work) {
	if truth.forced {
		return
	}
	status, failed := &job.Status, truth.failures
	if isTrue(job, batchv1.JobFailed) {
		// Pods that a suspension ended are no failures, if the Job failed only later.
		w.require(status.Failed == max(failed+truth.cutShort, 1) || truth.suspended && status.Failed == max(failed, 1), honestStatus, "status.failed is not the number of pods that failed or were cut short")
	} else {
		w.require(status.Failed == failed, honestStatus, "status.failed is not the number of pods that failed")
	}
	kept := indexes.First(truth.fewest)
	w.require(status.Succeeded >= min(truth.done.Among(kept).Len(), *job.Spec.Completions-1), honestStatus, "a success is not counted")
	if job.Spec.BackoffLimitPerIndex != nil {
		w.require(truth.lost.Among(kept).Without(indexes.Parse(ptr.Deref(status.FailedIndexes, ""))).Len() == 0, honestStatus, "a failed index is not listed")
	}
	truth.suspended = isTrue(job, batchv1.JobSuspended)
}

func (w *world) checkCounts(job *batchv1.Job, truth *work) {
	status, wanted, complete := &job.Status, ptr.Deref(job.Spec.Completions, 1), isTrue(job, batchv1.JobComplete)
	listed := w.parseIndexes(status.CompletedIndexes)
	w.require(indexed(job) || len(listed) == 0, validStatus, "it has completedIndexes, and no indexes")
	w.require(!slices.ContainsFunc(listed, func(index int32) bool { return index >= wanted }), validStatus, "completedIndexes goes beyond completions")
	w.require(!indexed(job) || len(listed) == int(status.Succeeded), honestStatus, "succeeded and completedIndexes disagree")
	w.require(complete == (status.Succeeded == wanted), honestStatus, "Complete and succeeded disagree")
	lost := w.parseIndexes(ptr.Deref(status.FailedIndexes, ""))
	w.require(job.Spec.BackoffLimitPerIndex != nil || status.FailedIndexes == nil, validStatus, "it has failedIndexes, and no limit for each index")
	w.require(!slices.ContainsFunc(lost, func(index int32) bool { return index >= wanted || slices.Contains(listed, index) }), validStatus, "failedIndexes has one that is completed or beyond completions")
	if truth.forced {
		return
	}
	w.require(status.Succeeded <= truth.done.Len() && indexes.Of(listed...).Without(truth.done).Len() == 0, honestStatus, "a worker is counted that has not succeeded")
	w.require(indexes.Of(lost...).Without(truth.lost).Len() == 0, honestStatus, "an index is listed that has not failed")
	w.require(status.Failed <= max(truth.failures+truth.cutShort, 1) && (ended(job) || status.Failed <= truth.failures), honestStatus, "a pod is counted that has not failed")
	w.require(status.Active <= truth.most && ptr.Deref(status.Terminating, 0) <= truth.most, honestStatus, "it has more pods than workers")
	switch {
	case status.Active > 1:
		w.reach("several active workers")
	case status.Succeeded > 0 && truth.engines > 1 && status.Active > 0:
		w.reach("a resumed Job that keeps its successes")
	case status.Succeeded > 0 && status.Active > 0:
		w.reach("a success that is counted as it comes")
	case isTrue(job, batchv1.JobFailed) && len(listed) > 0:
		w.reach("a failed Job with completed indexes")
	case complete && wanted < truth.most:
		w.reach("a Job that completed after it was scaled down")
	}
}

func (w *world) parseIndexes(text string) (listed []int32) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		var first, last int32
		if n, _ := fmt.Sscanf(part, "%d-%d", &first, &last); n == 1 {
			last = first
		}
		w.require(len(listed) == 0 || listed[len(listed)-1] < first, validStatus, "a list of indexes does not rise")
		for ; first <= last; first++ {
			listed = append(listed, first)
		}
	}
	return listed
}

// checkRulesOfStatus has the rules of Kubernetes 1.31 to 1.37 that are not about indexes, each in its strictest form.
func (w *world) checkRulesOfStatus(before, after *batchv1.Job) {
	old, status := &before.Status, &after.Status
	complete, ready, terminating := isTrue(after, batchv1.JobComplete), ptr.Deref(status.Ready, 0), ptr.Deref(status.Terminating, 0)
	for _, final := range []batchv1.JobConditionType{batchv1.JobComplete, batchv1.JobFailed, batchv1.JobSuccessCriteriaMet, batchv1.JobFailureTarget} {
		w.require(isTrue(after, final) || !isTrue(before, final), validStatus, string(final)+" was taken back")
	}
	elastic := indexed(after) && *after.Spec.Completions == *after.Spec.Parallelism
	w.require(status.Failed >= old.Failed && (status.Succeeded >= old.Succeeded || elastic), validStatus, "a count fell")
	w.require(0 <= ready && ready <= status.Active && terminating >= 0, validStatus, "the counts of pods are impossible")
	w.require(complete == isTrue(after, batchv1.JobSuccessCriteriaMet), validStatus, "Complete and SuccessCriteriaMet disagree")
	w.require(isTrue(after, batchv1.JobFailed) == isTrue(after, batchv1.JobFailureTarget), validStatus, "Failed and FailureTarget disagree")
	w.require(!complete || !isTrue(after, batchv1.JobFailed), validStatus, "it is both Complete and Failed")
	w.require(complete == (status.CompletionTime != nil), validStatus, "Complete and completionTime disagree")
	w.require(old.CompletionTime == nil || old.CompletionTime.Equal(status.CompletionTime), validStatus, "completionTime changed")
	w.require(!status.CompletionTime.Before(status.StartTime), validStatus, "it completed before it started")
	w.require(old.StartTime == nil || old.StartTime.Equal(status.StartTime) || *after.Spec.Suspend, validStatus, "startTime changed without suspend")
	w.require(!ended(after) || status.StartTime != nil && status.Active+terminating == 0, validStatus, "it ended with a pod, or with no startTime")
}

// checkUnattended is for when all has settled that can without a person.
func (w *world) checkUnattended() {
	job, engine := w.job(), w.engine()
	if job == nil {
		return
	}
	w.require(job.DeletionTimestamp == nil, noTrap, "the Job's deletion waits for a person")
	restored := w.owner() != nil && engine != nil && engine.Status.Reason == v1alpha1.ReasonRestored
	w.require(ended(job) || *job.Spec.Suspend || restored, noTrap, "the Job waits for a person, and is no restored copy")
}

// checkCaughtUp is for a manager that has seen everything, and has nothing more to do.
func (w *world) checkCaughtUp() {
	job, engine := w.job(), w.engine()
	if job == nil || job.DeletionTimestamp != nil || ended(job) {
		return
	}
	for _, mistake := range jobreaders.Mistakes(job, w.work[job.UID].alive) {
		w.require(false, readersAreRight, mistake)
	}
	if w.owner() != nil && engine != nil && engine.Spec.Workers != nil && !w.running.mayFail && !w.running.suspensionAsked && !engine.Status.Phase.Final() {
		w.require(engine.Spec.Workers.Count == *job.Spec.Completions, honestStatus, "an edit has not reached the engine")
	}
}

func (w *world) checkAtRest() {
	if job := w.job(); job != nil {
		w.require(job.DeletionTimestamp == nil, noTrap, "the Job's deletion hangs")
		w.require(ended(job) || *job.Spec.Suspend && isTrue(job, batchv1.JobSuspended), noTrap, "the Job has neither ended nor been suspended")
	}
	if engine := w.engine(); engine != nil {
		w.require(len(engine.Finalizers) == 0, noTrap, "the engine keeps a finalizer")
		w.require(w.running.job == "" || w.owner() != nil && ended(w.owner()), noTrap, "a Job that was deleted or suspended has left its engine")
	}
	before := w.version
	w.managerRestarts()
	w.reconcile()
	w.require(w.version == before && !w.queued, noTrap, "a new manager finds something to do")
}
