package simulation

import (
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const countWrites = "writes"

var errLost = apierrors.NewTimeoutError("no answer", 0)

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

// fault waits for a request, after letting some through.
type fault struct {
	kind   faultKind
	skip   int
	choice choice
}

func (w *world) armFault(c *choice) {
	kind := pick(c, fails, failsButHappens, crashBefore, crashAfter, overtaken, overtaken, paused, nameTaken)
	w.fault = fault{kind, c.of(6), *c}
}

// takeFault disarms and returns the fault, if it is this request's.
func (w *world) takeFault(verb, what string) (f fault) {
	switch w.fault.kind {
	case "":
		return f
	case nameTaken:
		if verb != "delete" || what != "Pod "+spawnedName {
			return f
		}
		w.fault.skip = 0
	case failsButHappens, crashBefore, crashAfter:
		if verb == "read" {
			return f
		}
	}
	if w.fault.skip--; w.fault.skip < 0 {
		f, w.fault = w.fault, f
		w.tally[string(f.kind)]++
		w.narrate("  manager is about to %s %s: %s", verb, what, f.kind)
	}
	return f
}

// send puts a request through whatever fault awaits it.
func (p *process) send(verb, what string, serve func() error) error {
	err := p.sendThroughFault(verb, what, serve)
	if !p.dead {
		p.world.noteRecordTrouble(what, err)
	}
	return err
}

func (p *process) sendThroughFault(verb, what string, serve func() error) error {
	w := p.world
	if p.dead || w.broken != nil {
		return errLost
	}
	f := w.takeFault(verb, what)
	switch f.kind {
	case fails:
		return errLost
	case crashBefore:
		w.managerCrashes(&f.choice)
	case overtaken:
		w.playSteps(1 + f.choice.of(6))
	case paused:
		p.deposed, w.manager = true, w.newProcess(0)
		w.playSteps(1 + f.choice.of(16))
		w.narrate("the former leader wakes")
	case nameTaken:
		w.strangerTakesName()
	}
	// A lapsed lease stops every request. The model stops only creates and claims, to show that nothing else relies on it.
	if p.dead || p.deposed && (verb == "create" || verb == "update" && !strings.HasPrefix(what, "RunRecord")) {
		return errors.New("the process has ended")
	}

	if err := w.refusal(verb, what); err != nil {
		return err
	}
	if verb != "read" {
		w.tally[countWrites]++
		w.narrate("  manager: %s %s", verb, what)
	}
	err := serve()
	if err != nil && verb != "read" {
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
