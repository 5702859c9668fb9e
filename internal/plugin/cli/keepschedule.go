package cli

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const noteStaysSuspended = "The engine's schedule is suspended, so that the work is not done twice. Suspend or delete the CronJob, and then remove schedule.suspend."

// takeOverSchedule is for an engine that was created with its schedule suspended. That is resumed only after
// the CronJob is suspended, so wherever this fails, the two never both fire.
func (s *submission) takeOverSchedule(ctx context.Context, engine *v1alpha1.RunEngine) (*v1alpha1.RunEngine, error) {
	switch {
	case s.cronJob == nil:
		return engine, nil
	case s.dryRun:
		s.console.Note(noteStaysSuspended)
		return engine, nil
	case ptr.Deref(s.cronJob.Spec.Suspend, false):
		s.console.Note("The CronJob is suspended, and so is the engine's schedule.")
		return engine, nil
	}
	if err := s.suspendCronJob(ctx); err != nil {
		return nil, fmt.Errorf("CronJob %s cannot be suspended: %s. %s", s.cronJob.Name, describe.Error(err), noteStaysSuspended)
	}
	resume := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"schedule":{"suspend":null}}}`, engine.UID)
	resumed, err := s.cluster.Engines.Patch(ctx, engine.Name, types.MergePatchType, resume, metav1.PatchOptions{FieldManager: cluster.FieldManager})
	if err != nil {
		return nil, fmt.Errorf("neither the CronJob nor the engine fires until you remove schedule.suspend from engine %s: %w", engine.Name, err)
	}
	return resumed, nil
}

// suspendCronJob also looks for the one in a file, which is most likely in the cluster too.
func (s *submission) suspendCronJob(ctx context.Context) error {
	if s.cronJob.Name == "" {
		return nil
	}
	suspend := []byte(`{"spec":{"suspend":true}}`)
	live, err := s.cluster.Batch.CronJobs(s.cluster.Namespace).Patch(ctx, s.cronJob.Name, types.MergePatchType, suspend, metav1.PatchOptions{FieldManager: cluster.FieldManager})
	switch {
	case apierrors.IsNotFound(err):
		return nil
	case err != nil:
		return err
	}
	s.console.Note(fmt.Sprintf("CronJob %s is suspended. Delete it, and take it out of whatever applies it.", live.Name))
	if len(live.Status.Active) > 0 {
		s.console.Warn(fmt.Sprintf("Its Job %s is still running, and the engine's first tick does not wait for that.", live.Status.Active[0].Name))
	}
	return nil
}
