package machine

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// This file is for what is written to a record after the final phase: all of a default record, one that is late, and an acknowledgement.

const (
	lateRecordLimit = 10 * time.Minute
	// finishedSaveTimeout is for a write that nothing waits for.
	finishedSaveTimeout = 5 * time.Second
)

// closeRecord seals the record of a finished run. It comes after the closers, so that no lock waits for it.
func (d *decision) closeRecord(next nextRun, closing []effect.Effect) {
	movesOn := d.deleted() || d.killed() || next.cause != "" && !next.needsUser
	switch failure := d.Remembered.RecordFailure; {
	case d.status.Record == nil:
	case d.RecordSealed(d.status):
		if d.removeKeptPods(movesOn); len(d.operations) == 0 {
			d.noteSeal()
		}
	case !d.RecordOwed(d.status):
	case d.recordHopeless() || d.recordFailing() && d.reached(failure.Since.Add(lateRecordLimit)):
		if d.removeKeptPods(movesOn); len(d.operations) == 0 {
			d.giveUpRecord("The run's record could not be written")
		}
	case d.recordFailing() && failure.HandedOver && movesOn:
		if d.removeKeptPods(movesOn); len(d.operations) == 0 {
			d.giveUpRecord("The run's record could not be written in time, and may still come")
		}
	default:
		d.sealRecord(movesOn, len(d.notFailed(closing)) > 0)
	}
}

func (d *decision) sealRecord(movesOn, closersFirst bool) {
	failure, write := d.Remembered.RecordFailure, d.recordWrite(true)
	switch {
	case d.recordFailing():
		d.noteRecordFailure()
		write.LateUntil = failure.Since.Add(lateRecordLimit)
		d.wakeAt(timing.Soonest(d.now, write.LateUntil, timing.Creation.NextCheck(failure.Since, d.now)))
	case !movesOn:
		write.Timeout = finishedSaveTimeout
	}
	switch unread := slices.DeleteFunc(d.logSources(), d.beingRead); {
	case len(unread) > 0 || d.anyLogs(unlimited):
		d.read(effect.ReadLogs{Run: d.run(), Sources: unread, Last: true})
	case d.anyLogs(unfinished), closersFirst, d.Returned.LateRecordAsked:
	default:
		d.write(write)
	}
}

// removeKeptPods asks for the deletions that a late record has put off. It leaves a pod that
// resists, which goes with the engine or before its next run.
func (d *decision) removeKeptPods(movesOn bool) {
	if d.status.Record.State != v1alpha1.RecordSealing || d.retention() != sweep.KeepNothing {
		return
	}
	for _, pod := range d.Objects.Pods {
		origin, ours := runner.OriginOf(pod)
		deletion := cleanup.Operation{Action: cleanup.Delete, Object: pod}
		_, tried := d.Returned.Operations[snapshot.KeyOf(deletion)]
		failure := d.FailureOf(snapshot.KeyOf(deletion))
		wanted := failure == nil && !tried || failure != nil && !snapshot.IsRefusal(failure) && !movesOn
		if wanted && ours && origin.Run == d.status.Run && podstatus.Dead(pod) && pod.DeletionTimestamp == nil {
			d.cleanUp(deletion)
		}
	}
}

// recordSettled is true once the record is owed nothing, and the stored status says how it went.
func (v view) recordSettled() bool {
	stored, now := v.Engine.Status.Record, v.status.Record
	return !v.RecordOwed(v.status) && (stored == nil || now == nil || stored.State == now.State && stored.Message == now.Message)
}

// acknowledgementToRecord follows the seal, which may have brought it already.
func acknowledgementToRecord(v view) effect.Effect {
	given, saved := v.status.Acknowledgement, v.Remembered.Record
	if given == nil || v.status.Record == nil || v.RecordOwed(v.status) || saved.Run == v.run() && equality.Semantic.DeepEqual(saved.Acknowledgement, given) {
		return nil
	}
	return effect.AcknowledgeRecord{Run: v.run(), Name: v.status.Record.Name, Acknowledgement: given, Timeout: saveTimeout}
}
