package machine

import (
	"cmp"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const (
	// saveTimeout is for a write that a run waits for. One that takes longer is left to the late writer.
	saveTimeout = 2 * time.Second

	defaultRecordTTLSeconds = 30 * 24 * 60 * 60
)

// recording is true while the status says that the run's record is still to be sealed.
func (v view) recording() bool {
	return v.status.Record != nil && (v.status.Record.State == v1alpha1.RecordOpen || v.status.Record.State == v1alpha1.RecordSealing)
}

func (v view) run() snapshot.Run {
	return snapshot.RunOf(v.Engine, v.status)
}

// logs is how far those of this run have been read.
func (v view) logs() map[types.UID]snapshot.PodLogs {
	if v.Logs.Run != v.run() {
		return nil
	}
	return v.Logs.Pods
}

func (v view) anyLogs(are func(snapshot.PodLogs) bool) bool {
	for _, logs := range v.logs() {
		if are(logs) {
			return true
		}
	}
	return false
}

func unsaved(logs snapshot.PodLogs) bool    { return logs.Done && !logs.Saved }
func unfinished(logs snapshot.PodLogs) bool { return !logs.Done }
func unlimited(logs snapshot.PodLogs) bool  { return !logs.Ending }

// logsOutliveTheirPod reports whether a crash could lose a log that the record lacks.
func (v view) logsOutliveTheirPod() bool {
	staying := map[types.UID]*corev1.Pod{}
	for _, pod := range v.Objects.Pods {
		if pod.DeletionTimestamp == nil {
			staying[pod.UID] = pod
		}
	}
	for uid, logs := range v.logs() {
		if !logs.Saved && staying[uid] == nil {
			return true
		}
	}
	return false
}

// finishRecord saves the attempt's last logs. After the last attempt it seals the record, or leaves that to closeRecord.
func finishRecord(v view) result {
	if !v.recording() {
		return result{}
	}
	if v.anyLogs(unlimited) {
		return needs(effect.ReadLogs{Run: v.run(), Last: true})
	}
	d, last := v.draft(), !v.triesAgain()
	seal := last && v.sealsBeforeEnd()
	if seal {
		// This is stored before the seal, and from then on no edit brings another attempt.
		d.status.Record.State = v1alpha1.RecordSealing
	}
	switch {
	case v.recordFailing() && last:
		d.noteRecordFailure()
		return result{}.from(d)
	case v.recordFailing():
		// The logs stay in memory for the run's end.
		return result{}
	case last && !seal && !v.logsOutliveTheirPod():
		// The final phase keeps out another attempt just as well, and is written anyway.
		d.status.Record.State = v1alpha1.RecordSealed
		return result{}.from(d)
	case v.anyLogs(unfinished):
	case seal && v.RecordSealed(v.status):
		d.noteSeal()
		return result{}.from(d)
	case !seal && !v.anyLogs(unsaved):
		return result{}
	default:
		d.write(v.recordWrite(seal))
	}
	return waitFor("Saving the run's record.").from(d)
}

// sealsBeforeEnd costs a write of the status. A default record is spared that if the engine's
// finalizer can stand for it: one that is there, and that nothing else will keep.
func (v view) sealsBeforeEnd() bool {
	return v.sealing() || v.RecordsAskedFor() || !enginestate.HasFinalizer(v.Engine) || enginestate.LeftIfEndedNow(v.status) != ""
}

func (v view) recordFailing() bool {
	return v.Remembered.RecordFailure.Run == v.run()
}

// recordHopeless is true if another try would get the same answer.
func (v view) recordHopeless() bool {
	return v.recordFailing() && record.NeverWritable(v.Remembered.RecordFailure.Err)
}

// unrecordedPods are to outlast the run's end, for a record that is late. The engine's end, a kill and a restart do not wait for that.
func (v view) unrecordedPods() (pods []types.UID) {
	if !v.recordFailing() || v.recordHopeless() || v.deleted() || v.killed() || v.status.NextRun != "" {
		return nil
	}
	for uid, logs := range v.logs() {
		if !logs.Saved {
			pods = append(pods, uid)
		}
	}
	return pods
}

func (d *decision) noteSeal() {
	saved := d.Remembered.Record
	// The status has the sidecar's own problem already.
	lacksFiles := saved.FilesProblem != "" && withoutWorker(saved.FilesProblem) != withoutWorker(d.status.FilesProblem)
	d.status.Record.State = v1alpha1.RecordSealed
	d.status.Record.Message = recordNote(text.Paragraph(saved.Problem, onlyIf(lacksFiles, "The record lacks files. "+saved.FilesProblem)))
}

func (d *decision) noteRecordFailure() {
	if d.recordHopeless() {
		d.giveUpRecord("The run's record could not be written")
		return
	}
	d.status.Record.State = v1alpha1.RecordSealing
	if d.Returned.RecordFailed || d.status.Record.Message == "" {
		d.status.Record.Message = recordNote("The run's record cannot be written yet, and is tried for 10 minutes: " + d.Remembered.RecordFailure.Err.Error())
	}
}

func (d *decision) giveUpRecord(sentence string) {
	err := d.Remembered.RecordFailure.Err
	d.status.Record.State = v1alpha1.RecordFailed
	d.status.Record.Message = recordNote(sentence + ": " + cmp.Or(record.WhatToInstall(err), err.Error()))
}

func (v view) recordWrite(seal bool) effect.SaveRecord {
	told := v.draft()
	ttl := timing.Seconds(ptr.Deref(ptr.Deref(v.spec.Records, v1alpha1.RecordsSpec{}).TTLSeconds, defaultRecordTTLSeconds))
	switch {
	case !seal:
		// The run goes on. This is only for a record whose engine is removed by force.
		ttl = max(ttl, timing.Seconds(defaultRecordTTLSeconds))
	case !v.status.Phase.Final():
		told.finishRun()
		told.explainOutcome()
	}
	written := cmp.Or(told.status.FinishTime, v.timestamp()).Time
	// Records that were turned off during the run must not take the earlier ones with them.
	terms := record.Terms{Keep: cmp.Or(v.RecordsKept(), math.MaxInt32), Written: written, Expires: written.Add(ttl)}
	summary := record.Of(v.Engine, told.status)
	terms.Unshared, terms.Mended = summary.Spec.Series == "", told.mended()
	terms.Failed, terms.Podless = endedBadly(told.status), !told.hadPod()
	logBytes := record.DefaultLogBytes
	if v.RecordsAskedFor() || v.status.Settings == nil {
		logBytes = record.MaxBytes
	}
	return effect.SaveRecord{Run: v.run(), Summary: summary, Terms: terms, LogBytes: logBytes, Timeout: saveTimeout}
}

// hadPod is about all attempts of the run.
func (v view) hadPod() bool {
	return v.status.MayHaveStarted || v.launched() || slices.ContainsFunc(v.status.Attempts, func(a v1alpha1.Attempt) bool { return a.PodUID != "" })
}
