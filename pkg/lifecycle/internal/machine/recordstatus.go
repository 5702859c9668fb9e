package machine

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// installCheckPeriod is how often a run that can have no record looks whether that is still so.
const installCheckPeriod = 15 * time.Second

// wantsRecord leaves out, without a word, what the spec has not asked for and the installation cannot
// give. A run from a release that stored no settings had no default record.
func (v view) wantsRecord() bool {
	return v.RecordsKept() > 0 && !v.recordsLeftOut() && (v.status.Settings != nil || v.RecordsAskedFor())
}

func (v view) recordsLeftOut() bool {
	return v.RecordsLack != "" && v.spec.Records == nil
}

// openRecord is for a run that begins.
func (d *decision) openRecord(trigger v1alpha1.Trigger) {
	before := ptr.Deref(d.status.Record, v1alpha1.RecordStatus{})
	if d.status.Record = nil; !d.wantsRecord() {
		return
	}
	d.status.Record = &v1alpha1.RecordStatus{Name: d.origin().RecordName(), State: v1alpha1.RecordOpen, Trigger: trigger}
	if trigger == v1alpha1.TriggerRestart {
		d.status.Record.RequestedWith = cmp.Or(before.NextRequestedWith, d.Remembered.FieldManagers.Restart)
	}
}

// updateRecordStatus opens a record that is asked for during a run, and notes who has asked for runs.
func (d *decision) updateRecordStatus() {
	if d.status.Record == nil && d.status.Run > 0 && d.status.FinishTime == nil {
		d.openRecord("")
	}
	record, managers := d.status.Record, d.Remembered.FieldManagers
	if record == nil {
		return
	}
	if d.status.NextRun != v1alpha1.NextRunRestart {
		record.NextRequestedWith = ""
	} else if !d.restartUnanswered() {
		record.NextRequestedWith = cmp.Or(record.NextRequestedWith, managers.Restart)
	}
	if record.State != v1alpha1.RecordOpen {
		return
	}
	// The status of a first run is made anew in each decision until it is stored.
	if d.recordsLeftOut() || !d.wantsRecord() && d.Engine.Status.Record == nil {
		d.status.Record = nil
		return
	}
	if record.Message = ""; d.RecordsLack != "" {
		record.Message = recordNote("The run will have no record: " + d.RecordsLack)
		d.wakeAt(d.now.Add(installCheckPeriod))
	}
	// Later, the fields may belong to the tool of another edit.
	if record.RequestedWith == "" && managers.Generation == d.Engine.Generation && d.status.Attempt == 1 && !d.Engine.Status.MayHaveStarted {
		record.RequestedWith = map[v1alpha1.Trigger]string{
			v1alpha1.TriggerCreation: managers.Inputs, v1alpha1.TriggerSpecChange: managers.Inputs, v1alpha1.TriggerCorrection: managers.Inputs,
			v1alpha1.TriggerResume: managers.State, v1alpha1.TriggerRunID: managers.RunID,
		}[record.Trigger]
	}
}

func recordNote(sentence string) string {
	return text.Paragraph(text.Line(sentence, enginestate.MaxRecordMessage))
}

func recordMessage(status *v1alpha1.RunEngineStatus) string {
	return ptr.Deref(status.Record, v1alpha1.RecordStatus{}).Message
}
