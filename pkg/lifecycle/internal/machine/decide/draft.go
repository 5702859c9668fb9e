package decide

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// Draft is a decision in the making, on a status of its own.
type Draft struct {
	View
	Agenda
	Next NextRun
	// Closing is what the closers still have to do.
	Closing []effect.Effect
	// Unsettled keeps a finished run from being followed by another, and from expiring.
	Unsettled bool

	// The rest is for DecisionEnds to set.
	Facts Facts
	Notes []string
	// Failure is that of a call which is not in the plan.
	Failure error
	// ClosesPromptly is for a run whose closers somebody may be waiting for.
	ClosesPromptly bool
	// NoteOrigin has the engine's origin noted on it, with its finalizer.
	NoteOrigin bool
	// LastWrites must hold up no other.
	LastWrites []effect.Effect
}

// Agenda is what is wanted besides a new status.
type Agenda struct {
	// Reads come first: while there is any, all else is dropped and decided again.
	Reads      []effect.Effect
	Operations []cleanup.Operation
	// Spared are objects that must not be removed yet. With SpareAll, no operation goes ahead.
	Spared   []types.UID
	SpareAll bool
	Writes   []effect.Effect
	// BeforeWaiting is for effects that change nothing in the cluster, and so would be asked for without end.
	BeforeWaiting []effect.Effect
	// WakeTimes are when to decide again even if nothing changes. Those that are past are ignored.
	WakeTimes []time.Time
	// Degraded has the degraded conditions that are True.
	Degraded map[string]diagnose.Degradation
	// Transient is true if the status shows a state that is about to pass, and need not be written.
	Transient bool
}

func (a Agenda) with(more Agenda) Agenda {
	if more.Degraded == nil {
		more.Degraded = a.Degraded
	}
	return Agenda{
		Reads: joined(a.Reads, more.Reads), Operations: joined(a.Operations, more.Operations),
		Spared: joined(a.Spared, more.Spared), SpareAll: a.SpareAll || more.SpareAll,
		Writes: joined(a.Writes, more.Writes), BeforeWaiting: joined(a.BeforeWaiting, more.BeforeWaiting),
		WakeTimes: joined(a.WakeTimes, more.WakeTimes), Degraded: more.Degraded, Transient: a.Transient || more.Transient,
	}
}

// joined copies nothing for an entry that adds nothing, as most do.
func joined[T any](a, b []T) []T {
	return append(slices.Clip(a), b...)
}

// Draft is for an entry that has changes to propose. It returns them with From.
func (v View) Draft() *Draft {
	v.Status = v.Status.DeepCopy()
	return &Draft{View: v}
}

// AtRest reports whether a run is over, and only a person would start another.
func (d Draft) AtRest() bool {
	return d.Status.Phase.Final() && d.Status.Run > 0 && d.Next.Cause == "" && !d.Deleted() && !enginestate.RunsOnDemand(d.Spec)
}

// Take adopts a result's status and agenda, but not its reason.
func (d *Draft) Take(r Result) {
	d.Status, d.Agenda = cmp.Or(r.Status, d.Status), d.with(r.Agenda)
}

// Call lets each feature have its say.
func (d *Draft) Call(hooks List[Hook]) {
	for _, hook := range hooks {
		hook(d)
	}
}

// SetReason also sets the text of the message.
func (d *Draft) SetReason(reason v1alpha1.Reason, format string, args ...any) {
	d.Status.Reason, d.Status.Message = reason, text.Line(fmt.Sprintf(format, args...), enginestate.MaxMessage)
}

// Note adds a sentence to the message, unless it is empty. It lasts for this decision only,
// and is for hooks: an entry's draft hands on no notes.
func (d *Draft) Note(sentence string) {
	if sentence != "" {
		d.Notes = append(d.Notes, sentence)
	}
}

// Read has these read, and everything decided again.
func (d *Draft) Read(reads ...effect.Effect) {
	d.Reads = append(d.Reads, reads...)
}

// Write has this written once the status is stored.
func (d *Draft) Write(write effect.Effect) {
	d.Writes = append(d.Writes, write)
}

// CleanUp has these carried out once the status is stored.
func (d *Draft) CleanUp(operations ...cleanup.Operation) {
	d.Operations = append(d.Operations, operations...)
}

// WakeAt asks for a pass then, even if nothing changes.
func (d *Draft) WakeAt(t time.Time) {
	d.WakeTimes = append(d.WakeTimes, t)
}
