package cluster

import (
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
)

// CheckWorker passes nil, which stands for all workers. It takes how many workers there are, which is 0 for a single runner.
func CheckWorker(index *int32, workers int) error {
	switch {
	case index == nil || int(*index) < max(workers, 1):
		return nil
	case workers <= 1:
		return fmt.Errorf("there is no worker %d: the only runner is worker 0", *index)
	}
	return fmt.Errorf("there is no worker %d: the workers are 0 to %d", *index, workers-1)
}

// WorkersIn is 0 for an engine without spec.workers.
func WorkersIn(spec *v1alpha1.RunEngineSpec) int {
	if spec.Workers == nil {
		return 0
	}
	return int(spec.Workers.Count)
}

// WorkersOf goes by the spec until the run has listed them.
func WorkersOf(engine *v1alpha1.RunEngine) int {
	if len(engine.Status.Attempts) == 0 {
		return WorkersIn(&engine.Spec)
	}
	return len(engine.Status.Workers)
}
