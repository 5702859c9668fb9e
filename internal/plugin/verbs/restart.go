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
		Use:   "restart (NAME | -l SELECTOR)",
		Short: "End the run, if any, and start exactly one more",
		Long: `End the run, if any, and start exactly one more, even of a runID that has succeeded under once.
It has the same values as the last run. It begins anew; continue skips what has succeeded.

An engine with spec.approval, or with a parameter that has no default, runs only on request.
There a restart ends the run and acknowledges what its cleanup left, but starts nothing.
To go on after such a cleanup with no run, on any engine, use acknowledge.`,
		Example: `  kubectl runengine restart hello --follow
  kubectl runengine restart -l kind=check`,
	}
	o := addRestartFlags(cmd, "the engine, or with --selector those that were asked,")
	p.reporting(o.report, p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		return p.restart(ctx, o.parsed(), c, name)
	}))
	return p.orSelected(cmd, func(ctx context.Context, s selected) error {
		return s.askEach(o.parsed(), "restart", func(p *plugin, c *cluster.Client, engine *v1alpha1.RunEngine, check engineCheck) (describe.Object, error) {
			p.explainRestart(engine)
			return p.askForRun(ctx, c, engine, v1alpha1.EngineStateRestart, check)
		})
	})
}

// restartFlags are those of the verbs that follow their run only if told to.
type restartFlags struct {
	followOptions
	follow bool
}

// addRestartFlags takes the words for what --output prints.
func addRestartFlags(cmd *cobra.Command, printed string) *restartFlags {
	o := &restartFlags{followOptions: followOptions{dryRun: dryRunNone}}
	cmd.Flags().BoolVarP(&o.follow, "follow", "f", false, "Follow the new run as run does, with its interrupts and exit codes")
	o.output = addEngineOutputFlags(cmd, printed)
	o.addFollowFlags(cmd, "With --follow, take")
	return o
}

func (o *restartFlags) parsed() *followOptions {
	options := o.followOptions
	options.detach = !o.follow
	return &options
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
	}
	if err := o.prepareFor(engine); err != nil {
		return err
	}
	p.explainRestart(engine)
	return p.runAgain(ctx, o, c, engine, v1alpha1.EngineStateRestart, func(*v1alpha1.RunEngine) error { return nil })
}

func (p *plugin) explainRestart(engine *v1alpha1.RunEngine) {
	for _, sentence := range describe.BeforeRestart(engine) {
		p.console.Note(sentence)
	}
}

// prepareFor also refuses the flags that do not fit the engine.
func (o *followOptions) prepareFor(engine *v1alpha1.RunEngine) error {
	if o.filesTo != "" && engine.Spec.Files == nil {
		return errNoFilesPath
	}
	if err := cluster.CheckWorkerIn(o.worker, &engine.Spec); err != nil {
		return err
	}
	return o.prepare()
}

// runAgain sets restart or continue, and follows the run if the options say so.
func (p *plugin) runAgain(ctx context.Context, o *followOptions, c *cluster.Client, engine *v1alpha1.RunEngine, state v1alpha1.EngineState, check engineCheck) error {
	signals := o.catchSignals(ctx)
	engine, err := p.askForRun(ctx, c, engine, state, check)
	switch {
	case err != nil:
		return err
	case !o.follows() && state == v1alpha1.EngineStateContinue:
		return errors.Join(o.output.Print(engine), refusalOfSteps(ctx, c, engine))
	case !o.follows():
		return o.output.Print(engine)
	case enginestate.NeedsRequest(&engine.Spec):
		return exitFailed
	}
	f := p.newFollower(c, engine, follow.RunAfterRestart(engine))
	if err := f.followOwnRun(ctx, o, signals); err != nil {
		return err
	}
	p.saveFilesOrWarn(ctx, o, signals, f.readOwnFiles)
	return exitFor(*f.Outcome)
}

// askForRun sets restart or continue on a version of the engine that passes the check, and says what follows.
func (p *plugin) askForRun(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine, state v1alpha1.EngineState, check engineCheck) (*v1alpha1.RunEngine, error) {
	engine, err := c.SetEngineState(ctx, engine, func(live *v1alpha1.RunEngine) (v1alpha1.EngineState, error) {
		if err := check(live); err != nil {
			return "", err
		}
		return cluster.StateToWrite(live, state)
	})
	switch {
	case err != nil:
		return nil, err
	case enginestate.NeedsRequest(&engine.Spec):
		p.console.Note(fmt.Sprintf("Engine %s is set to restart, which ends any run and acknowledges what that left. It starts no run, as only a request does: %s",
			engine.Name, describe.CommandToRun(engine)))
	default:
		p.console.Note(fmt.Sprintf("Engine %s %ss as run %d.", engine.Name, state, enginestate.RunNumberAfterRestart(engine)))
	}
	return engine, nil
}
