package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
)

// workerFlag is a verb's --worker. Its index is nil for all workers.
type workerFlag struct{ index *int32 }

func addWorkerFlag(cmd *cobra.Command, usage string) *workerFlag {
	w := &workerFlag{}
	cmd.Flags().Var(w, "worker", usage)
	completeFlag(cmd, "worker", cobra.NoFileCompletions)
	return w
}

func (w *workerFlag) Set(value string) error {
	index, err := strconv.ParseUint(value, 10, 31)
	if err != nil {
		return errors.New("it takes a number from 0")
	}
	w.index = new(int32(index))
	return nil
}

func (w *workerFlag) String() string { return codeOrBlank(w.index) }

func (*workerFlag) Type() string { return "int32" }

// checkAgainst takes how many workers there are, which is 0 for a single runner.
func (w *workerFlag) checkAgainst(workers int) error {
	switch {
	case w.index == nil || int(*w.index) < max(workers, 1):
		return nil
	case workers <= 1:
		return fmt.Errorf("there is no worker %d: the only runner is worker 0", *w.index)
	}
	return fmt.Errorf("there is no worker %d: the workers are 0 to %d", *w.index, workers-1)
}

func workersIn(spec *v1alpha1.RunEngineSpec) int {
	if spec.Workers == nil {
		return 0
	}
	return int(spec.Workers.Count)
}

// workersOf goes by the spec until the run has listed them.
func workersOf(engine *v1alpha1.RunEngine) int {
	if len(engine.Status.Attempts) == 0 {
		return workersIn(&engine.Spec)
	}
	return len(engine.Status.Workers)
}
