package attempt

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// Follow notes what the attempt's pods show. It is done if the attempt goes on, or its pods are yet to be created.
func Follow(v decide.View) decide.Result {
	if reads := AbsenceReads(v); len(reads) > 0 {
		return decide.Needs(reads...)
	}
	if !Launched(v) {
		return decide.Result{}
	}
	if stray := builtForOtherSteps(v); stray.State != decide.Done {
		return stray
	}
	d, workers, pods := v.Draft(), ObservedWorkers(v), RunnerPods(v)
	reported := ReadReports(v, pods, SpawnedPods(v))
	noteReports(d, reported)
	var ends []decide.WorkerEnd
	var awaited []*corev1.Pod
	var verdicts []runner.Verdict
	ofEnded := outputs.ByWorker{}
	for i, worker := range workers {
		pod := WorkerPod(v, worker)
		if pod != nil {
			KeepLabelled(d, pod)
			workers[i] = reported.Of(pod).into(worker, enginestate.TotalWorkers(v.Status))
		}
		switch verdict := verdictOnWorker(v, worker, pod, reported); {
		case Undecided(verdict):
			awaited, verdicts = append(awaited, pod), append(verdicts, verdict)
		case verdict.Reason != "":
			workers[i], ends = withOutcome(workers[i], verdict.Reason, verdict.Message), append(ends, decide.WorkerEnd{Index: worker.Index, Verdict: verdict})
			ruleOnWorker(d, &workers[i])
			ofEnded[worker.Index] = reported.outputsOf(pod)
		}
	}
	noteOutputsOfWorkers(d, ofEnded)
	AwaitVerdicts(d, awaited, verdicts)
	NoteWorkers(d, workers)
	tally(d, ends)
	all := decide.Ends{Workers: workers, New: ends, Awaited: awaited, Decisive: decisiveEnd(d.View, workers, ends, reported)}
	for _, judge := range v.Points.Judges {
		all.Decisive = judge(d.View, all)
	}
	switch end := all.Decisive; {
	case end.Reason != "":
		takeOutcomeOf(d, end)
		return decide.EndAs(end.Reason, "%s", end.Message).From(d)
	case len(awaited) > 0 && len(awaited) == countWorkers(workers, hasNoOutcome) && !hasMoreToStart(d.View):
		if v.Fetched.EventsFailures[awaited[0].UID] != nil {
			return decide.WaitAs(v1alpha1.ReasonRunnerExited, "%s", eventsUnread(v, awaited[0])).From(d)
		}
		d.Transient = true
		return decide.WaitAs(v1alpha1.ReasonRunnerExited, "Waiting for node %s to confirm how pod %s ended.", awaited[0].Spec.NodeName, awaited[0].Name).From(d)
	}
	describe(d)
	return decide.Result{}.From(d)
}

func hasNoOutcome(worker v1alpha1.WorkerStatus) bool { return worker.Reason == "" }

func succeeded(worker v1alpha1.WorkerStatus) bool {
	return worker.Reason == v1alpha1.ReasonRunnerSucceeded
}

func countWorkers(workers []v1alpha1.WorkerStatus, counts func(v1alpha1.WorkerStatus) bool) (n int) {
	for _, worker := range workers {
		if counts(worker) {
			n++
		}
	}
	return n
}

// decisiveEnd is empty while the attempt goes on.
func decisiveEnd(v decide.View, workers []v1alpha1.WorkerStatus, ends []decide.WorkerEnd, reported Reports) decide.WorkerEnd {
	switch step := FailedStep(reported.withoutWorkersFailures(v.Status.Steps, workers)); {
	case v.Status.Queue != nil:
		return endOfQueue(v, reported)
	case len(ends) == 0:
		return decide.WorkerEnd{}
	case step != nil && succeeded(workers[0]):
		return decide.WorkerEnd{Verdict: stepFailed(step, workers[0].PodName)}
	}
	return ends[0]
}

func hasMoreToStart(v decide.View) bool {
	backingOff := func(worker v1alpha1.WorkerStatus) bool { return worker.State == v1alpha1.WorkerBackingOff }
	return v.Status.Queue != nil && !v.Status.Queue.Draining && (unstarted(v).Len() > 0 || slices.ContainsFunc(v.Status.Workers, backingOff))
}

// takeOutcomeOf makes the worker's exit code and output the attempt's.
func takeOutcomeOf(d *decide.Draft, end decide.WorkerEnd) {
	i, found := place(d.Status.Workers, end.Index)
	if !found {
		return
	}
	worker, attempt := &d.Status.Workers[i], d.Attempt()
	if hasNoOutcome(*worker) {
		*worker = withOutcome(*worker, end.Reason, end.Message)
	}
	attempt.Worker, attempt.ExitCode, attempt.Output, d.Status.ExitCode = new(worker.Index), nil, "", nil
	noteLead(d, Workers(d.View))
}
