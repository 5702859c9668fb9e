package record

import (
	"cmp"
	"math"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// recording is true while the status says that the run's record is still to be sealed.
func recording(v decide.View) bool {
	return v.Status.Record != nil && (v.Status.Record.State == v1alpha1.RecordOpen || v.Status.Record.State == v1alpha1.RecordSealing)
}

func runOf(v decide.View) snapshot.Run {
	return snapshot.RunOf(v.Engine, v.Status)
}

// finish saves the attempt's last logs. After the last attempt it seals the record, or leaves that to closeAfterEnd.
func finish(v decide.View) decide.Result {
	if !recording(v) {
		return decide.Result{}
	}
	if anyLogs(v, unlimited) {
		return decide.Needs(readLogs{Run: runOf(v), Last: true})
	}
	d, last := v.Draft(), !attempt.GoesOn(v)
	seal := last && sealsBeforeEnd(v)
	if seal {
		// This is stored before the seal, and from then on no edit brings another attempt, or another outcome.
		d.Status.Record.State = v1alpha1.RecordSealing
		attempt.SettleWithdrawn(d)
	}
	switch {
	case failing(v) && last:
		noteFailure(d)
		return decide.Result{}.From(d)
	case failing(v):
		// The logs stay in memory for the run's end.
		return decide.Result{}
	case last && !seal && !logsOutliveTheirPod(v):
		// The final phase keeps out another attempt just as well, and is written anyway.
		d.Status.Record.State = v1alpha1.RecordSealed
		return decide.Result{}.From(d)
	case attempt.StepHasPassed(v) && !logsOutliveTheirPod(v):
		return decide.Result{}
	case anyLogs(v, unfinished):
	case seal && sealed(v.Snapshot, v.Status):
		noteSeal(d)
		return decide.Result{}.From(d)
	case !seal && !anyLogs(v, unsaved):
		return decide.Result{}
	default:
		d.Write(writeOf(v, seal))
	}
	return decide.WaitFor("Saving the run's record.").From(d)
}

// sealsBeforeEnd costs a write of the status. A default record is spared that if the engine's
// finalizer can stand for it: one that is there, and that nothing else will keep.
func sealsBeforeEnd(v decide.View) bool {
	return sealing(v) || askedFor(v.Spec) || !enginestate.HasFinalizer(v.Engine) || enginestate.LeftIfEndedNow(v.Status) != ""
}

func failing(v decide.View) bool {
	return memoryOf(v.Snapshot).failure.run == runOf(v)
}

// hopeless is true if another try would get the same answer.
func hopeless(v decide.View) bool {
	return failing(v) && record.NeverWritable(memoryOf(v.Snapshot).failure.Err)
}

// unrecordedPods are to outlast the run's end, for a record that is late. The engine's end, a kill and a restart do not wait for that.
func unrecordedPods(v decide.View) (pods []types.UID) {
	if !failing(v) || hopeless(v) || v.Deleted() || v.Killed() || v.Status.NextRun != "" {
		return nil
	}
	for uid, logs := range logsOf(v) {
		if !logs.Saved {
			pods = append(pods, uid)
		}
	}
	return pods
}

func noteSeal(d *decide.Draft) {
	saved := memoryOf(d.Snapshot).saved
	// The status has the sidecar's own problem already.
	lacksFiles := saved.filesProblem != "" && attempt.FilesProblem(d.View, saved.lacking.Step, ptr.Deref(saved.lacking.Worker, 0), saved.lacking.Problem) != d.Status.FilesProblem
	d.Status.Record.State = v1alpha1.RecordSealed
	d.Status.Record.Message = asNote(text.Paragraph(saved.problem, text.OnlyIf(lacksFiles, "The record lacks files. "+saved.filesProblem)))
}

func noteFailure(d *decide.Draft) {
	if hopeless(d.View) {
		giveUp("The run's record could not be written")(d)
		return
	}
	d.Status.Record.State = v1alpha1.RecordSealing
	if seenIn(d.Snapshot).failed || d.Status.Record.Message == "" {
		d.Status.Record.Message = asNote("The run's record cannot be written yet, and is tried for 10 minutes: " + memoryOf(d.Snapshot).failure.Err.Error())
	}
}

func giveUp(sentence string) decide.Hook {
	return func(d *decide.Draft) {
		err := memoryOf(d.Snapshot).failure.Err
		d.Status.Record.State, d.Status.Record.Message = v1alpha1.RecordFailed, asNote(sentence+": "+cmp.Or(record.WhatToInstall(err), err.Error()))
	}
}

func writeOf(v decide.View, seal bool) save {
	told := v
	ttl := cmp.Or(timing.Seconds(ptr.Deref(ptr.Deref(v.Spec.Records, v1alpha1.RecordsSpec{}).TTLSeconds, 0)), record.DefaultTTL)
	switch {
	case !seal:
		// The run goes on. This is only for a record whose engine is removed by force.
		ttl = max(ttl, record.DefaultTTL)
	case !v.Status.Phase.Final():
		told = machine.AtItsEnd(v)
	}
	written := cmp.Or(told.Status.FinishTime, v.Timestamp()).Time
	// Records that were turned off during the run must not take the earlier ones with them.
	terms := record.Terms{Keep: cmp.Or(kept(v.Snapshot), math.MaxInt32), Written: written, Expires: written.Add(ttl)}
	summary := record.Of(v.Engine, told.Status)
	terms.Unshared, terms.Mended = summary.Spec.Series == "", notification.Mended(v.Engine, told.Status)
	terms.Failed, terms.Podless = enginestate.EndedBadly(told.Status), !enginestate.HadPod(told.Status) && !attempt.Launched(told)
	logBytes := record.DefaultLogBytes
	if askedFor(v.Spec) || v.Status.Settings == nil {
		logBytes = record.MaxBytes
	}
	return save{Run: runOf(v), Summary: summary, Terms: terms, LogBytes: logBytes, Timeout: v.Settings.RecordPatience}
}

// sealing is true while nothing but its record keeps the run from its final phase.
func sealing(v decide.View) bool {
	return v.Status.Record != nil && v.Status.Record.State == v1alpha1.RecordSealing && v.Status.FinishTime == nil
}
