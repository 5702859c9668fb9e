package enginestate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
)

// WorkerWord says in one word how a worker is doing.
func WorkerWord(worker v1alpha1.WorkerStatus) string {
	switch {
	case worker.Reason == v1alpha1.ReasonRunnerSucceeded:
		return "succeeded"
	case worker.State == v1alpha1.WorkerBackingOff:
		return "backing off"
	case worker.Reason == v1alpha1.ReasonAborted || worker.Reason == v1alpha1.ReasonScaledDown:
		return "aborted"
	case worker.Reason != "":
		return "failed"
	case worker.State == v1alpha1.WorkerRunning:
		return "running"
	case worker.State == v1alpha1.WorkerReady:
		return "ready"
	}
	return "pending"
}

// WorkerCount is how many workers have one word.
type WorkerCount struct {
	Word  string
	Count int
}

// CountWorkers leaves out the words that no worker has. It takes a queue, or nil, and the workers that are listed beside it.
func CountWorkers(queue *v1alpha1.QueueStatus, listed []v1alpha1.WorkerStatus) (counts []WorkerCount) {
	queue = cmp.Or(queue, queueOfListed(listed))
	failed := indexes.Parse(queue.FailedIndexes)
	byWord := map[string]int{"skipped": int(queue.Skipped), "succeeded": int(queue.Succeeded - queue.Skipped), "failed": int(queue.Failed)}
	unstarted := int(queue.Total - queue.Succeeded - queue.Failed)
	for _, worker := range listed {
		word := WorkerWord(worker)
		if word == "failed" && !failedForGood(queue, failed, worker) {
			// It is due a retry, or was when its attempt ended.
			word = map[bool]string{false: "backing off", true: "aborted"}[worker.Closed]
		}
		if word != "succeeded" && word != "failed" && worker.Index < queue.Total {
			byWord[word]++
			unstarted--
		}
	}
	byWord["not started"] = unstarted
	for _, word := range []string{"not started", "pending", "ready", "running", "backing off", "succeeded", "skipped", "failed", "aborted"} {
		if byWord[word] > 0 {
			counts = append(counts, WorkerCount{word, byWord[word]})
		}
	}
	return counts
}

// WorkerFailed is about its latest pod. It is false for one that the manager has cut short.
func WorkerFailed(worker v1alpha1.WorkerStatus) bool {
	return !slices.Contains([]v1alpha1.Reason{"", v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonAborted, v1alpha1.ReasonScaledDown}, worker.Reason)
}

// WorkerName is for a message: the value, if the worker has one.
func WorkerName(worker v1alpha1.WorkerStatus) string {
	return cmp.Or(worker.Value, fmt.Sprint(worker.Index))
}

// FailedWorkers names the first few that have failed for good, and says how many more have. It is empty if none has.
func FailedWorkers(queue *v1alpha1.QueueStatus, listed []v1alpha1.WorkerStatus, most int) string {
	queue = cmp.Or(queue, queueOfListed(listed))
	failed := indexes.Parse(queue.FailedIndexes)
	var names []string
	for _, worker := range listed {
		if len(names) < most && failedForGood(queue, failed, worker) {
			names = append(names, text.Line(WorkerName(worker), 40))
		}
	}
	if len(names) == 0 {
		return text.Line(queue.FailedIndexes, 40)
	}
	return strings.Join(names, ", ") + text.AndMore(int(queue.Failed)-len(names))
}

// failedForGood goes by the worker's entry where a record has left out the list.
func failedForGood(queue *v1alpha1.QueueStatus, failed indexes.Set, worker v1alpha1.WorkerStatus) bool {
	return failed.Has(worker.Index) || queue.FailedIndexes == "" && queue.Failed > 0 && WorkerFailed(worker)
}

// QueueOf is nil without spec.workers. A status from before there were queues has only the workers' entries.
func QueueOf(status *v1alpha1.RunEngineStatus) *v1alpha1.QueueStatus {
	if status.Queue != nil || len(status.Workers) == 0 {
		return status.Queue
	}
	queue := queueOfListed(status.Workers)
	queue.Tolerated = status.Inputs.Workers.TolerateFailures
	return queue
}

// QueueOfRun is nil for that of a step, whose workers are not all that the run has to do.
func QueueOfRun(status *v1alpha1.RunEngineStatus) *v1alpha1.QueueStatus {
	if status.Step != "" {
		return nil
	}
	return QueueOf(status)
}

func queueOfListed(listed []v1alpha1.WorkerStatus) *v1alpha1.QueueStatus {
	var succeeded, failed []int32
	for _, worker := range listed {
		if worker.Reason == v1alpha1.ReasonRunnerSucceeded {
			succeeded = append(succeeded, worker.Index)
		} else if WorkerFailed(worker) {
			failed = append(failed, worker.Index)
		}
	}
	total := int32(len(listed))
	queue := &v1alpha1.QueueStatus{Total: total, Parallelism: total, Pods: total, OnFailure: v1alpha1.OnFailureAbort, RetriesAll: true}
	SetEnded(queue, indexes.Of(succeeded...), indexes.Of(failed...))
	return queue
}

// SetEnded keeps a queue's counts in step with its lists.
func SetEnded(queue *v1alpha1.QueueStatus, succeeded, failed indexes.Set) {
	queue.Succeeded, queue.SucceededIndexes, queue.Failed, queue.FailedIndexes = succeeded.Len(), succeeded.String(), failed.Len(), failed.String()
}

// TotalWorkers is 0 without spec.workers.
func TotalWorkers(status *v1alpha1.RunEngineStatus) int {
	if status.Queue != nil {
		return int(status.Queue.Total)
	}
	return len(status.Workers)
}

// LongQueue reports whether the workers that succeed keep neither their pods nor their entries.
func LongQueue(status *v1alpha1.RunEngineStatus) bool {
	return status.Queue != nil && status.Queue.Long
}

// TornDown reports whether a teardown may have undone what the workers of an unfinished task, or any steps, have done.
// For steps, the removal of the declared kinds counts as one, and the undo of tools does not.
func TornDown(status *v1alpha1.RunEngineStatus) bool {
	if status.Step != "" {
		return status.Teardown != nil && !status.Inputs.OnlyUndo || status.MayHaveStarted && status.Settings != nil && len(status.Settings.Resources) > 0
	}
	return status.Teardown != nil && (FinalPhase(status.Reason) != v1alpha1.PhaseCompleted || status.Queue != nil && status.Queue.Failed > 0)
}

// TornDownOrDue also counts a teardown that is still to come.
func TornDownOrDue(status *v1alpha1.RunEngineStatus) bool {
	return TornDown(status) || !status.Phase.Final() && TeardownDue(status) && !status.Inputs.OnlyUndo
}

var workerInPodName = regexp.MustCompile(`-w([0-9]+)(-r[0-9]+)?$`)

// WorkerOfPod is the index in the name of a runner pod. The first worker's has none.
func WorkerOfPod(name string) int32 {
	match := workerInPodName.FindStringSubmatch(name)
	if match == nil {
		return 0
	}
	index, _ := strconv.ParseInt(match[1], 10, 32) // No pod of the manager's has a larger one.
	return int32(index)
}

// SuccessRuleMet returns the place of the first that is, or -1.
func SuccessRuleMet(rules []v1alpha1.SuccessRule, status *v1alpha1.RunEngineStatus) int {
	return slices.IndexFunc(rules, func(rule v1alpha1.SuccessRule) bool {
		if status.Queue == nil {
			return false
		}
		counted := indexes.First(status.Queue.Total)
		if rule.Indexes != "" {
			counted = indexes.Parse(rule.Indexes).Among(counted)
		}
		return counted.Len() > 0 && indexes.Parse(status.Queue.SucceededIndexes).Among(counted).Len() >= cmp.Or(rule.Count, counted.Len())
	})
}
