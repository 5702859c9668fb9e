// Package describe has the words for what an engine is doing, why, and what to do next. The plugin's verbs and
// its page lay them out. It makes no API call.
package describe

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/text"
)

// Identity names the engine and its run, with any state that was asked for.
func Identity(engine *v1alpha1.RunEngine) string {
	line := engine.Namespace + "/" + engine.Name
	if engine.Status.Run > 0 {
		line += fmt.Sprintf(", run %d", engine.Status.Run)
	}
	if engine.Status.RunID != "" {
		line += ", runID " + engine.Status.RunID
	}
	if enginestate.Stops(engine.Spec.EngineState) || enginestate.AsksForRun(engine.Spec.EngineState) {
		line += ", engineState " + string(engine.Spec.EngineState)
	}
	if engine.DeletionTimestamp != nil {
		line += ", being deleted"
	}
	return line
}

// ReasonAndTimes follows the phase.
func ReasonAndTimes(status *v1alpha1.RunEngineStatus, now time.Time) string {
	return strings.TrimSuffix(fmt.Sprintf("(%s), %s", status.Reason, Times(status, now)), ", ")
}

// Times is empty before a run has begun.
func Times(status *v1alpha1.RunEngineStatus, now time.Time) string {
	switch took := Elapsed(status.StartTime, status.FinishTime, now); {
	case took == "":
		return ""
	case status.FinishTime == nil:
		return fmt.Sprintf("began %s ago", took)
	default:
		return fmt.Sprintf("took %s, ended %s ago", took, Elapsed(status.FinishTime, nil, now))
	}
}

// Causes is the status message, and what the conditions add to it.
func Causes(engine *v1alpha1.RunEngine, connection Connection) []string {
	status := &engine.Status
	lines := []string{connection.InCommands(status.Message)}
	add := func(conditionType string, when metav1.ConditionStatus, adds bool) {
		if c := enginestate.Condition(status, conditionType); adds && c.Status == when && c.Message != "" {
			lines = append(lines, connection.InCommands(c.Message))
		}
	}
	// Unless these two are about the next run, they repeat the message.
	add(v1alpha1.ConditionStalled, metav1.ConditionTrue, enginestate.Condition(status, v1alpha1.ConditionStalled).Reason == string(problem.RunBlocked))
	add(v1alpha1.ConditionReconciling, metav1.ConditionTrue, status.Phase.Final())
	add(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, !MessageTellsOfCleanup(status))
	add(v1alpha1.ConditionUpToDate, metav1.ConditionFalse, !enginestate.EditHasNotRun(engine))
	return append(lines, status.Report.Problems...)
}

// MessageTellsOfCleanup reports whether the status message is known to say all that an unclean run has left, or is stuck on.
func MessageTellsOfCleanup(status *v1alpha1.RunEngineStatus) bool {
	left := enginestate.LeftBehind(status)
	if !status.Phase.Final() {
		return left == "" && enginestate.StuckOn(status) != "" && cleanupUnderWay(status) == ""
	}
	return enginestate.LatestAttempt(status).Reason == status.Reason && text.Size(left) <= enginestate.MaxLeftBehind
}

// CleanupProgress says what a run that has its outcome still waits for, or what stands in its way.
func CleanupProgress(status *v1alpha1.RunEngineStatus) string {
	part := cmp.Or(cleanupUnderWay(status), enginestate.LeftBehind(status), enginestate.StuckOn(status), enginestate.WaitingFor(status))
	failing := enginestate.Condition(status, v1alpha1.ConditionRequestFailing).Message
	return strings.TrimSpace(text.Paragraph(append([]string{part}, status.MessageParts.Notes...)...) + " " + failing)
}

// cleanupUnderWay is empty for a sweep.
func cleanupUnderWay(status *v1alpha1.RunEngineStatus) string {
	switch {
	case enginestate.TeardownIs(status, v1alpha1.TeardownRunning):
		return status.Teardown.Message
	case enginestate.TeardownIs(status, v1alpha1.TeardownRetrying):
		return "The teardown will be tried again. " + status.Teardown.Message
	case status.Record != nil && status.Record.State == v1alpha1.RecordSealing:
		return "Saving the run's record."
	}
	return ""
}

// PodRows is a table of the run's pods, under its headings.
func PodRows(status *v1alpha1.RunEngineStatus, now time.Time) [][]string {
	rows := [][]string{{"NAME", "ROLE", "STATE", "REASON", "FOR", "POD CHECK"}}
	for _, pod := range status.Pods {
		// A worker's row says as much, or the count of those that succeeded.
		if enginestate.LongQueue(status) && pod.Role == v1alpha1.RoleRunner && pod.State == v1alpha1.PodSucceeded || slices.ContainsFunc(status.Workers, func(w v1alpha1.WorkerStatus) bool {
			return w.PodName == pod.Name && (pod.State == v1alpha1.PodRunning || w.FinishTime != nil)
		}) {
			continue
		}
		var check string
		if i := slices.IndexFunc(status.Findings, func(f v1alpha1.Finding) bool { return f.Pod == pod.Name && f.Deadline != nil }); i >= 0 {
			check = fmt.Sprintf("%s in %s", status.Findings[i].Action, duration.HumanDuration(max(status.Findings[i].Deadline.Sub(now), 0)))
		}
		rows = append(rows, []string{pod.Name, pod.Role, string(pod.State), pod.Reason, Elapsed(&pod.Since, nil, now), check})
	}
	return rows
}

// TargetRows is a table of targets, under its headings.
func TargetRows(targets []v1alpha1.TargetStatus) [][]string {
	rows := [][]string{{"KIND", "NAME", "DATA"}}
	for _, target := range targets {
		rows = append(rows, []string{target.Kind, path.Join(target.Namespace, target.Name), target.Data})
	}
	return rows
}

// CleanupRows says what the teardown and the sweep have done, and what they wait for.
func CleanupRows(status *v1alpha1.RunEngineStatus) []string {
	var rows []string
	if teardown := status.Teardown; teardown != nil {
		rows = append(rows, fmt.Sprintf("Teardown %s, try %d: %s", teardown.State, teardown.Try, teardown.Message))
	}
	if reverted := slices.DeleteFunc(slices.Clone(status.Targets), func(t v1alpha1.TargetStatus) bool { return t.State != v1alpha1.TargetReverted }); len(reverted) > 0 {
		rows = append(rows, fmt.Sprintf("Targets reverted: %d", len(reverted)))
	}
	cleanup := ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{})
	var removed []string
	for _, kind := range slices.Sorted(maps.Keys(cleanup.Removed)) {
		removed = append(removed, fmt.Sprintf("%d %s", cleanup.Removed[kind], kind))
	}
	if len(removed) > 0 {
		rows = append(rows, "Removed: "+strings.Join(removed, ", "))
	}
	for _, left := range cleanup.Unconfirmed {
		rows = append(rows, "May still be running: "+enginestate.DescribeLeftover(left))
	}
	for _, left := range cleanup.Remaining {
		rows = append(rows, "Waiting for: "+enginestate.DescribeLeftover(left))
	}
	for _, kind := range cleanup.Unswept {
		rows = append(rows, "Not swept: "+kind)
	}
	if len(rows) == 0 && status.Phase.Final() && status.Run > 0 {
		return []string{"Nothing is running."}
	}
	return rows
}

// LockRows are empty unless the run has asked for a lock.
func LockRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
	lock := status.Lock
	if lock == nil {
		return nil
	}
	row := fmt.Sprintf("%s/%s, %s", lock.Namespace, lock.Name, lock.State)
	if lock.State != v1alpha1.LockReleased {
		row += " for " + Elapsed(&lock.Since, nil, now)
	}
	switch {
	case lock.State == v1alpha1.LockWaiting && lock.Place > 0:
		row += fmt.Sprintf(", place %d", lock.Place)
	case lock.State != v1alpha1.LockWaiting && lock.WaitedSeconds > 1:
		// Times are stored in whole seconds, so taking a free lock can count as one.
		row += ", after a wait of " + duration.HumanDuration(time.Duration(lock.WaitedSeconds)*time.Second)
	}
	return []string{row}
}

// RecordRows are empty unless the run is to have a record.
func RecordRows(record *v1alpha1.RecordStatus) []string {
	if record == nil {
		return nil
	}
	facts := []string{record.Name, string(record.State)}
	if record.Trigger != "" {
		facts = append(facts, "trigger "+string(record.Trigger))
	}
	if record.RequestedBy != "" {
		facts = append(facts, "requested by "+record.RequestedBy)
	}
	if record.RequestedWith != "" {
		facts = append(facts, "requested with "+record.RequestedWith)
	}
	return []string{strings.Join(facts, ", "), record.Message}
}

// NotifyRows are empty while every notification has been delivered.
func NotifyRows(status v1alpha1.NotifyStatus, now time.Time) (rows []string) {
	for _, problem := range status.Problems {
		rows = append(rows, fmt.Sprintf("Sink %s, %s: %s", problem.Sink, problem.State, problem.Message))
	}
	for _, pending := range status.Pending {
		rows = append(rows, fmt.Sprintf("Pending for %s: run %d %s, to %s", Elapsed(&pending.Time, nil, now), pending.Run, pending.Occasion, strings.Join(pending.To, ", ")))
	}
	if status.Dropped > 0 {
		rows = append(rows, fmt.Sprintf("Dropped because too many were pending: %d", status.Dropped))
	}
	return rows
}
