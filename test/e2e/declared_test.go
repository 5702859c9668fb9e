//go:build e2e

package e2e

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

// hack/testdeploy lets the manager sweep these.
var (
	declaredConfigMaps  = v1alpha1.CleanupResource{Resource: "configmaps"}
	declaredDeployments = v1alpha1.CleanupResource{Group: "apps", Resource: "deployments"}
)

func declaring(resources ...v1alpha1.CleanupResource) v1alpha1.CleanupSpec {
	return v1alpha1.CleanupSpec{Resources: resources}
}

// spawnConfigMap also gives the runner the right, so a test can call it once.
func (ns *namespace) spawnConfigMap(finalizers ...string) step {
	ns.t.Helper()
	ns.allow("", "configmaps", "create")
	return ns.spawn("configmaps", &corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
		ObjectMeta: metav1.ObjectMeta{Name: "scratch", Finalizers: finalizers},
	})
}

// wantGone does not wait, as the engine has just claimed that it is so.
func (ns *namespace) wantGone(object client.Object) {
	ns.t.Helper()
	if err := ns.read(object); !apierrors.IsNotFound(err) {
		ns.t.Errorf("reading %s gave %v, want it gone", object.GetName(), err)
	}
}

func TestRunWaitsForTheUnlabelledPodsOfADeclaredDeployment(t *testing.T) {
	ns := parallel(t)
	ns.allow("apps", "deployments", "create")
	labels := map[string]string{"app": "stub"}
	spec := ns.podSpec(endlessGrace, awaitTerm, awaitGate("die"))
	spec.RestartPolicy = corev1.RestartPolicyAlways
	deployment := &appsv1.Deployment{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
		ObjectMeta: named("stub"),
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: spec},
		},
	}
	engine := ns.start(ns.engine("suite", ns.spawn("deployments", deployment), awaitGate("finish")).Cleanup(declaring(declaredDeployments)))
	expect.Eventually(ns.t, "the Deployment's pod", func() error { return expect.That(len(ns.pods(client.MatchingLabels(labels))) == 1, "there is none") })
	pod := ns.pods(client.MatchingLabels(labels))[0].Name
	ns.awaitScripts(pod)

	ns.open("finish")
	ns.awaitLog(pod, "got SIGTERM")
	ns.settle(engine)
	ns.awaitRemaining(engine, "stub")

	ns.open("die")
	ns.awaitOutcome(engine, 1, completed)
	ns.wantGone(deployment)
	ns.wantRetained(engine.Status.PodName)
	expect.Equal(t, "receipt", engine.Status.Cleanup.Removed, map[string]int32{"Deployment": 1})
}

func TestForeignFinalizerOnADeclaredResourceIsNamedAndLeftAlone(t *testing.T) {
	ns := parallel(t)
	cleanup := declaring(declaredConfigMaps)
	cleanup.GracePeriodSeconds, cleanup.StuckAfterSeconds = new(int32(1)), new(int32(1))
	engine := ns.submit(ns.engine("held", ns.spawnConfigMap(otherFinalizer)).Cleanup(cleanup))

	ns.awaitStatus(engine, "to report a stuck cleanup", enginestate.Unclean)
	expect.Contains(t, "condition", ns.conditionMessage(engine, v1alpha1.ConditionCleanedUp), "ConfigMap scratch", otherFinalizer)
	expect.Contains(t, "message", engine.Status.Message, "ConfigMap scratch", otherFinalizer)

	scratch := &corev1.ConfigMap{ObjectMeta: named("scratch")}
	ns.await(scratch, "to hold only the other finalizer", func() bool { return len(scratch.Finalizers) == 1 })
	expect.Equal(t, "finalizers", scratch.Finalizers, []string{otherFinalizer})
	ns.edit(scratch, func() { scratch.Finalizers = nil })
	ns.awaitOutcome(engine, 1, completed)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func TestSweepTouchesOnlyDeclaredKindsWithTheRunsLabelInItsNamespace(t *testing.T) {
	ns := parallel(t)
	elsewhere := exclusive(t)
	engine := ns.start(ns.engine("tidy", ns.spawnConfigMap(), awaitGate("finish")).Cleanup(declaring(declaredConfigMaps)))
	labelled := func(name, uid string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Name: name, Labels: map[string]string{v1alpha1.LabelEngineUID: uid}}
	}
	bystanders := map[client.Object]*namespace{
		&corev1.ConfigMap{ObjectMeta: named("unlabelled")}:                     ns,
		&corev1.ConfigMap{ObjectMeta: labelled("of-another-run", "other")}:     ns,
		&corev1.Secret{ObjectMeta: labelled("undeclared", string(engine.UID))}: ns,
		&corev1.ConfigMap{ObjectMeta: labelled("scratch", string(engine.UID))}: elsewhere,
	}
	for object, home := range bystanders {
		home.create(object)
	}
	ns.open("finish")

	ns.awaitOutcome(engine, 1, completed)
	ns.wantGone(&corev1.ConfigMap{ObjectMeta: named("scratch")})
	expect.Equal(t, "receipt", engine.Status.Cleanup.Removed, map[string]int32{"ConfigMap": 1})
	for object, home := range bystanders {
		version := object.GetResourceVersion()
		home.must(home.read(object))
		expect.Equal(t, "version of "+object.GetName(), object.GetResourceVersion(), version)
	}
}

func TestKindThatTheManagerMayNotSweepIsAnInvalidSpec(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("greedy").Cleanup(declaring(v1alpha1.CleanupResource{Resource: "services"})))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInvalidSpec))
	expect.Contains(t, "message", engine.Status.Message, "services", "--cleanup-resources")
	ns.wantRunnersEver(engine, 0)
	ns.delete(engine)
	ns.awaitGone(engine)
}
