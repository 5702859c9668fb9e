package runner

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
)

const (
	// annotationRestarts names the containers that the kubelet may start again.
	annotationRestarts  = "runengine.dev/restarted-containers"
	annotationAwaitsAll = "runengine.dev/awaits-all-containers"
)

// followJobRules is for a pod that is still as its template has it.
func followJobRules(pod *corev1.Pod, rules v1alpha1.JobRules) {
	if rules.RestartInPlace {
		pod.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	}
	var restarted []string
	for _, container := range containers(&pod.Spec) {
		own := slices.IndexFunc(rules.ContainerRestarts, func(r v1alpha1.ContainerRestart) bool { return r.Container == container.Name })
		if own >= 0 {
			setRestarts(container, rules.ContainerRestarts[own])
		}
		if own >= 0 || rules.RestartInPlace {
			restarted = append(restarted, container.Name)
		}
	}
	setNames(pod, annotationRestarts, restarted)
	setAnnotation(pod, annotationAwaitsAll, "true", rules.AwaitContainers)
}

func setRestarts(container *corev1.Container, restart v1alpha1.ContainerRestart) {
	container.RestartPolicy = new(corev1.ContainerRestartPolicy(restart.Policy))
	for _, rule := range restart.Rules {
		codes := &corev1.ContainerRestartRuleOnExitCodes{Operator: corev1.ContainerRestartRuleOnExitCodesOpIn, Values: rule.ExitCodes.Values}
		if rule.ExitCodes.Except {
			codes.Operator = corev1.ContainerRestartRuleOnExitCodesOpNotIn
		}
		container.RestartPolicyRules = append(container.RestartPolicyRules, corev1.ContainerRestartRule{Action: corev1.ContainerRestartRuleAction(rule.Action), ExitCodes: codes})
	}
}

// RestartsInPlace reports whether the kubelet may start the container again, which is no native sidecar.
func RestartsInPlace(pod *corev1.Pod, container string) bool {
	return pod.Annotations[annotationRestarts] != "" && hasName(pod, annotationRestarts, container) && !podstatus.HasSidecar(pod, container)
}

// untilRestart shows a container as waiting if its exit may not be its last. Under rules of its own, that can be an exit 0.
func untilRestart(pod *corev1.Pod, status *corev1.ContainerStatus) *corev1.ContainerStatus {
	exit := realExit(status)
	if exit == nil || !RestartsInPlace(pod, status.Name) || podstatus.Finished(pod) || pod.DeletionTimestamp != nil {
		return status
	}
	ownRules := slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == status.Name && c.RestartPolicy != nil })
	if exit.ExitCode == 0 && !ownRules {
		return status
	}
	waiting := *status
	waiting.LastTerminationState, waiting.State = status.State, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{}}
	return &waiting
}

// Restarts counts those of the containers that restart in place, with the sidecars' as Kubernetes does, and explains the last failure of one.
func Restarts(pod *corev1.Pod) (count int32, lastFailure string) {
	for _, status := range podstatus.Containers(pod) {
		if !hasName(pod, annotationRestarts, status.Name) {
			continue
		}
		count += status.RestartCount
		if exit := status.LastTerminationState.Terminated; exitFailed(exit) {
			facts := exitFacts{Evidence: Evidence{Pod: pod}, exit: exit, subject: "Container " + status.Name}
			lastFailure = exited(facts).Message
		}
	}
	return count, lastFailure
}
