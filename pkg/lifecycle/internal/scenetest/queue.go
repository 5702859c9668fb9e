package scenetest

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// Queue sets spec.workers.
func Queue(workers v1alpha1.WorkersSpec) func(*Spec) {
	return func(s *Spec) { s.Workers = workers.DeepCopy() }
}

// workerPods are the runners' pods that have not ended, by their values or else their indexes.
func (sc *Scene) workerPods() map[string]*corev1.Pod {
	pods := map[string]*corev1.Pod{}
	for _, object := range sc.runObjects() {
		if pod, isPod := object.(*corev1.Pod); isPod && !podstatus.Finished(pod) && pod.Labels[v1alpha1.LabelRole] == v1alpha1.RoleRunner {
			pods[cmp.Or(variable(pod, v1alpha1.EnvValue), variable(pod, v1alpha1.EnvWorker))] = pod
		}
	}
	return pods
}

func variable(pod *corev1.Pod, name string) string {
	for _, one := range pod.Spec.Containers[0].Env {
		if one.Name == name {
			return one.Value
		}
	}
	return ""
}

// Runs makes a pass, starts the pods that are new, and compares the workers that then have one.
func (sc *Scene) Runs(want ...string) *Scene {
	sc.T.Helper()
	sc.Pass()
	pods := sc.workerPods()
	for _, pod := range pods {
		if pod.Spec.NodeName == "" {
			sc.Change(pod.Name, pt.Running("runner"))
		}
	}
	// Mere progress waits for its write.
	sc.At(sc.Second + 1).Pass()
	if got := slices.Sorted(maps.Keys(pods)); !slices.Equal(got, want) {
		sc.T.Fatalf("these have pods: %q, want %q\n%s", got, want, sc.Status().Message)
	}
	return sc
}

// Ends lets those workers exit with that code.
func (sc *Scene) Ends(code int32, workers ...string) *Scene {
	sc.T.Helper()
	for _, worker := range workers {
		pod := sc.workerPods()[worker]
		if pod == nil {
			sc.T.Fatalf("worker %s has no pod", worker)
		}
		sc.LastPodName = pod.Name
		sc.Exit(code)
	}
	return sc.At(sc.Second + 1)
}

// Pods counts those that exist, and are not being deleted.
func (sc *Scene) Pods() int {
	return len(slices.DeleteFunc(sc.runObjects(), func(o client.Object) bool { return o.GetDeletionTimestamp() != nil }))
}
