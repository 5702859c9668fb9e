package runner

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func skipping(names ...string) Options {
	opts := withWork()
	opts.Slot.Try, opts.Inputs.Teardown = 1, &v1alpha1.Teardown{Args: []string{"undo"}, SkipContainers: names}
	return opts
}

func TestATeardownLeavesOutSkippedAndWorkContainers(t *testing.T) {
	const profile = corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix
	opts := skipping("migrate", "proxy")
	opts.Inputs.WorkContainers = []string{"runner", "load"}
	slices.Reverse(opts.Inputs.Template.Spec.Containers)
	opts.Inputs.Template.Annotations = map[string]string{profile + "migrate": "unconfined", profile + "runner": "unconfined", annotationKubectlDefault: "proxy"}

	pod, err := BuildTeardown(opts, Ending{})
	if err != nil {
		t.Fatal(err)
	}
	if got := namesOf(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)); !slices.Equal(got, []string{"native", "wait", "runner"}) || pod.Spec.Containers[0].Args[0] != "undo" {
		t.Errorf("the pod has %v: %+v", got, pod.Spec.Containers)
	}
	if a := pod.Annotations; a[profile+"migrate"] != "" || a[profile+"runner"] == "" || a[annotationKubectlDefault] != "runner" {
		t.Errorf("annotations: %v", a)
	}
	if got := len(mustBuild(t, opts).Spec.Containers); got != 3 {
		t.Errorf("the runner pod has %d containers", got)
	}
}

func TestATeardownThatCannotLeaveAContainerOutSaysWhy(t *testing.T) {
	ofProxy := &corev1.ResourceFieldSelector{ContainerName: "proxy", Resource: "limits.cpu"}
	files := []corev1.DownwardAPIVolumeFile{{ResourceFieldRef: ofProxy}}
	mounting := func(container int, source corev1.VolumeSource) func(*corev1.PodSpec) {
		return func(spec *corev1.PodSpec) {
			spec.Volumes, spec.Containers[container].VolumeMounts = []corev1.Volume{{Name: "v", VolumeSource: source}}, []corev1.VolumeMount{{Name: "v"}}
		}
	}
	downward := corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: files}}
	projected := corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{{}, {DownwardAPI: &corev1.DownwardAPIProjection{Items: files}}}}}
	const dangling = `lacks container "proxy", which a resourceFieldRef names`
	for i, tc := range []struct {
		skip string
		edit func(*corev1.PodSpec)
		want string
	}{
		{skip: "inject", want: `skipContainers has "inject", which is not in the template: choose from native, wait, migrate, load, proxy`},
		{skip: "runner", want: `skipContainers has "runner", the runner container`},
		{"x", func(spec *corev1.PodSpec) { spec.InitContainers, spec.Containers = nil, spec.Containers[:1] }, "has only the runner container"},
		{"proxy", func(spec *corev1.PodSpec) {
			spec.Containers[0].Env = []corev1.EnvVar{{Name: "CPU", ValueFrom: &corev1.EnvVarSource{ResourceFieldRef: ofProxy}}}
		}, dangling},
		{"proxy", mounting(0, downward), dangling},
		{"proxy", mounting(0, projected), dangling},
		{"proxy", mounting(2, downward), ""},
	} {
		opts := skipping(tc.skip)
		if tc.edit != nil {
			tc.edit(&opts.Inputs.Template.Spec)
		}
		if _, err := BuildTeardown(opts, Ending{}); (err == nil) != (tc.want == "") || err != nil && !strings.Contains(err.Error(), tc.want) {
			t.Errorf("row %d: got %v, want %q", i, err, tc.want)
		}
	}
}
