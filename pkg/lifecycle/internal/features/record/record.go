// Package record keeps each run's outcome, logs and files in a RunRecord.
package record

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Register adds the feature.
func Register(p *decide.Points) {
	*snapshot.Edit[turns](&p.Services) = newTurns()
	p.Setups.Add(setUp)
	p.Observers.Add(observe)
	p.AfterPass.Add(forgetLogs)
	p.WhileFinished.Add(closeAfterEnd)
	p.WhileUnfinished.Add(updateStatus, saveLogsOfEarlierSteps)
	p.DecisionEnds.Add(noteRestartTool, readTeardownsBeginning, explain)
	p.Events.Add(warn)
	p.RunBegins.Add(open)
	p.Tend.Add(readRunnersBeginnings, saveLogsOfEndedWorkers)
	p.NeedsPod.Add(logsUnsaved)
	p.BeforeSweep.Add(saveLogs)
	p.AfterSweep.Add(finish)
	p.Sealing.Add(sealing)
	p.WhileSealing.Add(saveLogs, finish)
	p.KeepsPods.Add(unrecordedPods)
	p.ForbidsRetry.Add(noRetry)
	p.Closers.Add(acknowledgementToStore)
	p.Holds.Add(holdOf)
}

// noRetry is true from the write on which says that no attempt follows.
func noRetry(v decide.View) (forbidden bool, why string) {
	return v.Status.Record != nil && v.Status.Record.State != v1alpha1.RecordOpen, ""
}

func holdOf(v decide.View) decide.Hold {
	if owed(v.Snapshot, v.Status) {
		return decide.KeepInputs
	}
	return decide.NoHold
}

func explain(d *decide.Draft) {
	d.Note(noteOf(d.Status))
}

func warn(before, after *v1alpha1.RunEngineStatus) (events effect.Events) {
	if note := noteOf(after); note != "" && noteOf(enginestate.EarlierInRun(before, after)) == "" {
		events.Warn(v1alpha1.EventRecordIncomplete, "Record", "%s", note)
	}
	return events
}

// installCheckPeriod is how often a run that can have no record looks whether that is still so.
const installCheckPeriod = 15 * time.Second

// wanted leaves out, without a word, what the spec has not asked for and the installation cannot
// give. A run from a release that stored no settings had no default record.
func wanted(v decide.View) bool {
	return kept(v.Snapshot) > 0 && !leftOut(v) && (v.Status.Settings != nil || askedFor(v.Spec))
}

func leftOut(v decide.View) bool {
	return seenIn(v.Snapshot).lacks != "" && v.Spec.Records == nil
}

// open is for a run that begins.
func open(d *decide.Draft, trigger decide.Trigger) {
	before := ptr.Deref(d.Status.Record, v1alpha1.RecordStatus{})
	d.Status.Record = nil
	if !wanted(d.View) {
		return
	}
	d.Status.Record = &v1alpha1.RecordStatus{
		Name: attempt.Slot(d.View).RecordName(), State: v1alpha1.RecordOpen,
		Trigger: trigger.Kind, RequestedBy: text.Line(enginestate.Asker(d.Engine, trigger.Kind), enginestate.MaxCause),
	}
	if trigger.Kind == v1alpha1.TriggerRestart || trigger.Kind == v1alpha1.TriggerContinue {
		d.Status.Record.RequestedWith = cmp.Or(before.NextRequestedWith, d.Remembered.FieldManagers.Restart)
	}
}

// updateStatus opens a record that is asked for during a run, and notes which tool has asked for the run.
func updateStatus(d *decide.Draft) {
	if d.Status.Record == nil && d.Status.Run > 0 && d.Status.FinishTime == nil {
		open(d, decide.Trigger{})
	}
	record, managers := d.Status.Record, d.Remembered.FieldManagers
	if record == nil || record.State != v1alpha1.RecordOpen {
		return
	}
	// The status of a first run is made anew in each decision until it is stored.
	if leftOut(d.View) || !wanted(d.View) && d.Engine.Status.Record == nil {
		d.Status.Record = nil
		return
	}
	record.Message = ""
	if lacks := seenIn(d.Snapshot).lacks; lacks != "" {
		record.Message = asNote("The run will have no record: " + lacks)
		d.WakeAt(d.Now.Add(installCheckPeriod))
	}
	// Later, the fields may belong to the tool of another edit.
	if record.RequestedWith == "" && managers.Generation == d.Engine.Generation && d.Status.Attempt == 1 && !d.Engine.Status.MayHaveStarted {
		record.RequestedWith = map[v1alpha1.Trigger]string{
			v1alpha1.TriggerCreation: managers.Inputs, v1alpha1.TriggerSpecChange: managers.Inputs, v1alpha1.TriggerCorrection: managers.Inputs,
			v1alpha1.TriggerResume: managers.State, v1alpha1.TriggerRunID: managers.RunID,
		}[record.Trigger]
	}
}

// noteRestartTool keeps that for the next run's record.
func noteRestartTool(d *decide.Draft) {
	switch record := d.Status.Record; {
	case record == nil:
	case d.Status.NextRun != v1alpha1.NextRunRestart && d.Status.NextRun != v1alpha1.NextRunContinue:
		record.NextRequestedWith = ""
	case !d.RestartUnanswered():
		record.NextRequestedWith = cmp.Or(record.NextRequestedWith, d.Remembered.FieldManagers.Restart)
	}
}

func asNote(sentence string) string {
	return text.Paragraph(text.Line(sentence, enginestate.MaxRecordMessage))
}

func noteOf(status *v1alpha1.RunEngineStatus) string {
	return ptr.Deref(status.Record, v1alpha1.RecordStatus{}).Message
}
