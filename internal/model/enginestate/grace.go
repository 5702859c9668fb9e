package enginestate

import (
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// ForceGrace is the shortest grace period after which a pod's absence still proves its death.
	ForceGrace int64 = 1

	defaultStuckAfterSeconds = 180
	killStuckAfter           = 10 * time.Second
)

// Forced reports whether the run's sweep gives up on what is overdue.
func Forced(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) bool {
	return engine.Spec.EngineState == v1alpha1.EngineStateKill || Settings(engine, status).Mode == v1alpha1.CleanupModeForce
}

// GraceOverride is nil if each pod that the sweep deletes gets its own grace period.
func GraceOverride(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) *int64 {
	if Forced(engine, status) {
		return new(ForceGrace)
	}
	if grace := Settings(engine, status).GracePeriodSeconds; grace != nil {
		return new(int64(*grace))
	}
	return nil
}

// StuckAfter is how long past its grace period an object may stay before it is overdue.
func StuckAfter(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) time.Duration {
	patience := time.Duration(ptr.Deref(Settings(engine, status).StuckAfterSeconds, defaultStuckAfterSeconds)) * time.Second
	if engine.Spec.EngineState == v1alpha1.EngineStateKill {
		return min(patience, killStuckAfter)
	}
	return patience
}
