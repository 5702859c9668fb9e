package verbs

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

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
	o := followOptions{dryRun: dryRunNone}
	follows := cmd.Flags().BoolP("follow", "f", false, "Follow the new run as run does, with its interrupts and exit codes")
	o.output = addEngineOutputFlags(cmd, "the engine")
	o.addFollowFlags(cmd, "With --follow, take")
	return p.reporting(o.report, p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		o.detach = !*follows
		return p.restart(ctx, &o, c, name)
	}))
}

func validateRestartFlags(o *followOptions) error {
	switch {
	case o.follows() && o.output.Wanted():
		return errors.New("--output does not go with --follow, because stdout is then the runner's log")
	case o.follows():
		return nil
	case o.report.path != "":
		return errors.New("--junit goes only with --follow")
	case o.worker != nil:
		return errors.New("--worker goes only with --follow")
	case o.filesTo != "":
		return errors.New("--files-to goes only with --follow")
	}
	return nil
}

func (p *plugin) restart(ctx context.Context, o *followOptions, c *cluster.Client, name string) error {
	if err := validateRestartFlags(o); err != nil {
		return err
	}
	// This comes first: while signals are caught, a cluster that does not answer could not be left.
	engine, err := c.GetEngine(ctx, name)
	switch {
	case err != nil:
		return err
	case o.follows() && enginestate.NeedsRequest(&engine.Spec):
		return fmt.Errorf("only a request starts engine %s, so a restart has no run to follow, and none was made. To ask for a run: %s", engine.Name, describe.CommandToRun(engine))
	case o.filesTo != "" && engine.Spec.Files == nil:
		return errNoFilesPath
	}
	if err := cluster.CheckWorker(o.worker, cluster.WorkersIn(&engine.Spec)); err != nil {
		return err
	}
	if err := o.prepare(); err != nil {
		return err
	}
	for _, sentence := range describe.BeforeRestart(engine) {
		p.console.Note(sentence)
	}
	signals := o.catchSignals(ctx)
	engine, err = c.WishFor(ctx, engine, v1alpha1.EngineStateRestart)
	if err != nil {
		return err
	}
	if enginestate.NeedsRequest(&engine.Spec) {
		p.console.Note(fmt.Sprintf("Engine %s is set to restart, which ends any run and acknowledges what that left. It starts no run, as only a request does: %s",
			name, describe.CommandToRun(engine)))
		if o.follows() {
			return exitFailed
		}
		return o.output.Print(engine)
	}
	next := follow.RunAfterRestart(engine)
	p.console.Note(fmt.Sprintf("Engine %s restarts as run %d.", name, next.Number))
	if !o.follows() {
		return o.output.Print(engine)
	}
	f := p.newFollower(c, engine, next)
	if err := f.followOwnRun(ctx, o, signals); err != nil {
		return err
	}
	p.saveFilesOrWarn(ctx, o, signals, f.readOwnFiles)
	return exitFor(*f.Outcome)
}
