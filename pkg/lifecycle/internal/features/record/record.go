// Package record keeps each run's outcome, logs and files in a RunRecord.
package record

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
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
	p.WhileUnfinished.Add(updateStatus)
	p.DecisionEnds.Add(noteRestartTool, readTeardownsBeginning, explain)
	p.Events.Add(warn)
	p.RunBegins.Add(open)
	p.Tend.Add(readRunnersBeginnings, saveLogsOfEndedWorkers)
	p.NeedsPod.Add(logsUnread)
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
