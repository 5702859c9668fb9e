package simulation

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/trim"
)

// drawManifest gives the engine each feature one time in n.
func drawManifest(t *rapid.T) *v1alpha1.RunEngine {
	c := choice(uniform(t, 32))
	engine := enginetest.Engine(engineName).Image("image").State(v1alpha1.EngineStateActive).
		Retry(v1alpha1.RetrySpec{Limit: new(pick[int32](&c, 0, 0, 1, 2))}).
		Cleanup(v1alpha1.CleanupSpec{Policy: pick(&c, v1alpha1.CleanupPolicyRetain, v1alpha1.CleanupPolicyDelete, v1alpha1.CleanupPolicyDeleteOnSuccess)})
	sometimes := func(n int, with enginetest.EngineBuilder) {
		if c.oneIn(n) {
			engine = with
		}
	}
	sometimes(3, engine.Teardown(v1alpha1.Teardown{Command: []string{"undo"}, HoldDeletion: new(c.oneIn(2)), TimeoutSeconds: new(pick[int32](&c, 300, 10))}))
	sometimes(4, engine.Runner(func(c *corev1.Container) { c.LivenessProbe = &corev1.Probe{} }))
	sometimes(3, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Records = &v1alpha1.RecordsSpec{} }))
	sometimes(4, engine.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Lock = &v1alpha1.LockSpec{Name: lockName, Limit: new(pick[int32](&c, 1, 2))}
	}))
	sometimes(4, engine.RunID("v0").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Once = new(true) }))
	sometimes(16, engine.Command(strings.Repeat("x", trim.MaxInputBytes)))
	sometimes(3, engine.Container(sidecarName, "image"))
	sometimes(4, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Mode = v1alpha1.CleanupModeForce }))
	sometimes(2, engine.RerunPolicy(v1alpha1.RerunPolicyReplace))
	sometimes(5, engine.Timeout(30))
	sometimes(4, engine.RunID("v0"))
	c = choice(uniform(t, 12))
	sometimes(4, engine.Workers(v1alpha1.WorkersSpec{Count: pick[int32](&c, 2, 3), StartTogether: c.oneIn(2), TolerateFailures: pick[int32](&c, 0, 1)}))
	sometimes(6, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.FailFast = true }))
	if len(engine.Build().Spec.Template.Spec.Containers) > 1 {
		sometimes(2, engine.Guard(sidecarName))
	}
	return withTriggers(engine.Build(), choice(uniform(t, 12)))
}

// withTriggers gives three engines in eight a schedule, requests or both, as far as the schema allows.
func withTriggers(engine *v1alpha1.RunEngine, c choice) *v1alpha1.RunEngine {
	spec, optional := &engine.Spec, []v1alpha1.Parameter{{Name: parameter, Default: new("nobody")}}
	switch c.of(8) {
	case 5:
		spec.Once, spec.Parameters = nil, pick(&c, nil, optional)
		spec.Schedule = &v1alpha1.ScheduleSpec{
			Cron: everyMinute, Overlap: pick(&c, v1alpha1.OverlapSkip, v1alpha1.OverlapQueue, v1alpha1.OverlapReplace), StartingDeadlineSeconds: pick(&c, nil, new(int32(20))),
		}
	case 6:
		spec.Parameters, spec.RunOnCreate = optional, pick(&c, nil, new(false))
	case 7:
		spec.Once, spec.RunID, spec.Parameters = nil, "", []v1alpha1.Parameter{{Name: parameter}}
		spec.Approval = pick(&c, nil, &v1alpha1.ApprovalSpec{ExpiresAfterSeconds: new(int32(300))})
	}
	return engine
}

func (w *world) userCreates(*choice) {
	if w.engine != nil {
		return
	}
	w.narrate("the user creates the engine")
	if w.ledger = (ledger{}); enginestate.RunsOnCreate(&w.manifest.Spec) {
		w.ledger.requests++
	}
	engine := w.manifest.DeepCopy()
	engine.Status = v1alpha1.RunEngineStatus{ObservedGeneration: -1, Phase: v1alpha1.PhaseInitialized, Reason: v1alpha1.ReasonAccepted}
	_ = w.create(engine)
}

func (w *world) userDeletes(c *choice) {
	if w.engine != nil {
		propagation := pick(c, metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan)
		w.narrate("the user deletes the engine (%s)", propagation)
		w.ledger.lastEdit = w.version() + 1
		w.remove(w.engine, nil, propagation)
	}
}

func (w *world) userSetsState(state v1alpha1.EngineState) {
	engine := w.engine
	if engine == nil || engine.Spec.EngineState == state {
		return
	}
	w.ledger.restartAfter = nil
	w.everKilled = w.everKilled || state == v1alpha1.EngineStateKill
	switch {
	case state == v1alpha1.EngineStateRestart && enginestate.NeedsRequest(&engine.Spec):
		w.ledger.acknowledged = w.latestRun(engine) + 1
	case state == v1alpha1.EngineStateRestart:
		w.ledger.requests++
		w.ledger.restartAfter, w.ledger.acknowledged = new(w.latestRun(engine)), w.latestRun(engine)+1
	case state == v1alpha1.EngineStateActive && engine.Spec.RunID == "" && engine.Spec.EngineState != v1alpha1.EngineStateRestart && !enginestate.RunsOnDemand(&engine.Spec):
		w.ledger.requests++
	}
	w.edit("engineState "+string(state), func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = state })
	w.setManagedFields(nil)
}

// toolRemovesState brings the default back, which asks for no run unless none has started.
func (w *world) toolRemovesState(*choice) {
	if w.engine != nil && enginestate.Stops(w.engine.Spec.EngineState) {
		w.ledger.corrections++
		w.edit("no engineState", func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = v1alpha1.EngineStateActive })
		w.setManagedFields([]metav1.ManagedFieldsEntry{{Manager: "tool"}})
	}
}

// setManagedFields is part of the edit before it.
func (w *world) setManagedFields(entries []metav1.ManagedFieldsEntry) {
	w.engine.ManagedFields = entries
}

func (w *world) userSetsRunID(c *choice) {
	if id := pick(c, "v1", "v2", "v0"); w.engine != nil && w.engine.Spec.RunID != id && !enginestate.NeedsRequest(&w.engine.Spec) {
		w.ledger.requests++
		w.edit("runID "+id, func(spec *v1alpha1.RunEngineSpec) { spec.RunID = id })
	}
}

// userEdits asks for no run. An edited input may only correct one that never started.
func (w *world) userEdits(c *choice) {
	switch {
	case w.engine == nil:
	case c.oneIn(2):
		w.ledger.corrections++
		w.edit("another image", func(spec *v1alpha1.RunEngineSpec) {
			spec.Template.Spec.Containers[0].Image = fmt.Sprint("image-", w.version())
		})
	default:
		w.edit("another historyLimit", func(spec *v1alpha1.RunEngineSpec) { spec.HistoryLimit = new(int32(w.version() % 20)) })
	}
}

func (w *world) edit(what string, change func(*v1alpha1.RunEngineSpec)) {
	w.narrate("the user sets %s", what)
	w.ledger.lastEdit = w.version() + 1
	update(w, w.engine, func(engine *v1alpha1.RunEngine) {
		change(&engine.Spec)
		engine.Generation++
	})
}
