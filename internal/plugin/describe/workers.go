package describe

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
)

// maxNamedFailures is how many failed workers are named in one row.
const maxNamedFailures = 20

// Progress is how far a run has come with its steps, and with its workers if there are several.
type Progress struct {
	// Step is as StepUnderWay has it. The workers are that step's.
	Step string
	// Succeeded includes those that the run has skipped.
	Total, Succeeded, Failed, Running int
	// Counts is as in "2 running, 5 succeeded", and FailedNames has the values or indexes of the first that have failed.
	Counts, FailedNames string
}

// ProgressOf is for the latest attempt.
func ProgressOf(status *v1alpha1.RunEngineStatus) Progress {
	queue := enginestate.QueueOf(status)
	if queue == nil || queue.Total < 2 {
		return Progress{Step: StepUnderWay(status)}
	}
	p := Progress{Total: int(queue.Total), Succeeded: int(queue.Succeeded), Failed: int(queue.Failed), FailedNames: enginestate.FailedWorkers(queue, status.Workers, maxNamedFailures)}
	p.Step = StepUnderWay(status)
	var counts []string
	for _, group := range enginestate.CountWorkers(queue, status.Workers) {
		counts = append(counts, fmt.Sprint(group.Count, " ", group.Word))
		if group.Word == "running" {
			p.Running = group.Count
		}
	}
	p.Counts = strings.Join(counts, ", ")
	return p
}

// Ended is as in "7 of 20 ended".
func (p Progress) Ended() string {
	return fmt.Sprintf("%d of %d ended", p.Succeeded+p.Failed, p.Total)
}

// ValueAsListed is what a status has of a worker's value.
func ValueAsListed(value string) string {
	return text.Line(value, enginestate.MaxWorkerValue)
}

// ListedWorker has only its index if the status has no entry for it.
func ListedWorker(status *v1alpha1.RunEngineStatus, index int32) v1alpha1.WorkerStatus {
	if i := slices.IndexFunc(status.Workers, func(w v1alpha1.WorkerStatus) bool { return w.Index == index }); i >= 0 {
		return status.Workers[i]
	}
	return v1alpha1.WorkerStatus{Index: index}
}

func nameOfWorker(status *v1alpha1.RunEngineStatus, index int32) string {
	return enginestate.WorkerName(ListedWorker(status, index))
}

// WorkerState is the worker's outcome, once it has one and waits for no other pod.
func WorkerState(worker v1alpha1.WorkerStatus) string {
	if worker.Reason != "" && worker.State != v1alpha1.WorkerBackingOff {
		return string(worker.Reason)
	}
	return string(worker.State)
}

// WorkerRetries is empty for a worker that has had none.
func WorkerRetries(worker v1alpha1.WorkerStatus) string {
	spent := worker.Retries.Limit + worker.Retries.StartLimit + worker.Retries.Ignored
	return text.OnlyIf(spent > 0, fmt.Sprint(spent))
}

// RemarkOnOutputs is empty unless the outputs of several workers could be taken for totals.
func RemarkOnOutputs(status *v1alpha1.RunEngineStatus) []string {
	reported := enginestate.LongQueue(status) && len(status.Outputs) > 0 || slices.ContainsFunc(status.Workers, func(w v1alpha1.WorkerStatus) bool { return len(w.Outputs) > 0 })
	reported = reported && enginestate.TotalWorkers(status) > 1
	if status.Step != "" {
		reported = slices.ContainsFunc(status.Steps, func(step v1alpha1.StepStatus) bool {
			return step.Workers > 1 && len(step.Outputs) > 0 && len(status.Outputs) > 0
		})
	}
	if !reported {
		return nil
	}
	return []string{"No totals. Each is of the first worker that gave it:"}
}

// WhyNoLogOf completes "there is no log, because", for a worker of a run that has had its queue.
func WhyNoLogOf(status *v1alpha1.RunEngineStatus, index int32) string {
	queue := ptr.Deref(enginestate.QueueOf(status), v1alpha1.QueueStatus{})
	succeeded := indexes.Parse(queue.SucceededIndexes).Has(index)
	skipped := status.Continues != nil && indexes.Parse(status.Continues.SucceededIndexes).Has(index) || succeeded && !queue.Long
	switch name := nameOfWorker(status, index); {
	case skipped:
		return fmt.Sprintf("worker %s had succeeded before run %d, which has skipped it. --run takes an earlier run", name, status.Run)
	case succeeded || indexes.Parse(queue.FailedIndexes).Has(index) && queue.Long:
		return fmt.Sprintf("the pod of worker %s is gone, and the record of over %d workers has room for only some logs", name, enginestate.ShortQueue)
	default:
		return fmt.Sprintf("worker %s has not started", name)
	}
}

// WhyNoLogOfValue is WhyNoLogOf for a value, whose worker may not be listed.
func WhyNoLogOfValue(status *v1alpha1.RunEngineStatus, value string) string {
	if i := slices.IndexFunc(status.Workers, func(w v1alpha1.WorkerStatus) bool { return w.Value == value }); i >= 0 {
		return WhyNoLogOf(status, status.Workers[i].Index)
	}
	queue := ptr.Deref(status.Queue, v1alpha1.QueueStatus{})
	if queue.Long {
		return fmt.Sprintf("no pod of run %d that is left has the value %q. With over %d workers, those that succeed do not keep theirs", status.Run, value, enginestate.ShortQueue)
	}
	return fmt.Sprintf("no worker with the value %q has started in run %d", value, status.Run) + text.OnlyIf(queue.Skipped > 0, ". If that has skipped it, --run takes an earlier run")
}
