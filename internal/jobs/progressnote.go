package jobs

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
)

// progressNote is what a Job's status has no place for. It is put on the Job before a suspension removes its engine.
type progressNote struct {
	// UID tells a Job's own note from one that it was copied with.
	UID      types.UID             `json:"uid"`
	Failures map[string]int32      `json:"failures,omitempty"`
	Steps    *v1alpha1.MarkedSteps `json:"steps,omitempty"`
}

// indexFailures follows Kubernetes, which counts an index's failures on its latest pod. A suspension removes
// one that runs, and so its count, and keeps one that has failed.
func indexFailures(engine *v1alpha1.RunEngine) map[string]int32 {
	failures, queue := maps.Collect(maps.All(engine.Spec.Job.Before.Failures)), ptr.Deref(engine.Status.Queue, v1alpha1.QueueStatus{})
	for _, worker := range engine.Status.Workers {
		switch index := fmt.Sprint(worker.Index); {
		case worker.Ruling == v1alpha1.RulingCount:
			failures[index] = worker.Retries.Limit + 1
		case worker.Ruling == v1alpha1.RulingIgnore || worker.PodUID == "":
			failures[index] = worker.Retries.Limit
		default:
			delete(failures, index)
		}
	}
	ended := indexes.Parse(queue.SucceededIndexes).With(indexes.Parse(queue.FailedIndexes))
	maps.DeleteFunc(failures, func(key string, count int32) bool {
		index, err := strconv.ParseInt(key, 10, 32)
		return err != nil || count <= 0 || ended.Has(int32(index))
	})
	return failures
}

// stepsSoFar is nil unless a step has passed.
func stepsSoFar(engine *v1alpha1.RunEngine) *v1alpha1.MarkedSteps {
	steps := enginestate.StepsWithPods(&engine.Status)
	switch {
	case !engine.Status.MayHaveStarted && engine.Status.Run <= 1:
		return engine.Spec.Job.Before.Steps
	case !slices.ContainsFunc(steps, enginestate.StepPassed):
		return nil
	}
	return &v1alpha1.MarkedSteps{All: steps, TornDown: enginestate.TornDown(&engine.Status)}
}

func noteOn(job *batchv1.Job) (note progressNote) {
	if json.Unmarshal([]byte(job.Annotations[v1alpha1.AnnotationProgress]), &note) != nil || note.UID != job.UID {
		return progressNote{UID: job.UID}
	}
	return note
}

// noteProgress is for an engine that a suspension has ended. It leaves the result in job.
func (r *reconciler) noteProgress(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	if engine.Spec.Job == nil {
		return nil
	}
	note := progressNote{UID: job.UID, Steps: stepsSoFar(engine)}
	if job.Spec.BackoffLimitPerIndex != nil {
		note.Failures = indexFailures(engine)
	}
	if equality.Semantic.DeepEqual(note, noteOn(job)) {
		return nil
	}
	noted := job.DeepCopy()
	encoded, _ := json.Marshal(note) // It holds only what a status has held.
	metav1.SetMetaDataAnnotation(&noted.ObjectMeta, v1alpha1.AnnotationProgress, string(encoded))
	if err := r.client.Patch(ctx, noted, client.MergeFromWithOptions(job, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("noting how far the Job has come: %w", err)
	}
	*job = *noted
	return nil
}
