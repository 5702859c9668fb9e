package runner

import (
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// numberWorker labels a worker's pod. Where the template asks for it, that also gets what the Job controller gives an indexed Job's.
func numberWorker(pod *corev1.Pod, opts Options) {
	origin := opts.Origin
	if opts.Inputs.Workers == nil {
		return
	}
	pod.Labels[v1alpha1.LabelWorker] = fmt.Sprint(origin.Worker)
	for _, metadata := range []map[string]string{pod.Labels, pod.Annotations} {
		if _, asked := metadata[batchv1.JobCompletionIndexAnnotation]; asked {
			metadata[batchv1.JobCompletionIndexAnnotation] = fmt.Sprint(origin.Worker)
		}
	}
	if pod.Spec.Hostname != "" {
		pod.Spec.Hostname += fmt.Sprint("-", origin.Worker)
	}
}
