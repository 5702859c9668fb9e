package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/testing/podtest"
)

// The e2e tests have the quota on count/pods, which needs a controller.

func TestFinishedPodGivesUpItsStorageToTheTeardown(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Teardown(undo).Pod(func(pod *corev1.PodSpec) {
		pod.Volumes = []corev1.Volume{{Name: "scratch", VolumeSource: corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{
			VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
			}},
		}}}}
	}))
	w.node.exit(pod, exit{})
	const unschedulable = `0/1 nodes are available: waiting for ephemeral volume controller to create the persistentvolumeclaim "scratch".`
	w.changeStatus(e.teardown(1), podtest.Transition(corev1.PodScheduled, corev1.ConditionFalse, corev1.PodReasonUnschedulable, unschedulable, metav1.Now()))
	w.awaitGone(pod)
	e.tearDown(1)
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded).Message, pod.Name+" was not kept", "storage")
}

func TestQuotaThatNoFinishedPodHoldsCostsNoLogs(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Teardown(undo))
	quota := w.manager.always(calls("create", "pods"), refuse(errQuota))
	w.node.exit(pod, exit{})
	w.awaitHits(quota, 2)
	quota.lift()
	e.tearDown(1)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	w.expectKept(pod)
}
