package verbs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/plugin/printer"
)

// consoleFollower shows a run on the console.
type consoleFollower struct {
	*follow.Follower
	cluster *cluster.Client
	console *printer.Console
	// files is nil unless they are to be saved.
	files *follow.FilesLog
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
	defer f.console.EndProgress()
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
	if needsExplaining(*run) {
		f.console.QuoteTails(f.cluster.ReadLogTails(ctx, f.Engine, run.Run), run.Phase, f.Log != nil)
	}
	if latest := f.Engine.Status.Run; latest > run.Run {
		f.console.Warn(fmt.Sprintf("That was run %d. The engine's status is now that of run %d.", run.Run, latest))
	}
	if left := run.LeftBehind; left != "" {
		if run.Run == f.Engine.Status.Run && describe.MessageTellsOfCleanup(&f.Engine.Status) {
			left = ""
		}
		f.console.Warn(fmt.Sprintf("The cleanup is unfinished. %s See '%s'.", left, describe.CommandFor("status", f.Engine)))
	}
	if advice := describe.AdviceToContinue(f.Engine); advice.Text != "" && run.Run == f.Engine.Status.Run {
		f.console.Note(advice.String())
	}
	return nil
}

func (f *consoleFollower) explainOutcomeErr() error {
	switch {
	case errors.Is(f.OutcomeErr, follow.ErrSuperseded):
		f.console.Fail(fmt.Errorf("%w. For the result of what replaced it: %s", f.OutcomeErr, describe.CommandFor("wait", f.Engine)))
		return exitStopped
	case errors.Is(f.OutcomeErr, describe.ErrIdle):
		return describe.IdleError(f.Engine)
	case !errors.Is(f.OutcomeErr, follow.ErrWillNotStart):
		return f.OutcomeErr
	case enginestate.Stops(f.Engine.Spec.EngineState) && !enginestate.NeedsRequest(&f.Engine.Spec):
		return fmt.Errorf("%w. To start it: %s --follow", f.OutcomeErr, describe.CommandFor("restart", f.Engine))
	}
	return fmt.Errorf("%w. See '%s'", f.OutcomeErr, describe.CommandFor("status", f.Engine))
}

func needsExplaining(run v1alpha1.PastRun) bool {
	return run.Phase == v1alpha1.PhaseFailed || run.LeftBehind != ""
}

const (
	// duplicateSignalWindow makes one signal of two, as timeout(1) sends to its child and then to its group.
	duplicateSignalWindow = 300 * time.Millisecond
	// lastWordsTimeout is how long a plugin that is leaving waits for its console.
	lastWordsTimeout = time.Second
)

// catchSignals comes before the write that starts a run, so that no signal can leave it unattended.
func (o *followOptions) catchSignals(ctx context.Context) <-chan os.Signal {
	if !o.follows() {
		return nil
	}
	caught, brokenPipe := make(chan os.Signal, 3), make(chan os.Signal, 1)
	signal.Notify(caught, os.Interrupt, syscall.SIGTERM)
	// Catching it would undo nohup.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(caught, syscall.SIGHUP)
	}
	// Ctrl-C also ends a tee behind the plugin, and the next write must not end the plugin.
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	context.AfterFunc(ctx, func() {
		signal.Stop(caught)
		signal.Stop(brokenPipe)
	})
	return caught
}

// handleSignals does the work, and meanwhile counts the interrupts. After one that says to leave, it waits
// only briefly. onInterrupt must not wait for the console, where a write can block.
func handleSignals(signals <-chan os.Signal, work func() error, onInterrupt func(count int) (leaving bool)) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	var (
		interrupts int
		last       time.Time
		giveUp     <-chan time.Time
	)
	for {
		select {
		case err := <-done:
			return err
		case <-giveUp:
			return exitFailed
		case caught := <-signals:
			// A terminal that closes sends several hangups, and none means that the user is in a hurry.
			if time.Since(last) < duplicateSignalWindow || caught == syscall.SIGHUP && interrupts > 0 {
				continue
			}
		}
		interrupts, last = interrupts+1, time.Now()
		if onInterrupt(interrupts) {
			giveUp = time.After(lastWordsTimeout)
		}
	}
}

// followOwnRun follows a run that the user has started, with its whole log. The first signal stops
// the run, the second kills it, the third leaves.
func (f *consoleFollower) followOwnRun(ctx context.Context, o *followOptions, signals <-chan os.Signal) error {
	f.Log = &follow.RunLog{Pods: f.cluster.Pods, Records: f.cluster.RecordsOf(f.Engine), Listener: f.console, All: true, Worker: o.worker}
	f.ManagerTimeout, o.report.follower = *o.managerTimeout, f
	f.collectFiles(ctx, o)
	engine := f.Engine
	return handleSignals(signals, func() error {
		f.Log.AddEarlierSteps(ctx, engine, f.Run.Number)
		err := f.awaitOutcome(ctx)
		if pause := describe.Pause(f.Engine); pause != "" && f.interrupted.Load() {
			f.console.Warn(pause)
		}
		return err
	}, func(interrupts int) (leaving bool) {
		f.interrupted.Store(true)
		switch interrupts {
		case 1:
			f.endRun(ctx, engine, predict.Stop, "Stopping the run and waiting for its cleanup. Interrupt again to kill it.")
		case 2:
			f.endRun(ctx, engine, predict.Kill,
				"Killing the run, though a pod that is already stopping keeps its grace period. Interrupt again to leave without waiting.")
		default:
			go f.Do(ctx, f.leave)
			return true
		}
		return false
	})
}

// endRun returns at once, so that the next signal is heard even while the cluster cannot be reached.
func (f *consoleFollower) endRun(ctx context.Context, engine *v1alpha1.RunEngine, action predict.Action, note string) {
	go f.Do(ctx, func() {
		switch {
		case f.Ended():
			f.dropLog()
		case !enginestate.RunQueued(f.Engine, f.Run.Number):
			f.console.Note(note)
		}
	})
	go func() {
		switch err := f.cluster.StopRun(ctx, engine, f.RunSoFar(), action); {
		case errors.Is(err, cluster.ErrRunQueued):
			f.Do(ctx, func() {
				f.console.Note("The run stays queued, and the one ahead of it is left alone. To stop both: " + describe.CommandFor("stop", engine))
				f.Abort(exitStopped)
			})
		case err != nil:
			f.Do(ctx, func() { f.Abort(fmt.Errorf("the run could not be stopped: %w", err)) })
		}
	}()
}

func (f *consoleFollower) leave() {
	if f.Ended() {
		f.dropLog()
		return
	}
	f.console.Warn("Leaving before the cleanup has finished. See '" + describe.CommandFor("status", f.Engine) + "'.")
	f.Abort(exitFailed)
}

func (f *consoleFollower) dropLog() {
	f.console.Warn("The run has ended. Leaving without the rest of its log.")
	f.Log = nil
}
