package differential

import (
	"encoding/json"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/podtest"
)

const (
	// The node's clock is far behind, so that each backoff is over when it begins. It jumps with each move.
	moveTime = 1000 * time.Second
	// terminated is the exit code of a container that was told to end.
	terminated = 143
)

var epoch = time.Now().Add(-1000 * moveTime).Truncate(time.Second)

func (s *side) clock(seconds int) metav1.Time {
	return metav1.NewTime(epoch.Add(time.Duration(s.moves)*moveTime + time.Duration(seconds)*time.Second))
}

// serve is the scheduler and the kubelet. It starts what is new and ends what is told to end, until nothing is left to do.
func (s *side) serve() {
	for s.read(); ; s.read() {
		s.checkOnePodForEachIndex()
		i := slices.IndexFunc(s.pods, s.needsNode)
		if i < 0 {
			return
		}
		switch pod := s.pods[i]; {
		case pod.Spec.NodeName == "":
			s.start(pod)
		case pod.DeletionTimestamp != nil:
			s.removed = s.removed.With(indexes.Of(int32(indexOf(pod))))
			s.remove(pod, terminated, metav1.Now())
		case halted(pod):
			s.report(pod, ends(metav1.Now(), terminated), podtest.Phase(corev1.PodFailed, "DeadlineExceeded"))
		default:
			s.checkReaders(true)
			s.report(pod, ends(s.clock(500), 0))
		}
	}
}

func (s *side) needsNode(pod *corev1.Pod) bool {
	if podstatus.Finished(pod) {
		return ptr.Deref(pod.DeletionGracePeriodSeconds, 0) > 0
	}
	// A teardown runs until the Job has had to show it.
	shown := isTeardown(pod) && s.job.Status.Active <= 1 && s.quiet()
	return pod.Spec.NodeName == "" || pod.DeletionTimestamp != nil || halted(pod) || shown
}

func halted(pod *corev1.Pod) bool {
	return ptr.Deref(pod.Spec.ActiveDeadlineSeconds, 0) == 1
}

func isTeardown(pod *corev1.Pod) bool {
	return pod.Labels[v1alpha1.LabelRole] == v1alpha1.RoleTeardown
}

// checkOnePodForEachIndex holds only for the manager. Kubernetes may replace a pod that is still terminating.
func (s *side) checkOnePodForEachIndex() {
	numbers := s.numbers()
	if s == s.ours && (len(slices.Compact(slices.Clone(numbers))) < len(numbers) || ptr.Deref(s.job.Spec.Completions, 0) == 1 && !s.indexed() && len(numbers) > 1) {
		s.fail("An index has two pods that are alive: %v", numbers)
	}
}

// start gives each pod a time of its own, by which the controllers choose what to remove.
func (s *side) start(pod *corev1.Pod) {
	at, index := s.clock(10+s.startedInMove), indexOf(pod)
	if s.indexed() {
		at = s.clock(10 + index)
	}
	s.startedInMove++
	if isTeardown(pod) {
		s.teardowns++
	} else {
		s.starts = append(s.starts, make([]int, max(0, index+1-len(s.starts)))...)
		s.starts[index]++
	}
	binding := &corev1.Binding{Target: corev1.ObjectReference{Kind: "Node", Name: podtest.Node}}
	s.must(admin.SubResource("binding").Create(s.t.Context(), pod, binding))
	pod.Status.StartTime = &at
	initCode := s.initFails
	s.initFails = 0
	if initCode != 0 {
		s.report(pod, failsInInit(at, initCode), podtest.Readiness(at))
	} else {
		s.report(pod, begins(at), podtest.Readiness(at))
	}
}

func begins(at metav1.Time) podtest.Change {
	return func(pod *corev1.Pod) {
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			podtest.Started(container.Name, at)(pod)
			podtest.Up(container.Name)(pod)
		}
		for _, container := range pod.Spec.InitContainers {
			if !podstatus.IsSidecar(&container) {
				podtest.Terminated(container.Name, corev1.ContainerStateTerminated{StartedAt: at, FinishedAt: at})(pod)
			}
		}
		pod.Status.Phase = corev1.PodRunning
	}
}

func failsInInit(at metav1.Time, code int32) podtest.Change {
	return func(pod *corev1.Pod) {
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			podtest.Waiting(container.Name, "PodInitializing", "")(pod)
		}
		podtest.Terminated(pod.Spec.InitContainers[0].Name, corev1.ContainerStateTerminated{ExitCode: code, StartedAt: at, FinishedAt: at})(pod)
		pod.Status.Phase = corev1.PodFailed
	}
}

// ends gives the codes to the containers that still run, in their order, and the last code to the rest. It stops the sidecars.
func ends(at metav1.Time, codes ...int32) podtest.Change {
	return func(pod *corev1.Pod) {
		for _, sidecar := range pod.Status.InitContainerStatuses {
			exits(sidecar.Name, at, terminated)(pod)
		}
		pod.Status.Phase = corev1.PodSucceeded
		for i, container := range pod.Spec.Containers {
			exits(container.Name, at, codes[min(i, len(codes)-1)])(pod)
		}
		if slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.State.Terminated.ExitCode != 0 }) {
			pod.Status.Phase = corev1.PodFailed
		}
		podtest.Readiness(at)(pod)
	}
}

// exits ends one container, unless it has ended.
func exits(container string, at metav1.Time, code int32) podtest.Change {
	return func(pod *corev1.Pod) {
		for _, status := range podstatus.Containers(pod) {
			if status.Name == container && status.State.Terminated == nil {
				started := ptr.Deref(status.State.Running, corev1.ContainerStateRunning{StartedAt: at}).StartedAt
				podtest.Terminated(container, corev1.ContainerStateTerminated{ExitCode: code, StartedAt: started, FinishedAt: at})(pod)
			}
		}
	}
}

// remove is for a pod that has been deleted.
func (s *side) remove(pod *corev1.Pod, code int32, at metav1.Time) {
	if !podstatus.Finished(pod) {
		s.report(pod, ends(at, code))
	}
	s.must(client.IgnoreNotFound(admin.Delete(s.t.Context(), pod, client.GracePeriodSeconds(0))))
}

// report has no precondition, since only the node writes a pod's status. It leaves the result in pod.
func (s *side) report(pod *corev1.Pod, changes ...podtest.Change) {
	type replacement struct {
		Op    string           `json:"op"`
		Path  string           `json:"path"`
		Value corev1.PodStatus `json:"value"`
	}
	patch, err := json.Marshal([]replacement{{Op: "replace", Path: "/status", Value: podtest.With(pod, changes...).Status}})
	s.must(err)
	s.must(admin.Status().Patch(s.t.Context(), pod, client.RawPatch(types.JSONPatchType, patch)))
}
