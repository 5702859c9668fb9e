package verbs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/workqueue"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/plugin/printer"
)

func (p *plugin) stopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stop (NAME | --all)",
		Short: "End the run and wait for its cleanup",
		Long: `End the run and wait for its cleanup. The exit code is 125 if that left something.

--all stops every engine that has a run under way or due, or a schedule that is not
paused. It goes on past one that it cannot stop, and then exits with 125.`,
		Example: `  kubectl runengine stop long-run
  kubectl runengine stop --all -A -l kind=chaos`,
	}
	force := cmd.Flags().Bool("force", false, "Give pods one second, and give up on a cleanup that is stuck")
	wait := cmd.Flags().Bool("wait", true, "Wait until the run has ended")
	all := cmd.Flags().Bool("all", false, "Stop every engine of the namespace that is not finished")
	selection, output := addSelectionFlags(cmd), addEngineOutputFlags(cmd, "the engine, or with --all those that were stopped,")
	dryRun, action := addDryRunFlag(cmd), predict.Stop
	stopOne := p.withEngine(cmd, func(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine) error {
		if err := p.explain(ctx, c, engine, predict.Wish{Action: action}); err != nil {
			return err
		}
		if *dryRun {
			p.console.Note(nothingChanged)
			return output.Print(engine)
		}
		engine, err := c.Take(ctx, engine, action, p.explainingAgain(ctx, c, engine, action))
		if err != nil {
			return err
		}
		p.console.Note(fmt.Sprintf("Engine %s is set to %s. %s", engine.Name, engine.Spec.EngineState, describe.HowToLiftStop(engine)))
		if !*wait {
			return output.Print(engine)
		}

		f := p.newFollower(c, engine, follow.LatestRun(engine))
		if err := f.awaitOutcome(ctx); errors.Is(err, describe.ErrIdle) {
			return output.Print(f.Engine)
		} else if err != nil {
			return err
		}
		if err := output.Print(f.Engine); err != nil || f.Outcome.LeftBehind == "" {
			return err
		}
		return exitFailed
	}).RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *force {
			action = predict.Kill
		}
		switch {
		case !*all && (selection.allNamespaces || cmd.Flags().Changed("selector")):
			return errors.New("--all-namespaces and --selector go only with --all")
		case !*all:
			return stopOne(cmd, args)
		case len(args) > 0:
			return errors.New("name one engine or give --all, not both")
		}
		stopped, err := p.stopAll(cmd.Context(), selection, action, *wait, *dryRun)
		if err != nil && len(stopped) == 0 {
			return err
		}
		return errors.Join(err, printer.PrintList(output, stopped))
	}
	return cmd
}

// bulkStop stops every selected engine that has a run under way, due or scheduled. It leaves the
// finished ones alone, since a stop would keep their next runID from running.
type bulkStop struct {
	console  *printer.Console
	cluster  *cluster.Client
	selector labels.Selector
	action   predict.Action

	finished, refused, unclean atomic.Int32
}

// stopAll returns the engines that it has stopped, also with an error.
func (p *plugin) stopAll(ctx context.Context, s *selection, action predict.Action, wait, dryRun bool) ([]*v1alpha1.RunEngine, error) {
	c, err := p.connectTo(s)
	if err != nil {
		return nil, err
	}
	b := &bulkStop{console: p.console, cluster: c, selector: s.labels, action: action}
	var engines []*v1alpha1.RunEngine
	if _, err := follow.List(ctx, follow.Select(c.Engines, metav1.ListOptions{LabelSelector: s.selector}), follow.ObjectsPerPage, func(engine *v1alpha1.RunEngine) {
		if atRest(engine) {
			b.finished.Add(1)
		} else {
			engines = append(engines, engine)
		}
	}); err != nil {
		return nil, err
	}

	if dryRun {
		engines = replaceEach(ctx, engines, b.explain)
		p.console.Note(fmt.Sprintf("Without --dry-run, this would %s %s %s, and leave %d finished alone.", action, describe.Count(len(engines), "engine"), s.describe(c), b.finished.Load()))
		return engines, nil
	}
	// Every engine is told before any is waited for.
	engines = replaceEach(ctx, engines, b.stop)
	if wait {
		engines = replaceEach(ctx, engines, b.awaitEnd)
	}
	p.console.Note(fmt.Sprintf("Set %s %s to %s, and left %d finished alone.", describe.Count(len(engines), "engine"), s.describe(c), action, b.finished.Load()))
	var refused, unclean error
	if n := int(b.refused.Load()); n > 0 {
		refused = fmt.Errorf("%s could not be stopped", describe.Count(n, "engine"))
	}
	if n := int(b.unclean.Load()); n > 0 {
		unclean = fmt.Errorf("%s did not come to a clean end", describe.Count(n, "engine"))
	}
	return engines, errors.Join(refused, unclean)
}

// atRest is false between two ticks, since the next would start what the stop was meant to end.
func atRest(engine *v1alpha1.RunEngine) bool {
	ticks := engine.Status.Schedule
	return enginestate.Finished(engine) && (ticks == nil || ticks.Next == nil)
}

// replaceEach keeps the order, and drops the engines for which do returns nil.
func replaceEach(ctx context.Context, engines []*v1alpha1.RunEngine, do func(context.Context, *v1alpha1.RunEngine) *v1alpha1.RunEngine) []*v1alpha1.RunEngine {
	workqueue.ParallelizeUntil(context.WithoutCancel(ctx), enginesAtOnce, len(engines), func(i int) { engines[i] = do(ctx, engines[i]) })
	return slices.DeleteFunc(engines, func(engine *v1alpha1.RunEngine) bool { return engine == nil })
}

// explain is only for a dry run. Its reads would keep the later engines of a real one waiting.
func (b *bulkStop) explain(ctx context.Context, engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	effect, _ := b.cluster.Predict(ctx, engine, predict.Wish{Action: b.action}) // Any engine can be stopped.
	b.console.About(fullName(engine)).Note(text.Paragraph(slices.Concat(effect.Sentences, effect.Warnings)...))
	return engine
}

func (b *bulkStop) stop(ctx context.Context, engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	written, err := b.cluster.In(engine.Namespace).Take(ctx, engine, b.action, func(live *v1alpha1.RunEngine) error {
		switch {
		case !b.selector.Matches(labels.Set(live.Labels)):
			return errLeftAlone
		case atRest(live):
			b.finished.Add(1)
			return errLeftAlone
		}
		return nil
	})
	switch {
	case err == nil:
		b.console.Note(fmt.Sprintf("Engine %s is set to %s. %s", fullName(engine), written.Spec.EngineState, describe.Pause(written)))
		return written
	case !errors.Is(err, errLeftAlone) && !errors.Is(err, cluster.ErrNoEngine):
		b.refused.Add(1)
		b.console.Warn(describe.Because("Engine "+fullName(engine)+" is not stopped", err))
	}
	return nil
}

func (b *bulkStop) awaitEnd(ctx context.Context, engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	listener := b.console.About(fullName(engine))
	f := follow.New(b.cluster.In(engine.Namespace).Engines, engine, follow.LatestRun(engine), listener)
	err := f.Follow(ctx)
	switch err := cmp.Or(err, f.OutcomeErr); {
	case errors.Is(err, describe.ErrIdle):
		listener.News(v1alpha1.PhaseIdle, "It has had no run.")
	case errors.Is(err, follow.ErrWillNotStart):
		listener.News(v1alpha1.PhaseStopped, "Its run never began.")
	case err != nil:
		b.unclean.Add(1)
		b.console.Warn(describe.Because("The end of engine "+fullName(engine)+" was not seen", err))
	default:
		listener.News(f.Outcome.Phase, fmt.Sprintf("%s: %s", f.Outcome.Reason, f.Outcome.Message))
		if left := f.Outcome.LeftBehind; left != "" {
			b.unclean.Add(1)
			b.console.Warn(fmt.Sprintf("The cleanup of engine %s is unfinished. %s See '%s'.", fullName(engine), left, describe.CommandFor("status", engine)))
		}
	}
	return f.Engine
}

func fullName(engine *v1alpha1.RunEngine) string {
	return engine.Namespace + "/" + engine.Name
}
