package printer

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	// maxWorkerRows is how many workers get a row each, unless all are asked for.
	maxWorkerRows = 10
	barCells      = 20
)

// bar tells successes from failures by shape too. Any failure has a cell, and the bar is full only at the end.
func (p palette) bar(workers describe.Progress) string {
	ended := barCells * (workers.Succeeded + workers.Failed) / workers.Total
	failed := max(barCells*workers.Failed/workers.Total, min(workers.Failed, 1))
	succeeded := min(max(ended-failed, 0), barCells-failed)
	if workers.Succeeded == 0 {
		succeeded = 0
	}
	return p.paint(green, strings.Repeat("█", succeeded)) + p.paint(red, strings.Repeat("▚", failed)) + p.paint(faint, strings.Repeat("░", barCells-succeeded-failed))
}

func showProgress(s *screen, workers describe.Progress) {
	if workers.Total == 0 {
		return
	}
	if s.width > 0 {
		s.row("Progress", s.palette.bar(workers)+" "+workers.Ended())
		s.section("", wrap, workers.Counts)
	} else {
		s.section("Progress", wrap, workers.Ended()+": "+workers.Counts)
	}
	s.section("Failed", wrap, workers.FailedNames)
}

// showWorkers gives the rows to the failures if there are too many, and names the rest by range.
func showWorkers(s *screen, status *v1alpha1.RunEngineStatus, all bool, now time.Time) {
	shown, rest := status.Workers, []v1alpha1.WorkerStatus(nil)
	if len(shown) > maxWorkerRows && !all {
		shown, rest = chooseWorkers(status)
	}
	rows := [][]string{{"#", "VALUE", "STATE", "EXIT", "RETRIES", "NODE", "DURATION", "STEP", "OUTPUTS", "MESSAGE"}}
	for _, w := range shown {
		rows = append(rows, []string{
			fmt.Sprint(w.Index), w.Value, describe.WorkerState(w), describe.CodeOrBlank(w.ExitCode), describe.WorkerRetries(w), w.Node,
			durationOf(w, status, now), w.Step, strings.Join(describe.Pairs(w.Outputs), " "), w.Message,
		})
	}
	var lines []string
	for i, row := range table(rows) {
		if i > 0 && (all || enginestate.WorkerFailed(shown[i-1])) {
			lines = append(lines, row)
		} else {
			lines = append(lines, cut(row, s.width)...)
		}
	}
	switch {
	case len(rest) == 0:
	case enginestate.LongQueue(status):
		lines = append(lines, fmt.Sprintf("--all-workers has rows for %d more.", len(rest)))
	default:
		for _, group := range rangesByWord(rest) {
			lines = append(lines, wrap(group, s.width)...)
		}
		lines = append(lines, "--all-workers gives each a row.")
	}
	s.rows("Workers", lines)
}

// rangesByWord has lines such as "3 running: 1-2, 7", in the order of their first workers.
func rangesByWord(workers []v1alpha1.WorkerStatus) (lines []string) {
	var words []string
	byWord := map[string][]int32{}
	for _, w := range workers {
		word := enginestate.WorkerWord(w)
		if byWord[word] == nil {
			words = append(words, word)
		}
		byWord[word] = append(byWord[word], w.Index)
	}
	for _, word := range words {
		lines = append(lines, fmt.Sprintf("%d %s: %s", len(byWord[word]), word, describe.Ranges(byWord[word])))
	}
	return lines
}

// chooseWorkers puts the failure that decided the attempt first. After the other failures come the values that are being worked on.
func chooseWorkers(status *v1alpha1.RunEngineStatus) (shown, rest []v1alpha1.WorkerStatus) {
	decider := enginestate.LatestAttempt(status).Worker
	rest = slices.Clone(status.Workers)
	for _, wanted := range []func(v1alpha1.WorkerStatus) bool{
		func(w v1alpha1.WorkerStatus) bool { return ptr.Equal(decider, &w.Index) && enginestate.WorkerFailed(w) },
		enginestate.WorkerFailed,
		func(w v1alpha1.WorkerStatus) bool { return w.Value != "" && w.Reason == "" },
	} {
		var left []v1alpha1.WorkerStatus
		for _, w := range rest {
			if len(shown) < maxWorkerRows && wanted(w) {
				shown = append(shown, w)
			} else {
				left = append(left, w)
			}
		}
		rest = left
	}
	return shown, rest
}

// durationOf does not go on growing for a worker whose exit was never seen.
func durationOf(worker v1alpha1.WorkerStatus, status *v1alpha1.RunEngineStatus, now time.Time) string {
	if worker.FinishTime == nil && (enginestate.WorkerFailed(worker) || enginestate.LatestAttempt(status).FinishTime != nil) {
		return ""
	}
	return describe.Elapsed(worker.StartTime, worker.FinishTime, now)
}
