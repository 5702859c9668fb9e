package machine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Plan is what to do next.
type Plan struct {
	// Effects are applied in order, and a failed write to the engine drops the rest.
	Effects []effect.Effect
	// Last is true if the pass ends with these effects. Otherwise it decides again.
	Last bool
	// WakeAfter is when a last plan wants the next pass even if nothing changes, or 0.
	WakeAfter time.Duration
	// LowPriority makes that pass give way to other engines.
	LowPriority bool
	// RestCanWait is true if the next plan will only tell what the run waits for.
	RestCanWait bool
}

// decision is work in progress, on a status of its own.
type decision struct {
	view
	agenda
	// waitingFor is what a finisher has named.
	waitingFor string
	plan       Plan
}

func newDecision(s *snapshot.Snapshot, now time.Time) *decision {
	status := &v1alpha1.RunEngineStatus{}
	if enginestate.HasStatus(s.Engine) {
		s.Engine.Status.DeepCopyInto(status)
	} else {
		// It can have a condition and a notification already, about a request that fails.
		status.Conditions, status.Notify = slices.Clone(s.Engine.Status.Conditions), *s.Engine.Status.Notify.DeepCopy()
	}
	for kind, count := range s.Returned.Removed {
		status.Cleanup = cmp.Or(status.Cleanup, &v1alpha1.CleanupStatus{})
		if status.Cleanup.Removed == nil {
			status.Cleanup.Removed = map[string]int32{}
		}
		status.Cleanup.Removed[kind] += count
	}
	inputsAssumed := s.Present == nil && s.Returned.EffectFailed(effect.Name(effect.ReadInputs{})) && editsDoNotMatter(s.Engine)
	if inputsAssumed {
		assumed := *s
		assumed.Present, s = &snapshot.Present{Digests: status.Inputs, Rerun: status.Rerun}, &assumed
	}
	return &decision{view: view{Snapshot: s, spec: &s.Engine.Spec, status: status, now: now, inputsAssumed: inputsAssumed}}
}

// editsDoNotMatter lets a run end whose present inputs cannot be read, as if they were those in its status.
func editsDoNotMatter(engine *v1alpha1.RunEngine) bool {
	ending := engine.DeletionTimestamp != nil || enginestate.Stops(engine.Spec.EngineState)
	return engine.Status.Inputs.Run != "" && (ending || enginestate.AnswersSpec(engine) && !engine.Status.Phase.Final())
}

// draft is for an entry that has changes to propose.
func (v view) draft() *decision {
	v.status = v.status.DeepCopy()
	return &decision{view: v}
}

// from gives the result a draft's agenda, and its status unless the result has a later one.
func (r result) from(draft *decision) result {
	r.status, r.agenda = cmp.Or(r.status, draft.status), draft.with(r.agenda)
	return r
}

func (d *decision) setReason(reason v1alpha1.Reason, format string, args ...any) {
	d.status.Reason, d.status.Message = reason, text.Line(fmt.Sprintf(format, args...), enginestate.MaxMessage)
}

func (d *decision) read(reads ...effect.Effect) {
	d.reads = append(d.reads, reads...)
}

func (d *decision) write(write effect.Effect) {
	d.writes = append(d.writes, write)
}

func (d *decision) cleanUp(operations ...cleanup.Operation) {
	d.operations = append(d.operations, operations...)
}

func (d *decision) wakeAt(t time.Time) {
	d.wakeTimes = append(d.wakeTimes, t)
}
