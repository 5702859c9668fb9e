package storing_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/storing"
)

func TestTheLargestStatusIsUnder256KiB(t *testing.T) {
	alone, withWorkers := ft.LargestStatus(t), ft.LargestStatus(t)
	alone.Workers, alone.Queue = nil, nil
	for _, status := range []*v1alpha1.RunEngineStatus{alone, withWorkers} {
		storing.MakeRoom(status)
		stored, err := json.Marshal(status)
		t.Logf("%d bytes with %d workers", len(stored), len(status.Workers))
		if err != nil || len(stored) >= 256<<10 {
			t.Errorf("too large, or %v", err)
		}
	}
}

func TestTheLargestStatusWithStepsIsUnder384KiB(t *testing.T) {
	status := ft.WithLargestSteps(t, ft.LargestStatus(t))
	storing.MakeRoom(status)
	if stored, err := json.Marshal(status); err != nil || len(stored) >= 384<<10 {
		t.Errorf("it has %d bytes, or %v", len(stored), err)
	}
}

func TestTheStatusOfAQueueInWhichEveryOtherWorkerFailsFitsIntoEtcd(t *testing.T) {
	status := ft.WithLargestSteps(t, ft.LargestStatus(t))
	var even, odd []int32
	for index := range int32(enginestate.MaxWorkers / 2) {
		even, odd = append(even, 2*index), append(odd, 2*index+1)
	}
	enginestate.SetEnded(status.Queue, indexes.Of(even...), indexes.Of(odd...))
	status.Queue.Long, status.Queue.RetriesAll, status.Continues.SucceededIndexes = true, false, status.Queue.SucceededIndexes
	status.Workers[0].Outputs, status.Workers[0].Step = nil, ""
	status.Workers = slices.Repeat(status.Workers[:1], enginestate.MaxParallelism+enginestate.ShortQueue)
	storing.MakeRoom(status)
	if stored, err := json.Marshal(status); err != nil || len(stored) >= 1400<<10 {
		t.Errorf("it has %d bytes, or %v", len(stored), err)
	}
}
