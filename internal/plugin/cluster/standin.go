package cluster

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// GetEngineOrStandIn also takes the name of a managed Job that has no engine. It is only for what changes nothing.
func (c *Client) GetEngineOrStandIn(ctx context.Context, name string) (*v1alpha1.RunEngine, error) {
	engine, gone := c.GetEngine(ctx, name)
	if !errors.Is(gone, ErrNoEngine) {
		return engine, gone
	}
	job := c.managedJob(ctx, name)
	if job == nil {
		return nil, gone
	}
	if standIn := c.standInOf(ctx, job.Name, job.UID); standIn != nil {
		c.listener.Note(fmt.Sprintf("Job %s has failed, and has no engine. Engine %s stands in for it.", name, standIn.Name))
		return standIn, nil
	}
	for _, condition := range job.Status.Conditions {
		if condition.Type == batchv1.JobFailed && condition.Status == corev1.ConditionTrue {
			return nil, fmt.Errorf("%w %s in namespace %s. The Job of that name has failed as %s", ErrNoEngine, name, c.Namespace,
				describe.OneLine(condition.Reason+": "+condition.Message))
		}
	}
	return nil, gone
}

// WarnOfFailedJob is for an engine that has stopped or completed, and whose Job has failed all the same.
func (c *Client) WarnOfFailedJob(ctx context.Context, engine *v1alpha1.RunEngine) {
	owner := metav1.GetControllerOfNoCopy(engine)
	if owner == nil || owner.Kind != "Job" || !engine.Status.Phase.Final() {
		return
	}
	if standIn := c.standInOf(ctx, owner.Name, owner.UID); standIn != nil {
		job, _ := enginestate.StandsInFor(standIn)
		c.listener.Warn(fmt.Sprintf("Job %s has failed, as engine %s tells. %s", job.Name, standIn.Name, describe.OneLine(job.Message)))
	}
}

// managedJob is nil if there is none, or it cannot be read.
func (c *Client) managedJob(ctx context.Context, name string) *batchv1.Job {
	job, err := c.Batch.Jobs(c.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil || ptr.Deref(job.Spec.ManagedBy, "") != v1alpha1.JobManager {
		return nil
	}
	return job
}

// standInOf is nil if there is none, or it cannot be read.
func (c *Client) standInOf(ctx context.Context, job string, uid types.UID) *v1alpha1.RunEngine {
	engine, err := c.GetEngine(ctx, enginestate.StandInName(job, uid))
	if err != nil {
		return nil
	}
	if failed, standsIn := enginestate.StandsInFor(engine); !standsIn || failed.UID != uid {
		return nil
	}
	return engine
}
