package jobs

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
)

// noteOrigin lets a restored copy of the Job be told from a new one. A copy keeps the note that it came with,
// so each of its engines knows. The result is left in job.
func (r *reconciler) noteOrigin(ctx context.Context, job *batchv1.Job) error {
	if enginestate.HasOrigin(job) || enginestate.IsCopy(job) {
		return nil
	}
	noted := job.DeepCopy()
	metav1.SetMetaDataAnnotation(&noted.ObjectMeta, v1alpha1.AnnotationOrigin, enginestate.Origin(job))
	if err := r.client.Patch(ctx, noted, client.MergeFromWithOptions(job, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("noting the Job's origin: %w", err)
	}
	*job = *noted
	return nil
}
