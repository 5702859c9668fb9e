package verbs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/predict"
)

const verdictPollPeriod = 250 * time.Millisecond

func (p *plugin) continueCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "continue (NAME | -l SELECTOR)",
		Short: "Start a run that skips the steps and workers which have succeeded",
		Long: `Start a run at the first step that has not passed, without the workers which have succeeded.
It says first where that is. It goes by names and values, so the steps and the list may have been
edited. The last run must have ended, and what it left must be acknowledged.
After a teardown nothing is skipped, except the steps and workers with survivesTeardown.

For an engine that runs only on request, this makes a request with the last run's values.
So does -p, which replaces a value. What was done with other values cannot be skipped, so -p
is for a parameter that lists the workers, or for a run that has nothing to skip.

With --selector, engines that have completed, are under way or have had no run are left alone.`,
		Example: `  kubectl runengine continue tenants --follow
  kubectl runengine continue -l kind=migration`,
	}
	o := addRestartFlags(cmd, "the engine or the request, or with --selector a list of those,")
	reason := cmd.Flags().String("reason", "", "Where a request is made, say why, for approvers and the record")
	values := cmd.Flags().StringArrayP("parameter", "p", nil, "Make a request, with this NAME=VALUE in place of the last run's; can be repeated")
	completeFlag(cmd, "parameter", p.completeParameter(values))
	completeFlag(cmd, "reason", cobra.NoFileCompletions)
	p.reporting(o.report, p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		return p.continueOne(ctx, o.parsed(), c, name, *reason, *values)
	}))
	return p.orSelected(cmd, func(ctx context.Context, s selected) error {
		if len(*values) > 0 {
			return errors.New("-p is for one engine, so it does not go with --selector")
		}
		options := o.parsed()
		return s.askEach(options, "continue", func(p *plugin, c *cluster.Client, engine *v1alpha1.RunEngine, selects cluster.EngineCheck) (describe.Object, error) {
			return p.continueSelected(ctx, options, c, engine, selects, *reason)
		})
	})
}

func (p *plugin) continueOne(ctx context.Context, o *followOptions, c *cluster.Client, name, reason string, pairs []string) error {
	if err := validateRestartFlags(o); err != nil {
		return err
	}
	given, err := parseValues(pairs)
	if err != nil {
		return err
	}
	engine, err := c.GetEngine(ctx, name)
	if err != nil {
		return err
	}
	if err := describe.WhyNoContinue(engine); err != nil {
		return err
	}
	if err := o.prepareFor(engine); err != nil {
		return err
	}
	if enginestate.NeedsRequest(&engine.Spec) || len(given) > 0 {
		return p.request(ctx, c, cluster.RequestToContinue(engine, reason, given), o)
	}
	if err := p.explain(ctx, c, engine, predict.Wish{Action: predict.Continue}); err != nil {
		return err
	}
	return p.runAgain(ctx, o, c, engine, predict.Continue, asExplained(engine, predict.Continue))
}

func (p *plugin) continueSelected(ctx context.Context, o *followOptions, c *cluster.Client, engine *v1alpha1.RunEngine, selects cluster.EngineCheck, reason string) (describe.Object, error) {
	if why := whyLeftAlone(engine); why != "" {
		return nil, fmt.Errorf("%s, so %w", why, errLeftAlone)
	}
	if err := describe.WhyNoContinue(engine); err != nil {
		return nil, err
	}
	if !enginestate.NeedsRequest(&engine.Spec) {
		if err := p.explain(ctx, c, engine, predict.Wish{Action: predict.Continue}); err != nil {
			return nil, err
		}
		return p.askForRun(ctx, o, c, engine, predict.Continue, allOf(selects, asExplained(engine, predict.Continue)))
	}
	if next := c.NextRequest(ctx, engine); next != nil {
		return nil, fmt.Errorf("request %s waits for its run, so %w", next.Name, errLeftAlone)
	}
	wanted := cluster.RequestToContinue(engine, reason, nil)
	if err := p.prepareRequest(ctx, c, wanted, o); err != nil || o.dryRun != dryRunNone {
		return wanted, err
	}
	return p.submitRequest(ctx, c, wanted, false)
}

// whyLeftAlone is empty for an engine that --selector continues. Unclear work takes a look at each engine.
func whyLeftAlone(engine *v1alpha1.RunEngine) string {
	switch status := &engine.Status; {
	case enginestate.ContinueOverrulesOnce(engine) && (enginestate.WaitsForPerson(status) || status.Phase == v1alpha1.PhaseFailed || status.Phase == v1alpha1.PhaseStopped):
		return "it has work whose end is unclear, which only a continue by name repeats"
	case !status.Phase.Final() || restartPendingForRun(engine) || enginestate.RunDue(engine) && !enginestate.RunBlocked(engine):
		return "a run is under way or due"
	case status.Run == 0:
		return "it has had no run"
	case status.Phase == v1alpha1.PhaseCompleted:
		return "it has completed"
	case describe.MadeForJob(engine):
		return "it belongs to a Job, which runs once"
	}
	return ""
}

// refusalOfSteps waits until the manager has checked the steps of a run that nobody follows. Without its verdict the run stands, and that is no error.
func refusalOfSteps(ctx context.Context, c *cluster.Client, asked *v1alpha1.RunEngine) (refusal error) {
	if len(describe.StepsInSpec(&asked.Spec)) == 0 && asked.Status.Step == "" {
		return nil
	}
	run := enginestate.RunNumberAfterRestart(asked)
	_ = wait.PollUntilContextTimeout(ctx, verdictPollPeriod, verdictPatience, true, func(ctx context.Context) (bool, error) {
		live, err := c.GetAgain(ctx, asked)
		if err != nil {
			return false, err
		}
		if live.Status.Run != run {
			return live.Status.Run > run, nil
		}
		status := &live.Status
		refused := status.Reason == v1alpha1.ReasonInvalidSpec
		if refused {
			refusal = fmt.Errorf("run %d was refused: %s", run, status.Message)
		}
		return refused || status.Phase != v1alpha1.PhaseInitialized || enginestate.HadPod(status) || status.Reason == v1alpha1.ReasonWaitingForLock, nil
	})
	return refusal
}
