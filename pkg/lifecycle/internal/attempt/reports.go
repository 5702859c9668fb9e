package attempt

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt/reportmerge"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/report"
	"github.com/runengine/runengine/pkg/runner"
)

// Reports are those on a run's pods at one time.
type Reports struct {
	*reportmerge.Batch
	own map[types.UID]OwnReport
}

// OwnReport is what one of the manager's pods says.
type OwnReport struct {
	*reportmerge.Batch
	// Unreadable says why the termination message is a report that cannot be used whole.
	Unreadable error
}

// ReadReports gathers the annotations of the others, and then the annotations and termination messages of our own, which win.
func ReadReports(v decide.View, own, others []*corev1.Pod) Reports {
	step := text.OnlyIf(v.Status.Teardown == nil, v.Status.Step)
	all := Reports{reportmerge.NewBatch(v.Engine.Namespace).OfStep(step), map[types.UID]OwnReport{}}
	var peers []reportmerge.PeerReport
	for _, pod := range slices.SortedFunc(slices.Values(others), func(a, b *corev1.Pod) int { return cmp.Compare(a.Name, b.Name) }) {
		if value := pod.Annotations[v1alpha1.AnnotationReport]; value != "" {
			peers = append(peers, reportmerge.PeerReport{Pod: pod.Name, Text: value, EarlierStep: earlierStepOf(v, pod)})
		}
	}
	all.AddPeers(peers)
	// Backwards, so that the first worker's output of a name is the one that stays.
	for _, pod := range slices.Backward(own) {
		if !mayReport(pod) {
			continue
		}
		one := OwnReport{Batch: reportmerge.NewBatch(v.Engine.Namespace).OfStep(step)}
		if value := pod.Annotations[v1alpha1.AnnotationReport]; value != "" {
			read, err := report.Parse(value)
			all.Add(read, reportmerge.Lead, "The report on pod "+pod.Name, err)
			one.Add(read, reportmerge.Lead, "The report on pod "+pod.Name, err)
		}
		for _, last := range lastWords(v, pod) {
			if read, err := last.parse(); !errors.Is(err, report.ErrNotReport) {
				all.Add(read, reportmerge.Final, "The termination message of pod "+pod.Name, err)
				one.Add(read, reportmerge.Final, "", nil)
				one.Unreadable = cmp.Or(one.Unreadable, err)
			}
		}
		all.own[pod.UID] = one
	}
	for _, pod := range own {
		all.Add(all.Of(pod).Open(), reportmerge.Peer, "", nil)
	}
	return all
}

// Of is for one of the manager's own pods.
func (r Reports) Of(pod *corev1.Pod) OwnReport {
	if own, reported := r.own[pod.UID]; reported {
		return own
	}
	return OwnReport{Batch: &reportmerge.Batch{}}
}

// outputsOf takes nil for a pod that is gone.
func (r Reports) outputsOf(pod *corev1.Pod) map[string]string {
	if pod == nil {
		return nil
	}
	return r.Of(pod).Outputs()
}

func mayReport(pod *corev1.Pod) bool {
	return pod.Annotations[v1alpha1.AnnotationReport] != "" || runner.UndoOutput(pod) != "" || slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool {
		return status.State.Terminated != nil && status.State.Terminated.Message != ""
	})
}

// changesOf are the targets that the worker's pod reports as Changed, without their data.
func changesOf(v decide.View, worker v1alpha1.WorkerStatus) []v1alpha1.TargetStatus {
	pod := WorkerPod(v, worker)
	if pod == nil || !mayReport(pod) {
		return nil
	}
	changed := ReadReports(v, []*corev1.Pod{pod}, nil).Open().Targets
	for i := range changed {
		changed[i].Data = ""
	}
	return changed
}

// forgetFailedSteps is for a worker that leaves the list, or gets another pod. Its failure would else pass for a spawned pod's.
func forgetFailedSteps(d *decide.Draft, worker v1alpha1.WorkerStatus) {
	own := []v1alpha1.StepStatus{{Name: worker.Step}}
	if pod := WorkerPod(d.View, worker); pod != nil {
		own = ReadReports(d.View, []*corev1.Pod{pod}, nil).Open().Steps
	}
	for i, step := range d.Status.Steps {
		if step.State == v1alpha1.StepFailed && slices.ContainsFunc(own, func(s v1alpha1.StepStatus) bool { return s.Name == step.Name }) {
			d.Status.Steps[i].State, d.Status.Steps[i].Message = v1alpha1.StepWaiting, ""
			if step.Name == d.Status.Step {
				d.Status.Steps[i].State = v1alpha1.StepRunning
			}
		}
	}
}

// withoutWorkersFailures leaves out the steps that have failed a worker already.
func (r Reports) withoutWorkersFailures(steps []v1alpha1.StepStatus, workers []v1alpha1.WorkerStatus) []v1alpha1.StepStatus {
	steps = slices.DeleteFunc(slices.Clone(steps), func(step v1alpha1.StepStatus) bool {
		return slices.ContainsFunc(workers, func(w v1alpha1.WorkerStatus) bool {
			return w.Step == step.Name && w.Reason != v1alpha1.ReasonRunnerSucceeded
		})
	})
	for _, own := range r.own {
		steps = slices.DeleteFunc(steps, func(step v1alpha1.StepStatus) bool {
			return slices.ContainsFunc(own.Steps(), func(s v1alpha1.StepStatus) bool { return s.Name == step.Name && s.State == v1alpha1.StepFailed })
		})
	}
	return steps
}

// into gives the worker its step, and as many of its outputs as fit into its share.
func (r OwnReport) into(worker v1alpha1.WorkerStatus, workers int) v1alpha1.WorkerStatus {
	worker.Step, worker.Outputs = "", nil
	if open := r.Open().Steps; len(open) > 0 {
		worker.Step = cmp.Or(FailedStep(open), &open[0]).Name
	}
	room := enginestate.MaxWorkerOutputs / max(workers, 1)
	for _, key := range slices.Sorted(maps.Keys(r.Outputs())) {
		value := r.Outputs()[key]
		if size := text.Size(key) + text.Size(value) + len(`"":"",`); size <= room {
			room -= size
			if worker.Outputs == nil {
				worker.Outputs = map[string]string{}
			}
			worker.Outputs[key] = value
		}
	}
	return worker
}

// noteReports only adds once a runner's pod is gone without its last word, which the others could then undo.
func noteReports(d *decide.Draft, reported Reports) {
	unheard := slices.ContainsFunc(listed(d.View), func(worker v1alpha1.WorkerStatus) bool {
		heard := enginestate.TotalWorkers(d.Status) > 1 && !slices.Contains([]v1alpha1.Reason{"", v1alpha1.ReasonRunnerLost, v1alpha1.ReasonAborted}, worker.Reason)
		return WorkerPod(d.View, worker) == nil && worker.PodUID != "" && !heard
	})
	if unheard || !Launched(d.View) {
		reported.AddTo(d.Status)
	} else {
		reported.MergeInto(d.Status)
	}
	noteOutputsOfRunner(d, reported)
}

// reportsMayChange reports whether a spawned pod may yet change what it has said.
func reportsMayChange(v decide.View) bool {
	return v.Status.Phase == v1alpha1.PhaseFinalizing && v.Status.Teardown == nil && !SweepOf(v).GivingUp() &&
		slices.ContainsFunc(SpawnedPods(v), func(pod *corev1.Pod) bool {
			return !podstatus.Dead(pod) && pod.Annotations[v1alpha1.AnnotationReport] != ""
		})
}

// FailedStep is the first, or nil.
func FailedStep(steps []v1alpha1.StepStatus) *v1alpha1.StepStatus {
	if i := slices.IndexFunc(steps, func(s v1alpha1.StepStatus) bool { return s.State == v1alpha1.StepFailed }); i >= 0 {
		return &steps[i]
	}
	return nil
}

// DeclareStepsAndTargets lists those that a pod is about to be given. Steps with pods of their own add to what those before them have reported.
func DeclareStepsAndTargets(d *decide.Draft, in *runner.Inputs) {
	switch {
	case d.Status.Step == "":
		reportmerge.Reset(d.Status, in.Steps, in.Targets, d.Engine.Namespace)
	case !d.Status.MayHaveStarted:
		steps := enginestate.StepsWithPods(d.Status)
		reportmerge.Reset(d.Status, nil, in.Targets, d.Engine.Namespace)
		d.Status.Steps = steps
		reportmerge.TakeOutputsOfSteps(d.Status)
	}
}
