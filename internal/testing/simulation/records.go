package simulation

import (
	"context"
	"slices"

	"github.com/runengine/runengine/internal/podstatus"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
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

// checkLogWasRead is for an object that the manager deletes, as it has last seen that.
func (w *world) checkLogWasRead(seen client.Object) {
	pod, isPod := seen.(*corev1.Pod)
	if !isPod || w.engine == nil || w.engine.Spec.Records == nil || len(podstatus.WithLogs(pod)) == 0 {
		return
	}
	sealed := w.engine.Status.Record != nil && w.engine.Status.Record.State != v1alpha1.RecordOpen
	if wl := w.workloadOf(pod); wl.origin.Run > 0 && wl.origin.Run == w.engine.Status.Run && wl.engine == w.engine.UID && !wl.followed && !sealed {
		w.breaks(keepsRecords, "%s is deleted before its log is read", wl.name)
	}
}

// checkRecord is for a status with a final phase.
func (w *world) checkRecord(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	if engine.Spec.Records == nil || status.Run == 0 {
		return
	}
	records := filter(w.objects, func(object client.Object) bool {
		record, ok := object.(*v1alpha1.RunRecord)
		return ok && record.Spec.EngineUID == engine.UID && record.Spec.Run == status.Run
	})
	switch {
	case len(records) > 1:
		w.breaks(keepsRecords, "run %d has %d records", status.Run, len(records))
	case status.Record != nil && status.Record.State == v1alpha1.RecordFailed && status.Record.Message != "":
		w.tally["a record that failed"]++
	case len(records) == 0:
		w.breaks(keepsRecords, "run %d has ended without a record", status.Run)
	default:
		w.tally["a sealed record"]++
		w.compareRecord(records[0].(*v1alpha1.RunRecord), status)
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
		if wl.isRunner() && wl.origin.Run == status.Run && wl.main.ran() && !forgotten && !slices.ContainsFunc(record.Logs, func(log v1alpha1.RecordedLog) bool { return log.Pod == wl.name }) {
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
