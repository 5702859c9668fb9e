package verbs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

var errNoLog = errors.New("there is no log")

type logsOptions struct {
	*follow.RunLog
	follows bool
	pod     string
	// ofNamedRun is true if the run was chosen with --run, or is known only from its record.
	ofNamedRun bool
}

func (p *plugin) logsCommand() *cobra.Command {
	o := logsOptions{RunLog: &follow.RunLog{Listener: p.console}}
	cmd := &cobra.Command{
		Use:   "logs NAME",
		Short: "Print the runner's log",
		Long: `Print the log of the present run's latest attempt. With --run, or for an engine that
is gone, print every attempt as --all does. NAME can also be a series, such as a
CronJob's name, which stands for its newest engine, or a record, as in rr/NAME.

Where steps have pods of their own, it prints the latest attempt of each, in order, and
names each step on stderr, unless --step chooses one.

With workers, each line begins with its worker or its value, unless --worker
chooses one. A worker that was retried has the logs of all its pods.

Where a pod is gone, the log comes from the run's record, or else is the last output
that the engine's status kept. An interrupt leaves the run alone.`,
		Example: `  kubectl runengine logs hello --all
  kubectl runengine logs nightly --run 12
  kubectl runengine logs upgrade --step migrate
  kubectl runengine logs tenants --worker acme`,
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case cmd.Flags().Changed("attempt") && (o.OnlyAttempt < 1 || o.All):
				return errors.New("--attempt takes a number from 1, and does not go with --all")
			case o.pod != "" && (o.follows || o.All || o.OnlyAttempt > 0):
				return errors.New("--pod does not go with --follow, --all or --attempt")
			case cmd.Flags().Changed("worker") && describe.ValueAsListed(o.Value) == "":
				return errors.New("--worker takes a value, or a number from 0")
			case o.pod != "" && o.Step != "":
				return errors.New("--pod does not go with --step")
			case o.pod != "" && o.OfOneWorker():
				return errors.New("--pod does not go with --worker")
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.BoolVarP(&o.follows, "follow", "f", false, "Go on, through later attempts and steps, until the run ends")
	flags.Int32Var(&o.OnlyAttempt, "attempt", 0, "Print only this attempt, counted from 1 within its step")
	flags.BoolVar(&o.All, "all", false, "Print every attempt, and each teardown on stderr")
	flags.StringVarP(&o.Container, "container", "c", "", "Print this container's log in place of the runner's")
	flags.StringVar(&o.pod, "pod", "", "Print what the run's record has of this pod, such as a spawned one that failed")
	flags.StringVar(&o.Value, "worker", "", "Print only the log of the worker with this value, or with this number from 0, with no prefix")
	p.addStepFlag(cmd, &o.Step, "Print only the log of this step; with --follow, until it has passed")
	completeFlag(cmd, "worker", cobra.NoFileCompletions)
	return p.withRun(cmd, func(ctx context.Context, c *cluster.Client, run cluster.NamedRun) error {
		if o.pod != "" {
			return p.printRecordedPod(ctx, c, run, o.pod, o.Container)
		}
		o.ofNamedRun = flags.Changed("run") || run.Engine == nil
		o.All = o.All || o.ofNamedRun && o.OnlyAttempt == 0
		printLog := p.printPastLog
		if run.IsPresent() {
			printLog = p.printPresentLog
		}
		err := printLog(ctx, c, run, o)
		if errors.Is(err, errNoLog) && o.Step == "" && (!o.OfOneWorker() || run.Engine != nil && !run.Engine.Status.MayHaveStarted) {
			return errors.New(strings.TrimSpace(err.Error() + "\n" + c.HintAtLog(ctx, run)))
		}
		return err
	})
}

func (p *plugin) printPresentLog(ctx context.Context, c *cluster.Client, named cluster.NamedRun, o logsOptions) error {
	engine := named.Engine
	run, begun := follow.LatestRun(engine), &engine.Status
	o.Pods, o.Records, o.FromAttempt = c.Pods, c.RecordsOf(engine), engine.Status.Attempt
	switch why := whyNotTheLatest(engine); {
	case o.ofNamedRun:
	case o.follows && restartPendingForRun(engine):
		run, begun, o.FromAttempt = follow.RunAfterRestart(engine), nil, 1
	case why != "":
		p.console.Warn(fmt.Sprintf("This is the log of run %d. %s", run.Number, why))
	case enginestate.RunsOnDemand(&engine.Spec):
		if next := c.NextRequest(ctx, engine); next != nil && engine.Status.Run > 0 {
			p.console.Warn(fmt.Sprintf("This is the log of run %d. Request %s has a later run.", run.Number, next.Name))
		}
	}
	if err := cluster.ChooseLogs(o.RunLog, &engine.Spec, begun); err != nil {
		return err
	}
	var known *v1alpha1.RunRecord
	if engine.Status.Record != nil && run.Number == engine.Status.Run && o.needsEarlierPods(&engine.Status) {
		// It knows pods that the status has forgotten. If it cannot be read, that is said once a log is needed from it.
		known, _ = o.Records(ctx, run.Number)
		if known != nil {
			o.AddRecord(known)
		}
	}
	f := p.newFollower(c, engine, run)
	f.Log = o.RunLog
	if err := copyLog(ctx, f, o.follows); err != nil {
		return err
	}
	// A default record is sealed just after the final phase.
	if used := o.RecordUsed(); used != nil && (used.Sealed || !o.follows && !f.Engine.Status.Phase.Final()) {
		c.WarnOfRecord(used)
	}
	if status := f.Engine.Status.Record; status != nil && status.Message != "" && !o.Read() {
		p.console.Warn("Record " + status.Name + ": " + status.Message)
	}
	if known != nil && o.All {
		p.noteSpawnedLogs(known)
	}
	present := enginestate.PresentRun(&f.Engine.Status)
	present.Run = f.Run.Number
	return p.judgeLog(o, present, &f.Engine.Status, o.RecordUsed())
}

// needsEarlierPods is false if the only pod that is wanted is the one that the status names.
func (o logsOptions) needsEarlierPods(status *v1alpha1.RunEngineStatus) bool {
	return o.All || o.OnlyAttempt > 0 || status.Queue != nil || status.Step != ""
}

func (p *plugin) printPastLog(ctx context.Context, c *cluster.Client, run cluster.NamedRun, o logsOptions) error {
	found, err := c.CopyPastLog(ctx, run, o.RunLog)
	if err != nil {
		return err
	}
	past, status := v1alpha1.PastRun{Run: run.Number}, &v1alpha1.RunEngineStatus{}
	if found != nil {
		past, status = record.PastRun(found), describe.StatusInRecord(found)
		if o.All {
			p.noteSpawnedLogs(found)
		}
	}
	return p.judgeLog(o, past, status, found)
}

// judgeLog returns an error if what was printed is not the log that was asked for.
func (p *plugin) judgeLog(o logsOptions, run v1alpha1.PastRun, status *v1alpha1.RunEngineStatus, from *v1alpha1.RunRecord) error {
	attempts, ofStep := max(run.Attempts, 1), text.OnlyIf(o.Step != "", " of step "+o.Step)
	if o.Step != "" {
		attempts = enginestate.StatusOfStep(status.Steps, o.Step).Attempts
	}
	switch exists := o.Exists(run.Run); {
	case o.Unread() || p.console.LostOutput():
		return exitFailed
	case exists && o.ofNamedRun && !o.Read():
		return fmt.Errorf("neither a pod nor a record has the log of run %d", run.Run)
	case exists:
		return nil
	case o.Step != "" && o.Container == "" && describe.WhyStepHasNotRun(status, o.Step) != "":
		return fmt.Errorf("%w, because %s. The run is %s/%s: %s", errNoLog, describe.WhyStepHasNotRun(status, o.Step), run.Phase, run.Reason, run.Message)
	case o.OnlyAttempt > attempts:
		return fmt.Errorf("run %d has no attempt %d%s: its latest is %d", run.Run, o.OnlyAttempt, ofStep, attempts)
	case o.Container != "" && from != nil:
		return fmt.Errorf("run %d has no log of a container %s. %s", run.Run, o.Container, describeLogs(from))
	case o.Container != "":
		return fmt.Errorf("run %d has no log of a container %s: none of that name has started in a pod that is still there", run.Run, o.Container)
	case status.Step != "" && (o.Step != "" && o.Step != status.Step || o.OfOneWorker() && status.Queue == nil):
		// The status has the workers of its present step only.
		return fmt.Errorf("%w, because no pod that is left and no record has it. If run %d has skipped that work, --run takes an earlier run", errNoLog, run.Run)
	case o.Worker != nil:
		return fmt.Errorf("%w, because %s. The run is %s/%s: %s", errNoLog, describe.WhyNoLogOf(status, *o.Worker), run.Phase, run.Reason, run.Message)
	case o.Value != "":
		return fmt.Errorf("%w, because %s", errNoLog, describe.WhyNoLogOfValue(status, o.Value))
	case enginestate.LongQueue(status) && status.Queue.Succeeded > status.Queue.Skipped:
		return fmt.Errorf("%w, because the workers' pods are gone, and no record has their logs", errNoLog)
	case run.Phase.Final():
		return fmt.Errorf("%w, because no runner was started. The run is %s/%s: %s", errNoLog, run.Phase, run.Reason, run.Message)
	default:
		return fmt.Errorf("%w, because the runner has not started. The run is %s/%s: %s", errNoLog, run.Phase, run.Reason, run.Message)
	}
}

// whyNotTheLatest says why the latest run may not be the one that the reader has asked for, if so.
func whyNotTheLatest(engine *v1alpha1.RunEngine) string {
	switch status := &engine.Status; {
	case status.Run == 0:
		return ""
	case enginestate.NewRunID(&engine.Spec, status):
		return fmt.Sprintf("The run for runID %q has not begun.", engine.Spec.RunID)
	case restartPendingForRun(engine):
		return "The run that was asked for has not begun."
	case !enginestate.AnswersSpec(engine):
		return "The manager has not answered the last change yet."
	case enginestate.RunOutdated(status):
		return "The inputs have been edited since, and the edit has not run."
	}
	return ""
}

func copyLog(ctx context.Context, f *consoleFollower, follows bool) error {
	switch err := f.Log.ListPods(ctx, f.Engine); {
	case err != nil:
		return err
	case !follows:
		f.Log.CopySoFar(ctx, &f.Engine.Status, f.Run.Number)
		return nil
	case f.Log.OnlyAttempt > 0 || f.Log.Step != "":
		defer f.console.EndProgress()
		return cmp.Or(f.Follow(ctx), f.explainOutcomeErr())
	}
	return f.awaitOutcome(ctx)
}

// printRecordedPod prints what a record has of any pod, such as a spawned one: one container's log, or else all.
func (p *plugin) printRecordedPod(ctx context.Context, c *cluster.Client, run cluster.NamedRun, pod, container string) error {
	found, err := c.RequireRecord(ctx, run)
	if err != nil {
		return err
	}
	c.WarnOfRecord(found)
	logs := slices.DeleteFunc(slices.Clone(found.Logs), func(log v1alpha1.RecordedLog) bool {
		return log.Pod != pod || container != "" && log.Container != container || container == "" && log.Container == v1alpha1.FilesContainer
	})
	if len(logs) == 0 {
		return fmt.Errorf("record %s has no such log. %s", found.Name, describeLogs(found))
	}
	for _, log := range logs {
		if log.Container != "" {
			p.console.Note(fmt.Sprintf("Container %s of pod %s:", log.Container, log.Pod))
		}
		whole, err := record.Read(&log)
		if err != nil {
			return err
		}
		for line := range bytes.Lines(whole) {
			p.console.RunnerLine(line)
		}
		if log.Problem != "" {
			p.console.Warn(fmt.Sprintf("The record's log of pod %s is not whole: %s", log.Pod, log.Problem))
		}
	}
	if p.console.LostOutput() {
		return exitFailed
	}
	return nil
}

const maxNamedLogs = 20

// describeLogs names each log of a record as POD/CONTAINER.
func describeLogs(r *v1alpha1.RunRecord) string {
	var names []string
	for _, log := range r.Logs {
		names = append(names, strings.TrimSuffix(log.Pod+"/"+log.Container, "/"))
	}
	if len(names) == 0 {
		return "The record has no logs."
	}
	if extra := len(names) - maxNamedLogs; extra > 0 {
		names = append(names[:maxNamedLogs], fmt.Sprintf("and %d more", extra))
	}
	return "The record has those of " + strings.Join(names, ", ") + "."
}

// noteSpawnedLogs points to the logs that only --pod prints.
func (p *plugin) noteSpawnedLogs(r *v1alpha1.RunRecord) {
	var pods []string
	for _, log := range r.Logs {
		if log.Role == v1alpha1.RoleSpawned && !slices.Contains(pods, log.Pod) {
			pods = append(pods, log.Pod)
		}
	}
	if len(pods) > 0 {
		p.console.Note("The record also has the logs of spawned pods that failed, for --pod: " + strings.Join(pods, ", "))
	}
}
