package runner

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestATeardownReplacesOnlyWhatItGives(t *testing.T) {
	opts := options("runner", "proxy")
	opts.Slot.Try = 2
	spec := &opts.Inputs.Template.Spec
	spec.ActiveDeadlineSeconds = new(int64(5))
	spec.Containers[0].Command, spec.Containers[0].Args, spec.Containers[0].LivenessProbe = []string{"/chaos"}, []string{"inject"}, &corev1.Probe{}
	opts.Inputs.Teardown = &v1alpha1.Teardown{Args: []string{"revert"}, Env: []corev1.EnvVar{{Name: v1alpha1.EnvReason, Value: "mine"}}}

	pod, err := BuildTeardown(opts, Ending{Outcome: v1alpha1.PhaseFailed, Reason: v1alpha1.ReasonTimedOut})
	if err != nil {
		t.Fatal(err)
	}
	container := pod.Spec.Containers[0]
	if container.Image != "image" || container.Command[0] != "/chaos" || container.Args[0] != "revert" || container.LivenessProbe != nil {
		t.Errorf("container: %+v", container)
	}
	if pod.Spec.ActiveDeadlineSeconds != nil || len(pod.OwnerReferences) > 0 || pod.Labels[v1alpha1.LabelRole] != "teardown" {
		t.Errorf("pod: %+v", pod)
	}
	want := []corev1.EnvVar{
		{Name: "RUNENGINE_OUTCOME", Value: "Failed"},
		{Name: "RUNENGINE_REASON", Value: "TimedOut"},
		{Name: "RUNENGINE_OUTPUTS", Value: "{}"},
		{Name: "RUNENGINE_CHANGED_TARGETS", Value: "[]"},
	}
	if got := container.Env[len(container.Env)-4:]; !slices.Equal(got, want) {
		t.Errorf("variables: %+v", got)
	}
	if slot, ours := SlotOf(pod); !ours || slot != opts.Slot {
		t.Errorf("slot: %+v", slot)
	}
}

func TestConfigFindsEveryUse(t *testing.T) {
	var in Inputs
	if err := yaml.UnmarshalStrict([]byte(`
env: [{name: OVER, valueFrom: {configMapKeyRef: {name: a, key: k}}}]
template:
  spec:
    imagePullSecrets: [{name: pull}]
    initContainers: [{name: init, envFrom: [{configMapRef: {name: b}}, {secretRef: {name: w}}]}]
    containers:
    - name: runner
      env:
      - {name: OVER, valueFrom: {configMapKeyRef: {name: replaced, key: k}}}
      - {name: S, valueFrom: {secretKeyRef: {name: x, key: k}}}
    volumes:
    - {name: v1, configMap: {name: c}}
    - {name: v2, secret: {secretName: "y"}}
    - {name: v3, projected: {sources: [{configMap: {name: d}}, {secret: {name: z}}, {configMap: {name: a}}]}}
`), &in); err != nil {
		t.Fatal(err)
	}
	configMaps, secrets := in.Config()
	if !slices.Equal(configMaps, []string{"a", "b", "c", "d"}) || !slices.Equal(secrets, []string{"w", "x", "y", "z"}) {
		t.Errorf("got %v and %v", configMaps, secrets)
	}
}

func TestTeardownsCommandDoesNotGetTheRunnersArgs(t *testing.T) {
	opts := options("runner")
	opts.Slot.Try, opts.Inputs.Teardown = 1, &v1alpha1.Teardown{Command: []string{"/shop"}}
	opts.Inputs.Template.Spec.Containers[0].Args = []string{"migrate"}
	for keeps, want := range map[bool]int{false: 0, true: 1} {
		pod, err := BuildTeardown(opts, Ending{KeepsArgs: keeps})
		if err != nil || len(pod.Spec.Containers[0].Args) != want {
			t.Errorf("with KeepsArgs %t: %v, %v", keeps, pod, err)
		}
	}
}
