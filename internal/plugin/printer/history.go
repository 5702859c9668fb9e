package printer

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// maxValuesCell keeps a run to about a line. -o has all.
const maxValuesCell = 160

func valuesCell(run describe.ListedRun) string {
	return cut(strings.Join(describe.ValueRows(run.Parameters), " "), maxValuesCell)[0]
}

// PrintHistory names the records only where a number does not find each run.
func (c *Console) PrintHistory(runs []describe.ListedRun, now time.Time) error {
	rows := [][]string{{"RUN", "ID", "PHASE", "REASON", "EXIT", "STEP", "ATTEMPTS", "WORKERS", "AGE", "DURATION", "TRIGGER", "WITH", "TICK", "REQUEST", "BY", "APPROVED BY", "ACKNOWLEDGED", "RECORD", "VALUES", "LEFT BEHIND"}}
	severalEngines := slices.ContainsFunc(runs, func(run describe.ListedRun) bool { return run.OfOtherEngine })
	for _, run := range runs {
		var tick, acknowledged, record string
		if run.ScheduledTime != nil {
			tick = text.Time(run.ScheduledTime.Time)
		}
		if given := run.Acknowledgement; given != nil {
			acknowledged = text.Time(given.Time.Time)
			if given.Done {
				acknowledged += " as done"
			}
		}
		// A record's name begins with its engine's.
		if severalEngines && run.Record != "" {
			record = "rr/" + run.Record
		}
		rows = append(rows, []string{
			fmt.Sprint(run.Run), run.RunID, string(run.Phase), string(run.Reason), describe.CodeOrBlank(run.ExitCode),
			run.Step, fmt.Sprint(cmp.Or(run.StepAttempts, run.Attempts)), run.Workers,
			describe.Elapsed(run.StartTime, nil, now), describe.Elapsed(run.StartTime, run.FinishTime, now), string(run.Trigger), run.RequestedWith,
			tick, run.Request, run.RequestedBy, strings.Join(run.ApprovedBy, ","), acknowledged, record, valuesCell(run), run.LeftBehind,
		})
	}
	return c.printTable(rows)
}

// AllRuns prints the runs of many series, in one part or in several.
type AllRuns struct {
	console       *Console
	withNamespace bool
	// widths are those of the columns so far. It is nil until the headings are printed.
	widths []int
}

// NewAllRuns prints nothing yet.
func (c *Console) NewAllRuns(withNamespace bool) *AllRuns {
	return &AllRuns{console: c, withNamespace: withNamespace}
}

// Print leaves out the columns that are empty, unless there are several parts.
func (a *AllRuns) Print(runs []describe.ListedRun, moreFollow bool) error {
	rows := a.rows(runs)
	switch {
	case a.widths == nil && !moreFollow:
		return a.console.printTable(rows)
	case a.widths == nil:
		a.widths = make([]int, len(rows[0]))
	default:
		rows = rows[1:]
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = cmp.Or(describe.OneLine(cell), "-")
			a.widths[i] = max(a.widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	out := bufio.NewWriter(a.console.out)
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			fmt.Fprintf(out, "%-*s   ", a.widths[i], cell)
		}
		fmt.Fprintln(out, row[len(row)-1])
	}
	return out.Flush()
}

func (a *AllRuns) rows(runs []describe.ListedRun) [][]string {
	rows := [][]string{{"NAMESPACE", "SERIES", "RUN", "ID", "PHASE", "REASON", "ENDED", "DURATION", "TRIGGER", "WITH", "BY", "APPROVED BY", "RECORD", "VALUES"}}
	for _, run := range runs {
		var ended string
		if run.FinishTime != nil {
			ended = text.Time(run.FinishTime.Time)
		}
		rows = append(rows, []string{
			run.Namespace, run.Series, fmt.Sprint(run.Run), run.RunID, string(run.Phase) + text.OnlyIf(run.LeftBehind != "", ",Unclean"), string(run.Reason),
			ended, describe.Elapsed(run.StartTime, run.FinishTime, time.Now()), string(run.Trigger), run.RequestedWith,
			run.RequestedBy, strings.Join(run.ApprovedBy, ","), "rr/" + run.Record, valuesCell(run),
		})
	}
	for i := range rows {
		if !a.withNamespace {
			rows[i] = rows[i][1:]
		}
	}
	return rows
}
