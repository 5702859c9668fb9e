package simulation

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/internal/model/podstatus"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const keepsRecords = "each run has one true record"

// Log is the state of a stream of a pod's logs.
type Log struct {
	Open, Done bool
}

// followLog opens a stream on a pod, and returns a way to look at it. A stream that has
// opened outlasts the pod's object, and ends with its processes.
func (w *world) followLog(pod types.UID) func() Log {
	wl := w.choose(new(choice), func(wl *workload) bool { return wl.uid == pod })
	wl.followed = true
	return func() Log { return Log{Open: !wl.silent, Done: !wl.alive() && !wl.silent} }
}

// lateRecordLimit is how long the manager promises to try.
const lateRecordLimit = 10 * time.Minute

// recordTrouble is a request about a record that has failed.
type recordTrouble struct {
	engine types.UID
	run    int32
	at     time.Time
}

// noteRecordTrouble is given the answer to each request.
func (w *world) noteRecordTrouble(what string, err error) {
	if err == nil || apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) || !strings.HasPrefix(what, v1alpha1.KindRunRecord) || w.engine == nil {
		return
	}
	if w.recordTroubleSince(w.engine).IsZero() {
		w.recordTroubles = append(w.recordTroubles, recordTrouble{w.engine.UID, w.engine.Status.Run, w.now})
	}
}

// recordTroubleSince is zero if no request about the record of the engine's run has failed.
func (w *world) recordTroubleSince(engine *v1alpha1.RunEngine) time.Time {
	for _, trouble := range w.recordTroubles {
		if trouble.engine == engine.UID && max(trouble.run, 1) == engine.Status.Run {
			return trouble.at
		}
	}
	return time.Time{}
}

func hasRecords(engine *v1alpha1.RunEngine) bool {
	return engine.Spec.Records == nil || ptr.Deref(engine.Spec.Records.Keep, 1) > 0
}

// mayLoseRecord reports whether the model has seen both a failure and a cause to try no longer.
func (w *world) mayLoseRecord(engine *v1alpha1.RunEngine) bool {
	since := w.recordTroubleSince(engine)
	nextIsDue := engine.Status.NextRun != "" || engine.Status.Phase.Final() && !meta.IsStatusConditionTrue(engine.Status.Conditions, v1alpha1.ConditionFinished)
	movesOn := engine.DeletionTimestamp != nil || engine.Spec.EngineState == v1alpha1.EngineStateKill || nextIsDue
	return !since.IsZero() && (movesOn || !w.now.Before(since.Add(lateRecordLimit)))
}

func (w *world) recordsOf(engine *v1alpha1.RunEngine) (records []*v1alpha1.RunRecord) {
	for _, object := range w.objects {
		if record, ok := object.(*v1alpha1.RunRecord); ok && record.Spec.EngineUID == engine.UID && record.Spec.Run == engine.Status.Run {
			records = append(records, record)
		}
	}
	return records
}

// checkLogWasRead is for an object that the manager deletes, as it has last seen that.
func (w *world) checkLogWasRead(seen client.Object) {
	pod, isPod := seen.(*corev1.Pod)
	if !isPod || w.engine == nil || !hasRecords(w.engine) || len(podstatus.WithLogs(pod)) == 0 {
		return
	}
	engine, wl := w.engine, w.workloadOf(pod)
	if wl.origin.Run == 0 || wl.origin.Run != engine.Status.Run || wl.engine != engine.UID {
		return
	}
	state := ptr.Deref(engine.Status.Record, v1alpha1.RecordStatus{State: v1alpha1.RecordOpen}).State
	if !wl.followed && state == v1alpha1.RecordOpen {
		w.breaks(keepsRecords, "%s is deleted before its log is read", wl.name)
	}
	saved := slices.ContainsFunc(w.recordsOf(engine), func(record *v1alpha1.RunRecord) bool { return record.Sealed || hasLogOf(record, wl) })
	// Whatever the user has done since the manager last looked may have taken its cause away.
	excused := w.mayLoseRecord(engine) || !enginestate.AnswersSpec(engine) || w.podQuota > 0 || state == v1alpha1.RecordFailed
	if podstatus.Finished(pod) && wl.main.ran() && !saved && !w.recordTroubleSince(engine).IsZero() && !excused && engine.Status.Phase == v1alpha1.PhaseFinalizing {
		w.breaks(keepsRecords, "%s is deleted, and its record is only late", wl.name)
	}
}

func hasLogOf(record *v1alpha1.RunRecord, wl *workload) bool {
	return slices.ContainsFunc(record.Logs, func(log v1alpha1.RecordedLog) bool { return log.Pod == wl.name })
}

// checkRecord is for a status with a final phase.
func (w *world) checkRecord(engine *v1alpha1.RunEngine) {
	status, records := &engine.Status, w.recordsOf(engine)
	askedFor := engine.Spec.Records != nil || engine.Spec.Schedule != nil || engine.Spec.Approval != nil
	switch state := ptr.Deref(status.Record, v1alpha1.RecordStatus{}).State; {
	case !hasRecords(engine) && len(records) > 0:
		w.breaks(keepsRecords, "run %d has a record, and keep is 0", status.Run)
	case !hasRecords(engine) || status.Run == 0:
	case state == v1alpha1.RecordSealing && w.recordTroubleSince(engine).IsZero():
		w.breaks(keepsRecords, "the record of run %d is late, and no request about it has failed", status.Run)
	case state == v1alpha1.RecordSealing:
		w.tally["a late record"]++
	case state == v1alpha1.RecordFailed && slices.Contains(w.recordsGivenUp, status.Record.Name):
	case state == v1alpha1.RecordFailed && (!w.mayLoseRecord(engine) || status.Record.Message == ""):
		w.breaks(keepsRecords, "the record of run %d is given up for no cause", status.Run)
	case state == v1alpha1.RecordFailed:
		w.tally["a record that failed"]++
		w.recordsGivenUp = append(w.recordsGivenUp, status.Record.Name)
	case askedFor || !enginestate.HasFinalizer(engine):
		w.checkRecordIsSettled(engine)
	}
}

// checkRecordIsSettled is for a run whose engine goes, is let go, or begins another.
func (w *world) checkRecordIsSettled(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	switch records := w.recordsOf(engine); {
	case !hasRecords(engine) || status.Run == 0 || !status.Phase.Final():
	case status.Record != nil && status.Record.State == v1alpha1.RecordFailed:
	case len(records) == 0 && w.refusing["patch RunEngine"] && !w.recordTroubleSince(engine).IsZero() && !enginestate.HasFinalizer(engine) && status.PodName == "":
		// The cluster has let the manager neither write the record nor keep the engine.
	case len(records) != 1:
		w.breaks(keepsRecords, "run %d has ended with %d records", status.Run, len(records))
	default:
		w.tally["a sealed record"]++
		w.compareRecord(records[0], status)
	}
}

func (w *world) compareRecord(record *v1alpha1.RunRecord, status *v1alpha1.RunEngineStatus) {
	// What a failed correction ends as depends on the spec of the moment.
	corrected := status.Attempts[len(status.Attempts)-1].Reason == v1alpha1.ReasonCorrected
	if !record.Sealed || len(record.Status.Attempts) != len(status.Attempts) || !corrected && (record.Status.Phase != status.Phase || record.Status.Reason != status.Reason) {
		w.breaks(keepsRecords, "run %d is %s/%s, and its record %s/%s", status.Run, status.Phase, status.Reason, record.Status.Phase, record.Status.Reason)
	}
	for _, wl := range w.workloadsOf(record.Spec.EngineUID) {
		// Of an earlier attempt the status names one worker, so no entry can be made for another whose log a new manager finds gone.
		forgotten := (wl.disturbed || w.ledger.managers > 1) && wl.origin.Attempt < status.Attempt && !slices.ContainsFunc(status.Attempts, func(a v1alpha1.Attempt) bool { return a.PodName == wl.name })
		if wl.isRunner() && wl.origin.Run == status.Run && wl.main.ran() && !forgotten && !hasLogOf(record, wl) {
			w.breaks(keepsRecords, "the record says nothing of the log of %s", wl.name)
		}
	}
}

func (c connection) Update(_ context.Context, object client.Object, _ ...client.UpdateOption) error {
	return c.send("update", describe(object), func() error {
		stored, err := get(c.world.objects, kindOf(object), object.GetName(), object.GetUID(), object.GetResourceVersion())
		if err != nil {
			return err
		}
		if record, ok := stored.(*v1alpha1.RunRecord); ok && record.Sealed {
			c.world.breaks(keepsRecords, "the sealed record %s is written again", object.GetName())
		}
		fill(object, clone(update(c.world, stored, func(next client.Object) { fill(next, clone(object)) })))
		return nil
	})
}
