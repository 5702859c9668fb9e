// Package record says what a RunRecord holds, and keeps it within its size. It makes no API call.
package record

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/runner"
)

// FieldPhase selects records by their run's phase.
const FieldPhase = "status.phase"

// NewestFirst orders records by their engine's creation, their start and their run.
func NewestFirst(records []v1alpha1.RunRecord) {
	slices.SortFunc(records, func(a, b v1alpha1.RunRecord) int {
		return cmp.Or(
			b.Spec.EngineCreationTime.Compare(a.Spec.EngineCreationTime.Time),
			ptr.Deref(b.Status.StartTime, b.CreationTimestamp).Compare(ptr.Deref(a.Status.StartTime, a.CreationTimestamp).Time),
			cmp.Compare(b.Spec.Run, a.Spec.Run),
		)
	})
}

// PastRun gives a record the form of a run in an engine's history.
func PastRun(record *v1alpha1.RunRecord) v1alpha1.PastRun {
	status := &record.Status
	run := v1alpha1.PastRun{
		Run: record.Spec.Run, RunID: record.Spec.RunID, Phase: status.Phase, Reason: status.Reason, Message: status.Message,
		StartTime: status.StartTime, FinishTime: status.FinishTime, ExitCode: status.ExitCode, LeftBehind: status.LeftBehind,
		ScheduledTime: record.Spec.ScheduledTime, Request: ptr.Deref(record.Spec.Request, v1alpha1.ServedRequest{}).Name,
		ChangedTargets: enginestate.ChangedTargets(&v1alpha1.RunEngineStatus{Targets: status.Targets}),
	}
	if n := len(status.Attempts); n > 0 {
		run.Attempts = status.Attempts[n-1].Number
	}
	return run
}

// Of returns the record of the run in the status, without logs and files. Nothing in it
// comes from the engine's inputs, so it holds no value of a variable.
func Of(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) *v1alpha1.RunRecord {
	status = status.DeepCopy()
	summary := &v1alpha1.RunRecord{
		ObjectMeta: metav1.ObjectMeta{Namespace: engine.Namespace, Name: status.Record.Name, Labels: map[string]string{
			v1alpha1.LabelEngine: runner.EngineLabel(engine.Name), v1alpha1.LabelRecordOf: string(engine.UID), v1alpha1.LabelRun: strconv.Itoa(int(status.Run)),
		}},
		Spec: v1alpha1.RunRecordSpec{
			Engine: engine.Name, EngineUID: engine.UID, EngineCreationTime: engine.CreationTimestamp, Run: status.Run, RunID: status.RunID,
			Trigger: status.Record.Trigger, RequestedWith: status.Record.RequestedWith, RequestedBy: status.Record.RequestedBy, Digest: status.Inputs.Run,
			ScheduledTime: status.ScheduledTime, Request: status.Request, Parameters: status.Parameters,
		},
		Status: v1alpha1.RunRecordStatus{
			Phase: status.Phase, Reason: status.Reason, Message: status.Message,
			StartTime: status.StartTime, FinishTime: status.FinishTime, ExitCode: status.ExitCode,
			Attempts: status.Attempts, Queue: recordedQueue(status.Queue), Workers: recordedWorkers(status.Workers), Steps: status.Steps, Targets: status.Targets, Outputs: status.Outputs,
			Teardown: status.Teardown, Cleanup: status.Cleanup, LeftBehind: enginestate.LeftBehind(status),
		},
		Sealed: status.Phase.Final(), Acknowledgement: status.Acknowledgement,
	}
	enginestate.NoteLabelsOf(engine, &summary.ObjectMeta)
	if approved := status.Request != nil && len(status.Request.Approvals) > 0; !approved && engine.Spec.Approval == nil {
		summary.Spec.Series = enginestate.SeriesOfRun(engine, status)
		summary.Labels[v1alpha1.LabelSeries] = runner.EngineLabel(summary.Spec.Series)
	}
	return summary
}

const maxIndexesBytes = 16 << 10

func recordedQueue(queue *v1alpha1.QueueStatus) *v1alpha1.QueueStatus {
	if queue == nil {
		return nil
	}
	for _, list := range []*string{&queue.SucceededIndexes, &queue.FailedIndexes, &queue.UnclearIndexes} {
		*list = text.OnlyIf(len(*list) <= maxIndexesBytes, *list)
	}
	return queue
}

// recordedWorkers has as many as a short queue does, and gives up those that have failed last.
func recordedWorkers(workers []v1alpha1.WorkerStatus) []v1alpha1.WorkerStatus {
	excess := len(workers) - enginestate.ShortQueue
	for i := len(workers) - 1; i >= 0 && excess > 0; i-- {
		if !enginestate.WorkerFailed(workers[i]) {
			workers, excess = slices.Delete(workers, i, i+1), excess-1
		}
	}
	return workers[:min(len(workers), enginestate.ShortQueue)]
}

// WhatToInstall is empty unless a call about records or logs failed for want of the CRD or of a right.
func WhatToInstall(err error) string {
	switch {
	case meta.IsNoMatchError(err), apierrors.IsNotFound(err) && apierrors.IsUnexpectedServerError(err):
		return "the RunRecord CRD is not installed; upgrade the chart, or run kubectl apply -k config/crd"
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), " cannot "):
		return "the manager lacks the role runengine-records; set records.enabled in the chart, or apply config/rbac/records.yaml"
	}
	return ""
}

// NeverWritable reports whether a record's write would get this answer for as long as anyone would wait.
func NeverWritable(err error) bool {
	return WhatToInstall(err) != "" || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause)
}
