package runner

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func withSteps(steps ...v1alpha1.Step) Options {
	always := corev1.ContainerRestartPolicyAlways
	return Options{
		Slot: Slot{UID: "uid", Run: 1, Attempt: 1, Step: steps[0].Name}, HelperImage: "helper",
		Inputs: Inputs{Steps: steps, Env: []corev1.EnvVar{{Name: "DB", Value: "shop"}}, Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			InitContainers: []corev1.Container{{Name: "proxy", Image: "proxy", RestartPolicy: &always}, {Name: "wait", Image: "wait"}},
			Containers: []corev1.Container{{
				Name: "runner", Image: "shop", Command: []string{"shop"}, Args: []string{"serve"},
				VolumeMounts: []corev1.VolumeMount{{Name: "scripts", MountPath: "/tools"}}, LivenessProbe: &corev1.Probe{},
			}},
		}}},
	}
}

func valueIn(container corev1.Container, name string) string {
	for _, variable := range container.Env {
		if variable.Name == name {
			return variable.Value
		}
	}
	return ""
}

func TestAStepReplacesOnlyWhatItGives(t *testing.T) {
	resources := &corev1.ResourceRequirements{Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("1Gi")}}
	for _, tc := range []struct {
		step v1alpha1.Step
		want []string
	}{
		{v1alpha1.Step{Image: "new"}, []string{"new", "shop", "serve", "shop"}},
		{v1alpha1.Step{Command: []string{"dump"}}, []string{"shop", "dump", "shop"}},
		{v1alpha1.Step{Args: []string{"migrate"}, Env: []corev1.EnvVar{{Name: "DB", Value: "bank"}}}, []string{"shop", "shop", "migrate", "bank"}},
	} {
		tc.step.Name, tc.step.Resources = "a", resources
		pod, err := Build(withSteps(tc.step))
		if err != nil {
			t.Fatal(err)
		}
		got := pod.Spec.Containers[0]
		expect.Equal(t, "the image, the words and DB", slices.Concat([]string{got.Image}, got.Command, got.Args, []string{valueIn(got, "DB")}), tc.want)
		expect.Equal(t, "the memory", got.Resources.Limits.Memory().String(), "1Gi")
	}
}

func TestToolsAreCheckedFirstAndUndoneFirst(t *testing.T) {
	opts := withSteps(v1alpha1.Step{Name: "outage", Tool: []string{"scale", "deployment/$(DB)"}})
	opts.Inputs.Guards = []v1alpha1.Guard{{Container: "slo", Tool: []string{"watch-ready"}}}
	built := func(pod *corev1.Pod, err error) *corev1.Pod {
		if err != nil {
			t.Fatal(err)
		}
		return pod
	}
	first := built(Build(opts))
	expect.Equal(t, "the first pod's init containers", namesOf(first.Spec.InitContainers), []string{"proxy", v1alpha1.CheckContainer, "slo", "wait"})
	expect.Equal(t, "those that are work", first.Annotations[annotationInit], "wait")
	expect.Equal(t, "what is checked", valueIn(first.Spec.InitContainers[1], v1alpha1.EnvTools),
		`[{"step":"outage","args":["scale","deployment/$$(DB)"]},{"guard":"slo","args":["watch-ready"]}]`)
	tool := first.Spec.Containers[0]
	expect.Equal(t, "the tool", slices.Concat([]string{tool.Image}, tool.Command, tool.Args), []string{"helper", "/tools", "scale", "deployment/$$(DB)"})
	expect.Equal(t, "it has the runner's mounts or probes", len(tool.VolumeMounts) > 0 || tool.LivenessProbe != nil, false)

	opts.Progress.Started = true
	later := built(Build(opts))
	expect.Equal(t, "a later pod's", namesOf(later.Spec.InitContainers), []string{"proxy", "slo", "wait"})
	expect.Equal(t, "its guard resumes", valueIn(later.Spec.InitContainers[1], v1alpha1.EnvGuardResumes), "true")

	opts.Slot.Try = 1
	alone := built(BuildTeardown(opts, Ending{}))
	expect.Equal(t, "the teardown that tools bring", slices.Concat(namesOf(alone.Spec.InitContainers), alone.Spec.Containers[0].Args), []string{"undo"})
	opts.Inputs.Teardown = &v1alpha1.Teardown{Args: []string{"unlock"}, SkipContainers: []string{"wait"}}
	both := built(BuildTeardown(opts, Ending{}))
	expect.Equal(t, "with the user's", slices.Concat(namesOf(both.Spec.InitContainers), both.Spec.Containers[0].Args), []string{v1alpha1.UndoContainer, "proxy", "unlock"})
}

func TestWhatMayChangeDuringARunIsNoInputOfAStep(t *testing.T) {
	spec := func(step v1alpha1.Step) *v1alpha1.RunEngineSpec {
		step.Name, step.Image = "a", "shop"
		return &v1alpha1.RunEngineSpec{Steps: []v1alpha1.Step{step}}
	}
	plain := spec(v1alpha1.Step{Workers: &v1alpha1.WorkersSpec{Count: 3}})
	tuned := spec(v1alpha1.Step{Workers: &v1alpha1.WorkersSpec{Count: 3, Parallelism: 2}, Retry: &v1alpha1.RetrySpec{Limit: new(int32(1))}, TimeoutSeconds: new(int32(5)), SurvivesTeardown: true})
	expect.Equal(t, "the same inputs", []bool{SameInputs(plain, tuned), SameInputs(plain, spec(v1alpha1.Step{}))}, []bool{true, false})
}

func TestAToolKeepsTheRunnersCertificatesAndTheUndoDoesNot(t *testing.T) {
	opts := withSteps(v1alpha1.Step{Name: "probe", Tool: []string{"watch-http", "https://shop"}})
	spec, secret := &opts.Inputs.Template.Spec, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "any"}}
	spec.Volumes = []corev1.Volume{{Name: "scripts", VolumeSource: secret}, {Name: "ca", VolumeSource: secret}, {Name: "data"}}
	ca := corev1.VolumeMount{Name: "ca", MountPath: "/tools-ca"}
	spec.Containers[0].VolumeMounts = append(spec.Containers[0].VolumeMounts, ca, corev1.VolumeMount{Name: "ca", MountPath: "/run/"}, corev1.VolumeMount{Name: "data", MountPath: "/data"})
	step, err := Build(opts)
	opts.Slot.Try = 1
	undo, undoErr := BuildTeardown(opts, Ending{})
	if err != nil || undoErr != nil {
		t.Fatal(err, undoErr)
	}
	expect.Equal(t, "the tool's mounts", step.Spec.Containers[0].VolumeMounts, []corev1.VolumeMount{ca})
	expect.Equal(t, "the undo's", len(undo.Spec.Containers[0].VolumeMounts), 0)
}

func TestAnOutputIsNeverPastedIntoAScript(t *testing.T) {
	derived := []corev1.EnvVar{{Name: "FILE", Value: "/dumps/$(RUNENGINE_OUTPUT_FILE)"}, {Name: "ARG", Value: "--file=$(FILE)"}}
	for _, tc := range []struct {
		words   []string
		refused bool
	}{
		{[]string{"restore", "$(RUNENGINE_OUTPUT_FILE)", "$(ARG)"}, false},
		{[]string{"pg_restore", "-c", "$(FILE)"}, false},
		{[]string{"sh", "-c", `restore "$1"`, "sh", "$(FILE)"}, false},
		{[]string{"sh", "-c", "restore $(ARG)"}, true},
		{[]string{"/bin/bash", "-ec", "./$(RUNENGINE_OUTPUT_FILE)"}, true},
	} {
		if err := checkPastedOutputs(&corev1.Container{Command: tc.words, Env: derived}); (err != nil) != tc.refused {
			t.Errorf("%q gives %v", tc.words, err)
		}
	}
}
