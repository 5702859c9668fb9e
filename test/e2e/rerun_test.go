//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func watchedMeta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Labels: map[string]string{v1alpha1.LabelWatch: "true"}}
}

func rerunOnConfigChange(spec *v1alpha1.RunEngineSpec) {
	spec.RerunOn = []v1alpha1.RerunTrigger{v1alpha1.RerunOnConfigChange}
}

// awaitRun is for a run that no edit of the engine announces: until it begins, the last one looks current.
func (ns *namespace) awaitRun(engine *v1alpha1.RunEngine, run int32) {
	ns.t.Helper()
	ns.await(engine, "to begin a new run", func() bool { return engine.Status.Run >= run })
}

func TestEditsOfAConfigMapDuringARunGiveOneRerunAfterIt(t *testing.T) {
	ns := parallel(t)
	settings := &corev1.ConfigMap{ObjectMeta: watchedMeta("settings"), Data: map[string]string{"LEVEL": "first"}}
	ns.create(settings)
	engine := ns.start(ns.engine("queued", printEnv, awaitGate("finish")).Spec(rerunOnConfigChange).Runner(func(c *corev1.Container) {
		c.EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}}}
	}))
	ns.edit(settings, func() { settings.Data["LEVEL"] = "second" })
	ns.edit(settings, func() { settings.Data["LEVEL"] = "third" })
	ns.kubectl("wait", "--for=condition=UpToDate=False", "--timeout="+expect.Timeout.String(), "re/"+engine.Name)
	ns.awaitRunning(engine, 1)
	expect.Contains(t, "condition", ns.conditionMessage(engine, v1alpha1.ConditionUpToDate), "ConfigMap settings")

	ns.open("finish")
	ns.awaitOutcome(engine, 2, completed)
	ns.wantHistory(engine, completed)
	expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "LEVEL=third\n")

	ns.edit(settings, func() { settings.Labels["team"] = "shop" })
	ns.settle(engine)
	ns.awaitOutcome(engine, 2, completed)
	ns.wantRunnersEver(engine, 2)
}

func TestEditOfASecretReplacesTheRun(t *testing.T) {
	ns := parallel(t)
	password := &corev1.Secret{ObjectMeta: watchedMeta("password"), Data: map[string][]byte{"PASSWORD": []byte("first")}}
	ns.create(password)
	engine := ns.start(ns.engine("replaced", printEnv, untilStopped).Runner(needsPassword).
		Spec(rerunOnConfigChange).RerunPolicy(v1alpha1.RerunPolicyReplace))
	ns.edit(password, func() { password.Data["PASSWORD"] = []byte("second") })

	ns.awaitRunning(engine, 2)
	ns.wantHistory(engine, restarted)
	ns.awaitLog(engine.Status.PodName, "PASSWORD=second\n")
}

func TestFinishedEngineRunsAgainWhenItsConfigMapOrSpecChanges(t *testing.T) {
	ns := parallel(t)
	engine := ns.apply("rerun")
	ns.awaitOutcome(engine, 1, completed)

	ns.kubectl("patch", "configmap", "greeting", "--patch", `{"data":{"GREETING":"Welcome"}}`)
	ns.awaitRun(engine, 2)
	ns.awaitOutcome(engine, 2, completed)
	expect.Equal(t, "logs", ns.logs(engine.Status.PodName), "Welcome\n")

	ns.edit(engine, func() { engine.Spec.Env = []corev1.EnvVar{{Name: "GREETING", Value: "Goodbye"}} })
	ns.awaitOutcome(engine, 3, completed)
	expect.Equal(t, "logs", ns.logs(engine.Status.PodName), "Goodbye\n")
}
