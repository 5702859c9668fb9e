package simulation

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file is the person whom damage and doubt wait for.

func (w *world) userAcknowledges(c *choice) {
	w.acknowledge(c.oneIn(3))
}

// acknowledge comes whether or not there is cause. It counts only for what the status showed.
func (w *world) acknowledge(done bool) {
	e := w.engine
	if e == nil {
		return
	}
	w.narrate("a person acknowledges; done: %v", done)
	r, status := w.run(), &e.Status
	if waitsForPerson(status) || r.showsHeldDeletion || status.Phase.Final() && (done && status.Run > 0 || r.left()) {
		w.tally["an acknowledgement"]++
		r.acknowledged, r.saidDone, w.ledger.restartAfter = true, r.saidDone || done, nil
	}
	value := string(e.UID) + "/" + e.ResourceVersion
	if done {
		value += "/done"
	}
	update(w, e, func(e *v1alpha1.RunEngine) {
		metav1.SetMetaDataAnnotation(&e.ObjectMeta, v1alpha1.AnnotationAcknowledge, value)
	})
}

// noteHeldDeletion is for each status. It is about a teardown that is still being tried.
func (w *world) noteHeldDeletion(engine *v1alpha1.RunEngine) {
	if status := &engine.Status; answersSpec(engine) {
		w.run().showsHeldDeletion = deleted(engine) && !kills(engine) && w.holdsDeletions() && w.teardownIsInTrouble(status) && !cleanupOf(status).Stuck
	}
}

// personAnswers ends a wait with a restart, and a held deletion with an acknowledgement.
func (w *world) personAnswers() bool {
	e := w.engine
	if e == nil || !answersSpec(e) || w.run().acknowledged {
		return false
	}
	switch status := &e.Status; {
	case !deleted(e) && waitsForPerson(status) && e.Spec.EngineState != v1alpha1.EngineStateRestart:
		w.tally["a wait for a restart"]++
		w.userSetsState(v1alpha1.EngineStateRestart)
	case deleted(e) && status.Phase.Final() && w.mayKeepFinalizer(e, w.run()):
		w.tally["a deletion that damage holds"]++
		w.acknowledge(false)
	case w.run().showsHeldDeletion && teardownOf(status).Try > teardownTries:
		w.tally["a deletion that a teardown holds"]++
		w.acknowledge(false)
	default:
		return false
	}
	return true
}

// isAnswered reports whether a person has dealt with the run's end. Where a restart can start nothing, it only acknowledges.
func (w *world) isAnswered(r *run) bool {
	return r.acknowledged || r.restartedAfterEnd && needsRequest(&w.manifest.Spec) && w.engine != nil && w.engine.Status.Acknowledged
}

// isBlocked reports whether the engine must not run before a person has answered.
func (w *world) isBlocked() bool {
	return w.engine != nil && w.run().left() && !w.isAnswered(w.run())
}

func (w *world) holdsDeletions() bool {
	return ptr.Deref(ptr.Deref(w.manifest.Spec.Cleanup.Teardown, v1alpha1.Teardown{}).HoldDeletion, true)
}

func (w *world) mayKeepFinalizer(engine *v1alpha1.RunEngine, r *run) bool {
	return w.holdsDeletions() && !kills(engine) && r.left() && !w.isAnswered(r)
}

// checkAcknowledgement is for each status.
func (w *world) checkAcknowledgement(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, status := w.run(), &engine.Status
	taken := status.ObservedAcknowledgement != before.ObservedAcknowledgement
	switch {
	case status.Acknowledged && !w.isAnswered(r), status.Acknowledgement != nil && !r.acknowledged:
		w.breaks(remembersDamage, "run %d reads as acknowledged, and nobody has seen what it left", status.Run)
	case status.Acknowledgement != nil && status.Acknowledgement.Done && !r.saidDone:
		w.breaks(honestOutcome, "run %d reads as done, and nobody has said so", status.Run)
	case !taken || !r.acknowledged || status.Acknowledged:
	case !before.Phase.Final() && (kills(engine) || r.left() && before.ObservedGeneration != engine.Generation):
		// A kill has ended the hold that it was for. Or, after an edit, other damage hides whether the status showed that hold.
		r.acknowledged, r.saidDone = false, false
	case r.left() && before.Phase.Final() || r.showsHeldDeletion:
		w.breaks(noTrap, "the acknowledgement of run %d is ignored", status.Run)
	}
}

// checkWaitForPerson is for each status.
func (w *world) checkWaitForPerson(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, status := w.run(), &engine.Status
	if !waitsForPerson(status) || before.Reason == status.Reason && before.Run == status.Run {
		return
	}
	inDoubt := w.ledger.restored
	if status.Reason == v1alpha1.ReasonWaitingForRestart {
		inDoubt = w.isInDoubt(r)
	}
	if !inDoubt {
		w.breaks(trueDamage, "run %d is %s, and no earlier run is in doubt", status.Run, status.Reason)
	}
}
