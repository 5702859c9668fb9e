package attempt

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// describe says how the attempt's pods are doing, and what it is waiting for.
func describe(d *decide.Draft) {
	all := attemptPods(d.View)
	pods := slices.DeleteFunc(slices.Clone(all), func(pod diagnose.Pod) bool { return needsNoDiagnosis(d.View, pod) })
	AddEvidence(d, pods)
	diagnoses := diagnose.ExamineAll(pods, d.Now)
	NoteDiagnoses(d, diagnoses)
	if len(due(d.View)) > 0 {
		// Creating the others gives the reason.
		return
	}

	var news []diagnose.Diagnosis
	for _, diagnosis := range diagnoses {
		if takesItsTurn(d.View, diagnosis) {
			d.WakeAt(StartupEnd(diagnosis.Pod.Pod))
		} else {
			news = append(news, diagnosis)
		}
	}
	worst := WorstOwn(diagnoses)
	pod, reason, sentences := FirstPod(d.View), v1alpha1.ReasonPodPending, []string{describeWorkers(d.View), diagnose.Worst(news, len(all)), CheckWarning(d.View)}
	switch {
	case d.Status.Phase == v1alpha1.PhaseInitialized:
		if worst.Troubled {
			reason = v1alpha1.Reason(ValidReason(worst.Reason))
		}
	case worst.State == v1alpha1.PodUnknown:
		reason, sentences = v1alpha1.ReasonNodeSilent, []string{fmt.Sprintf(
			"Node %s has stopped reporting on pod %s, which may still be running. Wait for the node, or set engineState to kill.", worst.Pod.Spec.NodeName, worst.Pod.Name)}
	default:
		reason = v1alpha1.ReasonRunnerStarted
		if sentences[0]+sentences[1] == "" {
			sentences[0] = workInProgress(pod)
		}
	}
	sentences = append(sentences, d.Notes...)
	if problems := d.Status.Report.Problems; len(problems) > 0 {
		sentences = append(sentences, problems[0])
	}
	d.SetReason(reason, "%s", text.Paragraph(append(sentences, diagnose.Hint(d.Objects.Jobs))...))

	noReasonStored := !enginestate.HasStatus(d.Engine) || d.Engine.Status.Reason == v1alpha1.ReasonPodPending
	if d.Status.Phase == v1alpha1.PhaseInitialized && noReasonStored && JustStarting(d.View, pod) {
		d.Transient = len(d.Degraded) == 0 && !slices.ContainsFunc(d.Status.Findings, func(f v1alpha1.Finding) bool { return !diagnose.Routine(f) })
		d.WakeAt(StartupEnd(pod))
	}
}

// takesItsTurn is true for a pod that is just starting in a queue that runs. That always has some, so they are no news.
func takesItsTurn(v decide.View, diagnosis diagnose.Diagnosis) bool {
	return queued(v) && v.Status.Phase == v1alpha1.PhaseRunning && diagnosis.Message != "" && !diagnosis.Troubled && Young(v, diagnosis.Pod.Pod)
}

// needsNoDiagnosis is true for a worker that is over, or that only waits for the manager. status.workers tells of those.
func needsNoDiagnosis(v decide.View, pod diagnose.Pod) bool {
	i, found := place(v.Status.Workers, runner.WorkerOf(pod.Pod))
	if !found || v.Status.Workers[i].PodUID != pod.UID {
		return false
	}
	worker := v.Status.Workers[i]
	// Its place, and its retry, wait for that node.
	unconfirmed := !worker.Closed && RetriesEachWorker(v) && podstatus.NodeSilent(pod.Pod)
	return (worker.Closed || worker.State == v1alpha1.WorkerEnded) && !unconfirmed || worker.State == v1alpha1.WorkerReady && !runner.MayStart(pod.Pod) || runner.Gated(pod.Pod)
}

// describeWorkers is empty without spec.workers.
func describeWorkers(v decide.View) string {
	queue := v.Status.Queue
	if queue == nil {
		return ""
	}
	var counts []string
	for _, group := range enginestate.CountWorkers(queue, v.Status.Workers) {
		counts = append(counts, fmt.Sprint(group.Count, " ", group.Word))
	}
	sentences := []string{"Workers: " + strings.Join(counts, ", "), text.OnlyIf(atBarriers(v), "None starts until all are ready")}
	if queue.Failed > 0 {
		sentences = append(sentences, "Failed: "+enginestate.FailedWorkers(queue, v.Status.Workers, 5))
	}
	switch {
	case queue.Draining:
		sentences = append(sentences, "No more are started")
	case queue.Parallelism == 0:
		sentences = append(sentences, "None starts while the parallelism is 0")
	case queue.Succeeded-queue.Skipped < v.Status.Inputs.Workers.Canary:
		sentences = append(sentences, "The others start when the canaries have succeeded")
	}
	if i := slices.IndexFunc(v.Status.Workers, func(w v1alpha1.WorkerStatus) bool { return w.State == v1alpha1.WorkerBackingOff }); i >= 0 && enginestate.WorkerFailed(v.Status.Workers[i]) {
		worker := v.Status.Workers[i]
		sentences = append(sentences, fmt.Sprintf("Worker %s is tried again at %s, after %s: %s", enginestate.WorkerName(worker), text.Time(RetryTime(v, worker)), worker.Reason, worker.Message))
	}
	return text.Paragraph(sentences...)
}

func workInProgress(pod *corev1.Pod) string {
	if awaited := runner.AwaitedWork(pod); len(awaited) > 0 {
		return fmt.Sprintf("Part of the work has ended in pod %s on node %s. The run waits for these containers: %s.", pod.Name, pod.Spec.NodeName, strings.Join(awaited, ", "))
	}
	return fmt.Sprintf("The runner is running in pod %s on node %s.", pod.Name, pod.Spec.NodeName)
}

// attemptPods leaves out earlier runners, which are in status.attempts, and unlabelled
// pods, which only a live read shows and would come and go.
func attemptPods(v decide.View) (pods []diagnose.Pod) {
	for _, pod := range RunnerPods(v) {
		pods = append(pods, diagnose.Pod{Pod: runner.WithoutBarrier(pod), Role: v1alpha1.RoleRunner})
	}
	if pod := TeardownPod(v); pod != nil {
		pods = append(pods, diagnose.Pod{Pod: pod, Role: v1alpha1.RoleTeardown})
	}
	for _, pod := range SpawnedPods(v) {
		if labelled(v, pod) {
			pods = append(pods, diagnose.Pod{Pod: pod, Role: v1alpha1.RoleSpawned})
		}
	}
	return pods
}

// AddEvidence lets the features add to the pods what a diagnosis takes besides their status.
func AddEvidence(d *decide.Draft, pods []diagnose.Pod) {
	for _, add := range d.Points.Evidence {
		add(d, pods)
	}
}

// NoteDiagnoses sets status.pods, and passes the diagnoses on to the features. Their notes are for the text that describes the pods.
func NoteDiagnoses(d *decide.Draft, worstFirst []diagnose.Diagnosis) {
	notePods(d, worstFirst)
	for _, diagnosed := range d.Points.Diagnosed {
		diagnosed(d, worstFirst)
	}
}

// notePods sets status.pods.
func notePods(d *decide.Draft, worstFirst []diagnose.Diagnosis) {
	previous := d.Status.Pods
	d.Status.Pods = nil
	for _, diagnosis := range worstFirst {
		d.WakeAt(diagnosis.Changes)
		if len(d.Status.Pods) == enginestate.MaxPods {
			continue
		}
		summary := v1alpha1.PodSummary{
			Name: diagnosis.Pod.Name, Role: diagnosis.Pod.Role, Node: diagnosis.Pod.Spec.NodeName,
			State: diagnosis.State, Reason: diagnosis.Reason, Message: diagnosis.Message, Since: *d.Timestamp(),
		}
		if i := slices.IndexFunc(previous, func(old v1alpha1.PodSummary) bool { return old.Name == summary.Name && old.State == summary.State }); i >= 0 {
			summary.Since = previous[i].Since
		}
		d.Status.Pods = append(d.Status.Pods, summary)
	}
}

// WorstOwn is empty unless there is a diagnosis of one of the manager's own pods.
func WorstOwn(worstFirst []diagnose.Diagnosis) diagnose.Diagnosis {
	if i := slices.IndexFunc(worstFirst, func(diagnosis diagnose.Diagnosis) bool { return diagnosis.Pod.Own() }); i >= 0 {
		return worstFirst[i]
	}
	return diagnose.Diagnosis{}
}

var notInReason = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9]+`)

// ValidReason makes one for a condition of a reason from Kubernetes, such as OutOfephemeral-storage.
func ValidReason(reason string) string {
	return cmp.Or(notInReason.ReplaceAllString(reason, ""), string(v1alpha1.ReasonPodPending))
}

// timedFinding is the one that a pod check will act on first, or nil.
func timedFinding(v decide.View) *v1alpha1.Finding {
	if len(v.Status.Findings) == 0 || v.Status.Findings[0].Deadline == nil {
		return nil
	}
	return &v.Status.Findings[0]
}

// RetriesPod reports whether another pod may follow when the finding's check gives up. Under a Job's rules, the manager's own checks fail no run.
func RetriesPod(v decide.View, finding v1alpha1.Finding) bool {
	return finding.Action == v1alpha1.ActionRetry ||
		v.Spec.Job != nil && !slices.ContainsFunc(v.Spec.PodChecks, func(check v1alpha1.PodCheck) bool { return check.Name == finding.PodCheck })
}

// CheckWarning says what a pod check is about to do, if anything.
func CheckWarning(v decide.View) string {
	next, action := timedFinding(v), "fails the run"
	if next == nil || diagnose.Routine(*next) && !v.Reached(next.Since.Add(diagnose.StartupTime)) {
		return ""
	}
	if RetriesPod(v, *next) {
		action = "ends this attempt"
	}
	if RetriesPod(v, *next) && RetriesEachWorker(v) {
		action = "gives up on that pod"
	}
	return fmt.Sprintf("Pod check %q %s at %s.", next.PodCheck, action, text.Time(next.Deadline.Time))
}

// CheckFired is the interruption by a pod check whose time is up.
func CheckFired(v decide.View) decide.Result {
	finding := timedFinding(v)
	if finding == nil || !diagnose.Due(*finding, v.Now) {
		return decide.Result{}
	}
	where := "pod " + finding.Pod
	if finding.Container != "" {
		where = diagnose.Container(finding.Container) + " of " + where
	}
	return decide.EndAs(v1alpha1.ReasonPodCheckFailed, "Pod check %q gave up on %s. %s: %s", finding.PodCheck, where, finding.Reason, finding.Message)
}
