package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

func addManagerTimeoutFlag(cmd *cobra.Command) *time.Duration {
	return cmd.Flags().Duration("pickup-timeout", follow.DefaultManagerTimeout, "How long to wait for a manager to answer; 0 waits for ever")
}

// consoleFollower shows a run on the console.
type consoleFollower struct {
	*follow.Follower
	cluster *cluster.Client
	console *console
	// interrupted is true once a signal has asked for the run's end.
	interrupted atomic.Bool
	// returned is true once awaitOutcome has, so that any goroutine may read the follower.
	returned atomic.Bool
}

func (p *plugin) newFollower(c *cluster.Client, engine *v1alpha1.RunEngine, run follow.FollowedRun) *consoleFollower {
	return &consoleFollower{Follower: follow.New(c.Engines, engine, run, p.console), cluster: c, console: p.console}
}

// awaitOutcome follows the run and prints how it ended. It returns nil only with an Outcome.
func (f *consoleFollower) awaitOutcome(ctx context.Context) error {
	defer f.returned.Store(true)
	defer f.console.endProgress()
	if err := f.Follow(ctx); err != nil {
		return err
	}
	run := f.Outcome
	if run == nil && f.interrupted.Load() && f.Engine.Status.Run < f.Run.Number {
		f.console.News(v1alpha1.PhaseStopped, fmt.Sprintf("Run %d never began.", f.Run.Number))
		f.Outcome = &v1alpha1.PastRun{Phase: v1alpha1.PhaseStopped, LeftBehind: enginestate.PresentRun(&f.Engine.Status).LeftBehind}
		return nil
	}
	if run == nil {
		return f.explainOutcomeErr()
	}
	f.console.News(run.Phase, fmt.Sprintf("%s: %s", run.Reason, run.Message))
	f.console.showLogTails(ctx, f.cluster, f.Engine, *run, f.Log != nil)
	if latest := f.Engine.Status.Run; latest > run.Run {
		f.console.Warn(fmt.Sprintf("That was run %d. The engine's status is now that of run %d.", run.Run, latest))
	}
	if left := run.LeftBehind; left != "" {
		if strings.Contains(run.Message, left) {
			left = ""
		}
		f.console.Warn(fmt.Sprintf("The cleanup is unfinished. %s See '%s'.", left, describe.CommandFor("status", f.Engine)))
	}
	return nil
}

func (f *consoleFollower) explainOutcomeErr() error {
	switch {
	case errors.Is(f.OutcomeErr, follow.ErrSuperseded):
		f.console.printError(fmt.Errorf("%w. For the result of what replaced it: %s", f.OutcomeErr, describe.CommandFor("wait", f.Engine)))
		return exitStopped
	case errors.Is(f.OutcomeErr, follow.ErrIdle):
		return describe.IdleError(f.Engine)
	case !errors.Is(f.OutcomeErr, follow.ErrWillNotStart):
		return f.OutcomeErr
	case enginestate.Stops(f.Engine.Spec.EngineState) && !enginestate.NeedsRequest(&f.Engine.Spec):
		return fmt.Errorf("%w. To start it: %s --follow", f.OutcomeErr, describe.CommandFor("restart", f.Engine))
	}
	return fmt.Errorf("%w. See '%s'", f.OutcomeErr, describe.CommandFor("status", f.Engine))
}
