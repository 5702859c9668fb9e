package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	// duplicateSignalWindow makes one signal of two, as timeout(1) sends to its child and then to its group.
	duplicateSignalWindow = 300 * time.Millisecond
	// lastWordsTimeout is how long a plugin that is leaving waits for its console.
	lastWordsTimeout = time.Second
)

// catchSignals comes before the write that starts a run, so that no signal can leave it unattended.
func catchSignals(ctx context.Context) <-chan os.Signal {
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

// attend does the work, and meanwhile counts the interrupts. After one that says to leave, it waits
// only briefly. onInterrupt must not wait for the console, where a write can block.
func attend(signals <-chan os.Signal, work func() error, onInterrupt func(count int) (leaving bool)) error {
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
		if interrupts, last = interrupts+1, time.Now(); onInterrupt(interrupts) {
			giveUp = time.After(lastWordsTimeout)
		}
	}
}

// followOwnRun follows a run that the user has started, with its whole log. The first signal stops
// the run, the second kills it, the third leaves.
func (f *consoleFollower) followOwnRun(ctx context.Context, signals <-chan os.Signal, managerTimeout time.Duration, worker *int32) error {
	f.Log = &follow.RunLog{Pods: f.cluster.Pods, Records: f.cluster.RecordsOf(f.Engine), Listener: f.console, All: true, Worker: worker}
	f.ManagerTimeout = managerTimeout
	engine := f.Engine
	return attend(signals, func() error {
		err := f.awaitOutcome(ctx)
		if pause := describe.Pause(f.Engine); pause != "" && f.interrupted.Load() {
			f.console.Warn(pause)
		}
		return err
	}, func(interrupts int) (leaving bool) {
		switch f.interrupted.Store(true); interrupts {
		case 1:
			f.endRun(ctx, engine, v1alpha1.EngineStateStop, "Stopping the run and waiting for its cleanup. Interrupt again to kill it.")
		case 2:
			f.endRun(ctx, engine, v1alpha1.EngineStateKill,
				"Killing the run, though a pod that is already stopping keeps its grace period. Interrupt again to leave without waiting.")
		default:
			go f.Do(ctx, f.leave)
			return true
		}
		return false
	})
}

// endRun returns at once, so that the next signal is heard even while the cluster cannot be reached.
func (f *consoleFollower) endRun(ctx context.Context, engine *v1alpha1.RunEngine, state v1alpha1.EngineState, note string) {
	go f.Do(ctx, func() {
		switch {
		case f.Ended():
			f.dropLog()
		case !enginestate.RunQueued(f.Engine, f.Run.Number):
			f.console.Note(note)
		}
	})
	go func() {
		switch err := f.cluster.StopRun(ctx, engine, f.RunSoFar(), state); {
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
