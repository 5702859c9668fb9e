package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

func (p *plugin) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status NAME",
		Short:   "Show what an engine is doing, why, and what to do next",
		Example: "  kubectl runengine status hello",
	}
	output := addEngineOutputFlags(cmd, "the engine")
	allWorkers := cmd.Flags().Bool("all-workers", false, "Give each worker a whole row, however many there are")
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		engine, err := c.GetEngineOrStandIn(ctx, name)
		if err != nil {
			return err
		}
		c.WarnOfFailedJob(ctx, engine)
		if output.requested() {
			return output.printEngine(engine)
		}
		tails := c.ReadLogTails(ctx, engine, engine.Status.Run)
		if tails.Problem != "" {
			p.console.Note(tails.Problem)
		}
		if c.WasUnlocked(ctx, engine) {
			engine.Status.Lock.State = v1alpha1.LockReleased
		}
		waiting, err := c.WaitingRequests(ctx, engine)
		if err != nil && enginestate.RunsOnDemand(&engine.Spec) {
			p.console.WarnOf("The requests that wait are not shown", err)
		}
		s := screenFor(cmd.OutOrStdout())
		s.allWorkers, s.connection = *allWorkers, p.console.connection
		_, err = fmt.Fprint(cmd.OutOrStdout(), renderStatus(s, tails.Into(engine), tails.Work, time.Now(), waiting...))
		return err
	})
}

// renderStatus fills the screen of the status verb.
func renderStatus(s *screen, engine *v1alpha1.RunEngine, logTail string, now time.Time, waiting ...*v1alpha1.RunRequest) string {
	status := &engine.Status
	s.section("Engine", cut, describe.Identity(engine))
	s.row("Phase", s.palette.paint(colourOf(status.Phase), describe.OneLine(string(status.Phase)))+" "+describe.OneLine(describe.ReasonAndTimes(status, now)))
	s.section("Why", wrap, s.connection.InAll(describe.Causes(engine))...)
	s.section("Tick", cut, describe.TickRows(status)...)
	s.section("Request", wrap, describe.RequestRows(status.Request)...)
	s.section("Parameters", cut, parameterRows(engine)...)
	s.section("Lock", wrap, describe.LockRows(status, now)...)
	s.section("Attempts", cut, attemptRows(status, now)...)
	showWorkers(s, status, now)
	s.section("Pods", cut, table(describe.PodRows(status, now))...)
	s.section("Steps", cut, stepRows(status)...)
	s.section("Changed", cut, table(describe.TargetRows(enginestate.ChangedTargets(status)))...)
	s.section("Outputs", cut, append(describe.RemarkOnOutputs(status), describe.Pairs(status.Outputs)...)...)
	s.section("Cleanup", wrap, describe.CleanupRows(status)...)
	s.section("Record", wrap, describe.RecordRows(status.Record)...)
	s.section("Notify", wrap, describe.NotifyRows(status.Notify, now)...)
	s.section("Guard", cut, describe.GuardRows(engine)...)
	s.section("Last output", cut, describe.OfWorker(status, describe.LastOutput(status.Attempts, logTail))...)
	if teardown := status.Teardown; teardown != nil && teardown.State != v1alpha1.TeardownSucceeded {
		s.section("Teardown", cut, describe.Tail(teardown.Output)...)
	}
	s.section("Schedule", wrap, describe.ScheduleRows(engine, now)...)
	s.section("Skipped", cut, table(describe.SkippedRows(status, now))...)
	s.section("Waiting", cut, waitingRows(waiting, now)...)
	s.section("Next", whole, s.connection.InAll(append(describe.Advice(engine, now), describe.AdviceOnStarts(engine, waiting)...))...)
	return s.String()
}

func attemptRows(status *v1alpha1.RunEngineStatus, now time.Time) []string {
	rows := [][]string{{"#", "POD", "NODE", "OUTCOME", "EXIT", "DURATION"}}
	for _, a := range slices.Backward(status.Attempts) {
		if a.PodName != "" {
			rows = append(rows, []string{fmt.Sprint(a.Number), a.PodName, a.Node, string(a.Reason), describe.CodeOrBlank(a.ExitCode), describe.Elapsed(a.StartTime, a.FinishTime, now)})
		}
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
