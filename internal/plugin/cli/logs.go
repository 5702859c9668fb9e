package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/follow"
)

var errNoLog = errors.New("there is no log")

type logsOptions struct {
	*follow.RunLog
	follows bool
	pod     string
	worker  *workerFlag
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

With spec.workers, each line begins with its worker, unless --worker chooses one.

Where a pod is gone, the log comes from the run's record, or else is the last output
that the engine's status kept. An interrupt leaves the run alone.`,
		Example: `  kubectl runengine logs hello --all
  kubectl runengine logs nightly --run 12`,
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case cmd.Flags().Changed("attempt") && (o.OnlyAttempt < 1 || o.All):
				return errors.New("--attempt takes a number from 1, and does not go with --all")
			case o.pod != "" && (o.follows || o.All || o.OnlyAttempt > 0):
				return errors.New("--pod does not go with --follow, --all or --attempt")
			case o.pod != "" && o.worker.index != nil:
				return errors.New("--pod does not go with --worker")
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.BoolVarP(&o.follows, "follow", "f", false, "Go on, through later attempts, until the run ends")
	flags.Int32Var(&o.OnlyAttempt, "attempt", 0, "Print only this attempt, counted from 1")
	flags.BoolVar(&o.All, "all", false, "Print every attempt, and each teardown on stderr")
	flags.StringVarP(&o.Container, "container", "c", "", "Print this container's log in place of the runner's")
	flags.StringVar(&o.pod, "pod", "", "Print what the run's record has of this pod, such as a spawned one that failed")
	o.worker = addWorkerFlag(cmd, "Print only this worker's log, counted from 0, with no prefix")
	return p.withRun(cmd, func(ctx context.Context, c *cluster.Client, run cluster.NamedRun) error {
		if o.pod != "" {
			return p.printRecordedPod(ctx, c, run, o.pod, o.Container)
		}
		o.Worker, o.ofNamedRun = o.worker.index, flags.Changed("run") || run.Engine == nil
		o.All = o.All || o.ofNamedRun && o.OnlyAttempt == 0
		err := p.printLogOf(ctx, c, run, o)
		if errors.Is(err, errNoLog) {
			return errors.New(strings.TrimSpace(err.Error() + "\n" + c.HintAtLog(ctx, run)))
		}
		return err
	})
}

func (p *plugin) printLogOf(ctx context.Context, c *cluster.Client, run cluster.NamedRun, o logsOptions) error {
	if run.IsPresent() {
		return p.printPresentLog(ctx, c, run.Engine, o)
	}
	return p.printPastLog(ctx, c, run, o)
}

func (p *plugin) printPresentLog(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine, o logsOptions) error {
	if err := cluster.CheckWorker(o.worker.index, cluster.WorkersOf(engine)); err != nil {
		return err
	}
	run := follow.LatestRun(engine)
	o.Pods, o.Records, o.FromAttempt = c.Pods, c.RecordsOf(engine), engine.Status.Attempt
	switch unserved := unservedRequest(engine); {
	case o.ofNamedRun:
	case o.follows && restartPendingForRun(engine):
		run, o.FromAttempt = follow.RunAfterRestart(engine), 1
	case unserved != "":
		p.console.Warn(fmt.Sprintf("This is the log of run %d. %s", run.Number, unserved))
	case enginestate.RunsOnDemand(&engine.Spec):
		if next := c.NextRequest(ctx, engine); next != nil && engine.Status.Run > 0 {
			p.console.Warn(fmt.Sprintf("This is the log of run %d. Request %s has a later run.", run.Number, next.Name))
		}
	}
	var known *v1alpha1.RunRecord
	if engine.Status.Record != nil && run.Number == engine.Status.Run && (o.All || o.OnlyAttempt > 0) {
		// It knows pods that the status has forgotten. If it cannot be read, that is said once a log is needed from it.
		if known, _ = o.Records(ctx, run.Number); known != nil {
			o.AddRecord(known)
		}
	}
	f := p.newFollower(c, engine, run)
	f.Log = o.RunLog
	if err := printLog(ctx, f, o.follows); err != nil {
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
		p.console.noteSpawnedLogs(known)
	}
	present := enginestate.PresentRun(&f.Engine.Status)
	present.Run = f.Run.Number
	return p.judgeLog(o, present, o.RecordUsed())
}

func (p *plugin) printPastLog(ctx context.Context, c *cluster.Client, run cluster.NamedRun, o logsOptions) error {
	found, err := c.CopyPastLog(ctx, run, o.RunLog)
	if err != nil {
		return err
	}
	past := v1alpha1.PastRun{Run: run.Number}
	if found != nil {
		if past = record.PastRun(found); o.All {
			p.console.noteSpawnedLogs(found)
		}
	}
	return p.judgeLog(o, past, found)
}

// judgeLog returns an error if what was printed is not the log that was asked for.
func (p *plugin) judgeLog(o logsOptions, run v1alpha1.PastRun, from *v1alpha1.RunRecord) error {
	switch exists := o.Exists(run.Run); {
	case o.Unread() || p.console.lostOutput():
		return exitFailed
	case exists && o.ofNamedRun && !o.Read():
		return fmt.Errorf("neither a pod nor a record has the log of run %d", run.Run)
	case exists:
		return nil
	case o.OnlyAttempt > max(run.Attempts, 1):
		return fmt.Errorf("run %d has no attempt %d: its latest is %d", run.Run, o.OnlyAttempt, max(run.Attempts, 1))
	case o.Container != "" && from != nil:
		return fmt.Errorf("run %d has no log of a container %s. %s", run.Run, o.Container, describeLogs(from))
	case o.Container != "":
		return fmt.Errorf("run %d has no log of a container %s: none of that name has started in a pod that is still there", run.Run, o.Container)
	case o.Worker != nil:
		return fmt.Errorf("%w, because worker %d has not started. The run is %s/%s: %s", errNoLog, *o.Worker, run.Phase, run.Reason, run.Message)
	default:
		return fmt.Errorf("%w, because the runner has not started. The run is %s/%s: %s", errNoLog, run.Phase, run.Reason, run.Message)
	}
}

// unservedRequest says why the latest run may not be the one that the reader has asked for, if so.
func unservedRequest(engine *v1alpha1.RunEngine) string {
	switch status := &engine.Status; {
	case status.Run == 0:
		return ""
	case enginestate.NewRunID(&engine.Spec, status):
		return fmt.Sprintf("The run for runID %q has not begun.", engine.Spec.RunID)
	case restartPendingForRun(engine):
		return "The run after the restart has not begun."
	case !enginestate.AnswersSpec(engine):
		return "The manager has not answered the last change yet."
	case enginestate.RunOutdated(status):
		return "The inputs have been edited since, and the edit has not run."
	}
	return ""
}

func printLog(ctx context.Context, f *consoleFollower, follows bool) error {
	switch err := f.Log.ListPods(ctx, f.Engine); {
	case err != nil:
		return err
	case !follows:
		f.Log.CopySoFar(ctx, &f.Engine.Status, f.Run.Number)
		return nil
	case f.Log.OnlyAttempt > 0:
		defer f.console.endProgress()
		return cmp.Or(f.Follow(ctx), f.explainOutcomeErr())
	}
	return f.awaitOutcome(ctx)
}
