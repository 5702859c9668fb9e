package ui

import (
	"fmt"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// runName tells a run from the others of its series, whose numbers repeat from engine to engine.
type runName struct {
	// ID is the run's number, if it is of the page's own engine.
	ID    int32
	Label string
}

// otherRunsFrom is beyond the number of any run.
const otherRunsFrom = 1 << 30

// nameOfRun takes the runs newest first.
func nameOfRun(runs []cluster.ListedRun, i int) runName {
	run := runs[i]
	if !run.OfOtherEngine {
		return runName{run.Run, fmt.Sprint(run.Run)}
	}
	return runName{otherRunsFrom + int32(len(runs)-i), fmt.Sprintf("%d of %s", run.Run, run.Engine)}
}
