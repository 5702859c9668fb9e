package simulation

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// lateRecordLimit is how long the manager promises to try.
const lateRecordLimit = 10 * time.Minute

// Log is the state of a stream of a pod's logs.
type Log struct {
	Open, Done bool
}

// followLog opens a stream on a pod, and returns a way to look at it. A stream that has
// opened outlasts the pod's object, and ends with its processes.
func (p *process) followLog(pod types.UID) func() Log {
	wl := p.world.workloadWith(pod)
	wl.readers = append(wl.readers, p)
	return func() Log { return Log{Open: !wl.silent, Done: !wl.alive() && !wl.silent} }
}

// noteRecordCall is given the answer to each call that writes a record, or reads it for that.
func (p *process) noteRecordCall(c call, succeeded bool) {
	switch r := p.world.recordRuns[c.name]; {
	case succeeded && c.verb != reads:
		delete(p.recordFailingSince, r)
	case !succeeded && p.recordFailingSince[r].IsZero():
		p.recordFailingSince[r] = p.world.now
	}
}

// recordFailingSince is zero unless the manager at work has failed to write the run's record, and not succeeded since.
func (w *world) recordFailingSince(r *run) time.Time {
	return w.pass.process.recordFailingSince[r.runKey]
}

func hasRecords(engine *v1alpha1.RunEngine) bool {
	return engine.Spec.Records == nil || ptr.Deref(engine.Spec.Records.Keep, 1) > 0
}

// mayLoseRecord reports whether the model has seen both a failure and a cause to try no longer.
func (w *world) mayLoseRecord(engine *v1alpha1.RunEngine, r *run) bool {
	since := w.recordFailingSince(r)
	return !since.IsZero() && (r.deleted || r.killed || w.anotherIsAsked(engine, r) || w.hasLasted(since, lateRecordLimit))
}

func (w *world) recordsOf(r *run) (records []*v1alpha1.RunRecord) {
	for _, object := range w.objects {
		if record, ok := object.(*v1alpha1.RunRecord); ok && record.Spec.EngineUID == r.engine && record.Spec.Run == r.number {
			records = append(records, record)
		}
	}
	return records
}

// checkLogWasRead is for an object that the manager deletes, as it has last seen that.
func (w *world) checkLogWasRead(seen client.Object) {
	pod, isPod := seen.(*corev1.Pod)
	if !isPod || w.engine == nil || !hasRecords(w.engine) || !hasLogs(pod) {
		return
	}
	r, wl := w.run(), w.workloadOf(pod)
	saved := slices.ContainsFunc(w.recordsOf(r), func(record *v1alpha1.RunRecord) bool { return record.Sealed || hasLogOf(record, wl) })
	switch {
	case wl.slot.Run == 0 || wl.runKey() != r.runKey || saved || r.recordFailed:
	case len(wl.readers) == 0 && w.hasNoRoomFor(wl):
	case len(wl.readers) == 0:
		w.breaks(keepsRecords, "%s is deleted before its log is read", wl.name)
	case finished(pod) && wl.main.ran() && !w.recordFailingSince(r).IsZero() && !w.mayLoseRecord(w.engine, r) && !w.pass.metQuota:
		w.breaks(keepsRecords, "%s is deleted, and its record is only late", wl.name)
	}
}

// hasNoRoomFor reports whether the pod is of a long queue, and ten pods of its step have had their logs read.
func (w *world) hasNoRoomFor(pod *workload) bool {
	read := filter(w.podsOf(w.runOf(pod.runKey())), func(wl *workload) bool { return wl.slot.Step == pod.slot.Step && len(wl.readers) > 0 })
	return w.workersSpec(pod.slot.Step).Count > ShortQueue && len(read) >= 10
}

func hasLogOf(record *v1alpha1.RunRecord, wl *workload) bool {
	return slices.ContainsFunc(record.Logs, func(log v1alpha1.RecordedLog) bool { return log.Pod == wl.name })
}

// checkRecord is for each status.
func (w *world) checkRecord(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, status := w.run(), &engine.Status
	askedFor := engine.Spec.Records != nil || engine.Spec.Schedule != nil || engine.Spec.Approval != nil
	switch record := recordOf(status); {
	case !hasRecords(engine) && len(w.recordsOf(r)) > 0:
		w.breaks(keepsRecords, "run %d has a record, and keep is 0", status.Run)
	case r.recordFailed:
	case record.State == v1alpha1.RecordFailed && (!w.mayLoseRecord(engine, r) || record.Message == ""):
		w.breaks(keepsRecords, "the record of run %d is given up for no cause", status.Run)
	case record.State == v1alpha1.RecordFailed:
		w.tally["a record that failed"]++
		r.recordFailed = true
	case !status.Phase.Final():
	case record.State == v1alpha1.RecordSealing && r.phase != "" && recordOf(before).State == record.State:
	case record.State == v1alpha1.RecordSealing && w.recordFailingSince(r).IsZero():
		w.breaks(keepsRecords, "the record of run %d is late, and no call about it is failing", status.Run)
	case record.State == v1alpha1.RecordSealing:
		w.tally["a late record"]++
	case askedFor || !hasFinalizer(engine):
		w.checkRecordIsSettled(engine, r)
	}
}

// checkRecordIsSettled is for a run whose engine goes, is let go, or begins another.
func (w *world) checkRecordIsSettled(engine *v1alpha1.RunEngine, r *run) {
	status := &engine.Status
	neverHeld := !hasFinalizer(engine) && !r.firstFailure[callKind{patches, kindEngine}].IsZero() && len(w.podsOf(r)) == 0
	switch records := w.recordsOf(r); {
	case !hasRecords(engine) || status.Run == 0 || !status.Phase.Final() || r.recordFailed:
	case len(records) == 0 && neverHeld && recordOf(status).State == v1alpha1.RecordSealing:
		w.tally["a record that no finalizer stood for"]++
	case len(records) != 1:
		w.breaks(keepsRecords, "run %d has ended with %d records", status.Run, len(records))
	default:
		w.tally["a sealed record"]++
		w.compareRecord(records[0], status, r)
	}
}

func (w *world) compareRecord(record *v1alpha1.RunRecord, status *v1alpha1.RunEngineStatus, r *run) {
	if !record.Sealed || len(record.Status.Attempts) != len(status.Attempts) || record.Status.Phase != status.Phase || record.Status.Reason != status.Reason {
		w.breaks(keepsRecords, "run %d is %s/%s, and its record %s/%s", status.Run, status.Phase, status.Reason, record.Status.Phase, record.Status.Reason)
	}
	for _, wl := range w.podsOf(r) {
		// No entry can be made for a pod that the status no longer names, and whose log the sealer has never had.
		listed := slices.ContainsFunc(status.Workers, func(worker v1alpha1.WorkerStatus) bool {
			return worker.PodName == wl.name && (!status.Queue.Long || worker.Reason != v1alpha1.ReasonAborted && worker.Reason != v1alpha1.ReasonRunnerSucceeded)
		})
		leads := slices.ContainsFunc(status.Attempts, func(a v1alpha1.Attempt) bool {
			return a.PodName == wl.name && (a.Number < status.Attempt || status.Queue == nil)
		})
		unnamed := !listed && !leads
		outOfReach := !slices.Contains(wl.readers, r.sealer) && (wl.disturbed || wl.givenUp || len(wl.readers) > 0)
		if wl.isRunner() && wl.main.ran() && !hasLogOf(record, wl) && (!unnamed || !outOfReach && !w.hasNoRoomFor(wl)) {
			w.breaks(keepsRecords, "the record says nothing of the log of %s", wl.name)
		}
	}
}

// checkRecordWrite is for each. before is nil for a new record.
func (w *world) checkRecordWrite(before, after *v1alpha1.RunRecord) {
	if before != nil && before.Sealed {
		w.breaks(keepsRecords, "the sealed record %s is written again", after.Name)
	}
	if after.Sealed {
		w.runOf(runKey{after.Spec.EngineUID, after.Spec.Run}).sealer = w.pass.process
	}
}
