package machine

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestTimedOut(t *testing.T) {
	aMinute := withSpec(func(s *v1alpha1.RunEngineSpec) { s.TimeoutSeconds = new(int32(60)) })
	waiting := withStatus(func(s *v1alpha1.RunEngineStatus) { s.Phase, s.Message = v1alpha1.PhaseInitialized, "No node fits." })
	stopped := withSpec(func(s *v1alpha1.RunEngineSpec) { s.EngineState = v1alpha1.EngineStateStop })
	checkEndings(t, map[string]ending{
		"no limit": {when: []change{at(1 << 30)}},
		"in time":  {when: []change{aMinute, at(59)}, askAgainAt: 60},
		"too late": {
			when:    []change{aMinute, at(60)},
			outcome: v1alpha1.ReasonTimedOut, message: "The run exceeded its timeoutSeconds of 60.",
		},
		"after a wait for a lock": {
			when: []change{aMinute, at(89), withStatus(func(s *v1alpha1.RunEngineStatus) {
				s.Lock = &v1alpha1.LockStatus{State: v1alpha1.LockHeld, WaitedSeconds: 30}
			})},
			askAgainAt: 90,
		},
		"too late to start": {
			when:    []change{aMinute, at(60), waiting},
			outcome: v1alpha1.ReasonTimedOut, message: "The run exceeded its timeoutSeconds of 60. It was still waiting: No node fits.",
		},
		"a stop comes first": {
			when:    []change{aMinute, at(60), stopped},
			outcome: v1alpha1.ReasonStopRequested, message: "A stop was requested.",
		},
	})
}
