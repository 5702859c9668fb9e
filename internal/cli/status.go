package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/pkg/report"
)

const (
	// maxOutputRows is how much of a pod's output the screen shows.
	maxOutputRows  = 5
	logTailTimeout = 3 * time.Second
)

func (p *plugin) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status NAME",
		Short:   "Show what an engine is doing, why, and what to do next",
		Example: "  kubectl runengine status hello",
	}
	output := addEngineOutputFlags(cmd, "the engine")
	allWorkers := cmd.Flags().Bool("all-workers", false, "Give each worker a whole row, however many there are")
	return p.withEngine(cmd, func(ctx context.Context, c *cluster, engine *v1alpha1.RunEngine) error {
		if output.requested() {
			return output.printEngine(engine)
		}
		// The screen must also do for those who may not read logs, and for a node that is down.
		var logTail string
		if engine.Status.PodName != "" && engine.Status.MayHaveStarted {
			ctx, cancel := context.WithTimeout(ctx, logTailTimeout)
			defer cancel()
			logTail = follow.Tail(ctx, c.pods, engine.Status.PodName, maxOutputRows)
		}
		if c.wasUnlocked(ctx, engine) {
			engine.Status.Lock.State = v1alpha1.LockReleased
		}
		waiting, err := c.waitingRequests(ctx, engine)
		if err != nil && enginestate.RunsOnDemand(&engine.Spec) {
			p.console.WarnOf("The requests that wait are not shown", err)
		}
		s := screenFor(cmd.OutOrStdout())
		s.allWorkers = *allWorkers
		_, err = fmt.Fprint(cmd.OutOrStdout(), renderStatus(s, engine, logTail, time.Now(), waiting...))
		return err
	})
}

// renderStatus fills the screen of the status verb.
func renderStatus(s *screen, engine *v1alpha1.RunEngine, logTail string, now time.Time, waiting ...*v1alpha1.Request) string {
	status := &engine.Status
	s.section("Engine", cut, identity(engine))
	s.row("Phase", s.palette.paint(colourOf(status.Phase), oneLine(string(status.Phase)))+" "+oneLine(reasonAndTimes(status, now)))
	s.section("Why", wrap, causes(status)...)
	s.section("Tick", cut, tickRows(status)...)
	s.section("Request", wrap, requestRows(status.Request)...)
	s.section("Parameters", cut, parameterRows(engine)...)
	s.section("Lock", wrap, lockRows(status, now)...)
	s.section("Attempts", cut, attemptRows(status, now)...)
	showWorkers(s, status, now)
	s.section("Pods", cut, podRows(status, now)...)
	s.section("Steps", cut, stepRows(status)...)
	s.section("Changed", cut, targetRows(enginestate.ChangedTargets(status))...)
	s.section("Outputs", cut, pairs(status.Outputs)...)
	s.section("Cleanup", wrap, cleanupRows(status)...)
	s.section("Record", wrap, recordRows(status.Record)...)
	s.section("Notify", wrap, notifyRows(status.Notify, now)...)
	s.section("Guard", cut, guardRows(engine)...)
	s.section("Last output", cut, ofWorker(status, lastOutput(status.Attempts, logTail))...)
	if teardown := status.Teardown; teardown != nil && teardown.State != v1alpha1.TeardownSucceeded {
		s.section("Teardown", cut, tail(teardown.Output)...)
	}
	s.section("Schedule", wrap, scheduleRows(engine, now)...)
	s.section("Skipped", cut, skippedRows(status, now)...)
	s.section("Waiting", cut, waitingRows(waiting, now)...)
	s.section("Next", whole, append(advice(engine, now), adviceOnStarts(engine, waiting)...)...)
	return s.String()
}

func identity(engine *v1alpha1.RunEngine) string {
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

func reasonAndTimes(status *v1alpha1.RunEngineStatus, now time.Time) string {
	switch took := elapsed(status.StartTime, status.FinishTime, now); {
	case took == "":
		return fmt.Sprintf("(%s)", status.Reason)
	case status.FinishTime == nil:
		return fmt.Sprintf("(%s), began %s ago", status.Reason, took)
	default:
		return fmt.Sprintf("(%s), took %s, ended %s ago", status.Reason, took, elapsed(status.FinishTime, nil, now))
	}
}

// causes is the status message, and what the conditions add to it.
func causes(status *v1alpha1.RunEngineStatus) []string {
	lines := []string{status.Message}
	add := func(conditionType string, when metav1.ConditionStatus) {
		if c := enginestate.Condition(status, conditionType); c.Status == when && !strings.Contains(strings.Join(lines, " "), c.Message) {
			lines = append(lines, c.Message)
		}
	}
	add(v1alpha1.ConditionStalled, metav1.ConditionTrue)
	add(v1alpha1.ConditionReconciling, metav1.ConditionTrue)
	add(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	add(v1alpha1.ConditionUpToDate, metav1.ConditionFalse)
	return append(lines, status.Report.Problems...)
}

func attemptRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
	rows := [][]string{{"#", "POD", "NODE", "OUTCOME", "EXIT", "DURATION"}}
	for _, a := range slices.Backward(status.Attempts) {
		if a.PodName != "" {
			rows = append(rows, []string{fmt.Sprint(a.Number), a.PodName, a.Node, string(a.Reason), codeOrBlank(a.ExitCode), elapsed(a.StartTime, a.FinishTime, now)})
		}
	}
	return table(rows)
}

func podRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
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
		rows = append(rows, []string{pod.Name, pod.Role, string(pod.State), pod.Reason, elapsed(&pod.Since, nil, now), check})
	}
	return table(rows)
}

func stepRows(status *v1alpha1.RunEngineStatus) []string {
	steps := status.Steps
	var passed int
	// Of a long list, the part where the run stands is what matters.
	for len(steps) >= maxRows && steps[0].State == v1alpha1.StepPassed {
		steps, passed = steps[1:], passed+1
	}
	rows := [][]string{{"NAME", "STATE", "MESSAGE"}}
	if passed > 0 {
		rows = append(rows, []string{fmt.Sprintf("(%d earlier)", passed), string(v1alpha1.StepPassed), ""})
	}
	for _, step := range steps {
		rows = append(rows, []string{step.Name, string(step.State), step.Message})
	}
	return table(rows)
}

func targetRows(targets []v1alpha1.TargetStatus) []string {
	rows := [][]string{{"KIND", "NAME", "DATA"}}
	for _, target := range targets {
		rows = append(rows, []string{target.Kind, path.Join(target.Namespace, target.Name), target.Data})
	}
	return table(rows)
}

func cleanupRows(status *v1alpha1.RunEngineStatus) []string {
	var rows []string
	if teardown := status.Teardown; teardown != nil {
		rows = append(rows, fmt.Sprintf("Teardown %s, try %d: %s", teardown.State, teardown.Try, teardown.Message))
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

func lockRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
	lock := status.Lock
	if lock == nil {
		return nil
	}
	row := fmt.Sprintf("%s/%s, %s", lock.Namespace, lock.Name, lock.State)
	if lock.State != v1alpha1.LockReleased {
		row += " for " + elapsed(&lock.Since, nil, now)
	}
	switch {
	case lock.State == v1alpha1.LockWaiting && lock.Place > 0:
		row += fmt.Sprintf(", place %d", lock.Place)
	case lock.State != v1alpha1.LockWaiting && lock.WaitedSeconds > 0:
		row += ", after a wait of " + duration.HumanDuration(time.Duration(lock.WaitedSeconds)*time.Second)
	}
	return []string{row}
}

func recordRows(record *v1alpha1.RecordStatus) []string {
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

// lastOutput prefers the log to what the status kept. It looks past an attempt that
// has just begun, to the one whose failure caused it.
func lastOutput(attempts []v1alpha1.Attempt, logTail string) []string {
	if lines := tail(logTail); len(lines) > 0 || len(attempts) == 0 {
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
	return tail(last.Output)
}

// ofWorker says whose output it is, where there are several.
func ofWorker(status *v1alpha1.RunEngineStatus, output []string) []string {
	if len(status.Workers) < 2 || len(output) == 0 {
		return output
	}
	pod := status.PodName
	if n := len(status.Attempts); pod == "" && n > 1 {
		pod = status.Attempts[n-2].PodName
	}
	return append([]string{fmt.Sprintf("Of worker %d:", enginestate.WorkerOfPod(pod))}, output...)
}

func guardRows(engine *v1alpha1.RunEngine) []string {
	attempt := enginestate.LatestAttempt(&engine.Status)
	if attempt.Reason != v1alpha1.ReasonGuardTripped {
		return nil
	}
	line, output := cmp.Or(trippedGuard(&engine.Status), "It")+" has tripped", tail(attempt.Output)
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

func tail(output string) []string {
	if strings.TrimSpace(output) == "" {
		return nil
	}
	lines := safeLines(colourCodes.ReplaceAllString(output, ""))
	return lines[max(len(lines)-maxOutputRows, 0):]
}
