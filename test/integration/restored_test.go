package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// comeBack deletes the engine, and creates it from a copy that has no status.
func (e *engine) comeBack(name string) *engine {
	e.w.t.Helper()
	e.w.refresh(e.RunEngine)
	copied := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: e.Annotations}, Spec: e.Spec}
	e.w.delete(e.RunEngine)
	e.w.awaitGone(e.RunEngine)
	e.w.create(copied)
	return &engine{RunEngine: copied, w: e.w}
}

func TestRestoredCopyWaits(t *testing.T) {
	t.Parallel()
	for name, goOn := range map[string]func(*engine){
		"a restart runs it": func(e *engine) {
			e.setState(v1alpha1.EngineStateRestart)
			e.complete(2)
		},
		"a new runID runs": func(e *engine) {
			e.setRunID("v2")
			e.complete(2)
		},
		"an acknowledgement ends the wait": func(e *engine) {
			e.acknowledge(false)
			e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonAcknowledged)
			e.expectRunners()
		},
		"a person says that it is done": func(e *engine) {
			e.acknowledge(true)
			expectCondition(e.w.t, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone), v1alpha1.ConditionReady, metav1.ConditionTrue)
			e.expectRunners()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			original, _ := w.completed(plain)
			e := original.comeBack("work")
			e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonRestored)
			w.manager.restart()
			e.expectRunners()
			goOn(e)
		})
	}
}

func TestCopyUnderAnotherNameIsNewWork(t *testing.T) {
	original, _ := newWorld(t).completed(plain)
	original.comeBack("other").complete(1)
}

func TestMarkerDecidesForARestoredCopyEvenIfItComesBackLater(t *testing.T) {
	w := newWorld(t)
	original, _ := w.completed(once)
	var markers v1alpha1.RunMarkerList
	w.must(admin.List(w.ctx, &markers, client.InNamespace(w.namespace)))
	expect.Equal(t, "markers", len(markers.Items), 1)
	marker := &markers.Items[0]
	w.delete(marker)

	e := original.comeBack("work")
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonRestored)
	marker.ObjectMeta = metav1.ObjectMeta{Name: marker.Name}
	w.create(marker)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

func TestRestoredScheduleWaitsForItsTick(t *testing.T) {
	w := newWorld(t)
	original, _ := w.completed(plain.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.RunOnCreate, spec.Schedule = new(true), &v1alpha1.ScheduleSpec{Cron: "@every 1000h"}
	}))
	e := original.comeBack("work")
	e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonScheduled)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule.Cron = "@every 1s" })
	expect.Equal(t, "the run is a tick's", variableOf(e.runner(1, 1), v1alpha1.EnvScheduledTime) != "", true)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule.Suspend = true })
}
