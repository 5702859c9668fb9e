package simulation

import (
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

const countWrites = "writes"

var errLost = apierrors.NewTimeoutError("no answer", 0)

// request is a manager's, to the API server.
type request struct {
	verb   string
	object client.Object
	patch  []byte
}

func (r request) String() string {
	if engine, ok := r.object.(*v1alpha1.RunEngine); ok && r.verb == "store" {
		status := engine.Status
		return fmt.Sprintf("store run %d attempt %d %s/%s %q", status.Run, status.Attempt, status.Phase, status.Reason, status.Message)
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %s %s", r.verb, kindOf(r.object), r.object.GetName(), r.patch))
}

type mishapKind string

const (
	fails           mishapKind = "it fails"
	failsButHappens mishapKind = "it happens, but the answer is lost"
	crashBefore     mishapKind = "a crash before it"
	crashAfter      mishapKind = "a crash after it"
	overtaken       mishapKind = "it is overtaken"
	paused          mishapKind = "the leader is paused and replaced"
	nameTaken       mishapKind = "a stranger takes the pod's name"
)

// mishap waits for a request, after letting some through.
type mishap struct {
	kind   mishapKind
	skip   int
	choice choice
}

func (w *world) arm(c *choice) {
	kind := pick(c, fails, failsButHappens, crashBefore, crashAfter, overtaken, overtaken, paused, nameTaken)
	w.mishap = mishap{kind, c.of(6), *c}
}

// strike returns the mishap if it is this request's.
func (w *world) strike(r request) (m mishap) {
	switch w.mishap.kind {
	case "":
		return m
	case nameTaken:
		if r.verb != "delete" || r.object.GetName() != spawnedName {
			return m
		}
		w.mishap.skip = 0
	case failsButHappens, crashBefore, crashAfter:
		if r.verb == "read" {
			return m
		}
	default:
	}
	if w.mishap.skip--; w.mishap.skip < 0 {
		m, w.mishap = w.mishap, m
		w.tally[string(m.kind)]++
		w.tell("  manager is about to %v: %s", r, m.kind)
	}
	return m
}

// send puts a request through whatever mishap awaits it.
func (p *process) send(r request, serve func() error) error {
	w := p.world
	if p.dead || w.broken != nil {
		return errLost
	}
	m := w.strike(r)
	switch m.kind {
	case fails:
		return errLost
	case crashBefore:
		w.managerCrashes(&m.choice)
	case overtaken:
		w.playSteps(1 + m.choice.of(6))
	case paused:
		p.deposed, w.manager = true, w.newProcess(0)
		w.playSteps(1 + m.choice.of(16))
		w.tell("the former leader wakes")
	case nameTaken:
		w.strangerTakesName()
	default:
	}
	// A lapsed lease stops every request. The model stops only creates, to show that nothing else relies on it.
	if p.dead || p.deposed && r.verb == "create" {
		return errors.New("the process has ended")
	}

	if r.verb != "read" {
		w.tally[countWrites]++
		w.tell("  manager: %v", r)
	}
	err := serve()
	if err != nil && r.verb != "read" {
		w.tell("    refused: %s", apierrors.ReasonForError(err))
	}
	switch m.kind {
	case crashAfter:
		w.managerCrashes(&m.choice)
		return errLost
	case failsButHappens:
		return errLost
	default:
		return err
	}
}
