package attempt

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/runner"
)

// TeardownSlot is that of the latest try's pod.
func TeardownSlot(v decide.View) runner.Slot {
	slot := Slot(v)
	slot.Step, slot.Try = "", ptr.Deref(v.Status.Teardown, v1alpha1.TeardownStatus{}).Try
	return slot
}

// TeardownPod is the latest try's, or nil.
func TeardownPod(v decide.View) *corev1.Pod {
	if try := v.Status.Teardown; try != nil {
		return ownPod(v, TeardownSlot(v), try.PodName, try.PodUID, try.FinishTime)
	}
	return nil
}

// ownPod goes by its slot only while the status has no UID and is still open for one.
func ownPod(v decide.View, slot runner.Slot, name string, uid types.UID, finished *metav1.Time) *corev1.Pod {
	if uid == "" && finished == nil {
		return v.Pod(slot.PodName())
	}
	if pod := v.Pod(name); pod != nil && pod.UID == uid {
		return pod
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
		Run: v.Status.Run, Attempt: v.Status.Attempt, Step: v.Status.Step, RunID: v.Status.RunID, Digest: v.Status.Inputs.Run, HasTeardown: v.Status.Inputs.Teardown,
	}
}

// Workers returns those that are listed, in a slice that the caller may change.
func Workers(v decide.View) []v1alpha1.WorkerStatus {
	return slices.Clone(listed(v))
}

func listed(v decide.View) []v1alpha1.WorkerStatus {
	if v.Status.Queue != nil || len(v.Status.Workers) > 0 {
		return v.Status.Workers
	}
	attempt := v.Attempt()
	return []v1alpha1.WorkerStatus{{
		PodName: attempt.PodName, PodUID: attempt.PodUID, MayHaveStarted: attempt.MayHaveStarted,
		StartTime: attempt.StartTime, ExitCode: attempt.ExitCode, Reason: attempt.Reason,
	}}
}

// WorkersIn is how many that step has, or a run with no steps that have pods.
func WorkersIn(v decide.View, step string) int {
	if step == v.Status.Step {
		return enginestate.TotalWorkers(v.Status)
	}
	return int(enginestate.StatusOfStep(v.Status.Steps, step).Workers)
}

// Worker is empty if it is not listed.
func Worker(v decide.View, index int32) v1alpha1.WorkerStatus {
	if i, found := place(listed(v), index); found {
		return listed(v)[i]
	}
	return v1alpha1.WorkerStatus{Index: index}
}

// place is where that worker is listed, or would be.
func place(workers []v1alpha1.WorkerStatus, index int32) (i int, found bool) {
	return slices.BinarySearchFunc(workers, index, func(worker v1alpha1.WorkerStatus, index int32) int { return cmp.Compare(worker.Index, index) })
}

func workerSlot(v decide.View, worker v1alpha1.WorkerStatus) runner.Slot {
	slot := Slot(v)
	slot.Worker, slot.Retry = worker.Index, worker.Retry
	return slot
}

// WorkerPod is nil if the objects lack it.
func WorkerPod(v decide.View, worker v1alpha1.WorkerStatus) *corev1.Pod {
	if worker.Closed && worker.PodUID == "" {
		return nil
	}
	return ownPod(v, workerSlot(v, worker), worker.PodName, worker.PodUID, v.Attempt().FinishTime)
}

// RunnerPods are those of the workers' pods that the objects have.
func RunnerPods(v decide.View) (pods []*corev1.Pod) {
	for _, worker := range listed(v) {
		if pod := WorkerPod(v, worker); pod != nil {
			pods = append(pods, pod)
		}
	}
	return pods
}

// FirstPod is that of the lowest worker, or nil.
func FirstPod(v decide.View) *corev1.Pod {
	for _, worker := range listed(v) {
		if pod := WorkerPod(v, worker); pod != nil {
			return pod
		}
	}
	return nil
}

// Unlaunched are the workers whose turn it is, and whose pods have not been created.
func Unlaunched(v decide.View) (workers []v1alpha1.WorkerStatus) {
	for _, worker := range listed(v) {
		if worker.PodUID == "" && worker.Reason == "" && WorkerPod(v, worker) == nil {
			workers = append(workers, worker)
		}
	}
	return workers
}

// Launched reports whether any worker has had a pod.
func Launched(v decide.View) bool {
	return v.Attempt().PodUID != "" || FirstPod(v) != nil
}

// SpawnedPods are those that the manager did not make.
func SpawnedPods(v decide.View) []*corev1.Pod {
	teardown := TeardownPod(v)
	return slices.DeleteFunc(unlistedPods(v), func(pod *corev1.Pod) bool {
		_, ours := runner.SlotOf(pod)
		return ours || pod == teardown
	})
}

// unlistedPods are all but the RunnerPods.
func unlistedPods(v decide.View) []*corev1.Pod {
	runners := sets.New(RunnerPods(v)...)
	return slices.DeleteFunc(slices.Clone(v.Objects.Pods), runners.Has)
}

// Job is the managed Job whose engine this is, or nil. One from before there were rules for Jobs has none.
func Job(v decide.View) *metav1.OwnerReference {
	if owner := metav1.GetControllerOfNoCopy(v.Engine); owner != nil && owner.Kind == "Job" && v.Spec.Job != nil && !v.Deleted() {
		return owner
	}
	return nil
}

// SweepOf keeps nothing until it is told to.
func SweepOf(v decide.View) sweep.Sweep {
	return sweep.Sweep{Snapshot: v.Snapshot, Status: v.Status, Now: v.Now, Runners: RunnerPods(v), Teardown: TeardownPod(v)}
}
