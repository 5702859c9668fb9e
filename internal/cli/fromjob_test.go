package cli

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// storedJob is a plain Job with what the API server adds to it.
func storedJob() batchv1.JobTemplateSpec {
	var job batchv1.JobTemplateSpec
	job.Labels = map[string]string{
		"app": "shop", "job-name": "j", "controller-uid": "1", batchv1.JobNameLabel: "j", batchv1.ControllerUidLabel: "1",
	}
	job.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: "{}"}
	job.Spec = batchv1.JobSpec{
		Parallelism: new(int32(1)), Completions: new(int32(1)), Suspend: new(false), CompletionMode: new(batchv1.NonIndexedCompletion),
		Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever,
			Containers:    []corev1.Container{{Name: "main", TerminationMessagePolicy: corev1.TerminationMessageReadFile}},
		}},
	}
	job.Spec.Template.Labels = job.Labels
	return job
}

func TestAJobBecomesAnEngine(t *testing.T) {
	job := storedJob()
	job.Spec.BackoffLimit, job.Spec.ActiveDeadlineSeconds, job.Spec.TTLSecondsAfterFinished = new(int32(2)), new(int64(60)), new(int32(5))
	want := v1alpha1.RunEngineSpec{
		Template:       &corev1.PodTemplateSpec{Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main"}}}},
		Retry:          v1alpha1.RetrySpec{Limit: new(int32(2))},
		TimeoutSeconds: new(int32(60)), TTLSecondsAfterFinished: new(int32(5)),
	}
	want.Template.Labels = map[string]string{"app": "shop"}

	got, differences := fromJob(job)
	if diff := cmp.Diff(want, got); diff != "" || len(differences) > 0 {
		t.Errorf("it has the differences %q, and (-want +got):\n%s", differences, diff)
	}
	if got, _ := fromJob(storedJob()); *got.Retry.Limit != 6 {
		t.Errorf("with no backoffLimit, retry.limit is %d, want a Job's default of 6", *got.Retry.Limit)
	}
}

func TestWhatAJobLosesIsListed(t *testing.T) {
	type job = batchv1.JobTemplateSpec
	pod := func(j *job) *corev1.PodSpec { return &j.Spec.Template.Spec }
	for want, change := range map[string]func(*job){
		"parallelism":             func(j *job) { j.Spec.Parallelism = new(int32(4)) },
		"completions":             func(j *job) { j.Spec.Completions = new(int32(4)) },
		"JOB_COMPLETION_INDEX":    func(j *job) { j.Spec.CompletionMode = new(batchv1.IndexedCompletion) },
		"backoffLimitPerIndex":    func(j *job) { j.Spec.BackoffLimitPerIndex = new(int32(1)) },
		"podFailurePolicy":        func(j *job) { j.Spec.PodFailurePolicy = &batchv1.PodFailurePolicy{} },
		"successPolicy":           func(j *job) { j.Spec.SuccessPolicy = &batchv1.SuccessPolicy{} },
		"suspend":                 func(j *job) { j.Spec.Suspend = new(true) },
		"managedBy":               func(j *job) { j.Spec.ManagedBy = new("example.com/queue") },
		"own labels: team":        func(j *job) { j.Labels = map[string]string{"team": "a"} },
		"own annotations: owner":  func(j *job) { j.Annotations["owner"] = "a" },
		"restartPolicy OnFailure": func(j *job) { pod(j).RestartPolicy = corev1.RestartPolicyOnFailure },
		"activeDeadlineSeconds":   func(j *job) { pod(j).ActiveDeadlineSeconds = new(int64(9)) },
		"restart rules":           func(j *job) { pod(j).Containers[0].RestartPolicy = new(corev1.ContainerRestartPolicyOnFailure) },
		"the value of JOB": func(j *job) {
			label := &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['job-name']"}
			pod(j).Containers[0].Env = []corev1.EnvVar{{Name: "JOB", ValueFrom: &corev1.EnvVarSource{FieldRef: label}}}
		},
	} {
		t.Run(want, func(t *testing.T) {
			j := storedJob()
			change(&j)
			spec, differences := fromJob(j)
			if len(differences) != 1 || !strings.Contains(differences[0], want) {
				t.Errorf("the differences are %q, want one about %s", differences, want)
			}
			if got := spec.Template.Spec; got.RestartPolicy != corev1.RestartPolicyNever || got.Containers[0].RestartPolicy != nil {
				t.Errorf("the kubelet could restart the runner of %v", got)
			}
		})
	}
}

func TestEveryContainerOfAJobIsWorkUnlessOneStandsOut(t *testing.T) {
	for name, tc := range map[string]struct {
		containers, byDefault, chosen string
		runner, work, says            string
	}{
		"one container":             {containers: "a"},
		"none stands out":           {containers: "a b c", work: "b c", says: "all must exit 0"},
		"one is named runner":       {containers: "a runner", byDefault: "a", runner: "runner", says: "runner alone decides"},
		"one is kubectl's default":  {containers: "a b", byDefault: "b", runner: "b", says: "b alone decides"},
		"the default is none":       {containers: "a b", byDefault: "gone", work: "b", says: "all must exit 0"},
		"one is chosen":             {containers: "a runner b", byDefault: "a", chosen: "b", runner: "b", says: "b alone decides"},
		"the choice is not there":   {containers: "a b", chosen: "x", says: `"x" is not one of the Job's containers: choose one of a, b`},
		"it is not the only either": {containers: "a", chosen: "x", says: "choose one of a"},
	} {
		t.Run(name, func(t *testing.T) {
			spec := v1alpha1.RunEngineSpec{Template: &corev1.PodTemplateSpec{}}
			spec.Template.Annotations = map[string]string{annotationDefaultContainer: tc.byDefault}
			for container := range strings.FieldsSeq(tc.containers) {
				spec.Template.Spec.Containers = append(spec.Template.Spec.Containers, corev1.Container{Name: container})
			}
			differences, err := assignContainers(&spec, tc.chosen)
			said := strings.Join(differences, "")
			if err != nil {
				said = err.Error()
			}
			if spec.RunnerContainer != tc.runner || strings.Join(spec.WorkContainers, " ") != tc.work || !strings.Contains(said, tc.says) || tc.says == "" && said != "" {
				t.Errorf("the runner is %q, the work %q, and it says %q", spec.RunnerContainer, spec.WorkContainers, said)
			}
		})
	}
}

func TestRunnerContainerNeedsAJob(t *testing.T) {
	if _, stderr, code := offline(t, "", "run", "a", "--image=busybox", "--runner-container=main"); code != 125 || !strings.Contains(stderr, "only with --from") {
		t.Errorf("it exits %d with %q", code, stderr)
	}
}
