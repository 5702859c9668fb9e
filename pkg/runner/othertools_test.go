package runner

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const safeToEvict = "cluster-autoscaler.kubernetes.io/safe-to-evict"

func TestAPodThatAsksGKEForSpotDoesNotForbidItsEviction(t *testing.T) {
	required := func(requirement string) string {
		return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}, {matchExpressions: [{key: cloud.google.com/" + requirement + "}]}]}}}"
	}
	preferred := func(requirement string) string {
		return "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: cloud.google.com/" + requirement + "}]}}]}}"
	}
	for pod, want := range map[string]string{
		`nodeSelector: {cloud.google.com/gke-spot: "true"}`:              "",
		`nodeSelector: {cloud.google.com/gke-preemptible: "true"}`:       "",
		`nodeSelector: {cloud.google.com/gke-provisioning: spot}`:        "",
		`nodeSelector: {cloud.google.com/compute-class: autopilot-spot}`: "",
		required(`gke-spot, operator: In, values: ["true"]`):             "",
		required(`gke-spot, operator: Exists`):                           "",
		preferred(`gke-spot, operator: In, values: ["true"]`):            "",

		`affinity: {}`: "false",
		`nodeSelector: {cloud.google.com/compute-class: Balanced}`:          "false",
		`tolerations: [{key: cloud.google.com/gke-spot, operator: Exists}]`: "false",
		required(`gke-spot, operator: NotIn, values: ["true"]`):             "false",
		required(`gke-spot, operator: DoesNotExist`):                        "false",
		required(`compute-class, operator: Exists`):                         "false",
		required(`gke-nodepool, operator: In, values: [""]`):                "false",
	} {
		opts := withFiles(t, pod, "")
		expect.Equal(t, "the runner with "+pod, mustBuild(t, opts).Annotations[safeToEvict], want)

		opts.Inputs.Teardown, opts.Slot.Try = &v1alpha1.Teardown{Command: []string{"undo"}}, 1
		teardown, err := BuildTeardown(opts, Ending{})
		expect.NoError(t, err)
		expect.Equal(t, "the teardown with "+pod, teardown.Annotations[safeToEvict], want)
	}
}

func TestATemplateForSpotCanStillForbidEviction(t *testing.T) {
	opts := withFiles(t, `nodeSelector: {cloud.google.com/gke-spot: "true"}`, "")
	opts.Inputs.Template.Annotations = map[string]string{safeToEvict: "false"}
	expect.Equal(t, safeToEvict, mustBuild(t, opts).Annotations[safeToEvict], "false")
}

// The two rules are those of hashicorp/vault-k8s, in agent-inject/agent/agent.go.
func TestVaultsInjectorNeitherCopiesTheBarrierNorTakesItForTheToken(t *testing.T) {
	opts := withFiles(t, "", "volumeMounts: [{name: work, mountPath: /work}]")
	opts.Inputs.Workers = &v1alpha1.WorkersSpec{Count: 2, StartTogether: true}
	mounts := mustBuild(t, opts).Spec.Containers[0].VolumeMounts
	if !slices.ContainsFunc(mounts, func(mount corev1.VolumeMount) bool { return mount.Name == barrierVolume }) {
		t.Fatalf("there is no barrier in %v", mounts)
	}
	// Admission adds the token after the pod's own mounts.
	mounts = append(mounts, corev1.VolumeMount{Name: "token", MountPath: tokenMount})

	var copied, takenForToken []string
	for _, mount := range mounts {
		if !strings.Contains(strings.ToLower(mount.MountPath), "serviceaccount") {
			copied = append(copied, mount.Name)
		}
		if strings.Contains(mount.MountPath, "serviceaccount") {
			takenForToken = append(takenForToken, mount.Name)
		}
	}
	expect.Equal(t, "the mounts that its containers get", copied, []string{"work"})
	expect.Equal(t, "the mounts that it takes for the token", takenForToken, []string{"token"})
}
