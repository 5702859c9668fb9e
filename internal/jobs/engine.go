package jobs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/fromjob"
	"github.com/runengine/runengine/internal/model/text"
)

// Annotations of a Job's engine.
const (
	// annotationJob is the Job's name and UID. Deleting a Job with orphaning strips the owner
	// reference, and leaves this. The name keeps a renamed copy of the engine from being the Job's.
	annotationJob = "runengine.dev/job"
	// annotationFailedBefore is the Job's status.failed from before its last suspension, on an engine without spec.job.
	annotationFailedBefore = "runengine.dev/job-failed-before"
	// annotationGeneration is the Job's that the engine's spec has followed last.
	annotationGeneration = "runengine.dev/job-generation"
	// annotationSuspended tells the stop that a suspension asked for from a person's.
	annotationSuspended = "runengine.dev/job-suspended"
)

var jobKind = batchv1.SchemeGroupVersion.WithKind("Job")

// jobOf returns the UID of the Job that the engine was made for, if any. While that Job goes
// on, the owner reference is enough, so that a replace which drops the annotation does not fail it.
func jobOf(engine metav1.Object) types.UID {
	if uid, ours := strings.CutPrefix(engine.GetAnnotations()[annotationJob], engine.GetName()+"/"); ours {
		return types.UID(uid)
	}
	if owner := ownerJob(engine); owner != nil && heldForJob(engine) {
		return owner.UID
	}
	return ""
}

func ownerJob(engine metav1.Object) *metav1.OwnerReference {
	if owner := metav1.GetControllerOfNoCopy(engine); owner != nil && owner.Kind == jobKind.Kind && owner.Name == engine.GetName() {
		return owner
	}
	return nil
}

func heldForJob(engine metav1.Object) bool {
	return slices.Contains(engine.GetFinalizers(), v1alpha1.FinalizerJob)
}

// mustOutliveJob is true for an engine that may stay for long after its deletion, which a foreground deletion of its Job would wait for.
func mustOutliveJob(engine *v1alpha1.RunEngine) bool {
	return engine.DeletionTimestamp != nil && enginestate.LeftSomething(&engine.Status) && ownerJob(engine) != nil
}

func failedBefore(engine *v1alpha1.RunEngine) int32 {
	failed, err := strconv.ParseInt(engine.Annotations[annotationFailedBefore], 10, 32)
	if err != nil {
		return 0
	}
	return int32(failed)
}

func templateOf(job *batchv1.Job) batchv1.JobTemplateSpec {
	return batchv1.JobTemplateSpec{ObjectMeta: job.ObjectMeta, Spec: job.Spec}
}

// engineFor needs the whole Job. It returns either an engine, or why the Job can have none.
func engineFor(job *batchv1.Job) (*v1alpha1.RunEngine, *outcome) {
	spec, differences, err := fromjob.Managed(templateOf(job))
	if err != nil {
		return nil, failure(v1alpha1.ReasonInvalidSpec, fmt.Sprintf("Nothing was started, because %v", err), "Correct it.", enginestate.StartJobOver)
	}
	if len(differences) > 0 {
		sentences := []string{"Nothing was started, because an engine would not do what this Job asks."}
		for _, difference := range differences {
			sentences = append(sentences, "spec."+difference.String())
		}
		return nil, failure(v1alpha1.ReasonUnsupportedField, text.Paragraph(sentences...), "Change that, or remove spec.managedBy.", enginestate.StartJobOver)
	}
	engine := &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: job.Namespace, Name: job.Name,
			Annotations:     map[string]string{annotationJob: job.Name + "/" + string(job.UID), annotationGeneration: fmt.Sprint(job.Generation)},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(job, jobKind)},
			Finalizers:      []string{v1alpha1.FinalizerJob},
		},
		Spec: spec,
	}
	fromjob.JoinSeries(engine, templateOf(job))
	if cronJob := fromjob.CronJobOf(templateOf(job)); cronJob != "" {
		engine.Annotations[v1alpha1.AnnotationCronJob], engine.Annotations[v1alpha1.AnnotationJobCreated] = cronJob, text.Time(job.CreationTimestamp.Time)
	}
	if creator := enginestate.Creator(job); creator != "" {
		engine.Annotations[v1alpha1.AnnotationCreatedBy] = creator
	}
	noteLabels(engine, job)
	if enginestate.IsCopy(job) {
		// That makes the engine a restored copy too, which starts nothing by itself.
		engine.Annotations[v1alpha1.AnnotationOrigin] = job.Annotations[v1alpha1.AnnotationOrigin]
	}
	engine.Spec.Job.Before = progressOf(job)
	return engine, nil
}

// noteLabels lets a freeze select the Job.
func noteLabels(engine *v1alpha1.RunEngine, job *batchv1.Job) {
	if note := enginestate.LabelsNote(job.Labels); note != engine.Annotations[v1alpha1.AnnotationLabels] {
		metav1.SetMetaDataAnnotation(&engine.ObjectMeta, v1alpha1.AnnotationLabels, note)
	}
}

// withEdits is nil unless the Job has been edited since the engine last followed it, in a way that matters. An older Job from a stale cache changes nothing.
func withEdits(job *batchv1.Job, engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	followed, _ := strconv.ParseInt(engine.Annotations[annotationGeneration], 10, 64) // Without one, any Job is newer.
	if engine.Spec.Job == nil || job.Generation <= followed || engine.Status.Phase.Final() || engine.DeletionTimestamp != nil {
		return nil
	}
	edited := engine.DeepCopy()
	// The annotation was valid when the engine was made. A mistake in it since then leaves the limits as they are.
	if fromjob.FollowEdits(templateOf(job), &edited.Spec) != nil || equality.Semantic.DeepEqual(edited.Spec, engine.Spec) {
		return nil
	}
	metav1.SetMetaDataAnnotation(&edited.ObjectMeta, annotationGeneration, fmt.Sprint(job.Generation))
	return edited
}

func owns(job *batchv1.Job, engine *v1alpha1.RunEngine) bool {
	return job != nil && engine != nil && jobOf(engine) == job.UID
}
