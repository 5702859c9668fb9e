//go:build e2e

package e2e

import (
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func (ns *namespace) allowOnePod() {
	ns.t.Helper()
	quota := &corev1.ResourceQuota{ObjectMeta: named("one"), Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"count/pods": resource.MustParse("1")}}}
	ns.create(quota)
	ns.await(quota, "to be counted", func() bool { return len(quota.Status.Used) > 0 })
}

func TestRetainedRunnerMakesRoomInAQuotaForTheTeardown(t *testing.T) {
	ns := parallel(t)
	ns.allowOnePod()
	engine := ns.submit(ns.engine("tight", exit(0)).Cleanup(ns.undoWith()))
	ns.awaitOutcome(engine, 1, completed)
	ns.wantTeardown(engine, v1alpha1.TeardownSucceeded, 1)
	ns.wantCondition(engine, v1alpha1.ConditionReady, metav1.ConditionTrue)
	expect.Contains(t, "the message", engine.Status.Message, engine.Status.PodName+" was not kept", "quota")
}

func TestRetainedRunnerMakesRoomInAQuotaForTheRetry(t *testing.T) {
	ns := parallel(t)
	ns.allowOnePod()
	engine := ns.submit(ns.engine("tight", exit(1)).Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(0))}))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	expect.Contains(t, "the message", engine.Status.Message, "last of 2 attempts", engine.Status.Attempts[0].PodName+" was not kept")
}

func TestFinishedPodDoesNotHoldASweptClaim(t *testing.T) {
	ns := parallel(t)
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: named("scratch"), Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}, StorageClassName: &ns.name,
		Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Mi")}},
	}}
	volume := &corev1.PersistentVolume{ObjectMeta: named(ns.name), Spec: corev1.PersistentVolumeSpec{
		AccessModes: claim.Spec.AccessModes, StorageClassName: ns.name, Capacity: claim.Spec.Resources.Requests,
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/tmp"}},
	}}
	ns.must(api.Create(ns.ctx, volume))
	t.Cleanup(func() { ns.delete(volume) })
	ns.create(claim)
	engine := ns.start(ns.engine("user", awaitGate("finish")).CleanupResource("", "persistentvolumeclaims").Pod(func(pod *corev1.PodSpec) {
		pod.Volumes = []corev1.Volume{{Name: "scratch", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}}}}
	}))
	ns.edit(claim, func() { claim.Labels = map[string]string{v1alpha1.LabelEngineUID: string(engine.UID)} })

	ns.open("finish")
	ns.awaitOutcome(engine, 1, completed)
	ns.wantGone(claim)
	expect.Contains(t, "the message", engine.Status.Message, "held PersistentVolumeClaim scratch")
}

func TestReplicaSetAndDrainLeaveTheTeardownAloneUnderAForegroundDeletion(t *testing.T) {
	ns := parallel(t)
	shop := map[string]string{"app": "shop"}
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: shop}, Spec: ns.podSpec(shortGrace)}
	template.Spec.RestartPolicy = corev1.RestartPolicyAlways
	ns.create(&appsv1.ReplicaSet{ObjectMeta: named("shop"), Spec: appsv1.ReplicaSetSpec{
		Replicas: new(int32(0)), Selector: &metav1.LabelSelector{MatchLabels: shop}, Template: template,
	}})
	engine := ns.start(ns.engine("chaos", untilStopped).Cleanup(ns.undoWith(awaitGate("undo"))).
		Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Labels = shop }))
	ns.delete(engine, client.PropagationPolicy(metav1.DeletePropagationForeground))
	pod := ns.pod(ns.awaitTeardown(engine))

	drained, err := ns.tryKubectl("drain", pod.Spec.NodeName, "--dry-run=client", "--pod-selector", engine.Status.Selector)
	ns.must(err)
	expect.Contains(t, "the drain", drained, pod.Name)

	ns.open("undo")
	ns.awaitGone(engine)
	expect.Equal(t, "teardown pods", ns.teardownsEver(), []string{pod.Name})
	expect.Equal(t, "it ran to its end", slices.ContainsFunc(ns.journal.read(), func(e entry) bool {
		return e.pod.Name == pod.Name && e.pod.Status.Phase == corev1.PodSucceeded && e.pod.DeletionTimestamp == nil
	}), true)
	ns.awaitNothingLeft()
}

func TestKubectlShowsAFailedTeardownAndDoesNotTakeItForReady(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("dirty", exit(0)).Cleanup(ns.undoWith(exit(1))))
	ns.awaitOutcome(engine, 1, completed)
	output, err := ns.tryKubectl("get", "re")
	ns.must(err)
	expect.Contains(t, "the table", output, "CLEANUP", "ENDED", "CleanupFailed")
	if _, err := ns.tryKubectl("wait", "--for=condition=Ready", "--timeout=0", "re/dirty"); err == nil {
		t.Error("kubectl wait took the engine for ready")
	}
}
