package fromjob

import (
	"cmp"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const indexVariable = "JOB_COMPLETION_INDEX"

// countPods is how many pods the Job needs if none fails, and how many it runs at once. Without completions, those are the same.
func countPods(job batchv1.JobSpec) (count, parallelism int32) {
	parallelism = ptr.Deref(job.Parallelism, 1)
	return ptr.Deref(job.Completions, parallelism), parallelism
}

// convertCounts gives a worker to each of those. A Job that needs one pod, and cannot be edited to need more, gets a single runner.
func convertCounts(job batchv1.JobTemplateSpec, spec *v1alpha1.RunEngineSpec, editable bool) (d Differences) {
	count, parallelism := countPods(job.Spec)
	indexed := ptr.Deref(job.Spec.CompletionMode, "") == batchv1.IndexedCompletion
	open := job.Spec.Completions == nil && job.Spec.Parallelism != nil
	hasSteps := slices.ContainsFunc(spec.Steps, enginestate.HasPod)
	if !hasSteps && (count > 1 || indexed || open && editable) || spec.Workers != nil {
		spec.Workers = cmp.Or(spec.Workers, &v1alpha1.WorkersSpec{})
		spec.Workers.OnFailure, spec.Job.UntilFirstSuccess = v1alpha1.OnFailureAbort, open
	}
	if job.Spec.BackoffLimitPerIndex != nil && spec.Workers != nil {
		spec.Workers.OnFailure = v1alpha1.OnFailureContinue
		metav1.SetMetaDataAnnotation(&spec.Template.ObjectMeta, batchv1.JobIndexFailureCountAnnotation, "")
	}
	setCounts(job.Spec, spec)
	if indexed {
		d = askForIndexes(spec.Template, job.Name)
	}
	d.addIf(hasSteps && (count > 1 || indexed), "completions", "steps with pods of their own run once; give the workers to a step")
	d.addIf(count > enginestate.MaxWorkers && !open, "completions", fmt.Sprintf("a run has %d workers at most", enginestate.MaxWorkers))
	d.addIf(min(count, parallelism) > enginestate.MaxParallelism, "parallelism", fmt.Sprintf("%d workers run at once at most", enginestate.MaxParallelism))
	d.addIf(spec.Workers != nil && spec.Workers.StartTogether && parallelism < count, "parallelism", "workers that start together all run at once")
	d.addIf(job.Spec.Scheduling != nil, "scheduling", "each runner pod is scheduled alone")
	return d
}

// setCounts keeps them within an engine's limits.
func setCounts(job batchv1.JobSpec, spec *v1alpha1.RunEngineSpec) {
	count, parallelism := countPods(job)
	spec.Job.Empty = job.Completions != nil && count == 0
	spec.Job.Paused = parallelism == 0 && !spec.Job.Empty
	if workers := spec.Workers; workers != nil {
		workers.Count, workers.Parallelism = min(max(count, 1), enginestate.MaxWorkers), 0
		if (parallelism < count || spec.Job.UntilFirstSuccess) && !workers.StartTogether {
			workers.Parallelism = min(max(parallelism, 1), enginestate.MaxParallelism)
		}
	}
}

// askForIndexes leaves blanks that the manager fills in for each worker. A teardown's stay blank.
func askForIndexes(template *corev1.PodTemplateSpec, jobName string) (d Differences) {
	const key = batchv1.JobCompletionIndexAnnotation
	metav1.SetMetaDataLabel(&template.ObjectMeta, key, "")
	metav1.SetMetaDataAnnotation(&template.ObjectMeta, key, "")
	for _, containers := range [][]corev1.Container{template.Spec.InitContainers, template.Spec.Containers} {
		for i, container := range containers {
			if !slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == indexVariable }) {
				index := &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.annotations['" + key + "']"}}
				containers[i].Env = append(containers[i].Env, corev1.EnvVar{Name: indexVariable, ValueFrom: index})
			}
		}
	}
	template.Spec.Hostname = cmp.Or(jobName, template.Spec.Hostname)
	d.addIf(template.Spec.Hostname == "" && template.Spec.Subdomain != "", "template.spec.subdomain",
		"the Job has no name to make hostnames of, so the workers get no DNS names; set template.spec.hostname")
	return d
}
