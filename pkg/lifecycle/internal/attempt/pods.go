package attempt

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/runner"
)

// TeardownSlot is that of the latest try's pod.
func TeardownSlot(v decide.View) runner.Slot {
	slot := Slot(v)
	slot.Try = ptr.Deref(v.Status.Teardown, v1alpha1.TeardownStatus{}).Try
	return slot
}

// TeardownPod is the latest try's, or nil.
func TeardownPod(v decide.View) *corev1.Pod {
	if try := v.Status.Teardown; try != nil {
		return ownPod(v, TeardownSlot(v), try.PodUID, try.FinishTime)
	}
	return nil
}

// ownPod goes by name only while the status has no UID and is still open for one.
func ownPod(v decide.View, slot runner.Slot, uid types.UID, finished *metav1.Time) *corev1.Pod {
	if uid == "" && finished == nil {
		return v.Pod(slot.PodName())
	}
	if i := slices.IndexFunc(v.Objects.Pods, func(pod *corev1.Pod) bool { return pod.UID == uid }); i >= 0 {
		return v.Objects.Pods[i]
	}
	return nil
}

func labelled(v decide.View, pod *corev1.Pod) bool {
	return pod.Labels[v1alpha1.LabelEngineUID] == string(v.Engine.UID)
}

// Each runner pod of an attempt is a worker's. An engine without spec.workers has one worker,
// of which the attempt says all, so its status does not list it.

// Slot is that of the attempt's first runner pod.
func Slot(v decide.View) runner.Slot {
	return runner.Slot{
		Engine: types.NamespacedName{Namespace: v.Engine.Namespace, Name: v.Engine.Name}, UID: v.Engine.UID,
		Run: v.Status.Run, Attempt: v.Status.Attempt, RunID: v.Status.RunID, Digest: v.Status.Inputs.Run, HasTeardown: v.Status.Inputs.Teardown,
	}
}

// Workers returns a list that the caller may change.
func Workers(v decide.View) []v1alpha1.WorkerStatus {
	if len(v.Status.Workers) > 0 {
		return slices.Clone(v.Status.Workers)
	}
	attempt := v.Attempt()
	return []v1alpha1.WorkerStatus{{
		PodName: attempt.PodName, PodUID: attempt.PodUID, MayHaveStarted: attempt.MayHaveStarted,
		StartTime: attempt.StartTime, ExitCode: attempt.ExitCode, Reason: attempt.Reason,
	}}
}

func workerSlot(v decide.View, index int32) runner.Slot {
	slot := Slot(v)
	slot.Worker = index
	return slot
}

// WorkerPod is nil if the objects lack it.
func WorkerPod(v decide.View, worker v1alpha1.WorkerStatus) *corev1.Pod {
	return ownPod(v, workerSlot(v, worker.Index), worker.PodUID, v.Attempt().FinishTime)
}

// RunnerPods are those of the workers' pods that the objects have.
func RunnerPods(v decide.View) (pods []*corev1.Pod) {
	for _, worker := range Workers(v) {
		if pod := WorkerPod(v, worker); pod != nil {
			pods = append(pods, pod)
		}
	}
	return pods
}

// FirstPod is that of the lowest worker, or nil.
func FirstPod(v decide.View) *corev1.Pod {
	if pods := RunnerPods(v); len(pods) > 0 {
		return pods[0]
	}
	return nil
}

// Unlaunched are the workers that have never had a pod.
func Unlaunched(v decide.View) []v1alpha1.WorkerStatus {
	return slices.DeleteFunc(Workers(v), func(worker v1alpha1.WorkerStatus) bool { return worker.PodUID != "" || WorkerPod(v, worker) != nil })
}

// Launched reports whether any worker has had a pod.
func Launched(v decide.View) bool {
	return len(Unlaunched(v)) < len(Workers(v))
}

// SpawnedPods are those that the manager did not make.
func SpawnedPods(v decide.View) []*corev1.Pod {
	own := append(RunnerPods(v), TeardownPod(v))
	return slices.DeleteFunc(slices.Clone(v.Objects.Pods), func(pod *corev1.Pod) bool {
		if slices.Contains(own, pod) {
			return true
		}
		_, ours := runner.SlotOf(pod)
		return ours
	})
}

// SweepOf keeps nothing until it is told to.
func SweepOf(v decide.View) sweep.Sweep {
	return sweep.Sweep{Snapshot: v.Snapshot, Status: v.Status, Now: v.Now, Runners: RunnerPods(v), Teardown: TeardownPod(v)}
}
