package simulation

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const countWrites = "writes"

var (
	errLost    = apierrors.NewTimeoutError("no answer", 0)
	errDeposed = errors.New("the process has ended")
)

type faultKind string

const (
	fails           faultKind = "it fails"
	failsButHappens faultKind = "it happens, but the answer is lost"
	crashBefore     faultKind = "a crash before it"
	crashAfter      faultKind = "a crash after it"
	overtaken       faultKind = "it is overtaken"
	paused          faultKind = "the leader is paused and replaced"
	nameTaken       faultKind = "a stranger takes the pod's name"
)

// fault waits for a call, after letting some through.
type fault struct {
	kind   faultKind
	skip   int
	choice choice
}

func (w *world) armFault(c *choice) {
	kind := pick(c, fails, failsButHappens, crashBefore, crashAfter, overtaken, overtaken, paused, nameTaken)
	w.fault = fault{kind, c.of(6), *c}
}

// takeFault disarms and returns the fault, if it is this call's.
func (w *world) takeFault(c call) (f fault) {
	switch w.fault.kind {
	case "":
		return f
	case nameTaken:
		if c.callKind != (callKind{deletes, kindPod}) || c.name != spawnedName {
			return f
		}
		w.fault.skip = 0
	case failsButHappens, crashBefore, crashAfter:
		if c.verb == reads {
			return f
		}
	}
	w.fault.skip--
	if w.fault.skip < 0 {
		f, w.fault = w.fault, f
		w.tally[string(f.kind)]++
		w.narrate("  manager is about to %s: %s", c, f.kind)
	}
	return f
}

// send puts a call through whatever fault awaits it.
func (p *process) send(c call, serve func() error) error {
	err := p.sendThroughFault(c, serve)
	failed := errors.Is(err, errLost) || errors.Is(err, errDeposed) || apierrors.IsForbidden(err)
	if failed && !p.dead && c.kind != kindPolicy {
		p.world.noteFailure(c)
	}
	if c.kind == kindRecord && c.verb != patches && (failed || err == nil || apierrors.IsConflict(err)) {
		p.noteRecordCall(c, err == nil)
	}
	return err
}

func (p *process) sendThroughFault(c call, serve func() error) error {
	w := p.world
	if p.dead || w.broken != nil {
		return errLost
	}
	f := w.takeFault(c)
	switch f.kind {
	case fails:
		return errLost
	case crashBefore:
		w.managerCrashes(&f.choice)
	case overtaken:
		w.playActions(1 + f.choice.of(6))
	case paused:
		p.deposed, w.manager = true, w.newProcess(0)
		w.playActions(1 + f.choice.of(16))
		w.narrate("the former leader wakes")
	case nameTaken:
		w.strangerTakesName()
	}
	// A lapsed lease stops every call. The model stops only creates and claims, to show that nothing else relies on it.
	if p.dead || p.deposed && (c.verb == creates || c.verb == updates && c.kind != kindRecord) {
		return errDeposed
	}

	if err := w.refusal(c); err != nil {
		return err
	}
	if c.verb != reads {
		w.tally[countWrites]++
		w.narrate("  manager: %s", c)
	}
	err := serve()
	if err != nil && c.verb != reads {
		w.narrate("    refused: %s", apierrors.ReasonForError(err))
	}
	if f.kind == crashAfter {
		w.managerCrashes(&f.choice)
	}
	if f.kind == crashAfter || f.kind == failsButHappens {
		return errLost
	}
	return err
}
