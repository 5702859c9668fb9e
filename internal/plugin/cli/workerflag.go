package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/internal/plugin/describe"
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

func (w *workerFlag) String() string { return describe.CodeOrBlank(w.index) }

func (*workerFlag) Type() string { return "int32" }
