package machine

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/pkg/runner"
)

// recordFiles notes what the sidecar of a dead runner pod has left out. That changes no outcome.
func (d *decision) recordFiles(pod *corev1.Pod) {
	d.status.FilesProblem = runner.FilesProblem(pod)
}
