package integration

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

var (
	bothTriggers = []v1alpha1.RerunTrigger{v1alpha1.RerunOnSpecChange, v1alpha1.RerunOnConfigChange}
	watchLabel   = map[string]string{v1alpha1.LabelWatch: "true"}
	configured   = plain.Runner(func(c *corev1.Container) {
		c.EnvFrom = []corev1.EnvFromSource{
			{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}},
			{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "login"}}},
		}
	})
)

// addSettings makes the ConfigMap before the manager fills its cache, so that a run's first pass has it.
func (w *world) addSettings(labels map[string]string) *corev1.ConfigMap {
	w.t.Helper()
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings", Labels: labels}, Data: map[string]string{"A": "0"}}
	w.manager.whileDown(func() { w.create(settings) })
	return settings
}

// A trigger prepares an engine, and returns a function that gives it the nth version of what it watches.
type trigger func(*world) (enginetest.EngineBuilder, func(e *engine, version int))

func forEachTrigger(t *testing.T, test func(w *world, builder enginetest.EngineBuilder, change func(*engine, int))) {
	t.Parallel()
	imageFor := func(version int) string { return image + strings.Repeat("1", version) }
	for name, prepare := range map[string]trigger{
		"template": func(*world) (enginetest.EngineBuilder, func(*engine, int)) {
			return plain.RerunOn(v1alpha1.RerunOnSpecChange), func(e *engine, version int) { e.setImage(imageFor(version)) }
		},
		"PodTemplate": func(w *world) (enginetest.EngineBuilder, func(*engine, int)) {
			shared := w.addTemplate(corev1.RestartPolicyNever)
			return referring.RerunOn(v1alpha1.RerunOnSpecChange), func(_ *engine, version int) {
				w.update(shared, func() { shared.Template.Spec.Containers[0].Image = imageFor(version) })
			}
		},
		"ConfigMap": func(w *world) (enginetest.EngineBuilder, func(*engine, int)) {
			settings := w.addSettings(watchLabel)
			return configured.RerunOn(v1alpha1.RerunOnConfigChange), func(_ *engine, version int) {
				w.update(settings, func() { settings.Data["A"] = fmt.Sprint(version) })
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			builder, change := prepare(w)
			test(w, builder, change)
		})
	}
}

func (e *engine) awaitUpToDate(want metav1.ConditionStatus) {
	e.w.t.Helper()
	e.await("UpToDate to be "+string(want), func(s v1alpha1.RunEngineStatus) bool {
		return enginestate.Condition(&s, v1alpha1.ConditionUpToDate).Status == want
	})
}

func TestManyEditsDuringARunQueueOneRerun(t *testing.T) {
	forEachTrigger(t, func(w *world, builder enginetest.EngineBuilder, change func(*engine, int)) {
		e, pod := w.running(builder)
		for version := range 3 {
			change(e, version+1)
		}
		e.awaitUpToDate(metav1.ConditionFalse)
		w.expectKept(pod)
		w.manager.whileDown(func() { w.node.exit(pod, exit{}) })

		e.complete(2)
		expect.Equal(w.t, "history", outcomes(e.Status), []string{"1 Completed/RunnerSucceeded"})
		e.expectRunners("1.1", "2.1")
		expectCondition(w.t, e.awaitAnswer(), v1alpha1.ConditionUpToDate, metav1.ConditionTrue)
	})
}

func TestEditReplacesTheRunOnce(t *testing.T) {
	forEachTrigger(t, func(w *world, builder enginetest.EngineBuilder, change func(*engine, int)) {
		e, pod := w.running(builder.RerunPolicy(v1alpha1.RerunPolicyReplace))
		change(e, 1)
		w.awaitDeleting(pod)
		w.manager.whileDown(func() { change(e, 2) })
		w.node.terminate(pod, exit{code: sigterm})

		e.complete(2)
		expect.Equal(w.t, "history", outcomes(e.Status), []string{"1 Stopped/Restarted"})
		e.expectRunners("1.1", "2.1")
	})
}

func TestReplacedRunIsFollowedByAnotherEvenIfTheEditIsUndone(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.RerunOn(v1alpha1.RerunOnSpecChange).RerunPolicy(v1alpha1.RerunPolicyReplace))
	e.setImage(otherImage)
	w.awaitDeleting(pod)
	e.setImage(image)
	w.node.terminate(pod, exit{code: sigterm})
	expect.Equal(t, "image", imageOf(e.complete(2)), image)
}

func TestNothingRerunsUnderStop(t *testing.T) {
	forEachTrigger(t, func(w *world, builder enginetest.EngineBuilder, change func(*engine, int)) {
		e, _ := w.completed(builder)
		e.setState(v1alpha1.EngineStateStop)
		e.awaitAnswer()
		change(e, 1)
		e.awaitUpToDate(metav1.ConditionFalse)
		e.expectRunners("1.1")

		e.setState(v1alpha1.EngineStateActive)
		e.complete(2)
		e.expectRunners("1.1", "2.1")
	})
}

func TestOnlyAChangeOfContentReruns(t *testing.T) {
	w := newWorld(t)
	settings := w.addSettings(watchLabel)
	e, _ := w.completed(configured)
	e.setImage(otherImage)
	e.awaitAnswer()
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.RerunOn = bothTriggers })
	e.awaitAnswer()
	w.update(settings, func() { metav1.SetMetaDataAnnotation(&settings.ObjectMeta, "note", "edited") })
	w.update(e.RunEngine, func() { metav1.SetMetaDataLabel(&e.ObjectMeta, "team", "shop") })
	e.edit(func(spec *v1alpha1.RunEngineSpec) {
		spec.TimeoutSeconds, spec.Cleanup.Teardown = new(int32(3600)), undo.DeepCopy()
	})
	e.expectRunners("1.1")

	e.awaitAnswer()
	w.manager.restart()
	e.expectRunners("1.1")
	w.expectUntouched(e.RunEngine)

	w.update(settings, func() { settings.Data["A"] = "1" })
	expect.Equal(t, "image", imageOf(e.runner(2, 1)), otherImage)
}

func TestUnseenConfigIsNamedAndLabellingItRerunsNothing(t *testing.T) {
	w := newWorld(t)
	settings := w.addSettings(nil)
	e, _ := w.completed(configured.RerunOn(v1alpha1.RerunOnConfigChange))
	expect.Contains(t, "the message", enginestate.Condition(&e.Status, v1alpha1.ConditionUpToDate).Message, "ConfigMap settings", "Secret login", v1alpha1.LabelWatch, "--watch-secrets")

	w.update(settings, func() { settings.Labels = watchLabel })
	e.await("the ConfigMap to be seen", func(s v1alpha1.RunEngineStatus) bool {
		return !strings.Contains(enginestate.Condition(&s, v1alpha1.ConditionUpToDate).Message, "ConfigMap settings")
	})
	e.expectRunners("1.1")
	expect.Equal(t, "calls for Secrets", lines(filter(w.manager.allCalls(), func(r call) bool { return r.resource == "secrets" })), "")
}

func TestOnlyLabelledSecretsAreWatchedAndTheirDigestsAreKeyed(t *testing.T) {
	w := newWorld(t)
	w.grant(corev1.Resource("secrets"), "list", "watch")
	newLogin := func() *corev1.Secret {
		login := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "login", Labels: watchLabel}, Data: map[string][]byte{"PIN": []byte("1234")}}
		w.create(login)
		return login
	}
	var login *corev1.Secret
	w.manager.whileDown(func() { login, w.manager.options.WatchSecrets = newLogin(), true })
	e, _ := w.completed(configured.RerunOn(v1alpha1.RerunOnConfigChange))
	first := e.Status.Rerun.Config[1].Digest

	w.delete(login)
	login = newLogin()
	e.complete(2)
	if second := e.Status.Rerun.Config[1].Digest; first == "" || second == first {
		t.Errorf("two Secrets with the same data have the digests %q and %q", first, second)
	}
	w.update(login, func() { login.Data["PIN"] = []byte("4321") })
	e.complete(3)

	for _, r := range filter(w.manager.allCalls(), func(r call) bool { return r.resource == "secrets" || r.resource == "configmaps" }) {
		expect.Equal(t, "selector of "+r.String(), r.query.Get("labelSelector"), v1alpha1.LabelWatch+"=true")
	}
}
