package chart

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestChartWithSinksMatchesTheComponent(t *testing.T) {
	wantSameInstallation(t, render(t, "runengine-system", "sinksSecret: runengine-sinks"), kustomize(t, "notifications"))
}

func TestSinksSecretIsMountedBesideOtherFiles(t *testing.T) {
	// YAML would read an unquoted 123 as a number.
	pod := managerPod(t, render(t, "ops", `{sinksSecret: "123", metrics: {certificateSecret: tls}}`)).Spec
	expect.Equal(t, "volumes", pod.Volumes, []corev1.Volume{
		{Name: "sinks", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "123"}}},
		{Name: "metrics-certificate", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "tls"}}},
	})
	expect.Equal(t, "mounts", len(pod.Containers[0].VolumeMounts), 2)
}
