package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// maxWorkerRows is how many workers get a row each, unless all are asked for.
const maxWorkerRows = 10

// showWorkers gives the rows to the failures if there are too many, and names the rest by range.
func showWorkers(s *screen, status *v1alpha1.RunEngineStatus, now time.Time) {
	shown, rest := status.Workers, []v1alpha1.WorkerStatus(nil)
	if len(shown) > maxWorkerRows && !s.allWorkers {
		shown, rest = splitOffFailures(status)
	}
	rows := [][]string{{"#", "STATE", "EXIT", "NODE", "DURATION", "STEP", "OUTPUTS", "MESSAGE"}}
	for _, w := range shown {
		rows = append(rows, []string{
			fmt.Sprint(w.Index), describe.WorkerState(w), describe.CodeOrBlank(w.ExitCode), w.Node, durationOf(w, status, now), w.Step, strings.Join(describe.Pairs(w.Outputs), " "), w.Message,
		})
	}
	var lines []string
	for i, row := range table(rows) {
		if i > 0 && (s.allWorkers || enginestate.WorkerFailed(shown[i-1])) {
			lines = append(lines, row)
		} else {
			lines = append(lines, cut(row, s.width)...)
		}
	}
	for _, group := range enginestate.CountWorkers(rest) {
		var indexes []int32
		for _, w := range rest {
			if enginestate.WorkerWord(w) == group.Word {
				indexes = append(indexes, w.Index)
			}
		}
		lines = append(lines, wrap(fmt.Sprintf("%d %s: %s", group.Count, group.Word, ranges(indexes)), s.width)...)
	}
	if len(rest) > 0 {
		lines = append(lines, "--all-workers gives each a row.")
	}
	s.rows("Workers", lines)
}

// splitOffFailures puts the failure that decided the attempt first.
func splitOffFailures(status *v1alpha1.RunEngineStatus) (failures, rest []v1alpha1.WorkerStatus) {
	decider := enginestate.LatestAttempt(status).Worker
	decided := func(w v1alpha1.WorkerStatus) bool {
		return decider != nil && *decider == w.Index && enginestate.WorkerFailed(w)
	}
	if i := slices.IndexFunc(status.Workers, decided); i >= 0 {
		failures = append(failures, status.Workers[i])
	}
	for _, w := range status.Workers {
		switch {
		case decided(w):
		case enginestate.WorkerFailed(w) && len(failures) < maxWorkerRows:
			failures = append(failures, w)
		default:
			rest = append(rest, w)
		}
	}
	return failures, rest
}

// durationOf does not go on growing for a worker whose exit was never seen.
func durationOf(worker v1alpha1.WorkerStatus, status *v1alpha1.RunEngineStatus, now time.Time) string {
	if worker.FinishTime == nil && (enginestate.WorkerFailed(worker) || enginestate.LatestAttempt(status).FinishTime != nil) {
		return ""
	}
	return describe.Elapsed(worker.StartTime, worker.FinishTime, now)
}

// ranges writes rising numbers as in "0-3, 7".
func ranges(indexes []int32) string {
	var parts []string
	for len(indexes) > 0 {
		n := 1
		for n < len(indexes) && indexes[n] == indexes[n-1]+1 {
			n++
		}
		part := fmt.Sprint(indexes[0])
		if n > 1 {
			part += fmt.Sprint("-", indexes[n-1])
		}
		parts, indexes = append(parts, part), indexes[n:]
	}
	return strings.Join(parts, ", ")
}
