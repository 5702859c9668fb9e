package enginetest

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Noon is the present time of the engines that At builds.
var Noon = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

// Ago is that long before Noon.
func Ago(seconds int) *metav1.Time {
	return &metav1.Time{Time: Noon.Add(-time.Duration(seconds) * time.Second)}
}

// Change is any edit of an engine.
type Change = func(*v1alpha1.RunEngine)

// At is the engine shop/migrate, with a status that answers its spec.
func At(generation int64, run int32, phase v1alpha1.Phase, changes ...Change) *v1alpha1.RunEngine {
	engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "migrate", Generation: generation}}
	engine.Status = v1alpha1.RunEngineStatus{ObservedGeneration: generation, Run: run, Phase: phase}
	for _, change := range changes {
		change(engine)
	}
	return engine
}

// Unanswered leaves the status behind the spec.
func Unanswered(engine *v1alpha1.RunEngine) { engine.Status.ObservedGeneration-- }

// Acknowledged says that someone has dealt with what the run has left.
func Acknowledged(engine *v1alpha1.RunEngine) { engine.Status.Acknowledged = true }

// Because sets the status's reason.
func Because(reason v1alpha1.Reason) Change {
	return func(engine *v1alpha1.RunEngine) { engine.Status.Reason = reason }
}

// WithState sets spec.engineState.
func WithState(state v1alpha1.EngineState) Change {
	return func(engine *v1alpha1.RunEngine) { engine.Spec.EngineState = state }
}

// WithCondition sets a condition that has no reason.
func WithCondition(conditionType string, status metav1.ConditionStatus, message string) Change {
	return func(engine *v1alpha1.RunEngine) {
		meta.SetStatusCondition(&engine.Status.Conditions, metav1.Condition{Type: conditionType, Status: status, Message: message})
	}
}

// NotCleanedUp sets CleanedUp to False.
func NotCleanedUp(message string) Change {
	return WithCondition(v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, message)
}

// WithLock has the run in that state at the lock ops/cluster.db.
func WithLock(state v1alpha1.LockState) Change {
	return func(engine *v1alpha1.RunEngine) {
		engine.Status.Lock = &v1alpha1.LockStatus{Namespace: "ops", Name: "cluster.db", State: state, Since: *Ago(30), Place: 2, WaitedSeconds: 5}
	}
}

// Scheduled gives the engine an hourly schedule in that state.
func Scheduled(status v1alpha1.ScheduleStatus) Change {
	return func(engine *v1alpha1.RunEngine) {
		engine.Spec.Schedule, engine.Status.Schedule = &v1alpha1.ScheduleSpec{Cron: "0 * * * *", TimeZone: "Europe/Berlin"}, &status
	}
}

// NeedingTenant declares the parameters TENANT, which has no default, and DRY.
func NeedingTenant(engine *v1alpha1.RunEngine) {
	engine.Spec.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Pattern: "[a-z]+"}, {Name: "DRY", Type: v1alpha1.ParameterBoolean, Default: new(v1alpha1.ParameterValue("true"))}}
}
