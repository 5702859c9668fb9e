package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/fromjob"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/internal/plugin/debugpod"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// FindDebugSubject takes what FindRun does, and also what has had no run. It reads no pod.
func (c *Client) FindDebugSubject(ctx context.Context, name string, number int32) (debugpod.Subject, error) {
	s := debugpod.Subject{
		Name:       types.NamespacedName{Namespace: c.Namespace, Name: name},
		ReadValues: func(key v1alpha1.ConfigMapKey) ([]string, error) { return c.readValues(ctx, key) },
	}
	if engine, err := c.GetEngine(ctx, name); err == nil && engine.Status.Run == 0 && number == 0 {
		return c.withSpecOfEngine(ctx, s, engine)
	}
	run, err := c.FindRun(ctx, name, number)
	if errors.Is(err, ErrNoEngine) && number == 0 {
		return c.withSpecOfManaged(ctx, s, err)
	}
	if err != nil {
		return s, err
	}
	s, err = c.withRun(ctx, s, run)
	if err != nil {
		return s, err
	}
	if run.Engine != nil {
		return c.withSpecOfEngine(ctx, s, run.Engine)
	}
	return c.withSpecOfRecord(ctx, s, run.record)
}

// withRun takes the run from the status, or else its record, or else the history.
func (c *Client) withRun(ctx context.Context, s debugpod.Subject, run NamedRun) (debugpod.Subject, error) {
	if run.IsPresent() {
		s.Name.Name, s.Run = run.Engine.Name, run.Engine.Status
		// It adds only the image's digest.
		if found, _ := c.getRecord(ctx, RefOf(run.Engine, run.Number).RecordName()); found != nil {
			s.Logs = found.Logs
		}
		return s, nil
	}
	found, err := c.RequireRecord(ctx, run)
	if err == nil {
		s.Name.Name, s.Run, s.Logs = found.Spec.Engine, *describe.StatusInRecord(found), found.Logs
		s.Run.Phase, s.Run.Inputs.Run = found.Status.Phase, found.Spec.Digest
		s.Run.RunID, s.Run.ScheduledTime, s.Run.Request, s.Run.Parameters = found.Spec.RunID, found.Spec.ScheduledTime, found.Spec.Request, found.Spec.Parameters
		return s, nil
	}
	for _, past := range run.Engine.Status.History {
		if past.Run == run.Number {
			s.Name.Name, s.OnlyInHistory = run.Engine.Name, true
			s.Run = v1alpha1.RunEngineStatus{Run: past.Run, RunID: past.RunID, ScheduledTime: past.ScheduledTime, Attempt: past.Attempts, Request: &v1alpha1.ServedRequest{Name: past.Request}}
			return s, nil
		}
	}
	return s, err
}

func (c *Client) withSpecOfEngine(ctx context.Context, s debugpod.Subject, engine *v1alpha1.RunEngine) (debugpod.Subject, error) {
	if failed, standsIn := enginestate.StandsInFor(engine); standsIn {
		s.Name.Name, s.Run, s.Logs = failed.Name, v1alpha1.RunEngineStatus{}, nil
		return c.withSpecOfManaged(ctx, s, fmt.Errorf("engine %s only stands in for Job %s, which is gone, so no template is left", engine.Name, failed.Name))
	}
	s.Engine, s.Spec, s.Owner = engine, engine.Spec, asOwner(engine, v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	if ref := engine.Spec.PodTemplateRef; ref != nil && engine.Spec.Template == nil {
		shared, err := c.core.PodTemplates(c.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
		if err != nil {
			return s, fmt.Errorf("the template of engine %s cannot be read: %w", engine.Name, err)
		}
		s.Spec.Template = &shared.Template
	}
	return s, nil
}

// withSpecOfRecord looks for what is nearest to the record's engine. A record has no template.
func (c *Client) withSpecOfRecord(ctx context.Context, s debugpod.Subject, found *v1alpha1.RunRecord) (debugpod.Subject, error) {
	name, series := found.Spec.Engine, found.Spec.Series
	engine, err := c.GetEngine(ctx, name)
	switch {
	case err == nil && engine.UID == found.Spec.EngineUID:
		return c.withSpecOfEngine(ctx, s, engine)
	case err == nil:
		s.Substitute = "the new engine " + name
		return c.withSpecOfEngine(ctx, s, engine)
	case !errors.Is(err, ErrNoEngine):
		return s, err
	}
	if job := c.managedJob(ctx, name); job != nil {
		return withSpecOfJob(s, job)
	}
	if cronJob, err := c.Batch.CronJobs(c.Namespace).Get(ctx, cmp.Or(series, name), metav1.GetOptions{}); err == nil {
		return withSpecOfCronJob(s, cronJob)
	}
	if newest := c.newestEngineOf(ctx, series); newest != nil {
		s.Substitute = "engine " + newest.Name
		return c.withSpecOfEngine(ctx, s, newest)
	}
	return s, fmt.Errorf("engine %s is gone, and its record has no template. Nor can a Job, a CronJob or another engine of its series be read, so no pod can be made", name)
}

// withSpecOfManaged is for a name that has no run. It returns the error none unless a managed Job or CronJob has that name.
func (c *Client) withSpecOfManaged(ctx context.Context, s debugpod.Subject, none error) (debugpod.Subject, error) {
	if job := c.managedJob(ctx, s.Name.Name); job != nil {
		return withSpecOfJob(s, job)
	}
	if cronJob, err := c.Batch.CronJobs(c.Namespace).Get(ctx, s.Name.Name, metav1.GetOptions{}); err == nil && isManaged(cronJob.Spec.JobTemplate.Spec) {
		return withSpecOfCronJob(s, cronJob)
	}
	return s, none
}

// managedJob is nil if there is none, or it cannot be read.
func (c *Client) managedJob(ctx context.Context, name string) *batchv1.Job {
	job, err := c.Batch.Jobs(c.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil || !isManaged(job.Spec) {
		return nil
	}
	return job
}

func isManaged(job batchv1.JobSpec) bool {
	return ptr.Deref(job.ManagedBy, "") == v1alpha1.JobManager
}

func withSpecOfJob(s debugpod.Subject, job *batchv1.Job) (_ debugpod.Subject, err error) {
	s.Substitute, s.Owner = "Job "+job.Name, asOwner(job, batchv1.SchemeGroupVersion.WithKind("Job"))
	if s.Owner != nil {
		// Queues and alerts know a Job's pods by their controller.
		s.Owner.Controller = nil
	}
	s.Spec, _, err = fromjob.Managed(batchv1.JobTemplateSpec{ObjectMeta: job.ObjectMeta, Spec: job.Spec})
	return s, err
}

func withSpecOfCronJob(s debugpod.Subject, cronJob *batchv1.CronJob) (_ debugpod.Subject, err error) {
	s.Substitute, s.Owner = "CronJob "+cronJob.Name, asOwner(cronJob, batchv1.SchemeGroupVersion.WithKind("CronJob"))
	s.Spec, _, err = fromjob.Managed(fromjob.JobOf(cronJob))
	return s, err
}

// asOwner is a controller, so that no ReplicaSet adopts the pod. It holds up no deletion, and is nil where one would take the pod at once.
func asOwner(owner metav1.Object, kind schema.GroupVersionKind) *metav1.OwnerReference {
	if slices.Contains(owner.GetFinalizers(), metav1.FinalizerDeleteDependents) {
		return nil
	}
	reference := metav1.NewControllerRef(owner, kind)
	reference.BlockOwnerDeletion = nil
	return reference
}

func (c *Client) readValues(ctx context.Context, key v1alpha1.ConfigMapKey) ([]string, error) {
	found, err := c.core.ConfigMaps(c.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	if saved, isText := found.Data[key.Key]; isText {
		return worklist.Lines([]byte(saved)), nil
	}
	return worklist.Lines(found.BinaryData[key.Key]), nil
}
