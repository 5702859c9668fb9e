// Package fromjob translates a Job into the spec of an engine, and says where the two differ.
// It serves both managed Jobs and run --from. It is pure.
package fromjob

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// defaultBackoffLimit is a Job's. A CronJob's template and a file lack it.
	defaultBackoffLimit = 6
	// maxBackoffSeconds is the Job controller's.
	maxBackoffSeconds = 600
)

// Managed returns the spec of the engine that runs on a Job's behalf. The Job stays, so its
// metadata, selector, TTL and suspend go on working. The error is about its annotation.
func Managed(job batchv1.JobTemplateSpec) (v1alpha1.RunEngineSpec, Differences, error) {
	if stray := strayAnnotations(job); len(stray) > 0 {
		return v1alpha1.RunEngineSpec{}, nil, stray[0]
	}
	return translate(job, true, everyContainerIsWork)
}

// FollowEdits sets what may change while a Job runs. It needs nothing of the Job's template, and takes a spec that has rules for a Job.
func FollowEdits(job batchv1.JobTemplateSpec, spec *v1alpha1.RunEngineSpec) error {
	var annotated v1alpha1.RunEngineSpec
	if err := decodeSpec(job.Annotations[v1alpha1.AnnotationSpec], &annotated); err != nil {
		return err
	}
	setCounts(job.Spec, spec)
	convertLimits(job.Spec, &annotated, spec)
	return nil
}

// Copy returns the spec of an engine that stands alone. runner may name the container that alone decides.
func Copy(job batchv1.JobTemplateSpec, runner string) (v1alpha1.RunEngineSpec, Differences, error) {
	spec, d, err := translate(job, false, func(spec *v1alpha1.RunEngineSpec) (Differences, error) { return preferOneRunner(spec, runner) })
	if err != nil {
		return spec, nil, err
	}
	for _, stray := range strayAnnotations(job) {
		d.addIf(true, "metadata.annotations", stray.Error())
	}
	d = append(d, dropGeneratedLabels(spec.Template)...)
	if ttl := job.Spec.TTLSecondsAfterFinished; spec.RunID == "" {
		spec.TTLSecondsAfterFinished = ttl
	} else {
		d.addIf(ttl != nil, "ttlSecondsAfterFinished", "an engine with a runID is kept")
	}
	return spec, append(d, leftWithTheJob(job)...), nil
}

func translate(job batchv1.JobTemplateSpec, editable bool, assignContainers func(*v1alpha1.RunEngineSpec) (Differences, error)) (v1alpha1.RunEngineSpec, Differences, error) {
	spec := v1alpha1.RunEngineSpec{Template: job.Spec.Template.DeepCopy()}
	if err := decodeSpec(job.Annotations[v1alpha1.AnnotationSpec], &spec); err != nil {
		return spec, nil, fmt.Errorf("the annotation %s is not valid: %w", v1alpha1.AnnotationSpec, err)
	}
	annotated := spec
	spec.Job = &v1alpha1.JobRules{}
	joinCronJobSeries(job, &spec)
	ofContainers, err := assignContainers(&spec)
	if err != nil {
		return spec, nil, err
	}
	if len(spec.Guards) > 0 {
		// An engine would take the first container, even if that is a guard.
		spec.RunnerContainer = runnerOf(&spec)
	}
	ofCounts := convertCounts(job, &spec, editable)
	convertLimits(job.Spec, &annotated, &spec)
	convertSuccessPolicy(job.Spec.SuccessPolicy, spec.Job)
	spec.Retry.MaxBackoffSeconds = cmp.Or(spec.Retry.MaxBackoffSeconds, new(int32(maxBackoffSeconds)))
	ofPolicy, ofPod := convertFailurePolicy(job.Spec.PodFailurePolicy, spec.Job), convertPod(&spec)
	return spec, slices.Concat(ofCounts, ofPolicy, ofPod, ofContainers), nil
}

// leftWithTheJob lists what only the Job itself can do.
func leftWithTheJob(job batchv1.JobTemplateSpec) (d Differences) {
	spec := job.Spec
	manager := ptr.Deref(spec.ManagedBy, batchv1.JobControllerName)
	d.addIf(ptr.Deref(spec.Suspend, false), "suspend", "the engine starts at once")
	d.addIf(ptr.Deref(spec.ManualSelector, false), "selector", "the manager labels the run's pods itself")
	d.addIf(manager != batchv1.JobControllerName && manager != v1alpha1.JobManager, "managedBy", "the manager runs the engine")

	// They could make a GitOps tool or a queue take the engine for its own.
	labels := sets.List(sets.KeySet(job.Labels).Difference(sets.KeySet(spec.Template.Labels)))
	d.addIf(len(labels) > 0, "metadata.labels", "the engine lacks "+strings.Join(labels, ", "))
	annotations := slices.DeleteFunc(slices.Sorted(maps.Keys(job.Annotations)), func(key string) bool {
		return strings.Contains(key, "kubernetes.io/") || isOurs(key)
	})
	d.addIf(len(annotations) > 0, "metadata.annotations", "the engine lacks "+strings.Join(annotations, ", "))
	return d
}

// OfCronJob lists what a CronJob has besides its Job.
func OfCronJob(spec batchv1.CronJobSpec) Differences {
	d, policy := Differences{{"schedule", "the engine runs once, now"}}, spec.ConcurrencyPolicy
	d.addIf(policy != "" && policy != batchv1.AllowConcurrent, "concurrencyPolicy", fmt.Sprintf("despite %s, the run can overlap with the CronJob's own Jobs", policy))
	return d
}

// WholeSeconds fits a period into the range of timeoutSeconds.
func WholeSeconds(seconds int64) *int32 {
	return new(int32(min(max(seconds, 1), math.MaxInt32)))
}

// Difference is something that an engine does otherwise than the Job that it was made from.
type Difference struct {
	// Field is the path below the Job's spec, or one that begins with metadata.
	Field string
	// Instead says what the engine does.
	Instead string
}

func (d Difference) String() string {
	return d.Field + ": " + d.Instead
}

// Differences is empty if the translation is faithful.
type Differences []Difference

func (d *Differences) addIf(applies bool, field, instead string) {
	if applies {
		*d = append(*d, Difference{field, instead})
	}
}
