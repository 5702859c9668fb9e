package main

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/model/fromjob"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/runner"
)

// floorQueue creates and removes the pods that the manager would for a managed Job. It has no engine, and writes only the Job's end.
type floorQueue struct {
	client     client.Client
	job        *batchv1.Job
	inputs     runner.Inputs
	next, done atomic.Int32
}

func newFloorQueue(c client.Client, job *batchv1.Job) (*floorQueue, error) {
	spec, _, err := fromjob.Managed(batchv1.JobTemplateSpec{ObjectMeta: job.ObjectMeta, Spec: job.Spec})
	if err != nil {
		return nil, err
	}
	q := &floorQueue{client: c, job: job.DeepCopy(), inputs: runner.InputsBesideTemplate(&spec)}
	q.inputs.Template = *spec.Template
	return q, nil
}

func (q *floorQueue) begin(ctx context.Context) error {
	return inParallel(ctx, int(*q.job.Spec.Parallelism), func(int) error { return q.createNext(ctx) })
}

func (q *floorQueue) createNext(ctx context.Context) error {
	index, total := q.next.Add(1)-1, *q.job.Spec.Completions
	if index >= total {
		return nil
	}
	pod, err := runner.Build(runner.Options{
		Slot:   runner.Slot{Engine: client.ObjectKeyFromObject(q.job), UID: q.job.UID + "e", Run: 1, Attempt: 1, Worker: index, Digest: fmt.Sprintf("%024d", 0)},
		Inputs: q.inputs, Worker: runner.Worker{Total: total}, Job: metav1.NewControllerRef(q.job, batchv1.SchemeGroupVersion.WithKind("Job")),
	})
	if err != nil {
		return err
	}
	return q.client.Create(ctx, pod)
}

// replace is for a pod that has succeeded.
func (q *floorQueue) replace(ctx context.Context, pod *corev1.Pod) error {
	if err := errors.Join(q.createNext(ctx), cleanup.Operation{Action: cleanup.Discard, Object: pod}.Apply(ctx, q.client)); err != nil {
		return err
	}
	if q.done.Add(1) < *q.job.Spec.Completions {
		return nil
	}
	status, now := &q.job.Status, metav1.Now()
	status.StartTime, status.CompletionTime, status.Succeeded = &now, &now, q.done.Load()
	if ptr.Deref(q.job.Spec.CompletionMode, "") == batchv1.IndexedCompletion {
		status.CompletedIndexes = indexes.First(status.Succeeded).String()
	}
	for _, condition := range []batchv1.JobConditionType{batchv1.JobSuccessCriteriaMet, batchv1.JobComplete} {
		status.Conditions = append(status.Conditions, batchv1.JobCondition{Type: condition, Status: corev1.ConditionTrue})
	}
	return q.client.Status().Update(ctx, q.job)
}

// serveQueues adds the watches that drive a floorQueue for each Job.
func serveQueues(ctx context.Context, c client.Client, watches cache.Cache, running *errgroup.Group) error {
	var queues, replaced sync.Map
	places := make(chan struct{}, clients)
	seeJob := func(job *batchv1.Job) {
		if job.Status.CompletionTime != nil {
			return
		}
		running.Go(func() error {
			q, err := newFloorQueue(c, job)
			if err != nil {
				return err
			}
			queues.Store(job.UID, q)
			return q.begin(ctx)
		})
	}
	seePod := func(pod *corev1.Pod) {
		q, known := queues.Load(pod.OwnerReferences[0].UID)
		if !known || pod.Status.Phase != corev1.PodSucceeded {
			return
		}
		if _, again := replaced.LoadOrStore(pod.UID, true); !again {
			running.Go(func() error {
				places <- struct{}{}
				defer func() { <-places }()
				return q.(*floorQueue).replace(ctx, pod.DeepCopy())
			})
		}
	}
	return errors.Join(watch(ctx, watches, &batchv1.Job{}, seeJob), watch(ctx, watches, &corev1.Pod{}, seePod))
}
