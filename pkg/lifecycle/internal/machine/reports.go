package machine

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/reportmerge"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/report"
	"github.com/runengine/runengine/pkg/runner"
)

// reports are those on a run's pods at one time.
type reports struct {
	*reportmerge.Batch
	own map[types.UID]ownReport
}

// ownReport is what one of the manager's pods says.
type ownReport struct {
	*reportmerge.Batch
	// unreadable says why the termination message is a report that cannot be used whole.
	unreadable error
}

// readReports gathers the annotations of the others, and then the annotations and termination messages of our own, which win.
func (v view) readReports(own, others []*corev1.Pod) reports {
	all := reports{reportmerge.NewBatch(v.Engine.Namespace), map[types.UID]ownReport{}}
	var peers []reportmerge.PeerReport
	for _, pod := range slices.SortedFunc(slices.Values(others), func(a, b *corev1.Pod) int { return cmp.Compare(a.Name, b.Name) }) {
		if value := pod.Annotations[v1alpha1.AnnotationReport]; value != "" {
			peers = append(peers, reportmerge.PeerReport{Pod: pod.Name, Text: value})
		}
	}
	all.AddPeers(peers)
	// Backwards, so that the first worker's output of a name is the one that stays.
	for _, pod := range slices.Backward(own) {
		one := ownReport{Batch: reportmerge.NewBatch(v.Engine.Namespace)}
		if value := pod.Annotations[v1alpha1.AnnotationReport]; value != "" {
			read, err := report.Parse(value)
			all.Add(read, reportmerge.Lead, "The report on pod "+pod.Name, err)
			one.Add(read, reportmerge.Lead, "The report on pod "+pod.Name, err)
		}
		// Without an exit code, the output is an init container's.
		if state := runner.StateOf(pod); state.ExitCode != nil {
			if read, err := report.Parse(state.Output); !errors.Is(err, report.ErrNotReport) {
				all.Add(read, reportmerge.Final, "The termination message of pod "+pod.Name, err)
				one.Add(read, reportmerge.Final, "", nil)
				one.unreadable = err
			}
		}
		all.own[pod.UID] = one
	}
	for _, pod := range own {
		all.Add(all.of(pod).Open(), reportmerge.Peer, "", nil)
	}
	return all
}

func (r reports) of(pod *corev1.Pod) ownReport {
	return r.own[pod.UID]
}

// withoutWorkersFailures leaves out the steps that have failed a worker already.
func (r reports) withoutWorkersFailures(steps []v1alpha1.StepStatus, workers []v1alpha1.WorkerStatus) []v1alpha1.StepStatus {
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
func (r ownReport) into(worker v1alpha1.WorkerStatus, workers int) v1alpha1.WorkerStatus {
	worker.Step, worker.Outputs = "", nil
	if open := r.Open().Steps; len(open) > 0 {
		worker.Step = cmp.Or(failedStep(open), &open[0]).Name
	}
	room := enginestate.MaxWorkerOutputs / workers
	for _, key := range slices.Sorted(maps.Keys(r.Outputs())) {
		value := r.Outputs()[key]
		if size := text.Size(key) + text.Size(value) + len(`"":"",`); size <= room {
			if room -= size; worker.Outputs == nil {
				worker.Outputs = map[string]string{}
			}
			worker.Outputs[key] = value
		}
	}
	return worker
}

// recordReports only adds once a runner's pod is gone without its last word, which the others could then undo.
func (d *decision) recordReports(reported reports) {
	unheard := slices.ContainsFunc(d.workers(), func(worker v1alpha1.WorkerStatus) bool {
		heard := len(d.status.Workers) > 1 && !slices.Contains([]v1alpha1.Reason{"", v1alpha1.ReasonRunnerLost, v1alpha1.ReasonAborted}, worker.Reason)
		return d.workerPod(worker) == nil && worker.PodUID != "" && !heard
	})
	if unheard || !d.launched() {
		reported.AddTo(d.status)
	} else {
		reported.MergeInto(d.status)
	}
}

// reportsMayChange reports whether a spawned pod may yet change what it has said.
func (v view) reportsMayChange() bool {
	return v.status.Phase == v1alpha1.PhaseFinalizing && v.status.Teardown == nil && !v.sweep().GivingUp() &&
		slices.ContainsFunc(v.spawnedPods(), func(pod *corev1.Pod) bool {
			return !podstatus.Dead(pod) && pod.Annotations[v1alpha1.AnnotationReport] != ""
		})
}

func failedStep(steps []v1alpha1.StepStatus) *v1alpha1.StepStatus {
	if i := slices.IndexFunc(steps, func(s v1alpha1.StepStatus) bool { return s.State == v1alpha1.StepFailed }); i >= 0 {
		return &steps[i]
	}
	return nil
}

// declareStepsAndTargets lists those that a pod is about to be given.
func (d *decision) declareStepsAndTargets(in *runner.Inputs) {
	reportmerge.Reset(d.status, in.Steps, in.Targets, d.Engine.Namespace)
}
