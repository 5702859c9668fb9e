package simulation

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file reads objects as the docs say to. It shares no code with the manager, so a mistake there cannot excuse itself here.

func stops(engine *v1alpha1.RunEngine) bool {
	return engine.Spec.EngineState == v1alpha1.EngineStateStop || kills(engine)
}

func kills(engine *v1alpha1.RunEngine) bool {
	return engine.Spec.EngineState == v1alpha1.EngineStateKill
}

func answersSpec(engine *v1alpha1.RunEngine) bool {
	return engine.Status.ObservedGeneration == engine.Generation
}

func hasFinalizer(engine *v1alpha1.RunEngine) bool {
	return slices.Contains(engine.Finalizers, v1alpha1.FinalizerCleanup)
}

// inputsOf and inputsOfPod are those that the model edits: the image, and which steps there are.
func inputsOf(engine *v1alpha1.RunEngine) string {
	return engine.Spec.Template.Spec.Containers[0].Image + " " + strings.Join(stepNames(engine.Spec.Steps), ",")
}

func inputsOfPod(pod *corev1.Pod) string {
	return runnerOf(pod).Image + " " + variableOf(pod, v1alpha1.EnvSteps)
}

// runnerOf passes over a guard, which comes first.
func runnerOf(pod *corev1.Pod) *corev1.Container {
	return &pod.Spec.Containers[slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name != sidecarName })]
}

func variableOf(pod *corev1.Pod, name string) string {
	for _, variable := range runnerOf(pod).Env {
		if variable.Name == name {
			return variable.Value
		}
	}
	return ""
}

func needsRequest(spec *v1alpha1.RunEngineSpec) bool {
	return spec.Approval != nil || slices.ContainsFunc(spec.Parameters, func(p v1alpha1.Parameter) bool { return p.Default == nil })
}

func runsOnCreate(spec *v1alpha1.RunEngineSpec) bool {
	return ptr.Deref(spec.RunOnCreate, spec.Schedule == nil) && !needsRequest(spec)
}

func isTrue(status *v1alpha1.RunEngineStatus, condition string) bool {
	return meta.IsStatusConditionTrue(status.Conditions, condition)
}

func saysUnclean(status *v1alpha1.RunEngineStatus) bool {
	return meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionCleanedUp)
}

func waitsForPerson(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseInitialized && (status.Reason == v1alpha1.ReasonWaitingForRestart || status.Reason == v1alpha1.ReasonRestored)
}

func cleanupOf(status *v1alpha1.RunEngineStatus) v1alpha1.CleanupStatus {
	return ptr.Deref(status.Cleanup, v1alpha1.CleanupStatus{})
}

func teardownOf(status *v1alpha1.RunEngineStatus) v1alpha1.TeardownStatus {
	return ptr.Deref(status.Teardown, v1alpha1.TeardownStatus{})
}

func recordOf(status *v1alpha1.RunEngineStatus) v1alpha1.RecordStatus {
	return ptr.Deref(status.Record, v1alpha1.RecordStatus{})
}

func lastAttempt(status *v1alpha1.RunEngineStatus) v1alpha1.Attempt {
	if len(status.Attempts) == 0 {
		return v1alpha1.Attempt{}
	}
	return status.Attempts[len(status.Attempts)-1]
}

func claimed(request *v1alpha1.RunRequest) bool { return request.Status.Run > 0 }

func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func containersOf(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

func showsRunning(pod *corev1.Pod) bool {
	return slices.ContainsFunc(containersOf(pod), func(c corev1.ContainerStatus) bool { return c.State.Running != nil })
}

func showsExits(pod *corev1.Pod) bool {
	exited := filter(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.State.Terminated != nil })
	return len(exited) == len(pod.Spec.Containers)
}

func showsReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

func hasLogs(pod *corev1.Pod) bool {
	return slices.ContainsFunc(containersOf(pod), func(c corev1.ContainerStatus) bool { return c.ContainerID != "" })
}

func deleted(object metav1.Object) bool { return object.GetDeletionTimestamp() != nil }
