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
	"github.com/runengine/runengine/internal/plugin/predict"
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
		options := o.parsed()
		return s.askEach(options, "restart", func(p *plugin, c *cluster.Client, engine *v1alpha1.RunEngine, selects cluster.EngineCheck) (describe.Object, error) {
			if err := p.explain(ctx, c, engine, predict.Wish{Action: predict.Restart}); err != nil {
				return nil, err
			}
			return p.askForRun(ctx, options, c, engine, predict.Restart, allOf(selects, p.explainingAgain(ctx, c, engine, predict.Restart)))
		})
	})
}

// restartFlags are those of the verbs that follow their run only if told to.
type restartFlags struct {
	followOptions
	follow   bool
	onlySays *bool
}

// addRestartFlags takes the words for what --output prints.
func addRestartFlags(cmd *cobra.Command, printed string) *restartFlags {
	o := &restartFlags{followOptions: followOptions{dryRun: dryRunNone}, onlySays: addDryRunFlag(cmd)}
	cmd.Flags().BoolVarP(&o.follow, "follow", "f", false, "Follow the new run as run does, with its interrupts and exit codes")
	o.output = addEngineOutputFlags(cmd, printed)
	o.addFollowFlags(cmd, "With --follow, take")
	return o
}

func (o *restartFlags) parsed() *followOptions {
	options := o.followOptions
	options.detach = !o.follow
	if *o.onlySays {
		options.dryRun = dryRunClient
	}
	return &options
}

func validateRestartFlags(o *followOptions) error {
	switch {
	case o.dryRun != dryRunNone && !o.detach:
		return errors.New("--dry-run starts no run, so it does not go with --follow")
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
	if err := p.explain(ctx, c, engine, predict.Wish{Action: predict.Restart}); err != nil {
		return err
	}
	return p.runAgain(ctx, o, c, engine, predict.Restart, p.explainingAgain(ctx, c, engine, predict.Restart))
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
func (p *plugin) runAgain(ctx context.Context, o *followOptions, c *cluster.Client, engine *v1alpha1.RunEngine, action predict.Action, check cluster.EngineCheck) error {
	signals := o.catchSignals(ctx)
	engine, err := p.askForRun(ctx, o, c, engine, action, check)
	switch {
	case err != nil:
		return err
	case !o.follows() && action == predict.Continue && o.dryRun == dryRunNone:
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

// askForRun sets restart or continue on a version of the engine that passes the check, unless this is a dry run.
func (p *plugin) askForRun(ctx context.Context, o *followOptions, c *cluster.Client, engine *v1alpha1.RunEngine, action predict.Action, check cluster.EngineCheck) (*v1alpha1.RunEngine, error) {
	if o.dryRun != dryRunNone {
		p.console.Note(nothingChanged)
		return engine, nil
	}
	written, err := c.Signing(cluster.NewWriteID()).Take(ctx, engine, action, check)
	switch {
	case cluster.MayHaveBeenStored(err):
		return nil, fmt.Errorf("the %s may have been stored all the same, so see '%s' before you repeat it: %s", action, describe.CommandFor("status", engine), describe.Error(err))
	case err != nil:
		return nil, err
	case enginestate.NeedsRequest(&written.Spec):
		p.console.Note(fmt.Sprintf("Engine %s is set to restart. To ask for a run: %s", written.Name, describe.CommandToRun(written)))
	default:
		p.console.Note(fmt.Sprintf("Engine %s %ss as run %d.", written.Name, action, enginestate.RunNumberAfterRestart(written)))
	}
	return written, nil
}
