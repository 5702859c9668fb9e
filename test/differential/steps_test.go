package differential

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/testing/podtest"
)

// step happens to both Jobs. It calls a pod by its index, or else by its place among those that run.
type step struct {
	name string
	do   func(*side)
	// initFails is the exit code of the init container in the first pod that follows.
	initFails int32
	// differs turns Kubernetes' view after this step into the manager's.
	differs func(*view)
	// then follows, unless the Job has ended.
	then *step
}

func succeed(pod int) step {
	return exit(pod, 0)
}

// exit takes a code for each container, or one for all.
func exit(pod int, codes ...int32) step {
	return step{name: fmt.Sprintf("pod %d exits %v", pod, codes), do: func(s *side) { s.report(s.pod(pod), ends(s.clock(0), codes...)) }}
}

// exitAlone leaves the pod's other containers running.
func exitAlone(pod int, container string, code int32) step {
	return step{name: fmt.Sprintf("%s in pod %d exits %d", container, pod, code), do: func(s *side) {
		s.report(s.pod(pod), exits(container, s.clock(0), code), podtest.Readiness(s.clock(0)))
	}}
}

func failWithCondition(pod int, condition corev1.PodConditionType) step {
	return step{name: fmt.Sprintf("pod %d fails with the condition %s", pod, condition), do: func(s *side) {
		s.report(s.pod(pod), podtest.Transition(condition, corev1.ConditionTrue, "Seen", "", s.clock(0)), ends(s.clock(0), 1))
	}}
}

func (s step) andTheNextFailsInInit(code int32) step {
	s.name, s.initFails = fmt.Sprintf("%s, and the next one's init container exits %d", s.name, code), code
	return s
}

func (s step) butWithUs(differs func(*view)) step {
	s.differs = differs
	return s
}

// overrun is for a pod with an activeDeadlineSeconds that is shorter than a move.
func overrun(pod int) step {
	return step{name: fmt.Sprintf("pod %d passes its own deadline", pod), do: func(s *side) {
		s.report(s.pod(pod), ends(s.clock(0), terminated), podtest.Phase(corev1.PodFailed, "DeadlineExceeded"))
	}}
}

// pressure is the kubelet's own eviction, which deletes nothing.
func pressure(pod int) step {
	return step{name: fmt.Sprintf("the kubelet evicts pod %d", pod), do: func(s *side) {
		mark := podtest.Transition(corev1.DisruptionTarget, corev1.ConditionTrue, corev1.PodReasonTerminationByKubelet, "", s.clock(0))
		s.report(s.pod(pod), mark, ends(s.clock(1), 137), podtest.Phase(corev1.PodFailed, "Evicted"))
	}}
}

// evict does what the API's eviction does, by the node's clock.
func evict(pod int, code int32) step {
	return step{name: fmt.Sprintf("pod %d is evicted, and exits %d", pod, code), do: func(s *side) {
		s.report(s.pod(pod), podtest.Transition(corev1.DisruptionTarget, corev1.ConditionTrue, "EvictionByEvictionAPI", "", s.clock(0)))
		s.deleteSlowly(s.pod(pod), code)
	}}
}

func deletePod(pod int) step {
	return step{name: fmt.Sprintf("pod %d is deleted", pod), do: func(s *side) { s.deleteSlowly(s.pod(pod), terminated) }}
}

// deleteSlowly lets the pod live until its controller has seen it terminate.
func (s *side) deleteSlowly(pod *corev1.Pod, code int32) {
	// Kubernetes counts its backoff from here, if it does not wait for the exit.
	s.report(pod, notReady(pod.Spec.Containers[0].Name), podtest.Readiness(s.clock(0)))
	s.must(admin.Delete(s.t.Context(), pod))
	s.await(func() string {
		s.read()
		if ptr.Deref(s.job.Status.Terminating, 0) == 0 {
			return fmt.Sprintf("Job %s does not count its terminating pod.", s.job.Name)
		}
		return ""
	})
	s.checkOnePodForEachIndex()
	s.remove(pod, code, s.clock(1))
}

// restart has a container crash, and the kubelet start it again in the next step.
func restart(pod int, container string) step {
	ready := step{name: fmt.Sprintf("pod %d is ready again", pod), do: func(s *side) {
		// As if it had always been, so that the order of the pods stays that of their starts.
		s.report(s.pod(pod), podtest.Started(container, s.clock(0)), podtest.Up(container), podtest.Readiness(*s.pod(pod).Status.StartTime))
	}}
	return step{name: fmt.Sprintf("%s in pod %d is restarted", container, pod), then: &ready, do: func(s *side) {
		unready := func(pod *corev1.Pod) {
			for _, condition := range []corev1.PodConditionType{corev1.ContainersReady, corev1.PodReady} {
				podtest.Transition(condition, corev1.ConditionFalse, "ContainersNotReady", "", s.clock(0))(pod)
			}
		}
		s.report(s.pod(pod), podtest.Restarted(container, 0), podtest.Waiting(container, "CrashLoopBackOff", ""), notReady(container), unready)
	}}
}

func notReady(container string) podtest.Change {
	return func(pod *corev1.Pod) {
		for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
			for i := range statuses {
				if statuses[i].Name == container {
					statuses[i].Ready = false
				}
			}
		}
	}
}

// edit takes fields of the Job's spec.
func edit(format string, args ...any) step {
	fields := fmt.Sprintf(format, args...)
	return step{name: "edit " + fields, do: func(s *side) { s.edit(fields) }}
}

func resize(completions int) step {
	return edit("completions: %d, parallelism: %[1]d", completions)
}

var (
	suspend = edit("suspend: true")
	resume  = edit("suspend: false")
	// expire is for a Job that is not suspended.
	expire = edit("activeDeadlineSeconds: 1")
)
