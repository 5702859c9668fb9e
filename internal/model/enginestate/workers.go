package enginestate

import (
	"strconv"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
)

// WorkerWord says in one word how a worker is doing.
func WorkerWord(worker v1alpha1.WorkerStatus) string {
	switch {
	case worker.Reason == v1alpha1.ReasonRunnerSucceeded:
		return "succeeded"
	case worker.Reason == v1alpha1.ReasonAborted:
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

// CountWorkers leaves out the words that no worker has.
func CountWorkers(workers []v1alpha1.WorkerStatus) (counts []WorkerCount) {
	byWord := map[string]int{}
	for _, worker := range workers {
		byWord[WorkerWord(worker)]++
	}
	for _, word := range []string{"pending", "ready", "running", "succeeded", "failed", "aborted"} {
		if byWord[word] > 0 {
			counts = append(counts, WorkerCount{word, byWord[word]})
		}
	}
	return counts
}

// WorkerFailed is false for one that the attempt's end has overtaken.
func WorkerFailed(worker v1alpha1.WorkerStatus) bool {
	return worker.Reason != "" && worker.Reason != v1alpha1.ReasonRunnerSucceeded && worker.Reason != v1alpha1.ReasonAborted
}

// WorkerOfPod is the index with which the name of a runner pod ends. The first worker's has none.
func WorkerOfPod(name string) int32 {
	number, isWorker := strings.CutPrefix(name[strings.LastIndexByte(name, '-')+1:], "w")
	if index, err := strconv.ParseInt(number, 10, 32); isWorker && err == nil {
		return int32(index)
	}
	return 0
}
