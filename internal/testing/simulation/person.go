package simulation

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// This file is the person whom damage and doubt wait for.

const remembersDamage = "damage is not forgotten"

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
	status := &e.Status
	if enginestate.WaitsForPerson(status) || enginestate.DeletionHeld(e) || status.Phase.Final() && (done || enginestate.Unclean(status)) {
		w.tally["an acknowledgement"]++
		w.acknowledgedRuns[runKey{e.UID, status.Run}], w.ledger.restartAfter = true, nil
		w.saidToBeDone[status.RunID] = w.saidToBeDone[status.RunID] || done
	}
	update(w, e, func(e *v1alpha1.RunEngine) {
		metav1.SetMetaDataAnnotation(&e.ObjectMeta, v1alpha1.AnnotationAcknowledge, enginestate.AcknowledgementFor(e, done))
	})
}

func (w *world) wasAcknowledged(engine *v1alpha1.RunEngine) bool {
	return w.acknowledgedRuns[runKey{engine.UID, engine.Status.Run}]
}

// personAnswers ends a wait with a restart, and a held deletion with an acknowledgement.
func (w *world) personAnswers() bool {
	e := w.engine
	if e == nil || !enginestate.AnswersSpec(e) {
		return false
	}
	switch id, _ := enginestate.AcknowledgementOn(e); {
	case id != "" && id != e.Status.ObservedAcknowledgement:
		return false
	case e.DeletionTimestamp == nil && enginestate.WaitsForPerson(&e.Status) && e.Spec.EngineState != v1alpha1.EngineStateRestart:
		w.tally["a wait for a restart"]++
		w.userSetsState(v1alpha1.EngineStateRestart)
	case e.DeletionTimestamp != nil && e.Status.Phase.Final() && w.mayKeepFinalizer(e):
		w.tally["a deletion that damage holds"]++
		w.acknowledge(false)
	default:
		return false
	}
	return true
}

// holdsDeletion reports whether the engine must outlast its deletion.
func (w *world) holdsDeletion(engine *v1alpha1.RunEngine) bool {
	return w.mayKeepFinalizer(engine) && !w.letGo[runKey{engine.UID, engine.Status.Run}]
}

func (w *world) mayKeepFinalizer(engine *v1alpha1.RunEngine) bool {
	holds := ptr.Deref(ptr.Deref(w.manifest.Spec.Cleanup.Teardown, v1alpha1.Teardown{}).HoldDeletion, true)
	return holds && engine.Spec.EngineState != v1alpha1.EngineStateKill && enginestate.LeftBehind(&engine.Status) != "" && !engine.Status.Acknowledged
}

// noteLettingGo is for a kill or a restart. The manager may act on one that is then taken back.
func (w *world) noteLettingGo() {
	if e := w.engine; e != nil && e.Status.Phase.Final() && (e.Spec.EngineState == v1alpha1.EngineStateKill || e.Spec.EngineState == v1alpha1.EngineStateRestart) {
		w.letGo[runKey{e.UID, e.Status.Run}] = true
	}
}

// checkDamageWasSeen is for each status. No run begins over damage, unless a person has answered after it was shown.
func (w *world) checkDamageWasSeen(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	status, last := &engine.Status, runKey{engine.UID, before.Run}
	if status.Run > before.Run && enginestate.LeftBehind(before) != "" && !w.acknowledgedRuns[last] && !w.restartedAfterEnd[last] {
		w.breaks(remembersDamage, "run %d begins on top of what run %d left", status.Run, before.Run)
	}
	if status.Acknowledgement != nil && !w.wasAcknowledged(engine) {
		w.breaks(remembersDamage, "run %d reads as acknowledged, and nobody has seen what it left", status.Run)
	}
	taken := status.ObservedAcknowledgement != before.ObservedAcknowledgement
	if taken && status.Run == before.Run && before.Phase.Final() && enginestate.Unclean(before) && !status.Acknowledged {
		w.breaks(noTrap, "the acknowledgement of run %d is ignored", status.Run)
	}
	if enginestate.LeftBehind(status) != "" && enginestate.Condition(status, v1alpha1.ConditionSucceeded).Status == metav1.ConditionTrue {
		w.breaks(honestOutcome, "run %d has Succeeded, and has left something", status.Run)
	}
}
