package record

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
	"github.com/runengine/runengine/pkg/runner"
)

// This file is for what is written to a record after the final phase: all of a default record, one that is late, and an acknowledgement.

const (
	lateLimit = 10 * time.Minute
	// finishedSaveTimeout is for a write that nothing waits for.
	finishedSaveTimeout = 5 * time.Second
)

// closeAfterEnd seals the record of a finished run. It comes after the closers, so that no lock waits for it.
func closeAfterEnd(d *decide.Draft) {
	movesOn := d.Deleted() || d.Killed() || d.Next.Imminent()
	switch failure := memoryOf(d.Snapshot).failure; {
	case d.Status.Record == nil:
	case sealed(d.Snapshot, d.Status):
		settle(d, movesOn, noteSeal)
	case !owed(d.Snapshot, d.Status):
	case hopeless(d.View) || failing(d.View) && d.Reached(failure.Since.Add(lateLimit)):
		settle(d, movesOn, giveUp("The run's record could not be written"))
	case failing(d.View) && failure.handedOver && movesOn:
		settle(d, movesOn, giveUp("The run's record could not be written in time, and may still come"))
	default:
		seal(d, movesOn, len(d.NotFailed(d.Closing...)) > 0)
	}
	d.Unsettled = d.Unsettled || !settled(d.View)
}

// settle gives the record its last state, once the pods that were kept for it are gone.
func settle(d *decide.Draft, movesOn bool, last decide.Hook) {
	removeKeptPods(d, movesOn)
	if len(d.Operations) == 0 {
		last(d)
	}
}

func seal(d *decide.Draft, movesOn, closersFirst bool) {
	failure, write := memoryOf(d.Snapshot).failure, writeOf(d.View, true)
	switch {
	case failing(d.View):
		noteFailure(d)
		write.LateUntil = failure.Since.Add(lateLimit)
		d.WakeAt(timing.Soonest(d.Now, write.LateUntil, timing.Creation.NextCheck(failure.Since, d.Now)))
	case !movesOn:
		write.Timeout = finishedSaveTimeout
	}
	switch unread := unreadOf(d.View, logSources(d.View)); {
	case len(unread) > 0 || anyLogs(d.View, unlimited):
		d.Read(readLogs{Run: runOf(d.View), Sources: unread, Last: true})
	case anyLogs(d.View, unfinished), closersFirst, seenIn(d.Snapshot).lateWriterAsked:
	default:
		d.Write(write)
	}
}

// removeKeptPods asks for the deletions that a late record has put off. It leaves a pod that
// resists, which goes with the engine or before its next run.
func removeKeptPods(d *decide.Draft, movesOn bool) {
	if d.Status.Record.State != v1alpha1.RecordSealing || attempt.Retention(d.View) != sweep.KeepNothing {
		return
	}
	for _, pod := range d.Objects.Pods {
		slot, ours := runner.SlotOf(pod)
		deletion := cleanup.Operation{Action: cleanup.Delete, Object: pod}
		_, tried := d.Returned.Operations[snapshot.KeyOf(deletion)]
		failure := d.FailureOf(snapshot.KeyOf(deletion))
		wanted := failure == nil && !tried || failure != nil && !snapshot.IsRefusal(failure) && !movesOn
		if wanted && ours && slot.Run == d.Status.Run && podstatus.Dead(pod) && pod.DeletionTimestamp == nil {
			d.CleanUp(deletion)
		}
	}
}

// settled is true once the record is owed nothing, and the stored status says how it went.
func settled(v decide.View) bool {
	stored, now := v.Engine.Status.Record, v.Status.Record
	return !owed(v.Snapshot, v.Status) && (stored == nil || now == nil || stored.State == now.State && stored.Message == now.Message)
}

// acknowledgementToStore follows the seal, which may have brought it already.
func acknowledgementToStore(v decide.View) effect.Effect {
	given, saved := v.Status.Acknowledgement, memoryOf(v.Snapshot).saved
	if given == nil || v.Status.Record == nil || owed(v.Snapshot, v.Status) || saved.run == runOf(v) && equality.Semantic.DeepEqual(saved.acknowledgement, given) {
		return nil
	}
	return acknowledge{Run: runOf(v), Name: v.Status.Record.Name, Acknowledgement: given, Timeout: v.Settings.RecordPatience}
}
