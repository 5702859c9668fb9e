// Package damage keeps what a run has left from being forgotten: the engine outlasts its
// deletion until a person acknowledges that.
package damage

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/hold"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Reads.Add(namespaceToRead)
	p.DecisionBegins.Add(takeAcknowledgement)
	p.DecisionEnds.Add(explain)
	p.RunBegins.Add(forgetAcknowledgement)
	p.Interruptions.Add(waitAcknowledged)
	p.Holds.Add(holdOf)
}

// namespacePoll is how often a held engine looks whether its namespace is being deleted, which no watch of the manager's shows.
const namespacePoll = 30 * time.Second

// holds is true for a finished run whose engine must not go before someone has heard of what it left.
func holds(v decide.View) bool {
	return v.Status.Settings != nil && v.Status.Phase.Final() && enginestate.LeftBehind(v.Status) != "" && hold.Applies(v)
}

func holdOf(v decide.View) decide.Hold {
	switch given := v.Status.Acknowledgement; {
	case holds(v):
		return decide.KeepInputs
	case given != nil && !equality.Semantic.DeepEqual(given, v.Engine.Status.Acknowledgement):
		// The closers pass it on.
		return decide.AddFinalizer
	}
	return decide.NoHold
}

// heldByDefault is true while a deletion is held that would go on if the namespace were being deleted.
func heldByDefault(v decide.View) bool {
	return v.Deleted() && hold.Setting(v) == nil && (holds(v) || hold.ByTeardown(v))
}

func namespaceToRead(v decide.View) effect.Effect {
	if !heldByDefault(v) {
		return nil
	}
	return hold.NamespaceRead(v)
}

func explain(d *decide.Draft) {
	d.Note(text.OnlyIf(d.Deleted() && holds(d.View), "The deleted engine stays until that is acknowledged, or engineState is set to kill."))
	d.Note(acknowledgementNote(d.View))
	if heldByDefault(d.View) {
		d.WakeAt(d.Now.Add(namespacePoll))
	}
}
