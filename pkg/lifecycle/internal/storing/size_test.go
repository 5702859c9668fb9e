package storing_test

import (
	"encoding/json"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/storing"
)

func TestTheLargestStatusIsUnder256KiB(t *testing.T) {
	alone, withWorkers := ft.LargestStatus(t), ft.LargestStatus(t)
	alone.Workers = nil
	for _, status := range []*v1alpha1.RunEngineStatus{alone, withWorkers} {
		storing.MakeRoom(status)
		stored, err := json.Marshal(status)
		t.Logf("%d bytes with %d workers", len(stored), len(status.Workers))
		if err != nil || len(stored) >= 256<<10 {
			t.Errorf("too large, or %v", err)
		}
	}
}
