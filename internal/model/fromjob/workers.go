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
)

const (
	// maxWorkers is the most that spec.workers.count takes.
	maxWorkers    = 100
	indexVariable = "JOB_COMPLETION_INDEX"
)

// convertCounts gives a worker to each pod of a Job that runs them all at once. Any other Job gets one runner.
func convertCounts(job batchv1.JobTemplateSpec, spec *v1alpha1.RunEngineSpec) Differences {
	count, d := countPods(job.Spec)
	indexed := ptr.Deref(job.Spec.CompletionMode, "") == batchv1.IndexedCompletion
	d.addIf(indexed && len(d) > 0, "completionMode", "a runner that stands for several indexes gets no "+indexVariable)
	if len(d) > 0 {
		count, indexed = 1, false
	}
	if count > 1 || indexed || spec.Workers != nil {
		spec.Workers = cmp.Or(spec.Workers, &v1alpha1.WorkersSpec{})
		spec.Workers.Count = count
	}
	if indexed {
		d = append(d, askForIndexes(spec.Template, job.Name)...)
	}
	d.addIf(job.Spec.BackoffLimitPerIndex != nil, "backoffLimitPerIndex", "no index is retried or fails alone, so it counts as retry.limit of the whole run")
	d.addIf(job.Spec.MaxFailedIndexes != nil, "maxFailedIndexes", "the first index that fails ends them all")
	d.addIf(job.Spec.SuccessPolicy != nil, "successPolicy", "every runner must exit 0")
	d.addIf(job.Spec.Scheduling != nil, "scheduling", "each runner pod is scheduled alone")
	return d
}

// countPods is how many pods the Job needs if none fails. Without completions, that is as many as it starts.
func countPods(job batchv1.JobSpec) (count int32, d Differences) {
	parallelism := ptr.Deref(job.Parallelism, 1)
	count, field := parallelism, "parallelism"
	if job.Completions != nil {
		count, field = *job.Completions, "completions"
	}
	switch {
	case count < 1 || count > maxWorkers:
		d.addIf(true, field, fmt.Sprintf("a run has from 1 to %d workers, so the engine has one runner in place of %d", maxWorkers, count))
	case parallelism < count:
		d.addIf(true, "parallelism", fmt.Sprintf("workers all run at once, so the engine has one runner unless it equals spec.completions, which is %d", count))
	}
	return count, d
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

// repeatedWorkers is for a Job whose author has not asked for an engine's retries.
func repeatedWorkers(job batchv1.JobSpec, spec *v1alpha1.RunEngineSpec) (d Differences) {
	d.addIf(spec.Workers != nil && spec.Workers.Count > 1 && *spec.Retry.Limit > 0 && job.BackoffLimitPerIndex == nil, "backoffLimit", fmt.Sprintf(
		"a retry repeats every worker, also those that succeeded; set it to 0, or accept that with \"retry: {limit: %d}\" in the annotation %s",
		*spec.Retry.Limit, v1alpha1.AnnotationSpec))
	return d
}
