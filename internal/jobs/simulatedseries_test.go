package jobs

import (
	"maps"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const siblingName = "sibling"

// series is what a Job has to do with besides its own name.
type series struct {
	// others are the engines of other names, which are the stand-ins, a sibling in the series and a stranger. othersSeen is what the cache has of them.
	others, othersSeen map[string]*v1alpha1.RunEngine
	backup             *batchv1.Job
	// backupHasWorked is true if the Job's work had started when the backup was taken.
	backupHasWorked bool
}

func (w *world) storeOther(engine *v1alpha1.RunEngine) {
	w.others = maps.Collect(maps.All(w.others))
	w.others[engine.Name] = engine
}

func leaveSomething(status *v1alpha1.RunEngineStatus) {
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse, Reason: "CleanupFailed"})
}

// damaged is false while the teardown is tried again.
func damaged(engine *v1alpha1.RunEngine) bool {
	return engine != nil && engine.Status.Teardown == nil && enginestate.Unclean(&engine.Status) && !engine.Status.Acknowledged
}

// noteDamage gives the present Job a cause to be refused.
func (w *world) noteDamage() {
	if job := w.job(); job != nil && (damaged(w.engine()) || damaged(w.others[siblingName])) {
		w.work[job.UID].metDamage = true
	}
}

func (w *world) otherEngineEndsUnclean() {
	engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: simulated.Namespace, Name: pick(w, siblingName, "stranger")}}
	if engine.Name == siblingName {
		engine.Status.Settings = &v1alpha1.RunSettings{Series: simulated.Name}
	}
	w.tell("the %s ends unclean", engine.Name)
	leaveSomething(&engine.Status)
	w.storeOther(engine)
	w.noteDamage()
}

func (w *world) userAcknowledges() {
	if sibling := w.others[siblingName].DeepCopy(); damaged(sibling) {
		w.tell("a user acknowledges the sibling")
		sibling.Status.Acknowledged = true
		w.storeOther(sibling)
	}
	w.editEngine(func(engine *v1alpha1.RunEngine) {
		switch status := &engine.Status; {
		case damaged(engine):
			w.tell("a user acknowledges what the engine has left")
			status.Acknowledged = true
		case enginestate.WaitsForPerson(status):
			w.tell("a user ends the engine's wait")
			status.Phase, status.Reason, w.running.mayFail = v1alpha1.PhaseFinalizing, v1alpha1.ReasonAcknowledged, true
			w.running.endedByPerson = true
		}
	})
}

func (w *world) userTakesBackup() {
	if job := w.job(); job != nil {
		w.tell("a user takes a backup of the Job")
		w.backup, w.backupHasWorked = job, w.work[job.UID].starts > 0 || w.work[job.UID].workedBefore
	}
}

func (w *world) userRestoresJob() {
	if w.job() != nil || w.backup == nil {
		return
	}
	saved := w.backup.DeepCopy()
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Annotations: saved.Annotations}, Spec: saved.Spec}
	w.tell("the next Job is from the backup")
	w.addJob(job)
	w.work[job.UID].workedBefore = w.backupHasWorked
	w.work[job.UID].mayFail = w.work[job.UID].mayFail || w.work[saved.UID].mayFail
}

func (w *world) createStandIn(standIn *v1alpha1.RunEngine) error {
	if w.others[standIn.Name] != nil {
		return errAlreadyExists
	}
	failed, _ := enginestate.StandsInFor(standIn)
	truth := w.work[failed.UID]
	w.reach("a stand-in for " + string(failed.Reason))
	outgrown := truth.outgrown && failed.Reason == v1alpha1.ReasonUnsupportedField
	w.require(truth.mayFail || truth.metDamage || outgrown, failureTold, "a failure was told that has no cause")
	truth.standIn = standIn.Name
	w.storeOther(standIn)
	// Chance alone seldom hits the gap between a stand-in and its Job's status.
	if w.oneIn(2) {
		w.fault, w.faultIn = crashBefore, 0
	}
	return nil
}
