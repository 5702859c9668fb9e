package attempt

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// This file keeps in the attempt what its pods show of work that may be done, and of changes that nobody has heard of.

// over reports whether the worker has its outcome, and a pod in which nothing runs.
func over(v decide.View, worker v1alpha1.WorkerStatus) bool {
	pod := WorkerPod(v, worker)
	return worker.Reason != "" && pod != nil && SweepOf(v).Dead(pod)
}

// noteFinishedWork is for workers whose pods are dead, gone or given up on.
func noteFinishedWork(d *decide.Draft, workers []v1alpha1.WorkerStatus) {
	for _, worker := range workers {
		if attempt := d.Attempt(); attempt.Reason != v1alpha1.ReasonRunnerSucceeded {
			attempt.FinishedWork = cmp.Or(attempt.FinishedWork, finishedWorkOf(d.View, worker))
		}
	}
}

func finishedWorkOf(v decide.View, worker v1alpha1.WorkerStatus) string {
	pod := WorkerPod(v, worker)
	var container string
	if pod != nil {
		own := ReadReports(v, []*corev1.Pod{pod}, nil).Of(pod)
		container = runner.FinishedWork(pod, FailedStep(own.Steps()) != nil)
	}
	if pod != nil && !v.RunSettings().RepeatInit {
		container = cmp.Or(container, runner.FinishedInit(pod))
	}
	switch {
	case container != "":
		return fmt.Sprintf("container %s in pod %s", container, pod.Name)
	case lost(worker), pod == nil && worker.ExitCode != nil && *worker.ExitCode == 0:
		return "pod " + worker.PodName
	}
	return ""
}

// lost is for a worker whose pod is dead, gone or given up on.
func lost(worker v1alpha1.WorkerStatus) bool {
	return worker.MayHaveStarted && worker.ExitCode == nil
}

// noteLostReports is for the attempt's end. Only a live report outlasts a runner's node.
func noteLostReports(d *decide.Draft, workers []v1alpha1.WorkerStatus) {
	unheard := func(worker v1alpha1.WorkerStatus) bool {
		if pod := WorkerPod(d.View, worker); pod != nil {
			return pod.Annotations[v1alpha1.AnnotationReport] == ""
		}
		return len(workers) > 1 || !slices.ContainsFunc(d.Status.Targets, func(t v1alpha1.TargetStatus) bool { return t.State != v1alpha1.TargetTargeted })
	}
	d.Attempt().Unreported = d.RunSettings().Targets && slices.ContainsFunc(workers, func(w v1alpha1.WorkerStatus) bool { return lost(w) && unheard(w) })
}
