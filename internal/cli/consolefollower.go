package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
)

// duplicateSignalWindow makes one signal of two, as timeout(1) sends to its child and then to its group.
const duplicateSignalWindow = 300 * time.Millisecond

func addManagerTimeoutFlag(cmd *cobra.Command) *time.Duration {
	return cmd.Flags().Duration("pickup-timeout", follow.DefaultManagerTimeout, "How long to wait for a manager to pick the engine up; 0 waits for ever")
}

// catchSignals comes before the write that starts a run, so that no signal can leave it unattended.
func catchSignals(ctx context.Context) <-chan os.Signal {
	caught, brokenPipe := make(chan os.Signal, 3), make(chan os.Signal, 1)
	signal.Notify(caught, os.Interrupt, syscall.SIGTERM)
	// Ctrl-C also ends a tee behind the plugin, and the next write must not end the plugin.
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	context.AfterFunc(ctx, func() {
		signal.Stop(caught)
		signal.Stop(brokenPipe)
		close(caught)
	})
	return caught
}

// consoleFollower shows a run on the console, and can answer signals on its behalf.
type consoleFollower struct {
	*follow.Follower
	cluster       *cluster
	console       *console
	interrupts    int
	interruptedAt time.Time
}

func (p *plugin) newFollower(c *cluster, engine *v1alpha1.RunEngine, run follow.FollowedRun) *consoleFollower {
	return &consoleFollower{Follower: follow.New(c.engines, engine, run, p.console), cluster: c, console: p.console}
}

// followOwnRun follows a run that the user has started: with its whole log, and with signals that stop it.
func (f *consoleFollower) followOwnRun(ctx context.Context, signals <-chan os.Signal, managerTimeout time.Duration) error {
	f.Log, f.ManagerTimeout = &follow.RunLog{Pods: f.cluster.pods, Listener: f.console, All: true}, managerTimeout
	go func() {
		for range signals {
			f.Do(ctx, func() { f.Abort(f.handleInterrupt(ctx)) })
		}
	}()
	return f.awaitOutcome(ctx)
}

// awaitOutcome follows the run and prints how it ended. It returns nil only with an Outcome.
func (f *consoleFollower) awaitOutcome(ctx context.Context) error {
	defer f.console.endProgress()
	if err := f.Follow(ctx); err != nil {
		return err
	}
	run := f.Outcome
	if run == nil && f.interrupts > 0 && f.Engine.Status.Run < f.Run.Number {
		f.console.News(v1alpha1.PhaseStopped, fmt.Sprintf("Run %d never began.", f.Run.Number))
		f.Outcome = &v1alpha1.PastRun{Phase: v1alpha1.PhaseStopped, LeftBehind: enginestate.PresentRun(&f.Engine.Status).LeftBehind}
		return nil
	}
	if run == nil {
		return f.explainOutcomeErr()
	}
	f.console.News(run.Phase, fmt.Sprintf("%s: %s", run.Reason, run.Message))
	if left := run.LeftBehind; left != "" {
		if strings.Contains(run.Message, left) {
			left = ""
		}
		f.console.Warn(fmt.Sprintf("The cleanup is unfinished. %s See '%s'.", left, commandFor("status", f.Engine)))
	}
	return nil
}

func (f *consoleFollower) explainOutcomeErr() error {
	switch {
	case !errors.Is(f.OutcomeErr, follow.ErrWillNotStart):
		return f.OutcomeErr
	case enginestate.Stops(f.Engine.Spec.EngineState):
		return fmt.Errorf("%w. To start it: %s --follow", f.OutcomeErr, commandFor("restart", f.Engine))
	}
	return fmt.Errorf("%w. See '%s'", f.OutcomeErr, commandFor("status", f.Engine))
}

// handleInterrupt answers a signal: the first stops the run, the second kills it, the third leaves.
func (f *consoleFollower) handleInterrupt(ctx context.Context) error {
	if time.Since(f.interruptedAt) < duplicateSignalWindow {
		return nil
	}
	f.interruptedAt = time.Now()
	engine, run, state := f.Engine, f.Run.Number, v1alpha1.EngineStateStop
	switch f.interrupts++; {
	case f.Ended():
		f.console.Warn("The run has ended. Leaving without the rest of its log.")
		f.Log = nil
		return nil
	case enginestate.RunQueued(engine, run):
		f.console.Note(fmt.Sprintf("Run %d stays queued, and run %d is left alone. To stop both: %s", run, engine.Status.Run, commandFor("stop", engine)))
		return exitStopped
	case f.interrupts == 1:
		f.console.Note("Stopping the run and waiting for its cleanup. Interrupt again to kill it.")
	case f.interrupts == 2:
		f.console.Note("Killing the run, though a pod that is already stopping keeps its grace period. Interrupt again to leave without waiting.")
		state = v1alpha1.EngineStateKill
	default:
		f.console.Warn("Leaving before the cleanup has finished. See '" + commandFor("status", engine) + "'.")
		return exitFailed
	}
	// The next signal must be heard even while the cluster cannot be reached.
	go func() {
		if err := f.cluster.stopRun(ctx, engine, run, state); err != nil {
			f.Do(ctx, func() { f.Abort(fmt.Errorf("the run could not be stopped: %w", err)) })
		}
	}()
	return nil
}
