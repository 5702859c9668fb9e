// Package decide has what a feature is given, what it can answer, and the points at which it may speak.
// It is pure, and knows no feature.
package decide

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// List is what the features have added to one point, in the order of the features.
type List[T any] []T

// Add is for a feature's Register.
func (l *List[T]) Add(more ...T) {
	*l = append(*l, more...)
}

type (
	// An Entry is a gate, an interruption or a finisher. Its list stops at the first that is not done.
	Entry func(View) Result
	// A Hook changes the draft, and answers nothing. All of a list are called.
	Hook func(*Draft)
	// A Question holds if it does for any feature.
	Question func(View) bool
	// An Asker says why a run is asked for, or nothing.
	Asker func(View) Trigger
	// A Closer returns what a finished run still has to do, or nil.
	Closer func(View) effect.Effect
)

// Points are all the places at which a feature may speak. Whatever is given a View changes nothing.
type Points struct {
	DecisionPoints
	RunPoints
	GatePoints
	AttemptPoints
	EndPoints
	IOPoints
}

// DecisionPoints come in every decision, in this order.
type DecisionPoints struct {
	// Reads return what must be known or settled before anything is decided, or nil.
	Reads List[func(View) effect.Effect]
	// DecisionBegins takes in what people have asked for. A new engine has no phase yet.
	DecisionBegins List[Hook]
	// Refresh brings a feature's part of the status up to date.
	Refresh List[Hook]
	// WhileFinished has the draft's Next and Closing, and can keep the next run from beginning.
	WhileFinished   List[Hook]
	WhileUnfinished List[Hook]
	// DecisionEnds has the draft's Next. It is where a feature speaks to the message and the conditions.
	DecisionEnds List[Hook]
	// BeforeStore sees the message and the conditions. If the inputs cannot be read, no other hook is called.
	BeforeStore List[Hook]
	// Events follow from what a write of the status changes, so each is sent once.
	Events List[func(before, after *v1alpha1.RunEngineStatus) effect.Events]
}

// RunPoints are about a run's beginning.
type RunPoints struct {
	// Edits ask for a run because the spec has changed. Demands ask for one more of the same, and come last.
	Edits, Demands List[Asker]
	// Allows must all agree before a trigger counts.
	Allows List[func(View, v1alpha1.Trigger) bool]
	// RunBegins clears or sets the feature's part of the status. What nobody clears is carried over.
	RunBegins List[func(*Draft, Trigger)]
	// InputsTaken and SettingsEdited come again with each edit that reaches a run before it has started.
	InputsTaken    List[Hook]
	SettingsEdited List[func(d *Draft, before *v1alpha1.RunSettings)]
}

// GatePoints keep an attempt from its pods. They are asked in this order, and all must be done.
type GatePoints struct {
	// Deadlines end a run that has waited too long, whatever for.
	Deadlines List[Entry]
	// Permits say whether it is the run's turn.
	Permits List[Entry]
	// Checks say whether its work is due, and safe to start.
	Checks List[Entry]
	// EarlierWork is for a check to ask. The first that is not nil says what has succeeded before the run.
	EarlierWork List[func(View) *Work]
	// Reserves take what others must then do without. Unreserves give that back, for a wait that has no end in sight.
	Reserves, Unreserves List[Entry]
}

// AttemptPoints are about an attempt that has no outcome yet.
type AttemptPoints struct {
	// Interruptions end it. The first that does gives the outcome.
	Interruptions List[Entry]
	// Pauses are time that a run's limits leave out.
	Pauses List[func(View) Pause]
	// Evidence adds to pods what their status lacks. Diagnosed gets what follows from that, worst first.
	Evidence  List[func(*Draft, []diagnose.Pod)]
	Diagnosed List[func(*Draft, []diagnose.Diagnosis)]
	// Tend is for an attempt that has pods, and goes on.
	Tend List[Hook]
	// HoldsQueue keeps each worker that has not had a pod from its first. Retries go on.
	HoldsQueue List[Question]
	// NeedsPod keeps the pod of a worker that has ended while others go on.
	NeedsPod List[func(View, *corev1.Pod) bool]
	// Judges return the end that decides the attempt, which may be the one that they are given.
	Judges List[func(View, Ends) WorkerEnd]
	// Rulings may say what follows from a pod that has failed. One that is left open is asked for again when the pod is dead.
	Rulings List[func(*Draft, *Failure)]
	// AttemptEnds comes when the status has the outcome.
	AttemptEnds List[Hook]
}

// EndPoints follow an attempt's outcome.
type EndPoints struct {
	// BeforeSweep and AfterSweep are finishers: the next attempt, or the final phase, waits for them.
	BeforeSweep, AfterSweep List[Entry]
	// Sealing is true once the status says that only the finishers in WhileSealing are left.
	Sealing      List[Question]
	WhileSealing List[Entry]
	// KeepsPods names the dead pods that a sweep must leave.
	KeepsPods List[func(View) []types.UID]
	// ForbidsRetry may also say why.
	ForbidsRetry List[func(View) (forbidden bool, why string)]
	// RunEnds comes when the status has the final phase.
	RunEnds List[Hook]
	// Closers are asked last to first, as long as the engine has its finalizer, and LateClosers also after
	// that. The engine keeps the finalizer, and begins no run, until each has nothing to do.
	Closers, LateClosers List[Closer]
	// Holds keep a finished engine from going.
	Holds List[func(View) Hold]
}

// IOPoints are for what a feature does besides deciding. The reconciler calls them.
type IOPoints struct {
	// Services has what a feature's effects share between engines.
	Services snapshot.Parts
	Indexes  List[host.Index]
	// Setups add a feature's watches and goroutines to a manager.
	Setups List[func(*host.Host) error]
	// Observers add to the snapshot of an engine that exists. AfterPass also comes for one that is gone.
	Observers List[host.Observer]
	AfterPass List[func(*effect.Pass)]
}
