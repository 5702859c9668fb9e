package describe

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/report"
)

// MaxOutputRows is how much of a pod's output a status shows.
const MaxOutputRows = 5

// LogsForbidden is for a caller who may read neither a pod's log nor the record of it.
const LogsForbidden = "The log is not shown, because you may not read it. That takes get on pods and pods/log, or on runrecords."

// LogTails are the last lines of the logs that say how a run went. No status has them: the caller has read them.
type LogTails struct {
	// Work is of the runner, or of Container if that failed in its place.
	Work, Container string
	// Guard is of one that has tripped, and Teardown of one that has not succeeded.
	Guard, Teardown string
	// Problem says why any is missing, if that is for want of a right.
	Problem string
}

// WorkRows prefer the log to what the status kept. They look past an attempt that has just begun,
// to the one whose failure caused it, and say whose output it is where there are several workers.
func (t LogTails) WorkRows(status *v1alpha1.RunEngineStatus) []string {
	rows, attempt, pod := Tail(t.Work), enginestate.LatestAttempt(status), status.PodName
	if n := len(status.Attempts); n > 1 && status.Attempts[n-2].Step == attempt.Step {
		pod = cmp.Or(pod, status.Attempts[n-2].PodName)
		if attempt.Reason == "" {
			attempt = &status.Attempts[n-2]
		}
	}
	// The screen shows a sound report as steps, targets and outputs, and what a guard said under its name.
	if _, err := report.Parse(attempt.Output); len(rows) == 0 && err != nil && attempt.Reason != v1alpha1.ReasonGuardTripped {
		rows = Tail(attempt.Output)
	}
	if enginestate.TotalWorkers(status) < 2 || len(rows) == 0 {
		return rows
	}
	return append([]string{fmt.Sprintf("Of worker %s:", nameOfWorker(status, enginestate.WorkerOfPod(pod)))}, rows...)
}

// TeardownRows are empty unless there is a teardown that has not succeeded.
func (t LogTails) TeardownRows(status *v1alpha1.RunEngineStatus) []string {
	if status.Teardown == nil || status.Teardown.State == v1alpha1.TeardownSucceeded {
		return nil
	}
	return Tail(cmp.Or(t.Teardown, status.Teardown.Output))
}

// GuardRows are empty unless a guard has ended the latest attempt.
func (t LogTails) GuardRows(status *v1alpha1.RunEngineStatus) []string {
	attempt := enginestate.LatestAttempt(status)
	if attempt.Reason != v1alpha1.ReasonGuardTripped {
		return nil
	}
	// A status that an earlier release stored does not name the guard.
	line, output := cmp.Or(attempt.Guard, "It")+" has tripped", Tail(cmp.Or(t.Guard, attempt.Output))
	if attempt.Worker != nil {
		line += " in worker " + nameOfWorker(status, *attempt.Worker)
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
