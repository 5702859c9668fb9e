package machine

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// With the reader's own limit, these keep the delay of an ending under 30 seconds.
const (
	recordPatience    = 8 * time.Second
	lastSaveTimeout   = 8 * time.Second
	recordRetryPeriod = time.Second

	defaultRecordTTLSeconds = 30 * 24 * 60 * 60
)

// recording is true while the run's record is still to be sealed.
func (v view) recording() bool {
	return v.status.Record != nil && v.status.Record.State == v1alpha1.RecordOpen || v.sealing()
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
	return slices.ContainsFunc(slices.Collect(maps.Values(v.logs())), are)
}

func unsaved(logs snapshot.PodLogs) bool {
	return logs.Done && !logs.Saved
}

// finishRecord saves the attempt's last logs, and after the last attempt seals the record.
func finishRecord(v view) result {
	if !v.recording() {
		return result{}
	}
	if v.anyLogs(func(logs snapshot.PodLogs) bool { return !logs.Ending }) {
		return needs(effect.ReadLogs{Run: v.run(), Last: true})
	}
	d, last := v.draft(), !v.triesAgain()
	if last {
		// This is stored before the seal, and from then on no edit brings another attempt.
		d.status.Record.State = v1alpha1.RecordSealing
	}
	switch saved := v.Returned.Record; {
	case v.anyLogs(func(logs snapshot.PodLogs) bool { return !logs.Done }):
	case !last && !v.anyLogs(unsaved):
		return result{}
	case last && saved.Run == v.status.Run && saved.Sealed:
		// The status has the sidecar's own problem already.
		lacksFiles := saved.FilesProblem != "" && withoutWorker(saved.FilesProblem) != withoutWorker(v.status.FilesProblem)
		d.status.Record.State = v1alpha1.RecordSealed
		d.status.Record.Message = recordNote(text.Paragraph(saved.Problem, onlyIf(lacksFiles, "The record lacks files. "+saved.FilesProblem)))
		return result{}.from(d)
	case !v.Returned.RecordFailed:
		d.saveRecord(last, lastSaveTimeout)
	case !v.recordGivenUp():
		d.wakeAt(v.now.Add(recordRetryPeriod))
		return waitFor(fmt.Sprintf("The run's record cannot be written yet: %v", v.Remembered.RecordFailure.Err)).from(d)
	case last:
		err := v.Remembered.RecordFailure.Err
		d.status.Record.State = v1alpha1.RecordFailed
		d.status.Record.Message = recordNote("The run's record could not be written: " + cmp.Or(record.WhatToInstall(err), err.Error()))
		return result{}.from(d)
	default:
		// The logs stay in memory for the next attempt's end.
		return result{}
	}
	return waitFor("Saving the run's record.").from(d)
}

func (v view) recordFailing() bool {
	return v.Remembered.RecordFailure.Run == v.run()
}

// recordGivenUp is true once nothing is to wait for the record any longer.
func (v view) recordGivenUp() bool {
	failure := v.Remembered.RecordFailure
	lasting := record.WhatToInstall(failure.Err) != "" || apierrors.HasStatusCause(failure.Err, corev1.NamespaceTerminatingCause)
	return v.recordFailing() && (lasting || v.reached(failure.Since.Add(recordPatience)))
}

func (d *decision) saveRecord(seal bool, timeout time.Duration) {
	told := d.draft()
	ttl := timing.Seconds(ptr.Deref(ptr.Deref(d.spec.Records, v1alpha1.RecordsSpec{}).TTLSeconds, defaultRecordTTLSeconds))
	if seal {
		told.finishRun()
		told.explainOutcome()
	} else {
		// The run goes on. This is only for a record whose engine is removed by force.
		ttl = max(ttl, timing.Seconds(defaultRecordTTLSeconds))
	}
	// Records that were turned off during the run must not take the earlier ones with them.
	terms := record.Terms{Keep: cmp.Or(d.RecordsKept(), math.MaxInt32), Written: d.timestamp().Time, Expires: d.timestamp().Add(ttl)}
	d.write(effect.SaveRecord{Run: d.run(), Summary: record.Of(&d.Engine.ObjectMeta, told.status), Terms: terms, Timeout: timeout})
}
