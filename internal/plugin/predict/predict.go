// Package predict says what an action will do to an engine, before anyone takes it. The verbs and the
// page print its words, and the simulation holds the manager to them. It is pure.
package predict

import (
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// Action is something that a person does to an engine, or to a request for it.
type Action string

// The actions. LiftStop sets engineState to active, on an engine that runs for ticks or requests.
const (
	Stop        Action = "stop"
	Kill        Action = "kill"
	Restart     Action = "restart"
	Continue    Action = "continue"
	LiftStop    Action = "lift-stop"
	Acknowledge Action = "acknowledge"
	MarkDone    Action = "done"
	Start       Action = "start"
	Approve     Action = "approve"
)

// Wish is an action. With Start and Approve it has the request as that will be stored, or with Start none while the values are to be chosen.
type Wish struct {
	Action  Action
	Request *v1alpha1.RunRequest
}

// Situation is an engine, and what else decides how it goes on.
type Situation struct {
	Engine *v1alpha1.RunEngine
	Now    time.Time
	// Pods have the engine's label. Without PodsRead, nothing is known of them.
	Pods     []corev1.Pod
	PodsRead bool
	// Requests are the engine's that have not ended. Without RequestsRead, nothing is known of them.
	Requests     []*v1alpha1.RunRequest
	RequestsRead bool
	// Freezes are those of its namespace, and those for all.
	Freezes []v1alpha1.RunFreeze
	// Lock is the one that the spec names, or nil if nobody has it.
	Lock *v1alpha1.RunLock
	// Unread names what could keep a run from starting, and could not be read.
	Unread []string
}

// Effect is what the manager will do, if nobody else acts and the cluster refuses it nothing.
type Effect struct {
	// Ends is nil unless a run is under way, and the action ends it or changes how it ends.
	Ends *Ending
	// Next is nil unless the action leads to a run.
	Next *Run
	// Rejects names the requests that will have no run.
	Rejects []string
	// NextTick is the first that can start a run. It is zero if none can.
	NextTick time.Time
	Words
}

// Words say an effect in order. The warnings are about what may do harm.
type Words struct{ Sentences, Warnings []string }

func (w *Words) say(format string, args ...any) {
	w.Sentences = append(w.Sentences, fmt.Sprintf(format, args...))
}

func (w *Words) warn(format string, args ...any) {
	w.Warnings = append(w.Warnings, fmt.Sprintf(format, args...))
}

// forecast is one call of Of, which works on its own effect.
type forecast struct {
	Situation
	Wish
	Effect
	// after is the engine once the manager has taken note of the action, and before anything has come of that.
	after *v1alpha1.RunEngine
}

// Of fails for an action that the manager would ignore or reject.
func Of(s Situation, wish Wish) (Effect, error) {
	if err := Check(s.Engine, wish.Action); err != nil {
		return Effect{}, err
	}
	f := &forecast{Situation: s, Wish: wish, after: noted(s.Engine, wish.Action)}
	switch wish.Action {
	case Start, Approve:
		if err := f.foreseeRequest(); err != nil {
			return Effect{}, err
		}
	default:
		f.foreseeAcknowledgement()
		f.foreseeEnding()
		f.foreseeNextRun()
		f.foreseeDemands()
		f.foreseeJob()
	}
	f.sayWhatIsUnread()
	if !enginestate.AnswersSpec(s.Engine) && enginestate.HasStatus(s.Engine) {
		f.warn("The manager has yet to answer the engine's last edit, which may change this.")
	}
	return f.Effect, nil
}

// sayWhatIsUnread leaves out what has no bearing on the effect.
func (f *forecast) sayWhatIsUnread() {
	var unread []string
	if f.Ends != nil && !f.PodsRead {
		unread = append(unread, "the run's pods")
	}
	if enginestate.TakesRequests(f.Engine) && !f.RequestsRead {
		unread = append(unread, "the requests that wait")
	}
	if f.Next != nil || !f.NextTick.IsZero() {
		unread = append(unread, f.Unread...)
	}
	if len(unread) > 0 {
		f.say("%s", NotChecked(unread...))
	}
}

// NotChecked is for what a prediction has had to do without, for want of a right or of time.
func NotChecked(what ...string) string {
	return "This could not be checked: " + strings.Join(what, ", ") + "."
}

// Check is the part of Of that goes by the engine alone.
func Check(engine *v1alpha1.RunEngine, action Action) (err error) {
	switch job, standsIn := enginestate.StandsInFor(engine); {
	case action == Stop || action == Kill:
	case action == Acknowledge || action == MarkDone:
		_, err = describe.ToAcknowledge(engine, action == MarkDone)
	case engine.DeletionTimestamp != nil:
		err = describe.BeingDeleted(engine)
	case standsIn:
		err = fmt.Errorf("engine %s only tells of Job %s, which failed before it had an engine, so it can run nothing. Create the Job again", engine.Name, job.Name)
	case action == Continue:
		err = describe.WhyNoContinue(engine)
	case action == LiftStop && describe.Pause(engine) == "":
		err = fmt.Errorf("no stop holds back ticks or requests of engine %s", engine.Name)
	}
	return err
}

// Basis stays the same for as long as an answer to the action's words still stands. A stop stays
// meant while its run goes on. What starts a run, or accepts damage, needs a new look after any edit.
func Basis(engine *v1alpha1.RunEngine, action Action) string {
	status := &engine.Status
	facts := []string{string(engine.UID)}
	switch action {
	case Stop, Kill:
		facts = append(facts, fmt.Sprint(runOf(engine)))
	case Acknowledge, MarkDone:
		subject, _ := describe.ToAcknowledge(engine, action == MarkDone) // With nothing to acknowledge it is empty.
		facts = append(facts, fmt.Sprint(status.Run), subject)
	case Start, Approve:
		facts = append(facts, fmt.Sprint(engine.Generation))
	default:
		facts = append(facts, fmt.Sprint(runOf(engine), engine.Generation, hasDamage(status)))
	}
	return digest.Of(facts)
}

// StateFor is the engineState that the action writes. A stop never undoes a kill, since that would put a stuck cleanup back to waiting.
func StateFor(engine *v1alpha1.RunEngine, action Action) v1alpha1.EngineState {
	switch {
	case action == Kill || action == Stop && engine.Spec.EngineState == v1alpha1.EngineStateKill:
		return v1alpha1.EngineStateKill
	case action == Stop:
		return v1alpha1.EngineStateStop
	case action == Restart:
		return v1alpha1.EngineStateRestart
	case action == Continue:
		return v1alpha1.EngineStateContinue
	case action == LiftStop:
		return v1alpha1.EngineStateActive
	}
	return engine.Spec.EngineState
}

func noted(engine *v1alpha1.RunEngine, action Action) *v1alpha1.RunEngine {
	after := engine.DeepCopy()
	after.Spec.EngineState = StateFor(engine, action)
	switch status := &after.Status; action {
	case Stop, Kill:
		status.NextRun = ""
	case Restart:
		status.NextRun, status.Acknowledged = v1alpha1.NextRunRestart, status.Acknowledged || status.Phase.Final()
	case Continue:
		status.NextRun = v1alpha1.NextRunContinue
	case Acknowledge, MarkDone:
		status.NextRun, status.Acknowledged = "", true
	}
	return after
}

// runOf is the one under way, or else the last, or 0.
func runOf(engine *v1alpha1.RunEngine) int32 {
	if engine.Status.Phase.Final() {
		return engine.Status.Run
	}
	return enginestate.RunNumber(&engine.Status)
}

// hasDamage reports whether the run has left something for good that nobody has acknowledged.
func hasDamage(status *v1alpha1.RunEngineStatus) bool {
	return enginestate.LeftBehind(status) != "" && !status.Acknowledged
}
