package runner

import (
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// roleDebug is the v1alpha1.LabelRole of a debug pod.
	roleDebug = "debug"
	// labelDebugPod has that pod's name. It takes the place of the run's label, and nothing acts on it.
	labelDebugPod = "runengine.dev/debug-pod"
	// gateDebug never opens, so the pod is never ready, and a Service that selects it sends it nothing.
	gateDebug = "runengine.dev/never-ready"

	ownPrefix   = "runengine.dev/"
	kueuePrefix = "kueue.x-k8s.io/"
)

// identityLabels ask admission for credentials or a place in a mesh, which belong to the environment.
var identityLabels = []string{"azure.workload.identity/use", "aadpodidbinding", "sidecar.istio.io/inject", "istio.io/rev", "istio.io/dataplane-mode"}

// claimsPod is true of the labels by which a run, a Job or a queue counts a pod as its own.
func claimsPod(key string) bool {
	ours := strings.HasPrefix(key, ownPrefix) && key != v1alpha1.LabelEngine && key != v1alpha1.LabelStep
	return ours || strings.HasPrefix(key, kueuePrefix) ||
		slices.Contains([]string{batchv1.ControllerUidLabel, batchv1.JobNameLabel, batchv1.JobCompletionIndexAnnotation, "controller-uid", "job-name"}, key)
}

// detachFromRun gives a debug pod metadata of its own. It returns the template's labels that only KeepLabels keeps.
func detachFromRun(pod *corev1.Pod, engine string, debug Debug) (dropped []string) {
	pod.Name, pod.Finalizers = fit(strings.ReplaceAll(engine, ".", "-"), "-debug-"+debug.Session), nil
	if debug.Owner != nil {
		pod.OwnerReferences = []metav1.OwnerReference{*debug.Owner}
	}
	maps.DeleteFunc(pod.Annotations, func(key, _ string) bool {
		return strings.HasPrefix(key, ownPrefix) || strings.HasPrefix(key, kueuePrefix)
	})
	// No variable may lead back to the run.
	delete(pod.Labels, v1alpha1.LabelEngineUID)
	for _, key := range slices.Sorted(maps.Keys(pod.Labels)) {
		if !claimsPod(key) && (debug.KeepLabels || defaultLabels.Has(key) || slices.Contains(identityLabels, key)) {
			continue
		}
		if !claimsPod(key) && !strings.HasPrefix(key, ownPrefix) {
			dropped = append(dropped, key)
		}
		inlineLabel(&pod.Spec, key, pod.Labels[key])
		delete(pod.Labels, key)
	}
	pod.Labels[v1alpha1.LabelRole], pod.Labels[labelDebugPod] = roleDebug, pod.Name
	pod.Spec.ReadinessGates = []corev1.PodReadinessGate{{ConditionType: gateDebug}}
	return dropped
}

// inlineLabel keeps the value of each variable that is read from a label.
func inlineLabel(spec *corev1.PodSpec, key, value string) {
	for _, container := range containers(spec) {
		for i, variable := range container.Env {
			if from := variable.ValueFrom; from != nil && from.FieldRef != nil && from.FieldRef.FieldPath == "metadata.labels['"+key+"']" {
				container.Env[i] = literal(variable.Name, value)
			}
		}
	}
}
