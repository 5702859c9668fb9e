package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

type restartOptions struct {
	follows        bool
	output         *output
	managerTimeout *time.Duration
	filesTo        filesFolder
	worker         *workerFlag
	report         *junitFile
}

func (p *plugin) restartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restart NAME",
		Short: "End the run, if any, and start exactly one more",
		Long: `End the run, if any, and start exactly one more, even of a runID that has succeeded under once.
It has the same values as the last run.

An engine with spec.approval, or with a parameter that has no default, runs only on request.
There a restart ends the run and acknowledges what its cleanup left, but starts nothing.
To go on after such a cleanup with no run, on any engine, use acknowledge.`,
		Example: "  kubectl runengine restart hello --follow",
	}
	var o restartOptions
	cmd.Flags().BoolVarP(&o.follows, "follow", "f", false, "Follow the new run as run does, with its interrupts and exit codes")
	o.output, o.managerTimeout = addEngineOutputFlags(cmd, "the engine"), addManagerTimeoutFlag(cmd)
	o.report, o.worker = addJUnitFlag(cmd), addWorkerFlag(cmd, "With --follow, take only this worker's log and files, with no prefix and no folder of its own")
	o.filesTo.addFlag(cmd)
	return p.reporting(o.report, p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		return p.restart(ctx, &o, c, name)
	}))
}

func (o *restartOptions) validateFlags() error {
	switch {
	case o.follows && o.output.requested():
		return errors.New("--output does not go with --follow, because stdout is then the runner's log")
	case o.follows:
		return nil
	case o.report.path != "":
		return errors.New("--junit goes only with --follow")
	case o.worker.index != nil:
		return errors.New("--worker goes only with --follow")
	case o.filesTo != "":
		return errors.New("--files-to goes only with --follow")
	}
	return nil
}

// check refuses a restart that could not give what the flags ask for.
func (o *restartOptions) check(engine *v1alpha1.RunEngine) error {
	switch {
	case o.follows && enginestate.NeedsRequest(&engine.Spec):
		return fmt.Errorf("only a request starts engine %s, so a restart has no run to follow, and none was made. To ask for a run: %s", engine.Name, describe.CommandToRun(engine))
	case o.filesTo != "" && engine.Spec.Files == nil:
		return errors.New("--files-to needs an engine with spec.files.path")
	}
	return cluster.CheckWorker(o.worker.index, cluster.WorkersIn(&engine.Spec))
}

func (p *plugin) restart(ctx context.Context, o *restartOptions, c *cluster.Client, name string) error {
	if err := o.validateFlags(); err != nil {
		return err
	}
	// This comes first: while signals are caught, a cluster that does not answer could not be left.
	engine, err := c.GetEngine(ctx, name)
	if err != nil {
		return err
	}
	if err := o.check(engine); err != nil {
		return err
	}
	if err := o.filesTo.prepare(); err != nil {
		return err
	}
	for _, sentence := range describe.BeforeRestart(engine) {
		p.console.Note(sentence)
	}
	var signals <-chan os.Signal
	if o.follows {
		signals = catchSignals(ctx)
	}
	if engine, err = c.RestartEngine(ctx, engine); err != nil {
		return err
	}
	if enginestate.NeedsRequest(&engine.Spec) {
		p.console.Note(fmt.Sprintf("Engine %s is set to restart, which ends any run and acknowledges what that left. It starts no run, as only a request does: %s",
			name, describe.CommandToRun(engine)))
		if o.follows {
			return exitFailed
		}
		return o.output.printEngine(engine)
	}
	next := follow.RunAfterRestart(engine)
	p.console.Note(fmt.Sprintf("Engine %s restarts as run %d.", name, next.Number))
	if !o.follows {
		return o.output.printEngine(engine)
	}
	return p.followRestart(ctx, o, p.newFollower(c, engine, next), signals)
}

func (p *plugin) followRestart(ctx context.Context, o *restartOptions, f *consoleFollower, signals <-chan os.Signal) error {
	filesLog := follow.NewFilesLog(ctx, f.cluster.Pods, o.worker.index)
	if o.report.follower = f; o.filesTo != "" {
		f.OnPod = filesLog.Observe
	}
	if err := f.followOwnRun(ctx, signals, *o.managerTimeout, o.worker.index); err != nil {
		return err
	}
	if o.filesTo != "" {
		p.saveFilesOrWarn(ctx, o.filesTo, signals, func(ctx context.Context) ([]cluster.RunFiles, error) {
			return readFilesOfOwnRun(ctx, f, filesLog, o.worker)
		})
	}
	return exitFor(*f.Outcome)
}
