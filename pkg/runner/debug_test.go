package runner

import (
	"errors"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// withEveryKindOfContainer has hooks and probes in each.
func withEveryKindOfContainer() Options {
	opts := options("runner", "reindex", "watch", "mesh")
	in, always := &opts.Inputs, new(corev1.ContainerRestartPolicyAlways)
	in.Template.Spec.InitContainers = []corev1.Container{{Name: "proxy", Image: "image", RestartPolicy: always}, {Name: "seed", Image: "image"}}
	for _, c := range containers(&in.Template.Spec) {
		c.Command, c.Args, c.Ports = []string{"work"}, []string{"hard"}, []corev1.ContainerPort{{ContainerPort: 80, HostPort: 80}}
		c.Lifecycle, c.StartupProbe, c.LivenessProbe, c.ReadinessProbe = &corev1.Lifecycle{}, &corev1.Probe{}, &corev1.Probe{}, &corev1.Probe{}
	}
	in.WorkContainers, in.Files = []string{"reindex"}, &v1alpha1.FilesSpec{Path: "/out"}
	in.Guards = []v1alpha1.Guard{{Container: "watch"}, {Container: "tool", Tool: v1alpha1.Tool{"watch-ready"}}}
	in.Workers, in.Job = &v1alpha1.WorkersSpec{Count: 2, StartTogether: true}, &v1alpha1.JobRules{RestartInPlace: true}
	return opts
}

func mustBuildDebug(t *testing.T, opts Options, debug Debug) DebugPod {
	t.Helper()
	before := opts.Inputs.Template.DeepCopy()
	debug.Session = "x"
	built, err := BuildDebug(opts, debug)
	expect.NoError(t, err)
	expect.Equal(t, "the template afterwards", &opts.Inputs.Template, before)
	return built
}

func TestDebugPodRunsOnlyContainersThatAreNoWork(t *testing.T) {
	for name, tc := range map[string]struct {
		debug  Debug
		change func(*Inputs)
		want   string
	}{
		"sidecars stay":                   {want: "proxy runner mesh"},
		"init containers that may repeat": {debug: Debug{RepeatInit: true}, want: "proxy seed runner mesh"},
		"the user's choice":               {debug: Debug{With: []string{"seed", "reindex"}, Without: []string{"proxy"}}, want: "seed runner reindex mesh"},
		"what a teardown skips": {
			debug: Debug{RepeatInit: true}, want: "proxy runner",
			change: func(in *Inputs) { in.Teardown = &v1alpha1.Teardown{SkipContainers: []string{"seed", "mesh"}} },
		},
		"nothing says who decides": {
			change: func(in *Inputs) { in.WorkContainers, in.Template.Spec.Containers[0].Name = nil, "first" }, want: "proxy first",
		},
	} {
		opts := withEveryKindOfContainer()
		if tc.change != nil {
			tc.change(&opts.Inputs)
		}
		built := mustBuildDebug(t, opts, tc.debug)
		got := namesOf(slices.Concat(built.Pod.Spec.InitContainers, built.Pod.Spec.Containers))
		expect.Equal(t, name, strings.Join(got, " "), tc.want)
		expect.Equal(t, name+": those that are named", len(built.Beside)+len(built.LeftOut), 5)
	}
}

func TestNothingInADebugPodActsByItself(t *testing.T) {
	opts := withEveryKindOfContainer()
	opts.Inputs.Template.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{}}
	opts.Inputs.Template.Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: "kueue.x-k8s.io/topology"}}
	spec := mustBuildDebug(t, opts, Debug{DeadlineSeconds: 60}).Pod.Spec
	if spec.RestartPolicy != corev1.RestartPolicyNever || *spec.ActiveDeadlineSeconds != 60 || len(spec.SchedulingGates) > 0 || spec.Affinity.PodAntiAffinity != nil {
		t.Errorf("got %+v", spec)
	}
	for _, c := range containers(&spec) {
		c.Env = nil
	}
	ports := []corev1.ContainerPort{{ContainerPort: 80}}
	expect.Equal(t, "the containers", slices.Concat(spec.InitContainers, spec.Containers), []corev1.Container{
		{Name: "proxy", Image: "image", Command: []string{"work"}, Args: []string{"hard"}, Ports: ports, RestartPolicy: new(corev1.ContainerRestartPolicyAlways), StartupProbe: &corev1.Probe{}},
		{Name: "runner", Image: "image", Command: []string{"sh", "-c", debugScript}, Stdin: true, StdinOnce: true, VolumeMounts: []corev1.VolumeMount{{Name: filesVolume, MountPath: "/out"}}},
		{Name: "mesh", Image: "image", Command: []string{"work"}, Args: []string{"hard"}, Ports: ports},
	})
}

func TestDebugPodBelongsToNoRunJobOrService(t *testing.T) {
	opts := options("runner")
	opts.Inputs.Template.ObjectMeta = metav1.ObjectMeta{
		Finalizers:  []string{"example.com/hold"},
		Annotations: map[string]string{"vault.hashicorp.com/role": "db", v1alpha1.AnnotationReport: "{}"},
		Labels: map[string]string{
			"app": "db", "azure.workload.identity/use": "true", batchv1.ControllerUidLabel: "job", "job-name": "job", "kueue.x-k8s.io/queue-name": "q", v1alpha1.LabelEngineUID: "other",
		},
	}
	const always = "azure.workload.identity/use=true,runengine.dev/debug-pod=migrate-debug-x,"
	for keep, want := range map[bool]struct {
		labels  string
		dropped []string
	}{
		false: {always + "runengine.dev/role=debug,velero.io/exclude-from-backup=true", []string{"app"}},
		true:  {"app=db," + always + "runengine.dev/engine=migrate,runengine.dev/role=debug,velero.io/exclude-from-backup=true", nil},
	} {
		owner := metav1.OwnerReference{Name: "owner"}
		built := mustBuildDebug(t, opts, Debug{KeepLabels: keep, Owner: &owner})
		pod := built.Pod
		expect.Equal(t, "labels", metav1.FormatLabelSelector(&metav1.LabelSelector{MatchLabels: pod.Labels}), want.labels)
		expect.Equal(t, "dropped labels", built.DroppedLabels, want.dropped)
		expect.Equal(t, "owners", pod.OwnerReferences, []metav1.OwnerReference{owner})
		_, hasSlot := SlotOf(pod)
		if hasSlot || len(pod.Finalizers) > 0 || len(pod.Spec.ReadinessGates) != 1 || pod.Annotations["vault.hashicorp.com/role"] != "db" || pod.Annotations[v1alpha1.AnnotationReport] != "" {
			t.Errorf("got %+v", pod)
		}
	}
}

func TestDebugPodHasTheRunnersVariablesButNoneThatLeadsToTheRun(t *testing.T) {
	opts := options("runner")
	opts.Inputs.Steps = []v1alpha1.Step{{Name: "migrate", Args: []string{"up"}, Env: []corev1.EnvVar{{Name: "OWN", Value: "1"}}, Workers: &v1alpha1.WorkersSpec{Values: []string{"a"}}}}
	opts.Inputs.Template.Labels = map[string]string{"app": "db"}
	opts.Inputs.Env = []corev1.EnvVar{podField("APP", "metadata.labels['app']"), podField("RUN", "metadata.labels['"+v1alpha1.LabelEngineUID+"']")}
	opts.Slot.Step, opts.Worker, opts.Progress = "migrate", Worker{Total: 1, Value: "$(A)"}, Progress{Attempt: 2, Outputs: map[string]string{"FILE": "$(B)"}}
	opts.Occasion = Occasion{Request: "asked", Parameters: map[string]string{"TEXT": `"$(C)"`}}

	want := overlay(mustBuild(t, opts).Spec.Containers[0].Env, []corev1.EnvVar{
		{Name: v1alpha1.EnvLabel, Value: "runengine.dev/debug-pod=migrate-debug-x"}, podField(v1alpha1.EnvUID, "metadata.uid"), {Name: "APP", Value: "db"},
	})
	expect.Equal(t, "variables", mustBuildDebug(t, opts, Debug{}).Pod.Spec.Containers[0].Env, want)
}

func TestDebugPodOfAToolsStepIsTheTemplatesRunner(t *testing.T) {
	opts := options()
	opts.Inputs.Steps, opts.Slot.Step = []v1alpha1.Step{{Name: "scale", Tool: v1alpha1.Tool{"scale"}}}, "scale"
	if _, err := BuildDebug(opts, Debug{}); !errors.Is(err, ErrNoImage) {
		t.Errorf("with no image, got %v", err)
	}
	spec := mustBuildDebug(t, opts, Debug{Image: "given"}).Pod.Spec
	if len(containers(&spec)) != 1 || spec.Containers[0].Image != "given" || len(opts.Inputs.Steps[0].Tool) == 0 {
		t.Errorf("got %+v from %+v", spec, opts.Inputs.Steps)
	}
}

func TestDebugPodsThatAreRefused(t *testing.T) {
	for want, change := range map[string]func(*Inputs, *Debug){
		`no container "runner" beside the runner: it has proxy, seed, reindex, watch, mesh`: func(_ *Inputs, d *Debug) { d.Without = []string{"runner"} },
		"add --with seed": func(in *Inputs, _ *Debug) {
			in.Env = []corev1.EnvVar{{Name: "CPU", ValueFrom: &corev1.EnvVarSource{ResourceFieldRef: &corev1.ResourceFieldSelector{ContainerName: "seed"}}}}
		},
		`container "proxy" has $(TEXT) in a command`: func(in *Inputs, _ *Debug) {
			in.Parameters, in.Template.Spec.InitContainers[0].Args = []v1alpha1.Parameter{{Name: "TEXT"}}, []string{"$(TEXT)"}
		},
	} {
		opts, debug := withEveryKindOfContainer(), Debug{}
		change(&opts.Inputs, &debug)
		if _, err := BuildDebug(opts, debug); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
