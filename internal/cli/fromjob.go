package cli

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// runnerName is the container that is the runner unless the spec names another.
const runnerName = "runner"

// annotationDefaultContainer names the container that kubectl logs and exec pick.
const annotationDefaultContainer = "kubectl.kubernetes.io/default-container"

// defaultBackoffLimit is a Job's. A CronJob's template is stored without it.
const defaultBackoffLimit = 6

// generatedLabels would make the Job's controller take the run's pods for its own.
var generatedLabels = []string{batchv1.ControllerUidLabel, batchv1.JobNameLabel, "controller-uid", "job-name"}

// differences says what an engine does otherwise than the Job that it was made from.
type differences []string

func (d *differences) addIf(applies bool, difference string) {
	if applies {
		*d = append(*d, difference)
	}
}

// readJob returns the Job that job/NAME or cronjob/NAME describes, and what a CronJob has besides.
func (c *cluster) readJob(ctx context.Context, source string) (batchv1.JobTemplateSpec, differences, error) {
	kind, name, _ := strings.Cut(source, "/")
	switch kind = strings.TrimSuffix(strings.ToLower(kind), ".batch"); {
	case name == "":
	case kind == "job" || kind == "jobs":
		job, err := c.batch.Jobs(c.namespace).Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return batchv1.JobTemplateSpec{}, nil, err
		}
		return batchv1.JobTemplateSpec{ObjectMeta: job.ObjectMeta, Spec: job.Spec}, nil, nil
	case kind == "cronjob" || kind == "cronjobs" || kind == "cj":
		cronJob, err := c.batch.CronJobs(c.namespace).Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return batchv1.JobTemplateSpec{}, nil, err
		}
		return cronJob.Spec.JobTemplate, cronJobDifferences(cronJob.Spec), nil
	}
	return batchv1.JobTemplateSpec{}, nil, fmt.Errorf("--from takes job/NAME or cronjob/NAME, not %q", source)
}

// fromJob returns the engine that is closest to a Job, and how the two differ.
func fromJob(job batchv1.JobTemplateSpec) (v1alpha1.RunEngineSpec, differences) {
	template := job.Spec.Template.DeepCopy()
	maps.DeleteFunc(template.Labels, func(key, _ string) bool { return slices.Contains(generatedLabels, key) })
	spec := v1alpha1.RunEngineSpec{
		Template:                template,
		TTLSecondsAfterFinished: job.Spec.TTLSecondsAfterFinished,
		Retry:                   v1alpha1.RetrySpec{Limit: new(ptr.Deref(job.Spec.BackoffLimit, defaultBackoffLimit))},
	}
	if job.Spec.BackoffLimitPerIndex != nil {
		// The API server has then made backoffLimit endless.
		spec.Retry.Limit = job.Spec.BackoffLimitPerIndex
	}
	if deadline := job.Spec.ActiveDeadlineSeconds; deadline != nil {
		spec.TimeoutSeconds = wholeSeconds(*deadline)
	}
	return spec, slices.Concat(jobDifferences(job), convertPod(&template.Spec))
}

func cronJobDifferences(spec batchv1.CronJobSpec) differences {
	d, policy := differences{"schedule: the engine runs once, now"}, spec.ConcurrencyPolicy
	d.addIf(policy != "" && policy != batchv1.AllowConcurrent, fmt.Sprintf("concurrencyPolicy %s: the run can overlap with the CronJob's own Jobs", policy))
	return d
}

func jobDifferences(job batchv1.JobTemplateSpec) (d differences) {
	spec := job.Spec
	d.addIf(ptr.Deref(spec.Parallelism, 1) != 1, "parallelism: an engine has one runner at a time")
	d.addIf(ptr.Deref(spec.Completions, 1) != 1, "completions: a run ends with its first success")
	d.addIf(ptr.Deref(spec.CompletionMode, "") == batchv1.IndexedCompletion, "completionMode: the runner gets no JOB_COMPLETION_INDEX")
	d.addIf(spec.BackoffLimitPerIndex != nil, "backoffLimitPerIndex: it became retry.limit")
	d.addIf(spec.MaxFailedIndexes != nil, "maxFailedIndexes: a run has no indexes")
	d.addIf(spec.PodFailurePolicy != nil, "podFailurePolicy: every failure is retried; narrow that with retry.when")
	d.addIf(spec.SuccessPolicy != nil, "successPolicy: the runner's exit alone decides")
	d.addIf(ptr.Deref(spec.Suspend, false), "suspend: the engine starts at once")
	d.addIf(ptr.Deref(spec.ManualSelector, false), "selector: the manager labels the run's pods itself")
	d.addIf(ptr.Deref(spec.ManagedBy, batchv1.JobControllerName) != batchv1.JobControllerName, "managedBy: the manager runs the engine")
	d.addIf(spec.Scheduling != nil, "scheduling: the runner pod is scheduled alone")
	d.addIf(spec.Template.Spec.ActiveDeadlineSeconds != nil && ptr.Deref(spec.BackoffLimit, defaultBackoffLimit) > 0,
		"a retry after the pod's activeDeadlineSeconds: it ends the run as TimedOut")

	// They could make a GitOps tool or a queue take the engine for its own.
	labels := sets.List(sets.KeySet(job.Labels).Difference(sets.KeySet(spec.Template.Labels)))
	d.addIf(len(labels) > 0, "the Job's own labels: "+strings.Join(labels, ", "))
	annotations := slices.DeleteFunc(slices.Sorted(maps.Keys(job.Annotations)), func(key string) bool { return strings.Contains(key, "kubernetes.io/") })
	d.addIf(len(annotations) > 0, "the Job's own annotations: "+strings.Join(annotations, ", "))
	return d
}

// convertPod leaves restarts to retry.limit.
func convertPod(pod *corev1.PodSpec) (d differences) {
	d.addIf(pod.RestartPolicy == corev1.RestartPolicyOnFailure, "restartPolicy OnFailure: each retry gets a new pod, so an emptyDir starts empty")
	pod.RestartPolicy = corev1.RestartPolicyNever
	for i := range pod.InitContainers {
		container := &pod.InitContainers[i]
		sidecar := ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
		d = append(d, convertContainer(container, sidecar)...)
	}
	for i := range pod.Containers {
		d = append(d, convertContainer(&pod.Containers[i], false)...)
	}
	return d
}

// assignContainers says which containers are work. As in the Job that is all of them, unless
// one stands out as the runner: it was chosen, is named so, or is kubectl's default.
func assignContainers(spec *v1alpha1.RunEngineSpec, chosen string) (differences, error) {
	var names []string
	for _, container := range spec.Template.Spec.Containers {
		names = append(names, container.Name)
	}
	if chosen != "" && !slices.Contains(names, chosen) {
		return nil, fmt.Errorf("--runner-container %q is not one of the Job's containers: choose one of %s", chosen, strings.Join(names, ", "))
	}
	if len(names) < 2 {
		return nil, nil
	}
	for _, candidate := range []string{chosen, runnerName, spec.Template.Annotations[annotationDefaultContainer]} {
		if slices.Contains(names, candidate) {
			spec.RunnerContainer = candidate
			return differences{fmt.Sprintf("waiting for every container: %s alone decides, and its exit stops the others", candidate)}, nil
		}
	}
	spec.WorkContainers = names[1:]
	return differences{"waiting for the other containers after one has failed: all must exit 0, and the first failure stops the rest"}, nil
}

func convertContainer(container *corev1.Container, sidecar bool) (d differences) {
	restarts := !sidecar && ptr.Deref(container.RestartPolicy, corev1.ContainerRestartPolicyNever) != corev1.ContainerRestartPolicyNever
	d.addIf(restarts || len(container.RestartPolicyRules) > 0, fmt.Sprintf("the restart rules of container %s: use retry.when", container.Name))
	if container.RestartPolicyRules = nil; restarts {
		container.RestartPolicy = nil
	}
	// The API server fills in File, which would keep a failure's last output out of the status.
	if container.TerminationMessagePolicy == corev1.TerminationMessageReadFile {
		container.TerminationMessagePolicy = ""
	}
	for _, variable := range container.Env {
		field := ptr.Deref(ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}).FieldRef, corev1.ObjectFieldSelector{})
		if slices.ContainsFunc(generatedLabels, func(key string) bool { return field.FieldPath == "metadata.labels['"+key+"']" }) {
			d = append(d, fmt.Sprintf("the value of %s in container %s: it came from a label of the Job", variable.Name, container.Name))
		}
	}
	return d
}

// wholeSeconds fits a period into the range of timeoutSeconds.
func wholeSeconds(seconds int64) *int32 {
	return new(int32(min(max(seconds, 1), math.MaxInt32)))
}
