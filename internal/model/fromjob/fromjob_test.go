package fromjob

import (
	"fmt"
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

func mustCopy(t *testing.T, job batchv1.JobTemplateSpec) (v1alpha1.RunEngineSpec, Differences) {
	t.Helper()
	spec, differences, err := Copy(job, "")
	if err != nil {
		t.Fatal(err)
	}
	return spec, differences
}

func fields(differences Differences) string {
	var all []string
	for _, difference := range differences {
		all = append(all, difference.Field)
	}
	return strings.Join(all, " ")
}

func TestAJobBecomesAnEngine(t *testing.T) {
	job := storedJob()
	job.Spec.BackoffLimit, job.Spec.ActiveDeadlineSeconds, job.Spec.TTLSecondsAfterFinished = new(int32(2)), new(int64(60)), new(int32(5))
	want := v1alpha1.RunEngineSpec{
		Template:       &corev1.PodTemplateSpec{Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main"}}}},
		Retry:          v1alpha1.RetrySpec{Limit: new(int32(2)), MaxBackoffSeconds: new(int32(600))},
		Job:            &v1alpha1.JobRules{BackoffLimit: new(int32(2))},
		TimeoutSeconds: new(int32(60)), TTLSecondsAfterFinished: new(int32(5)),
	}
	want.Template.Labels = map[string]string{"app": "shop"}

	got, differences := mustCopy(t, job)
	if diff := cmp.Diff(want, got); diff != "" || len(differences) > 0 {
		t.Errorf("it has the differences %q, and (-want +got):\n%s", differences, diff)
	}
	if got, _ := mustCopy(t, storedJob()); *got.Retry.Limit != 6 {
		t.Errorf("with no backoffLimit, retry.limit is %d, want a Job's default of 6", *got.Retry.Limit)
	}
}

func TestWhatOnlyACopyLosesIsListed(t *testing.T) {
	type job = batchv1.JobTemplateSpec
	for want, change := range map[string]func(*job){
		"suspend":              func(j *job) { j.Spec.Suspend = new(true) },
		"selector":             func(j *job) { j.Spec.ManualSelector = new(true) },
		"managedBy":            func(j *job) { j.Spec.ManagedBy = new("example.com/queue") },
		"metadata.labels":      func(j *job) { j.Labels = map[string]string{"team": "a"} },
		"metadata.annotations": func(j *job) { j.Annotations["helm.sh/hook"] = "pre-install" },
		"ttlSecondsAfterFinished": func(j *job) {
			j.Annotations[v1alpha1.AnnotationSpec], j.Spec.TTLSecondsAfterFinished = "runID: a", new(int32(5))
		},
		"template.metadata.labels": func(j *job) {
			label := &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['job-name']"}
			j.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "JOB", ValueFrom: &corev1.EnvVarSource{FieldRef: label}}}
		},
	} {
		t.Run(want, func(t *testing.T) {
			j := storedJob()
			change(&j)
			if _, differences := mustCopy(t, j); fields(differences) != want {
				t.Errorf("a copy has the differences %q", differences)
			}
			spec, differences, err := Managed(j)
			if err != nil || len(differences) > 0 || spec.TTLSecondsAfterFinished != nil || !cmp.Equal(spec.Template.Labels, j.Spec.Template.Labels) {
				t.Errorf("a managed Job gets %v, %q and %+v", err, differences, spec)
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
		"none stands out":           {containers: "a b c", work: "b c"},
		"one is named runner":       {containers: "a runner", byDefault: "a", runner: "runner", says: "runner alone decides"},
		"one is kubectl's default":  {containers: "a b", byDefault: "b", runner: "b", says: "b alone decides"},
		"the default is none":       {containers: "a b", byDefault: "gone", work: "b"},
		"one is chosen":             {containers: "a runner b", byDefault: "a", chosen: "b", runner: "b", says: "b alone decides"},
		"the choice is not there":   {containers: "a b", chosen: "x", says: `"x" is not one of the Job's containers: choose one of a, b`},
		"it is not the only either": {containers: "a", chosen: "x", says: "choose one of a"},
	} {
		t.Run(name, func(t *testing.T) {
			spec := v1alpha1.RunEngineSpec{Template: &corev1.PodTemplateSpec{}, Job: &v1alpha1.JobRules{}}
			spec.Template.Annotations = map[string]string{annotationDefaultContainer: tc.byDefault}
			for container := range strings.FieldsSeq(tc.containers) {
				spec.Template.Spec.Containers = append(spec.Template.Spec.Containers, corev1.Container{Name: container})
			}
			differences, err := preferOneRunner(&spec, tc.chosen)
			said := strings.Trim(fmt.Sprint(differences), "[]")
			if err != nil {
				said = err.Error()
			}
			if spec.RunnerContainer != tc.runner || strings.Join(spec.WorkContainers, " ") != tc.work || !strings.Contains(said, tc.says) || tc.says == "" && said != "" {
				t.Errorf("the runner is %q, the work %q, and it says %q", spec.RunnerContainer, spec.WorkContainers, said)
			}
			if spec.Job.AwaitContainers != (tc.work != "") {
				t.Errorf("awaitContainers is %t", spec.Job.AwaitContainers)
			}
		})
	}
}
