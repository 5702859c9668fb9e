package runner

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/runengine/runengine/api/v1alpha1"
)

func options(containers ...string) Options {
	opts := Options{Slot: Slot{
		Engine: types.NamespacedName{Namespace: "shop", Name: "migrate"}, UID: "uid-1", Run: 2, Attempt: 3, RunID: "v1", Digest: "abc",
	}}
	for _, name := range containers {
		opts.Inputs.Template.Spec.Containers = append(opts.Inputs.Template.Spec.Containers, corev1.Container{Name: name, Image: "image"})
	}
	return opts
}

func mustBuild(t *testing.T, opts Options) *corev1.Pod {
	t.Helper()
	before := opts.Inputs.Template.DeepCopy()
	pod, err := Build(opts)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(before, &opts.Inputs.Template); diff != "" {
		t.Errorf("Build changed its template:\n%s", diff)
	}
	return pod
}

func TestTemplateCannotOverrideLabelsOrVariables(t *testing.T) {
	opts := options("runner")
	opts.Slot.RunID = "$(HOME)"
	opts.Inputs.Steps = []v1alpha1.Step{{Name: "inject"}, {Name: "verify"}}
	opts.Inputs.Targets = []v1alpha1.Target{{Kind: "Pod", Names: []string{"a"}}}
	opts.Inputs.Template.Labels = map[string]string{"app": "db", v1alpha1.LabelEngineUID: "other"}
	opts.Inputs.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "A", Value: "template"}, {Name: v1alpha1.EnvRun, Value: "9"}, {Name: "B", Value: "$(A)"}}
	opts.Inputs.Env = []corev1.EnvVar{{Name: "C", Value: "new"}, {Name: "A", Value: "spec"}, {Name: v1alpha1.EnvUID, Value: "other"}}
	pod := mustBuild(t, opts)

	wantLabels := map[string]string{
		"app": "db", "runengine.dev/engine-uid": "uid-1", "runengine.dev/engine": "migrate",
		"runengine.dev/run": "2", "runengine.dev/attempt": "3", "runengine.dev/role": "runner", "velero.io/exclude-from-backup": "true",
	}
	if diff := cmp.Diff(wantLabels, pod.Labels); diff != "" {
		t.Errorf("labels:\n%s", diff)
	}
	var env []string
	for _, v := range pod.Spec.Containers[0].Env {
		if v.ValueFrom != nil {
			v.Value = v.ValueFrom.FieldRef.FieldPath
		}
		env = append(env, v.Name+"="+v.Value)
	}
	wantEnv := []string{
		"RUNENGINE_LABEL=runengine.dev/engine-uid=uid-1", "RUNENGINE_UID=uid-1", "RUNENGINE_NAME=migrate", "RUNENGINE_NAMESPACE=shop",
		"RUNENGINE_POD=metadata.name", "RUNENGINE_SERVICE_ACCOUNT=spec.serviceAccountName",
		"RUNENGINE_RUN=2", "RUNENGINE_RUN_ID=$$(HOME)", "RUNENGINE_ATTEMPT=3",
		"RUNENGINE_STEPS=inject,verify", `RUNENGINE_TARGETS=[{"kind":"Pod","namespace":"shop","names":["a"]}]`,
		"A=spec", "B=$(A)", "C=new",
	}
	if diff := cmp.Diff(wantEnv, env); diff != "" {
		t.Errorf("variables:\n%s", diff)
	}
}

func TestDefaultsFillOnlyWhatIsUnset(t *testing.T) {
	opts := options("proxy", "runner")
	opts.DefaultImage = "default"
	spec := &opts.Inputs.Template.Spec
	spec.RestartPolicy = corev1.RestartPolicyAlways
	spec.Containers[0].TerminationMessagePolicy = corev1.TerminationMessageReadFile
	spec.Containers[1].Image = ""
	pod := mustBuild(t, opts)

	proxy, runner := pod.Spec.Containers[0], pod.Spec.Containers[1]
	if proxy.Image != "image" || proxy.TerminationMessagePolicy != corev1.TerminationMessageReadFile {
		t.Errorf("proxy: %+v", proxy)
	}
	if runner.Image != "default" || runner.TerminationMessagePolicy != "" {
		t.Errorf("runner: %+v", runner)
	}
	if pod.Spec.RestartPolicy != corev1.RestartPolicyNever || pod.OwnerReferences[0].UID != "uid-1" || pod.Finalizers[0] != v1alpha1.FinalizerOutcome {
		t.Errorf("pod: %+v", pod)
	}
}

func TestRunnerIsTheNamedOneElseRunnerElseTheFirst(t *testing.T) {
	for _, tc := range []struct{ containers, named, want string }{
		{"a b", "", "a"},
		{"a runner", "", "runner"},
		{"a runner b", "b", "b"},
	} {
		opts := options(strings.Fields(tc.containers)...)
		opts.Inputs.RunnerContainer = tc.named
		if got := runnerSpec(mustBuild(t, opts)).Name; got != tc.want {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

func TestBuildNamesWhatToCorrect(t *testing.T) {
	for want, spoil := range map[string]func(*Inputs){
		`runnerContainer "x" is not in the template: choose one of a, b`: func(in *Inputs) { in.RunnerContainer = "x" },
		"the template has no containers":                                 func(in *Inputs) { in.Template.Spec.Containers = nil },
		`container "b" has no image`:                                     func(in *Inputs) { in.Template.Spec.Containers[1].Image = "" },
		"remove restartPolicy OnFailure":                                 func(in *Inputs) { in.Template.Spec.RestartPolicy = corev1.RestartPolicyOnFailure },
		`from container "a"`: func(in *Inputs) {
			in.Template.Spec.Containers[0].RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		},
		`from container "b"`: func(in *Inputs) {
			in.Template.Spec.Containers[1].RestartPolicyRules = []corev1.ContainerRestartRule{{}}
		},
	} {
		opts := options("a", "b")
		spoil(&opts.Inputs)
		if _, err := Build(opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnyEngineNameGivesAValidPod(t *testing.T) {
	long := strings.Repeat("a", 252)
	seen := map[string]bool{}
	for _, name := range []string{"a", "a.b", long + "x", long + "y", strings.Repeat("a.", 126) + "a", strings.Repeat("a-", 126) + "a"} {
		opts := options("runner")
		opts.Slot.Engine.Name, opts.Slot.UID, opts.Slot.Run = name, types.UID(shortHash(name)), math.MaxInt32
		pod := mustBuild(t, opts)
		label := pod.Labels[v1alpha1.LabelEngine]
		if problems := append(validation.IsDNS1123Label(pod.Name), validation.IsValidLabelValue(label)...); len(problems) > 0 {
			t.Errorf("pod %s, label %s: %v", pod.Name, label, problems)
		}
		if seen[pod.Name] || seen[label] {
			t.Errorf("pod %s or label %s is also another engine's", pod.Name, label)
		}
		seen[pod.Name], seen[label] = true, true
		if slot, ours := SlotOf(pod); !ours || slot != opts.Slot {
			t.Errorf("slot %+v, want %+v", slot, opts.Slot)
		}
	}
}

// A manager that named pods differently would start a second one after an upgrade.
func TestPodNamesNeverChange(t *testing.T) {
	if got, want := options().Slot.PodName(), "migrate-4a49acf8-2-3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACopyOfTheRunnerIsNotOurs(t *testing.T) {
	pod := mustBuild(t, options("runner"))
	pod.Name += "-copy"
	if _, ours := SlotOf(pod); ours {
		t.Error("the copy passes for a runner pod")
	}
}

func TestPodsTellOtherToolsToLeaveThemUnlessTheTemplateSaysOtherwise(t *testing.T) {
	const backup, karpenter, autoscaler = "velero.io/exclude-from-backup", "karpenter.sh/do-not-disrupt", "cluster-autoscaler.kubernetes.io/safe-to-evict"
	defaults := func(pod *corev1.Pod) string {
		return strings.Join([]string{pod.Labels[backup], pod.Annotations[karpenter], pod.Annotations[autoscaler]}, " ")
	}
	opts := options("runner")
	opts.Inputs.Teardown = &v1alpha1.Teardown{Command: []string{"undo"}}
	try := opts
	try.Slot.Try = 1
	teardown, err := BuildTeardown(try, Ending{})
	if err != nil {
		t.Fatal(err)
	}
	got := []string{defaults(mustBuild(t, opts)), defaults(teardown)}
	opts.Inputs.Template.Labels = map[string]string{backup: "false"}
	opts.Inputs.Template.Annotations = map[string]string{karpenter: "false", autoscaler: "true"}
	if diff := cmp.Diff([]string{"true true false", "true true false", "false false true"}, append(got, defaults(mustBuild(t, opts)))); diff != "" {
		t.Error(diff)
	}
}
