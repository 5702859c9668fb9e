package machine

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/runengine/runengine/pkg/runner"
)

// recordFiles notes what the sidecar of a dead runner pod has left out, for the first of which that is so. That changes no outcome.
func (d *decision) recordFiles() {
	for _, worker := range slices.Backward(d.workers()) {
		if pod := d.workerPod(worker); pod != nil && runner.FilesProblem(pod) != "" {
			d.status.FilesProblem = onlyIf(len(d.status.Workers) > 1, fmt.Sprintf("Worker %d: ", worker.Index)) + runner.FilesProblem(pod)
		}
	}
}

var workerPrefix = regexp.MustCompile(`^Worker \d+[^:]*: `)

// withoutWorker is a problem with files, whichever workers have it.
func withoutWorker(problem string) string {
	return workerPrefix.ReplaceAllString(problem, "")
}
