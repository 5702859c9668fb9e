// Package follow stays with one run of one engine until it has ended, and passes its
// log and its news to a Listener. It only reads from the cluster, and prints nothing.
package follow

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/pkg/runner"
)

// Remarker passes on what the plugin says beside a verb's result.
type Remarker interface {
	Note(message string)
	Warn(message string)
}

// Remarks is a Remarker that keeps what it is told, for one goroutine.
type Remarks []string

// Note keeps a message.
func (r *Remarks) Note(message string) { *r = append(*r, message) }

// Warn keeps a message too.
func (r *Remarks) Warn(message string) { r.Note(message) }

// Listener shows a run to a person. It is called from several goroutines, and with text
// from the cluster that it must make safe to show.
type Listener interface {
	Remarker

	// RunnerLine and TeardownLine get each line of a log once. The last may lack its newline.
	RunnerLine(line []byte)
	TeardownLine(line []byte)
	// News says what the run is doing, or what it waits for.
	News(phase v1alpha1.Phase, message string)
	// Progress is called several times a second.
	Progress(phase v1alpha1.Phase, elapsed time.Duration, workers describe.Progress)
	// Quote gets output that belongs to the note or warning before it.
	Quote(output string)
}

// phaseWaiting stands for the phase of a run that the status does not show yet.
const phaseWaiting v1alpha1.Phase = "Waiting"

const (
	// DefaultManagerTimeout outlasts a failover of the manager.
	DefaultManagerTimeout = problem.ManagerPatience
	// usualManagerDelay is how long a wait for the manager needs no explanation.
	usualManagerDelay = 3 * time.Second
	tickPeriod        = 100 * time.Millisecond
)

// Follower stays with one run. While Follow runs, only a call passed to Do may use its fields or Abort.
type Follower struct {
	// Engine is the latest state seen.
	Engine *v1alpha1.RunEngine
	Run    FollowedRun
	// Log is nil if no log is wanted. Once the run has ended, nil gives up the rest of it.
	Log *RunLog
	// OnPod, unless it is nil, gets each state of the run's pods while there is a Log. It must not wait.
	OnPod func(pod *corev1.Pod, deleted bool)
	// RunStatus is the latest status that was about the run.
	RunStatus v1alpha1.RunEngineStatus
	// ManagerTimeout limits the wait for a manager to take the engine, unless it is 0.
	ManagerTimeout time.Duration
	// Outcome is how the run ended, and OutcomeErr why that will never be known.
	Outcome    *v1alpha1.PastRun
	OutcomeErr error

	engines  ListerWatcher[*v1alpha1.RunEngineList]
	listener Listener
	news     newsFilter
	calls    chan func()
	abortErr error
	runSoFar atomic.Pointer[FollowedRun]
	// unansweredSince is when the manager was first seen to be behind, if it is.
	unansweredSince time.Time
	warnedOfSilence bool
}

// New returns a follower that goes on from this state of the engine.
func New(engines ListerWatcher[*v1alpha1.RunEngineList], engine *v1alpha1.RunEngine, run FollowedRun, listener Listener) *Follower {
	f := &Follower{
		Engine: engine, Run: run, ManagerTimeout: DefaultManagerTimeout,
		engines: engines, listener: listener, calls: make(chan func()),
	}
	f.runSoFar.Store(&run)
	return f
}

// RunSoFar is Run for any goroutine. It answers even while Follow waits for the listener.
func (f *Follower) RunSoFar() FollowedRun {
	return *f.runSoFar.Load()
}

// Follow returns nil after the last line of the log: the run's, or that of the attempt or the step that Log selects.
func (f *Follower) Follow(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go f.watchEngine(ctx, f.Engine)
	if f.Log != nil {
		go f.watchPods(ctx, f.Log, f.Engine)
	}
	began, ticker := time.Now(), time.NewTicker(tickPeriod)
	defer ticker.Stop()

	f.updateEngine(watch.Event{Type: watch.Modified, Object: f.Engine})
	for f.passOn(ctx); !f.done(); f.passOn(ctx) {
		var copied <-chan copyResult
		if f.Log != nil {
			copied = f.Log.copied
		}
		select {
		case call := <-f.calls:
			call()
		case result := <-copied:
			f.Log.finishCopy(result)
		case now := <-ticker.C:
			f.listener.Progress(f.phase(), now.Sub(began), describe.ProgressOf(&f.RunStatus))
			f.timeManagerSilence(now)
		case <-ctx.Done():
			f.Abort(ctx.Err())
		}
		if f.abortErr != nil {
			return f.abortErr
		}
	}
	return nil
}

// Do has Follow make a call between two events.
func (f *Follower) Do(ctx context.Context, call func()) {
	select {
	case f.calls <- call:
	case <-ctx.Done():
	}
}

// Abort has Follow return err at once, unless it is nil.
func (f *Follower) Abort(err error) {
	f.abortErr = err
}

// Ended reports whether all is known of the run's end that ever will be. Its log may lag behind.
func (f *Follower) Ended() bool {
	return f.Outcome != nil || f.OutcomeErr != nil
}

func (f *Follower) done() bool {
	if f.Log == nil {
		return f.Ended()
	}
	return (f.Ended() || f.Log.knowsAllPods(f.Run.Number)) && !f.Log.isCopying() && len(f.Log.pending(f.Run.Number)) == 0
}

// passOn gives the listener the log and the news that are ready.
func (f *Follower) passOn(ctx context.Context) {
	if f.Log != nil {
		if f.Ended() {
			f.Log.logs.closeRun(f.Run.Number)
		}
		f.Log.advance(ctx, f.Run.Number, true)
	}
	if !f.Ended() {
		f.news.announce(f.listener, f.Engine, f.Run.Number, f.Log, time.Now())
	}
}

func (f *Follower) updateEngine(event watch.Event) {
	if f.Ended() {
		return
	}
	engine, exists := event.Object.(*v1alpha1.RunEngine)
	exists = exists && engine.UID == f.Engine.UID
	if exists {
		f.Engine = engine
		f.Run, f.Outcome, f.OutcomeErr = f.Run.after(engine)
		f.runSoFar.Store(new(f.Run))
		if errors.Is(f.OutcomeErr, ErrSuperseded) {
			// The run of that number is somebody else's.
			f.Log = nil
		} else if engine.Status.Run == f.Run.Number {
			f.RunStatus = engine.Status
		}
		if f.Log != nil {
			f.Log.updateFromStatus(&engine.Status)
		}
	}
	if !f.Ended() && (!exists || event.Type == watch.Deleted) {
		f.OutcomeErr = fmt.Errorf("engine %s was deleted before the end of its run could be seen", f.Engine.Name)
	}
}

func (f *Follower) phase() v1alpha1.Phase {
	switch status := &f.Engine.Status; {
	case f.Log != nil && f.Log.isCopying() && status.Phase == v1alpha1.PhaseInitialized, status.Run == f.Run.Number && describe.BetweenSteps(status):
		return v1alpha1.PhaseRunning
	case status.Run == f.Run.Number:
		return status.Phase
	}
	return phaseWaiting
}

// timeManagerSilence explains a long wait, and gives up on a manager that is not there. One that
// holds the engine has been there, and its run may well be going on.
func (f *Follower) timeManagerSilence(now time.Time) {
	switch waited, held := now.Sub(f.unansweredSince), enginestate.HasFinalizer(f.Engine); {
	case f.Ended() || enginestate.AnswersSpec(f.Engine):
		f.unansweredSince, f.warnedOfSilence = time.Time{}, false
	case f.unansweredSince.IsZero():
		f.unansweredSince = now
	case !held && f.ManagerTimeout > 0 && waited >= f.ManagerTimeout:
		f.Abort(fmt.Errorf("no manager has picked up engine %s. Check that one is running and watches namespace %s; it will then act on the engine",
			f.Engine.Name, f.Engine.Namespace))
	case f.warnedOfSilence:
	case !held && waited >= usualManagerDelay:
		f.warnedOfSilence = true
		f.listener.News(phaseWaiting, "No manager has picked the engine up yet.")
	case waited >= DefaultManagerTimeout:
		f.warnedOfSilence = true
		f.listener.Warn("The manager has stopped reporting on engine " + f.Engine.Name + ". Check that it is running.")
	}
}

func (f *Follower) watchEngine(ctx context.Context, from *v1alpha1.RunEngine) {
	onEvent := func(event watch.Event) { f.Do(ctx, func() { f.updateEngine(event) }) }
	onOutage := func() { f.listener.Warn("The connection to the cluster is lost. Reconnecting; the run goes on.") }
	err := feedAfter(Select(f.engines, metav1.SingleObject(from.ObjectMeta)), from).Watch(ctx, onEvent, onOutage)
	f.Do(ctx, func() { f.Abort(fmt.Errorf("following engine %s: %w", from.Name, err)) })
}

// watchPods may fail without ending the following: the outcome does not depend on the log.
func (f *Follower) watchPods(ctx context.Context, log *RunLog, engine *v1alpha1.RunEngine) {
	onEvent := func(event watch.Event) {
		// A pod can be seen before the edit that gave its run to another runID.
		if pod, exists := event.Object.(*corev1.Pod); exists && f.RunSoFar().wanted.admits(pod) {
			if slot, _ := runner.SlotOf(pod); f.OnPod != nil && f.RunSoFar().mayBe(slot.Run) {
				f.OnPod(pod, event.Type == watch.Deleted)
			}
			f.Do(ctx, func() { log.logs.updateFromPod(pod, event.Type == watch.Deleted, log.Container) })
		}
	}
	pods := Feed{Objects: log.podsOf(engine)}
	if err := pods.Watch(ctx, onEvent, func() {}); ctx.Err() == nil {
		f.listener.Warn(describe.Because("The run's pods cannot be watched", err))
	}
}
