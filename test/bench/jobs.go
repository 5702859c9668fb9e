package main

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// managedJobs is RunEngine, asked as the Job controller is.
func managedJobs(program string) contender {
	c := jobController(ours, program)
	c.command = runEngine(program).command
	c.newRun = func(meta metav1.ObjectMeta, template corev1.PodTemplateSpec) client.Object {
		return &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: template, BackoffLimit: new(int32(0)), ManagedBy: new(v1alpha1.JobManager)}}
	}
	return c
}

func jobBurst(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		measured, err := burst(runs)(ctx, a)
		return figures{jobBurstRate: measured[burstRate], jobBurstSustained: measured[sustainedRate], jobBurstWrites: measured[writesPerRun], jobBurstServer: measured[serverAllocated]}, err
	}
}

// managedJob times Jobs on an idle controller.
func managedJob(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		took, err := medianSingleRun(ctx, a, runs)
		return figures{singleJob: took}, err
	}
}

// amongJobs takes the peak memory of a start beside Jobs that are not the manager's.
func amongJobs(jobs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := inParallel(ctx, jobs, func(i int) error {
			return a.Create(ctx, &batchv1.Job{
				ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespacePublic, Name: fmt.Sprint("stranger-", i)},
				Spec:       batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: podSpec(dieSlowly)}},
			})
		}); err != nil {
			return nil, err
		}
		// A managed Job completes only once the manager has read through all the others.
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		peak, err := a.controller.peakMiB()
		return figures{besideJobs: peak}, err
	}
}
