package attempt

import (
	"fmt"
	"slices"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// noteFiles notes what the sidecar of a dead runner pod has left out, for the first of which that is so. That changes no outcome.
func noteFiles(d *decide.Draft) {
	for _, worker := range slices.Backward(Workers(d.View)) {
		if pod := WorkerPod(d.View, worker); pod != nil && runner.FilesProblem(pod) != "" {
			d.Status.FilesProblem = FilesProblem(d.View, worker.Index, runner.FilesProblem(pod))
		}
	}
}

// FilesProblem is how the status words what a worker's files lack.
func FilesProblem(v decide.View, worker int32, problem string) string {
	return text.OnlyIf(len(v.Status.Workers) > 1, fmt.Sprintf("Worker %d: ", worker)) + problem
}
