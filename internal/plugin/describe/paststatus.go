package describe

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// This file gives what is kept of an earlier run the form of a status.

// StatusInRecord has the part of a run's status that its record keeps of steps, attempts and workers.
func StatusInRecord(record *v1alpha1.RunRecord) *v1alpha1.RunEngineStatus {
	kept := &record.Status
	status := &v1alpha1.RunEngineStatus{Run: record.Spec.Run, Attempts: kept.Attempts, Queue: kept.Queue, Workers: kept.Workers, Teardown: kept.Teardown, Steps: kept.Steps}
	status.Attempt, status.Step = enginestate.LatestAttempt(status).Number, enginestate.LatestAttempt(status).Step
	if status.Step != "" {
		status.Inputs.Steps = stepsInRecord(kept)
	}
	return status
}

// WholeStatusInRecord adds how the run went, and what it was given.
func WholeStatusInRecord(record *v1alpha1.RunRecord) *v1alpha1.RunEngineStatus {
	spec, kept, status := &record.Spec, &record.Status, StatusInRecord(record)
	status.Phase, status.Reason, status.Message, status.ExitCode = kept.Phase, kept.Reason, kept.Message, kept.ExitCode
	status.StartTime, status.FinishTime, status.Outputs, status.Targets, status.Cleanup = kept.StartTime, kept.FinishTime, kept.Outputs, kept.Targets, kept.Cleanup
	status.RunID, status.ScheduledTime, status.Request, status.Parameters = spec.RunID, spec.ScheduledTime, spec.Request, spec.Parameters
	status.Record = &v1alpha1.RecordStatus{Name: record.Name, State: v1alpha1.RecordOpen, Trigger: spec.Trigger, RequestedBy: spec.RequestedBy, RequestedWith: spec.RequestedWith}
	if record.Sealed {
		status.Record.State = v1alpha1.RecordSealed
	}
	status.Acknowledgement, status.Conditions = record.Acknowledgement, conditionsFor(kept.LeftBehind)
	return status
}

// StatusInHistory has the little that an engine keeps of an earlier run.
func StatusInHistory(run v1alpha1.PastRun) *v1alpha1.RunEngineStatus {
	return &v1alpha1.RunEngineStatus{
		Run: run.Run, RunID: run.RunID, Phase: run.Phase, Reason: run.Reason, Message: run.Message, ExitCode: run.ExitCode, ScheduledTime: run.ScheduledTime,
		StartTime: run.StartTime, FinishTime: run.FinishTime, Targets: run.ChangedTargets, Conditions: conditionsFor(run.LeftBehind),
	}
}

func conditionsFor(leftBehind string) []metav1.Condition {
	if leftBehind == "" {
		return nil
	}
	return []metav1.Condition{{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse, Message: leftBehind}}
}

// WhatRecordLacks has one sentence, or none if it is whole.
func WhatRecordLacks(r *v1alpha1.RunRecord) []string {
	var lacks []string
	if r.Pruned {
		lacks = append(lacks, "was pruned: its logs and files were dropped to keep the manager's budget")
	}
	if !r.Sealed {
		lacks = append(lacks, "is not sealed, so the end of the run may be missing from it")
	}
	if n := int(r.Status.OmittedLogs); n > 0 && !r.Pruned {
		lacks = append(lacks, "had no room for "+Count(n, "log"))
	}
	if len(lacks) == 0 {
		return nil
	}
	return []string{"Record " + r.Name + " " + strings.Join(lacks, ", and ") + "."}
}
