package jobs

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/indexes"
)

// Kubernetes counts an index's failures on its latest pod. A suspension removes one that runs, and so its count, and keeps
// one that has failed. A Job's status has no place for that, so it is noted on the Job before its engine goes.

// indexFailures is for an engine that a suspension has ended.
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

// notedFailures is empty for a Job with no failed pod, which may have copied the note from another.
func notedFailures(job *batchv1.Job) (failures map[string]int32) {
	if job.Status.Failed == 0 || json.Unmarshal([]byte(job.Annotations[v1alpha1.AnnotationIndexFailures]), &failures) != nil || len(failures) == 0 {
		return nil
	}
	return failures
}

// noteFailures leaves the result in job.
func (r *reconciler) noteFailures(ctx context.Context, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	if job.Spec.BackoffLimitPerIndex == nil || engine.Spec.Job == nil || maps.Equal(indexFailures(engine), notedFailures(job)) {
		return nil
	}
	noted := job.DeepCopy()
	encoded, _ := json.Marshal(indexFailures(engine)) // It holds only numbers.
	metav1.SetMetaDataAnnotation(&noted.ObjectMeta, v1alpha1.AnnotationIndexFailures, string(encoded))
	if err := r.client.Patch(ctx, noted, client.MergeFromWithOptions(job, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("noting how often the Job's indexes have failed: %w", err)
	}
	*job = *noted
	return nil
}
