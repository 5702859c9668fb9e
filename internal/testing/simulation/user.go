package simulation

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/testing/enginetest"
)

var subscriptions = []v1alpha1.Subscription{
	{To: Sinks[0], When: []v1alpha1.Occasion{
		v1alpha1.OccasionFailed, v1alpha1.OccasionCleanupFailed, v1alpha1.OccasionStuck, v1alpha1.OccasionAwaitingApproval,
		v1alpha1.OccasionRejected, v1alpha1.OccasionCompleted, v1alpha1.OccasionRecovered,
	}},
	{To: Sinks[1]},
}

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
	sometimes(3, engine.Teardown(v1alpha1.Teardown{Command: []string{"undo"}, HoldDeletion: pick(&c, nil, nil, new(true), new(false)), TimeoutSeconds: new(pick[int32](&c, 300, 10))}))
	sometimes(4, engine.Runner(func(c *corev1.Container) { c.LivenessProbe = &corev1.Probe{} }))
	sometimes(3, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Records = &v1alpha1.RecordsSpec{} }))
	sometimes(8, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Records = &v1alpha1.RecordsSpec{Keep: new(int32(0))} }))
	sometimes(4, engine.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Lock = &v1alpha1.LockSpec{Name: lockName, Limit: new(pick[int32](&c, 1, 2))}
	}))
	sometimes(6, engine.RunID("v0").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Once = new(false) }))
	sometimes(16, engine.Command(strings.Repeat("x", trim.MaxInputBytes)))
	sometimes(3, engine.Container(sidecarName, "image"))
	sometimes(4, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Mode = v1alpha1.CleanupModeForce }))
	sometimes(2, engine.RerunPolicy(v1alpha1.RerunPolicyReplace))
	// Each decision uses up some of a choice's bits.
	c = choice(uniform(t, 32))
	sometimes(5, engine.Timeout(30))
	sometimes(3, engine.RunID("v0"))
	sometimes(4, withInitContainer(engine, c.oneIn(3), !c.oneIn(6)))
	sometimes(6, engine.State(v1alpha1.EngineStateRestart))
	sometimes(4, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Series = "task" }))
	sometimes(4, engine.Workers(v1alpha1.WorkersSpec{Count: pick[int32](&c, 2, 3), StartTogether: c.oneIn(2), TolerateFailures: pick[int32](&c, 0, 1)}))
	sometimes(6, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.FailFast = true }))
	if len(engine.Build().Spec.Template.Spec.Containers) > 1 {
		sometimes(2, engine.Guard(sidecarName))
	}
	c = choice(uniform(t, 24))
	sometimes(4, engine.Workers(drawQueue(&c)))
	sometimes(8, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Job = &v1alpha1.JobRules{BackoffLimit: spec.Retry.Limit} }))
	c = choice(uniform(t, 32))
	if c.oneIn(6) {
		engine = engine.Spec(func(spec *v1alpha1.RunEngineSpec) { addSteps(spec, &c) })
	}
	c = choice(uniform(t, 16))
	sometimes(3, engine.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Notify = subscriptions[:1+c.of(2)] }))
	return withTriggers(engine.Build(), c)
}

func withInitContainer(engine enginetest.EngineBuilder, repeats, skipped bool) enginetest.EngineBuilder {
	return engine.InitContainer(initName, "image").Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Retry.RepeatInit = repeats
		if skipped && spec.Cleanup.Teardown != nil {
			spec.Cleanup.Teardown.SkipContainers = []string{initName}
		}
	})
}

// withTriggers gives three engines in eight a schedule, requests or both, as far as the schema allows.
func withTriggers(engine *v1alpha1.RunEngine, c choice) *v1alpha1.RunEngine {
	spec, optional := &engine.Spec, []v1alpha1.Parameter{{Name: parameter, Default: new(v1alpha1.ParameterValue("nobody"))}}
	switch c.of(8) {
	case 5:
		spec.Once, spec.Parameters = nil, pick(&c, nil, optional)
		spec.Schedule = &v1alpha1.ScheduleSpec{
			Cron: everyMinute, Overlap: pick(&c, v1alpha1.OverlapSkip, v1alpha1.OverlapQueue, v1alpha1.OverlapReplace), StartingDeadlineSeconds: pick(&c, nil, new(int32(20))),
		}
	case 6:
		spec.Once, spec.Parameters, spec.RunOnCreate = pick(&c, new(false), new(false), nil), optional, pick(&c, nil, new(false))
	case 7:
		spec.Once, spec.RunID, spec.Series, spec.Parameters = nil, "", "", []v1alpha1.Parameter{{Name: parameter}}
		spec.Approval = pick(&c, nil, &v1alpha1.ApprovalSpec{ExpiresAfterSeconds: new(int32(300))})
	}
	return engine
}

func (w *world) userCreates(*choice) {
	if w.engine != nil {
		return
	}
	w.narrate("the user creates the engine")
	engine := w.manifest.DeepCopy()
	w.ledger, engine.ManagedFields = ledger{}, stateWrittenBy(syncTool)
	switch spec := &engine.Spec; {
	case runsOnCreate(spec):
		w.ledger.triggers++
	case spec.EngineState == v1alpha1.EngineStateRestart:
		// Only that asks for its first run.
		w.ledger.triggers, w.ledger.restarts = 1, 1
	}
	w.createEngine(engine)
}

func (w *world) createEngine(engine *v1alpha1.RunEngine) {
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
	switch {
	case state == v1alpha1.EngineStateRestart && needsRequest(&engine.Spec):
		// It only acknowledges.
	case state == v1alpha1.EngineStateContinue && !needsRequest(&engine.Spec):
		w.ledger.triggers++
		w.ledger.continues++
	case state == v1alpha1.EngineStateRestart:
		w.ledger.triggers++
		w.ledger.restarts++
		w.ledger.restartAfter = new(w.latestRun(engine))
	case state != v1alpha1.EngineStateActive || engine.Spec.EngineState == v1alpha1.EngineStateRestart && !syncedRestart(engine) || engine.Spec.Schedule != nil || !runsOnCreate(&engine.Spec):
	case engine.Spec.RunID == "":
		w.ledger.triggers++
	default:
		w.allowRunThatIsOwed()
	}
	if r := w.run(); state == v1alpha1.EngineStateRestart {
		r.restartAsked, r.restartedAfterEnd = true, r.restartedAfterEnd || engine.Status.Phase.Final()
	}
	w.setState(state, "engineState "+string(state), stateWrittenBy("kubectl-patch"))
}

func (w *world) setState(state v1alpha1.EngineState, what string, writers []metav1.ManagedFieldsEntry) {
	w.edit(what, func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = state })
	// That is part of the same write.
	w.engine.ManagedFields = writers
}

func (w *world) userSetsRunID(c *choice) {
	if id := pick(c, "v1", "v2", "v0"); w.engine != nil && w.engine.Spec.RunID != id && !needsRequest(&w.engine.Spec) {
		w.ledger.triggers++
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
	case c.oneIn(2) && w.engine.Spec.Cleanup.Mode != v1alpha1.CleanupModeForce && w.engine.Status.MayHaveStarted && !w.engine.Status.Phase.Final():
		w.tally["an edit of a setting during a run"]++
		w.edit("cleanup.mode Force", func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Mode = v1alpha1.CleanupModeForce })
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
