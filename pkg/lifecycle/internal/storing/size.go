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
func MakeRoom(status *v1alpha1.RunEngineStatus) {
	// Any other status is within the limit by its own, and is spared the encoding. A long queue has a limit of its own.
	for (len(status.Workers) > 0 || len(status.History) > defaultHistoryLimit) && !enginestate.LongQueue(status) && tooLarge(status) {
		wordy := slices.IndexFunc(status.Attempts[:len(status.Attempts)-1], func(a v1alpha1.Attempt) bool { return a.Output+a.Message != "" })
		switch {
		case len(status.History) > 0:
			status.History = status.History[:len(status.History)-1]
		case wordy >= 0:
			status.Attempts[wordy].Output, status.Attempts[wordy].Message = "", ""
		default:
			status.Pods = nil
			return
		}
	}
}

func tooLarge(status *v1alpha1.RunEngineStatus) bool {
	encoded, _ := json.Marshal(status) // An API type always encodes.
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
