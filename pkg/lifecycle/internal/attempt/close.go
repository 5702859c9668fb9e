package attempt

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// NoteEnd takes the last reports, and closes the attempt once its pods are dead. It
// leaves the waiting to the sweep. From the teardown on, the reports are the teardown's.
func NoteEnd(v decide.View) decide.Result {
	if v.Status.Teardown != nil {
		return decide.Result{}
	}
	if reads := sweepReads(v); len(reads) > 0 {
		return decide.Needs(reads...)
	}
	d, s := v.Draft(), SweepOf(v)
	reported := ReadReports(v, s.Runners, SpawnedPods(v))
	noteReports(d, reported)
	for _, pod := range s.Runners {
		KeepLabelled(d, pod)
	}
	for i, worker := range d.Status.Workers {
		if pod := WorkerPod(v, worker); pod != nil {
			d.Status.Workers[i] = reported.Of(pod).into(asPodShows(worker, pod), enginestate.TotalWorkers(d.Status))
		}
	}
	if alive := slices.ContainsFunc(s.Runners, func(pod *corev1.Pod) bool { return !s.Dead(pod) }); v.Attempt().FinishTime == nil && (!alive || s.GivingUp()) {
		if pods, verdicts := overtakenWithoutEvents(d.View); len(pods) > 0 {
			AwaitVerdicts(d, pods, verdicts)
			return decide.WaitFor(eventsUnread(v, pods[0])).From(d)
		}
		closeAttempt(d)
	}
	return decide.Result{}.From(d)
}

// closeAttempt notes the death of all workers.
func closeAttempt(d *decide.Draft) {
	workers := judgeOvertaken(d.View, ObservedWorkers(d.View))
	var finished *metav1.Time
	overtaken := outputs.ByWorker{}
	for i, worker := range workers {
		var state runner.State
		if pod := WorkerPod(d.View, worker); pod != nil {
			state = runner.WorkOf(pod)
			if succeeded(worker) && !succeeded(Worker(d.View, worker.Index)) {
				overtaken[worker.Index] = ReadReports(d.View, []*corev1.Pod{pod}, nil).Outputs()
			}
		}
		workers[i].MayHaveStarted = worker.MayHaveStarted || worker.PodUID != "" && !state.NeverStarted
		if end := cmp.Or(state.FinishTime, d.Timestamp()); finished == nil || finished.Before(end) {
			finished = end
		}
	}
	NoteWorkers(d, workers)
	noteOutputsOfWorkers(d, overtaken)
	noteFinishedWork(d, workers)
	for i, worker := range d.Status.Workers {
		if !worker.Closed {
			closeWorker(d, &d.Status.Workers[i])
		}
	}
	tally(d, nil)
	if d.Status.Queue == nil {
		d.Attempt().Unreported = d.Attempt().Unreported || leftUnreported(d.View, workers[0])
	}
	noteFiles(d)
	ruleOnAttempt(d, true)
	d.Attempt().FinishTime = cmp.Or(finished, d.Timestamp())
	closeStep(d)
}

// noteFiles notes what the sidecar of a dead runner pod has left out, for the first of which that is so. That changes no outcome.
func noteFiles(d *decide.Draft) {
	for _, worker := range slices.Backward(Workers(d.View)) {
		if pod := WorkerPod(d.View, worker); pod != nil && runner.FilesProblem(pod) != "" {
			d.Status.FilesProblem = FilesProblem(d.View, d.Status.Step, worker.Index, runner.FilesProblem(pod))
		}
	}
}

// FilesProblem is how the status words what a worker's files lack.
func FilesProblem(v decide.View, step string, worker int32, problem string) string {
	return text.OnlyIf(step != "", "Step "+step+": ") + text.OnlyIf(WorkersIn(v, step) > 1, fmt.Sprintf("Worker %d: ", worker)) + problem
}

// abortWorkers is for the workers that have no outcome when their attempt gets its own. It leaves open
// those that may just have finished by themselves, which only their dead pods can tell.
func abortWorkers(d *decide.Draft) {
	for i, worker := range d.Status.Workers {
		switch pod := WorkerPod(d.View, worker); {
		case worker.Reason != "":
		case pod == nil || pod.DeletionTimestamp != nil && !podstatus.Finished(pod) || !worker.MayHaveStarted:
			d.Status.Workers[i] = withOutcome(worker, v1alpha1.ReasonAborted, "")
		case worker.FinishTime != nil && pod.DeletionTimestamp == nil:
			// Its exit is known to have come before the manager's signal.
			d.Status.Workers[i].State = v1alpha1.WorkerEnded
		}
	}
}

// overtakenPod is the dead pod to judge such a worker by, or nil if it cannot have succeeded.
func overtakenPod(v decide.View, worker v1alpha1.WorkerStatus) *corev1.Pod {
	pod := WorkerPod(v, worker)
	switch {
	case worker.Reason != "" || pod == nil || !ptr.Equal(worker.ExitCode, new(int32(0))):
		return nil
	case worker.State == v1alpha1.WorkerEnded:
		return runner.AsBeforeItsSweep(pod)
	case pod.Status.Reason != "":
		// It was halted, and only clocks could say what came first.
		return nil
	}
	return pod
}

// overtakenWithoutEvents are the pods whose events judgeOvertaken lacks. Those that cannot be
// read are waited for, since a success that reads as Aborted would be repeated by a run that continues.
func overtakenWithoutEvents(v decide.View) (pods []*corev1.Pod, verdicts []runner.Verdict) {
	for _, worker := range ObservedWorkers(v) {
		pod := overtakenPod(v, worker)
		if pod == nil {
			continue
		}
		unreadable := v.Fetched.EventsFailures[pod.UID] != nil && !SweepOf(v).GivingUp()
		if verdict := VerdictOn(v, pod); verdict.NeedsEvents || unreadable && Undecided(verdict) {
			pods, verdicts = append(pods, pod), append(verdicts, verdict)
		}
	}
	return pods, verdicts
}

// judgeOvertaken gives each its outcome. In doubt that is Aborted.
func judgeOvertaken(v decide.View, workers []v1alpha1.WorkerStatus) []v1alpha1.WorkerStatus {
	for i, worker := range workers {
		if pod := overtakenPod(v, worker); pod != nil && verdictOnWorker(v, worker, pod, ReadReports(v, []*corev1.Pod{pod}, nil)).Reason == v1alpha1.ReasonRunnerSucceeded {
			workers[i] = withOutcome(worker, v1alpha1.ReasonRunnerSucceeded, "")
		} else if worker.Reason == "" {
			workers[i] = withOutcome(worker, v1alpha1.ReasonAborted, "")
		}
	}
	return workers
}

// noteFinishedWork is for workers whose pods are dead, gone or given up on.
func noteFinishedWork(d *decide.Draft, workers []v1alpha1.WorkerStatus) {
	for _, worker := range workers {
		if attempt := d.Attempt(); !enginestate.Succeeded(attempt.Reason) {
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

// leftUnreported is for a worker whose pod is dead, gone or given up on. Only a live report outlasts a runner's node.
func leftUnreported(v decide.View, worker v1alpha1.WorkerStatus) bool {
	// The undo of a tool needs no report.
	if !v.RunSettings().Targets || !lost(worker) || enginestate.RunsTool(v.Status) {
		return false
	}
	if pod := WorkerPod(v, worker); pod != nil {
		return pod.Annotations[v1alpha1.AnnotationReport] == ""
	}
	return enginestate.TotalWorkers(v.Status) > 1 || !slices.ContainsFunc(v.Status.Targets, func(t v1alpha1.TargetStatus) bool {
		return t.State != v1alpha1.TargetTargeted && t.Step == v.Status.Step
	})
}
