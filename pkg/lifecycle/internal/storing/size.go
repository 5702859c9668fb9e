package storing

import (
	"encoding/json"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt/reportmerge"
)

// MakeRoom gives up the past, oldest first, in the rare status that has no room for it. Last go the pods, which the workers repeat.
func MakeRoom(status *v1alpha1.RunEngineStatus) (shrunk bool) {
	for ; mayBeTooLarge(status) && tooLarge(status); shrunk = true {
		wordy := slices.IndexFunc(status.Attempts[:len(status.Attempts)-1], func(a v1alpha1.Attempt) bool { return a.Output+a.Message != "" })
		switch {
		case len(status.History) > 0:
			status.History = status.History[:len(status.History)-1]
		case wordy >= 0:
			status.Attempts[wordy].Output, status.Attempts[wordy].Message = "", ""
		default:
			status.Pods = nil
			shortenWorkers(status)
			return true
		}
	}
	return shrunk
}

// mayBeTooLarge spares most statuses the encoding.
func mayBeTooLarge(status *v1alpha1.RunEngineStatus) bool {
	if queue := status.Queue; enginestate.LongQueue(status) {
		const entryBytes = 700
		return len(status.Workers)*entryBytes+2*len(queue.SucceededIndexes)+len(queue.FailedIndexes)+len(queue.UnclearIndexes) > longQueueBytes-enginestate.MaxStatusBytes
	}
	return len(status.Workers) > 0 || status.Step != "" || len(status.History) > defaultHistoryLimit
}

// longQueueBytes is where such a status begins to give things up. What it cannot may take it up to etcd's limit.
const longQueueBytes = 768 << 10

// shortenWorkers leaves what the first failures have to say, and what decisions go by.
func shortenWorkers(status *v1alpha1.RunEngineStatus) {
	const told = 16
	failed := 0
	for i := range status.Workers {
		worker := &status.Workers[i]
		if enginestate.WorkerFailed(*worker) && failed < told {
			failed++
			continue
		}
		worker.Value, worker.Node, worker.Message = "", "", ""
	}
	if queue := status.Queue; status.Continues != nil && status.MayHaveStarted && queue != nil && !queue.RetriesAll {
		// The queue has them too.
		status.Continues.SucceededIndexes = ""
	}
}

func tooLarge(status *v1alpha1.RunEngineStatus) bool {
	encoded, _ := json.Marshal(status) // An API type always encodes.
	if enginestate.LongQueue(status) {
		return len(encoded) >= longQueueBytes
	}
	return len(encoded) >= enginestate.MaxStatusBytes
}

const defaultHistoryLimit = 5

// TrimHistory follows historyLimit, also at rest.
func TrimHistory(spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) {
	limit := int(ptr.Deref(spec.HistoryLimit, defaultHistoryLimit))
	status.History = status.History[:min(len(status.History), limit)]
	names := 0
	status.History = slices.DeleteFunc(status.History, func(run v1alpha1.PastRun) bool {
		names += text.Size(run.RunID) + len(run.Request)
		return names > enginestate.MaxPastNameBytes
	})
	room := enginestate.MaxPastTargetBytes
	for i := range status.History {
		targets := &status.History[i].ChangedTargets
		*targets = slices.DeleteFunc(*targets, func(target v1alpha1.TargetStatus) bool {
			room -= reportmerge.TargetBytes(target)
			return room < 0
		})
	}
}
