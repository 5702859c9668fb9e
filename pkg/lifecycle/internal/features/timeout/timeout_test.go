package timeout

import (
	"testing"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

func TestTimedOut(t *testing.T) {
	aMinute := ft.WithSpec(func(s *v1alpha1.RunEngineSpec) { s.TimeoutSeconds = new(int32(60)) })
	waiting := ft.WithStatus(func(s *v1alpha1.RunEngineStatus) { s.Phase, s.Message = v1alpha1.PhaseInitialized, "No node fits." })
	ft.CheckEndings(t, Register, map[string]ft.Ending{
		"no limit": {When: []ft.Change{ft.At(1 << 30)}},
		"in time":  {When: []ft.Change{aMinute, ft.At(59)}, AskAgainAt: 60},
		"too late": {
			When:    []ft.Change{aMinute, ft.At(60)},
			Outcome: v1alpha1.ReasonTimedOut, Message: "The run exceeded its timeoutSeconds of 60.",
		},
		"after a pause":  {When: []ft.Change{aMinute, ft.At(89), paused(decide.Pause{Past: 30 * time.Second})}, AskAgainAt: 90},
		"during a pause": {When: []ft.Change{aMinute, ft.At(89), paused(decide.Pause{Now: true})}},
		"too late to start": {
			When:    []ft.Change{aMinute, ft.At(60), waiting},
			Outcome: v1alpha1.ReasonTimedOut, Message: "The run exceeded its timeoutSeconds of 60. It was still waiting: No node fits.",
		},
	})
}

func paused(pause decide.Pause) ft.Change {
	return func(v *decide.View) { v.Points.Pauses.Add(func(decide.View) decide.Pause { return pause }) }
}
