package machine

import (
	"cmp"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/storing"
)

// Plan is what to do next.
type Plan struct {
	// Effects are applied in order, and one that fails drops the rest.
	Effects []effect.Effect
	// Last is true if the pass ends with these effects. Otherwise it decides again.
	Last bool
	// WakeAfter is when a last plan wants the next pass even if nothing changes, or 0.
	WakeAfter time.Duration
	// LowPriority makes that pass give way to other engines.
	LowPriority bool
}

// decision is the draft, with what only the machine sees.
type decision struct {
	*Machine
	decide.Draft
	// waitingFor is what a finisher has named.
	waitingFor string
	plan       Plan
}

func (m *Machine) newDecision(s *snapshot.Snapshot, now time.Time) *decision {
	status := s.Engine.Status.DeepCopy()
	status.Message, status.MessageParts = storing.MessageParts(status).Text, v1alpha1.MessageParts{}
	if !enginestate.HasStatus(s.Engine) {
		// These are the CRD's defaults. The rest can only be about a call that fails.
		status.ObservedGeneration, status.Phase, status.Reason, status.Message = 0, "", "", ""
	}
	if !status.Phase.Final() {
		status.Queue = enginestate.QueueOf(status)
	}
	for kind, count := range s.Returned.Removed {
		status.Cleanup = cmp.Or(status.Cleanup, &v1alpha1.CleanupStatus{})
		if status.Cleanup.Removed == nil {
			status.Cleanup.Removed = map[string]int32{}
		}
		status.Cleanup.Removed[kind] += count
	}
	d := &decision{Machine: m}
	d.View = decide.View{Snapshot: s, Spec: &s.Engine.Spec, Status: status, Now: now, Points: m.points}
	if s.Present == nil && d.Failed(effect.ReadInputs{}) && d.editsDoNotMatter() {
		d.Snapshot = s.AssumingInputsOf(status)
	}
	return d
}

// editsDoNotMatter lets a run end whose present inputs cannot be read, as if they were those in its status.
func (d decision) editsDoNotMatter() bool {
	underWay := enginestate.AnswersSpec(d.Engine) && !d.Status.Phase.Final()
	return d.Status.Inputs.Run != "" && (d.Deleted() || d.Stopped() || underWay)
}

// firstRead is nil once the spec is known, and all that a feature needs for any decision.
func (d decision) firstRead() effect.Effect {
	if d.Present == nil {
		return effect.ReadInputs{}
	}
	for _, needed := range d.Points.Reads {
		if read := needed(d.View); read != nil {
			return read
		}
	}
	return nil
}
