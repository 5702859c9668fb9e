package control

import (
	"fmt"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestAContinueThatStartsNothingSaysWhy(t *testing.T) {
	type status = v1alpha1.RunEngineStatus
	told := func(after status) string {
		after.Run, after.ObservedState = 1, v1alpha1.EngineStateContinue
		return fmt.Sprint(tellOfIgnoredContinue(&status{}, &after))
	}
	expect.Contains(t, "during a run", told(status{Phase: v1alpha1.PhaseRunning}), "is under way")
	expect.Contains(t, "where it takes a request", told(status{Phase: v1alpha1.PhaseFailed}), "use kubectl runengine continue")
	expect.Equal(t, "where a run follows", told(status{Phase: v1alpha1.PhaseFailed, NextRun: v1alpha1.NextRunContinue}), "[]")
	expect.Equal(t, "after each sync", told(status{Phase: v1alpha1.PhaseFailed, SyncedStates: map[string]v1alpha1.EngineState{"helm": v1alpha1.EngineStateContinue}}), "[]")
}
