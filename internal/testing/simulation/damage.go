package simulation

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file finds the cause of whatever a status says that a run has left. Only then does that excuse anything.

const (
	stuckAfter     = 180 * time.Second
	killStuckAfter = 10 * time.Second
)

// checkLeftovers is for each status.
func (w *world) checkLeftovers(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, was, is := w.run(), cleanupOf(before), cleanupOf(&engine.Status)
	for _, left := range is.Unconfirmed {
		if !slices.Contains(was.Unconfirmed, left) {
			w.checkUnconfirmed(engine, left)
		}
	}
	if len(is.Unswept) > len(was.Unswept) {
		w.tally["Jobs that are not swept"]++
		r.jobsUnswept = true
		if !w.pass.hasFailed(callKind{reads, kindJob}) || !w.hasLasted(r.sweepFrom, patienceOf(engine)) {
			w.breaks(trueDamage, "Jobs are called unswept, and could be listed, or were not waited for")
		}
		// They may include those of earlier runs.
		for _, object := range w.objects {
			if kindOf(object) == kindJob {
				w.jobsGivenUp[object.GetUID()] = true
			}
		}
	}
	overdue := func(left v1alpha1.Leftover) bool {
		return slices.ContainsFunc(w.sightingsOf(left.Kind, left.Name, w.pass.cache[left.Kind]), func(o client.Object) bool { return w.isOverdue(engine, o) && w.resists(o) })
	}
	if is.Stuck && !was.Stuck && len(is.Remaining) > 0 && !slices.ContainsFunc(is.Remaining, overdue) {
		w.breaks(trueDamage, "the cleanup is called stuck, and none of %v is overdue", is.Remaining)
	}
}

func (w *world) checkUnconfirmed(engine *v1alpha1.RunEngine, left v1alpha1.Leftover) {
	r := w.run()
	var cached []client.Object
	if w.pass.hasFailed(callKind{reads, kindJob}) {
		cached = w.pass.cache[kindJob]
	}
	sightings := filter(w.sightingsOf(left.Kind, left.Name, cached), func(o client.Object) bool { return w.isOverdue(engine, o) && w.resists(o) })
	switch {
	case !r.forced && !kills(engine):
		w.breaks(trueDamage, "run %d began as Graceful, and its cleanup gives up", r.number)
	case len(sightings) == 0:
		w.breaks(trueDamage, "%s %s is called unconfirmed, and has not outlasted its removal", left.Kind, left.Name)
	case left.Kind == kindJob:
		w.jobsGivenUp[sightings[0].GetUID()] = true
	default:
		w.workloadOf(sightings[0]).givenUp = true
	}
	w.tally["an unconfirmed "+left.Kind]++
	r.gaveUp = true
}

// sightingsOf are the versions of an object that the present pass can have read, and that among the cached ones.
func (w *world) sightingsOf(kind, name string, cached []client.Object) (sightings []client.Object) {
	for _, change := range append([]change{{objects: cached}}, w.log[w.pass.version:]...) {
		if i := indexOf(change.objects, kind, name); i >= 0 {
			sightings = append(sightings, change.objects[i])
		}
	}
	return sightings
}

func patienceOf(engine *v1alpha1.RunEngine) time.Duration {
	if kills(engine) {
		return killStuckAfter
	}
	return stuckAfter
}

// hasLasted allows for times that are stored in whole seconds.
func (w *world) hasLasted(since time.Time, period time.Duration) bool {
	return !since.IsZero() && !w.now.Before(since.Truncate(time.Second).Add(period))
}

// isOverdue gives a Job's pod, which may be one of many replacements, no time of its own.
func (w *world) isOverdue(engine *v1alpha1.RunEngine, object client.Object) bool {
	patience, owner := patienceOf(engine), metav1.GetControllerOf(object)
	if deleted(object) && w.hasLasted(object.GetDeletionTimestamp().Time, patience) {
		return true
	}
	return (!deleted(object) || owner != nil && owner.Kind == kindJob) && w.hasLasted(w.run().sweepFrom, patience)
}

// hasJustResisted reports whether a call about the object has failed, and need not have been tried again yet.
func (w *world) hasJustResisted(name string) bool {
	return w.pass.began.Sub(w.lastFailureOf[name]) <= longestBackoff
}

// resists reports whether the manager has done all that it can to be rid of the object.
func (w *world) resists(object client.Object) bool {
	pod, isPod := object.(*corev1.Pod)
	switch {
	case w.hasJustResisted(object.GetName()):
		return true
	case !isPod:
		// With no list, it cannot see a Job go.
		stored, err := get(w.objects, kindJob, object.GetName(), object.GetUID(), "")
		return deleted(object) || w.pass.hasFailed(callKind{reads, kindJob}) && (err != nil || deleted(stored))
	case deleted(pod):
		// Otherwise nothing but the manager's own finalizer holds it.
		return ptr.Deref(pod.DeletionGracePeriodSeconds, 0) > 0 || showsRunning(pod) || !finished(pod) && pod.Spec.NodeName != ""
	}
	// Its kubelet has yet to halt it, or to say that it is over.
	return finished(pod) == showsRunning(pod) || pod.Spec.ActiveDeadlineSeconds != nil && !finished(pod)
}

// excused reports whether a run has had cause to give up on the pod, or on the Job that made it.
func (w *world) excused(wl *workload) bool {
	return wl.givenUp || w.jobsGivenUp[wl.job]
}

// checkConditions holds what tools go by to what the run has left.
func (w *world) checkConditions(engine *v1alpha1.RunEngine) {
	r, status := w.run(), &engine.Status
	final := status.Phase.Final()
	underWay := !final && (cleanupOf(status).Stuck || r.deleted && w.teardownIsInTrouble(status))
	switch {
	case status.ObservedGeneration <= 0:
	case r.left() && !saysUnclean(status):
		w.breaks(remembersDamage, "run %d has left something, and CleanedUp is not False", r.number)
	case !r.left() && saysUnclean(status) && !underWay:
		w.breaks(trueDamage, "CleanedUp is False, and run %d has left nothing", r.number)
	case !final && (isTrue(status, v1alpha1.ConditionCleanedUp) || isTrue(status, v1alpha1.ConditionFinished)):
		w.breaks(nothingRunning, "run %d is %s, and reads as over", r.number, status.Phase)
	case isTrue(status, v1alpha1.ConditionSucceeded) && (status.Phase != v1alpha1.PhaseCompleted || r.left()):
		w.breaks(honestOutcome, "run %d reads as Succeeded, and has not completed cleanly", r.number)
	case isTrue(status, v1alpha1.ConditionReady) && !r.saidDone && (status.Phase != v1alpha1.PhaseCompleted || r.left() && !w.isAnswered(r)):
		w.breaks(honestOutcome, "run %d reads as Ready, and has not completed cleanly", r.number)
	}
}

// dealWithLeftovers is a person who removes what a run has given up on.
func (w *world) dealWithLeftovers() bool {
	i := slices.IndexFunc(w.objects, func(object client.Object) bool {
		wl := w.workloadOf(object)
		switch {
		case deleted(object):
			return false
		case wl != nil:
			return wl.givenUp && wl.slot.Run == 0 && !finished(wl.pod)
		case kindOf(object) == kindRevision:
			return slices.Contains(w.runOf(w.savedBy[object.GetUID()]).abandoned, kindRevision)
		}
		return w.jobsGivenUp[object.GetUID()]
	})
	if i >= 0 {
		w.narrate("a person deletes %s", w.objects[i].GetName())
		if kindOf(w.objects[i]) == kindRevision && strings.Contains(w.objects[i].GetName(), "-values-") {
			w.runOf(w.savedBy[w.objects[i].GetUID()]).lostValues = true
		}
		w.remove(w.objects[i], nil, metav1.DeletePropagationForeground)
	}
	return i >= 0
}

// userGivesUp loses a node, kills the run and waits. By chance alone, hardly any cleanup would give up.
func (w *world) userGivesUp(c *choice) {
	w.lockstep()
	w.nodeGoesSilent(c)
	w.userSetsState(v1alpha1.EngineStateKill)
	w.managerCatchesUp()
	w.advance(w.now.Add(killStuckAfter + 2*time.Second))
	w.managerCatchesUp()
}
