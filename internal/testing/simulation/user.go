package simulation

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/runengine/runengine/api/v1alpha1"
)

// settings are those of the engine's manifest.
type settings struct {
	Retries                                        int32
	Policy                                         v1alpha1.CleanupPolicy
	Teardown, Sidecar, Force, Replace, Timeout, ID bool
}

func drawSettings(t *rapid.T) settings {
	c := choice(uniform(t, 14))
	return settings{
		Retries:  pick[int32](&c, 0, 0, 1, 2),
		Policy:   pick(&c, v1alpha1.CleanupPolicyRetain, v1alpha1.CleanupPolicyDelete, v1alpha1.CleanupPolicyDeleteOnSuccess),
		Teardown: c.oneIn(3), Sidecar: c.oneIn(3), Force: c.oneIn(4), Replace: c.oneIn(2), Timeout: c.oneIn(5), ID: c.oneIn(4),
	}
}

func (s settings) spec() v1alpha1.RunEngineSpec {
	spec := v1alpha1.RunEngineSpec{
		EngineState: v1alpha1.EngineStateActive,
		Template:    &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Image: "image"}}}},
		Retry:       v1alpha1.RetrySpec{Limit: &s.Retries},
		Cleanup:     v1alpha1.CleanupSpec{Policy: s.Policy},
	}
	if s.Teardown {
		spec.Cleanup.Teardown = &v1alpha1.Teardown{Command: []string{"undo"}}
	}
	if s.Sidecar {
		spec.Template.Spec.Containers = append(spec.Template.Spec.Containers, corev1.Container{Name: "sidecar", Image: "image"})
	}
	if s.Force {
		spec.Cleanup.Mode = v1alpha1.CleanupModeForce
	}
	if s.Replace {
		spec.RerunPolicy = v1alpha1.RerunPolicyReplace
	}
	if s.Timeout {
		spec.TimeoutSeconds = new(int32(30))
	}
	if s.ID {
		spec.RunID = "v0"
	}
	return spec
}

func (w *world) userCreates(*choice) {
	if w.engine() != nil {
		return
	}
	w.tell("the user creates the engine: %+v", w.settings)
	w.ledger = ledger{requests: 1}
	_ = w.create(&v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Name: engineName},
		Spec:       w.settings.spec(),
		Status:     v1alpha1.RunEngineStatus{ObservedGeneration: -1, Phase: v1alpha1.PhaseInitialized, Reason: v1alpha1.ReasonAccepted},
	})
}

func (w *world) userDeletes(c *choice) {
	if engine := w.engine(); engine != nil {
		propagation := pick(c, metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan)
		w.tell("the user deletes the engine (%s)", propagation)
		w.ledger.lastEdit = w.store.version + 1
		w.store.remove(engine, w.stamp(), nil, propagation)
	}
}

func (w *world) userStops(*choice)     { w.setState(v1alpha1.EngineStateStop) }
func (w *world) userKills(*choice)     { w.setState(v1alpha1.EngineStateKill) }
func (w *world) userActivates(*choice) { w.setState(v1alpha1.EngineStateActive) }
func (w *world) userRestarts(*choice)  { w.setState(v1alpha1.EngineStateRestart) }

func (w *world) setState(state v1alpha1.EngineState) {
	engine := w.engine()
	if engine == nil || engine.Spec.EngineState == state {
		return
	}
	w.ledger.restartAfter = nil
	switch {
	case state == v1alpha1.EngineStateRestart:
		w.ledger.requests++
		w.ledger.restartAfter = new(w.latestRun(engine))
	case state == v1alpha1.EngineStateActive && engine.Spec.RunID == "" && engine.Spec.EngineState != v1alpha1.EngineStateRestart:
		w.ledger.requests++
	}
	w.edit("engineState "+string(state), func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = state })
}

func (w *world) userSetsRunID(c *choice) {
	if id := pick(c, "v1", "v2", "v0"); w.engine() != nil && w.engine().Spec.RunID != id {
		w.ledger.requests++
		w.edit("runID "+id, func(spec *v1alpha1.RunEngineSpec) { spec.RunID = id })
	}
}

// userEdits asks for no run. An edited input may only correct one that never started.
func (w *world) userEdits(c *choice) {
	switch {
	case w.engine() == nil:
	case c.oneIn(2):
		w.ledger.corrections++
		w.edit("another image", func(spec *v1alpha1.RunEngineSpec) {
			spec.Template.Spec.Containers[0].Image = fmt.Sprint("image-", w.store.version)
		})
	default:
		w.edit("another historyLimit", func(spec *v1alpha1.RunEngineSpec) { spec.HistoryLimit = new(int32(w.store.version % 20)) })
	}
}

func (w *world) edit(what string, change func(*v1alpha1.RunEngineSpec)) {
	w.tell("the user sets %s", what)
	w.ledger.lastEdit = w.store.version + 1
	update(&w.store, w.engine(), func(engine *v1alpha1.RunEngine) {
		change(&engine.Spec)
		engine.Generation++
	})
}
