// Package describe has the words for what an engine is doing, why, and what to do next. The plugin's verbs and
// its page lay them out. It makes no request.
package describe

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/report"
)

// MaxOutputRows is how much of a pod's output a status shows.
const MaxOutputRows = 5

// Identity names the engine and its run, with any state that was asked for.
func Identity(engine *v1alpha1.RunEngine) string {
	line := engine.Namespace + "/" + engine.Name
	if engine.Status.Run > 0 {
		line += fmt.Sprintf(", run %d", engine.Status.Run)
	}
	if engine.Status.RunID != "" {
		line += ", runID " + engine.Status.RunID
	}
	if enginestate.Stops(engine.Spec.EngineState) || engine.Spec.EngineState == v1alpha1.EngineStateRestart {
		line += ", engineState " + string(engine.Spec.EngineState)
	}
	if engine.DeletionTimestamp != nil {
		line += ", being deleted"
	}
	return line
}

// ReasonAndTimes follows the phase.
func ReasonAndTimes(status *v1alpha1.RunEngineStatus, now time.Time) string {
	switch took := Elapsed(status.StartTime, status.FinishTime, now); {
	case took == "":
		return fmt.Sprintf("(%s)", status.Reason)
	case status.FinishTime == nil:
		return fmt.Sprintf("(%s), began %s ago", status.Reason, took)
	default:
		return fmt.Sprintf("(%s), took %s, ended %s ago", status.Reason, took, Elapsed(status.FinishTime, nil, now))
	}
}

// Causes is the status message, and what the conditions add to it.
func Causes(engine *v1alpha1.RunEngine) []string {
	status := &engine.Status
	lines := []string{status.Message}
	add := func(conditionType string, when metav1.ConditionStatus) {
		if c := enginestate.Condition(status, conditionType); c.Status == when && !strings.Contains(strings.Join(lines, " "), c.Message) {
			lines = append(lines, c.Message)
		}
	}
	add(v1alpha1.ConditionStalled, metav1.ConditionTrue)
	add(v1alpha1.ConditionReconciling, metav1.ConditionTrue)
	add(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	if !enginestate.EditHasNotRun(engine) {
		add(v1alpha1.ConditionUpToDate, metav1.ConditionFalse)
	}
	return append(lines, status.Report.Problems...)
}

// PodRows is a table of the run's pods, under its headings.
func PodRows(status *v1alpha1.RunEngineStatus, now time.Time) [][]string {
	rows := [][]string{{"NAME", "ROLE", "STATE", "REASON", "FOR", "POD CHECK"}}
	for _, pod := range status.Pods {
		// A worker's row says as much.
		if slices.ContainsFunc(status.Workers, func(w v1alpha1.WorkerStatus) bool {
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
	case lock.State != v1alpha1.LockWaiting && lock.WaitedSeconds > 0:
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
	if record.RequestedWith != "" {
		facts = append(facts, "requested with "+record.RequestedWith)
	}
	return []string{strings.Join(facts, ", "), record.Message}
}

// LastOutput prefers the log to what the status kept. It looks past an attempt that
// has just begun, to the one whose failure caused it.
func LastOutput(attempts []v1alpha1.Attempt, logTail string) []string {
	if lines := Tail(logTail); len(lines) > 0 || len(attempts) == 0 {
		return lines
	}
	last := attempts[len(attempts)-1]
	if last.Reason == "" && len(attempts) > 1 {
		last = attempts[len(attempts)-2]
	}
	// The screen shows a sound report as steps, targets and outputs, and what a guard said under its name.
	if _, err := report.Parse(last.Output); err == nil || last.Reason == v1alpha1.ReasonGuardTripped {
		return nil
	}
	return Tail(last.Output)
}

// OfWorker says whose output it is, where there are several.
func OfWorker(status *v1alpha1.RunEngineStatus, output []string) []string {
	if len(status.Workers) < 2 || len(output) == 0 {
		return output
	}
	pod := status.PodName
	if n := len(status.Attempts); pod == "" && n > 1 {
		pod = status.Attempts[n-2].PodName
	}
	return append([]string{fmt.Sprintf("Of worker %d:", enginestate.WorkerOfPod(pod))}, output...)
}

// RemarkOnOutputs is empty unless the outputs of several workers could be taken for totals.
func RemarkOnOutputs(status *v1alpha1.RunEngineStatus) []string {
	if len(status.Workers) < 2 || !slices.ContainsFunc(status.Workers, func(w v1alpha1.WorkerStatus) bool { return len(w.Outputs) > 0 }) {
		return nil
	}
	return []string{"No totals. Each is of the first worker that gave it:"}
}

// GuardRows are empty unless a guard has ended the latest attempt.
func GuardRows(engine *v1alpha1.RunEngine) []string {
	attempt := enginestate.LatestAttempt(&engine.Status)
	if attempt.Reason != v1alpha1.ReasonGuardTripped {
		return nil
	}
	line, output := cmp.Or(trippedGuard(&engine.Status), "It")+" has tripped", Tail(attempt.Output)
	if attempt.Worker != nil {
		line += fmt.Sprint(" in worker ", *attempt.Worker)
	}
	if len(output) == 0 {
		return []string{line + ", and left no output."}
	}
	return append([]string{line + ". Its last output:"}, output...)
}

// colourCodes also matches those whose escape character the manager has replaced.
var colourCodes = regexp.MustCompile(`[\x1b\x{fffd}]\[[0-9;]*m`)

// Tail is the last lines of an output, without colours.
func Tail(output string) []string {
	if strings.TrimSpace(output) == "" {
		return nil
	}
	lines := SafeLines(colourCodes.ReplaceAllString(output, ""))
	return lines[max(len(lines)-MaxOutputRows, 0):]
}

// WorkerState is the worker's outcome, once it has one.
func WorkerState(worker v1alpha1.WorkerStatus) string {
	if worker.Reason != "" {
		return string(worker.Reason)
	}
	return string(worker.State)
}
