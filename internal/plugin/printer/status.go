package printer

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// Status is all that the verb status shows.
type Status struct {
	Engine  *v1alpha1.RunEngine
	Tails   describe.LogTails
	Waiting []*v1alpha1.RunRequest
	// AllWorkers gives each worker a row, however many there are.
	AllWorkers bool
}

// PrintStatus fits the screen to the terminal, if stdout is one.
func (c *Console) PrintStatus(status Status) error {
	_, err := io.WriteString(c.out, status.render(screenFor(c.out), c.Connection, time.Now()))
	return err
}

func (shown Status) render(s *screen, connection describe.Connection, now time.Time) string {
	engine, status, tails := shown.Engine, &shown.Engine.Status, shown.Tails
	s.section("Engine", cut, describe.Identity(engine))
	s.row("Phase", s.palette.paint(colourOf(status.Phase), describe.OneLine(string(status.Phase)))+" "+describe.OneLine(describe.ReasonAndTimes(status, now)))
	s.section("Why", wrap, describe.Causes(engine, connection)...)
	s.section("Tick", cut, describe.TickRows(status)...)
	s.section("Request", wrap, describe.RequestRows(status.Request)...)
	s.section("Parameters", cut, parameterRows(engine)...)
	s.section("Lock", wrap, describe.LockRows(status, now)...)
	showStepsWithPods(s, status, now)
	showProgress(s, describe.ProgressOf(status))
	s.section("Attempts", cut, attemptRows(status, now)...)
	showWorkers(s, status, shown.AllWorkers, now)
	s.section("Pods", cut, table(describe.PodRows(status, now))...)
	s.section("Steps", cut, reportedStepRows(status, now)...)
	s.section("Changed", cut, table(describe.TargetRows(enginestate.ChangedTargets(status)))...)
	s.section("Outputs", cut, append(describe.RemarkOnOutputs(status), describe.Pairs(status.Outputs)...)...)
	s.section("Cleanup", wrap, describe.CleanupRows(status)...)
	s.section("Record", wrap, describe.RecordRows(status.Record)...)
	s.section("Notify", wrap, describe.NotifyRows(status.Notify, now)...)
	s.section("Guard", cut, tails.GuardRows(status)...)
	s.section("Last output", cut, tails.WorkRows(status)...)
	s.section("Teardown", cut, tails.TeardownRows(status)...)
	s.section("Schedule", wrap, describe.ScheduleRows(engine, now)...)
	s.section("Skipped", cut, table(describe.SkippedRows(status, now))...)
	s.section("Waiting", cut, waitingRows(shown.Waiting, now)...)
	var next []string
	for _, advice := range describe.Advise(engine, shown.Waiting, connection, now) {
		next = append(next, advice.String())
	}
	s.section("Next", whole, next...)
	return s.String()
}

func attemptRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
	rows := [][]string{{"STEP", "#", "POD", "NODE", "OUTCOME", "EXIT", "DURATION"}}
	for _, a := range slices.Backward(status.Attempts) {
		if a.PodName != "" {
			rows = append(rows, []string{
				a.Step, fmt.Sprint(describe.NumberInStep(status, a)), a.PodName, a.Node, string(a.Reason), describe.CodeOrBlank(a.ExitCode), describe.Elapsed(a.StartTime, a.FinishTime, now),
			})
		}
	}
	return table(rows)
}

// parameterRows has what the engine takes, beside what its run was given.
func parameterRows(engine *v1alpha1.RunEngine) []string {
	rows := [][]string{{"NAME", "THIS RUN", "DEFAULT", "TAKES", "DESCRIPTION"}}
	undeclared := maps.Clone(engine.Status.Parameters)
	for _, parameter := range engine.Spec.Parameters {
		value, fallback := "", "(required)"
		if given, ok := engine.Status.Parameters[parameter.Name]; ok {
			value = fmt.Sprintf("%q", given)
		}
		delete(undeclared, parameter.Name)
		if parameter.Default != nil {
			fallback = fmt.Sprintf("%q", *parameter.Default)
		}
		takes := cmp.Or(strings.Join(describe.ChoicesOf(parameter), "|"), parameter.Pattern, string(parameter.Type))
		rows = append(rows, []string{parameter.Name, value, fallback, takes, parameter.Description})
	}
	return append(table(rows), describe.ValueRows(undeclared)...)
}

func waitingRows(waiting []*v1alpha1.RunRequest, now time.Time) []string {
	rows := [][]string{{"REQUEST", "WAITS AS", "AGE", "BY", "CONTINUES", "REASON"}}
	for _, request := range waiting {
		rows = append(rows, []string{
			request.Name, string(request.Status.Reason), describe.Elapsed(&request.CreationTimestamp, nil, now), request.Spec.RequestedBy,
			text.OnlyIf(request.Spec.Continue, "yes"), request.Spec.Reason,
		})
	}
	return table(rows)
}

// PrintProposal uses no section, since those leave out what is long.
func (c *Console) PrintProposal(p describe.Proposal) error {
	spec, err := describe.ExactYAML(&p.Engine.Spec)
	if err != nil {
		return fmt.Errorf("the spec of engine %s cannot be shown: %w", p.Engine.Name, err)
	}
	s, request := screenFor(c.out), p.Request
	s.row("Request", fmt.Sprintf("%s/%s, made %s ago", request.Namespace, request.Name, describe.Elapsed(&request.CreationTimestamp, nil, time.Now())))
	s.row("Engine", p.Engine.Name)
	s.row("Asked by", strconv.Quote(request.Spec.RequestedBy))
	s.row("Reason", strconv.Quote(request.Spec.Reason))
	s.rows("Continues", describe.ContinuesRows(request.Spec.Continue))
	s.rows("Values", p.ValueRows())
	s.rows("Approvals", p.ApprovalRows())
	s.rows("Steps", p.StepRows())
	s.rows("Spec", strings.Split(strings.TrimSuffix(spec, "\n"), "\n"))
	_, err = io.WriteString(c.out, s.String())
	return err
}
