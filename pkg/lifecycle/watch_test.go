package lifecycle

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/fairqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

func TestFinishedEnginesAndEchoesGiveWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := fairqueue.New("", workqueue.DefaultTypedControllerRateLimiter[reconcile.Request](), 1)
		defer q.ShutDown()
		engine := func(name string, phase v1alpha1.Phase, generation int64) *v1alpha1.RunEngine {
			return &v1alpha1.RunEngine{
				ObjectMeta: metav1.ObjectMeta{Name: name, Generation: generation},
				Status:     v1alpha1.RunEngineStatus{Phase: phase, ObservedGeneration: 1},
			}
		}
		h, echo := new(Reconciler).engineHandler(), engine("echo", v1alpha1.PhaseRunning, 1)
		h.Create(t.Context(), event.CreateEvent{Object: engine("finished", v1alpha1.PhaseCompleted, 1), IsInInitialList: true}, q)
		h.Update(t.Context(), event.UpdateEvent{ObjectOld: echo, ObjectNew: echo}, q)
		time.Sleep(2 * timing.BatchPeriod)
		h.Create(t.Context(), event.CreateEvent{Object: engine("running", v1alpha1.PhaseRunning, 1), IsInInitialList: true}, q)
		h.Create(t.Context(), event.CreateEvent{Object: engine("edited", v1alpha1.PhaseCompleted, 2), IsInInitialList: true}, q)
		h.Create(t.Context(), event.CreateEvent{Object: engine("new", v1alpha1.PhaseInitialized, 1)}, q)
		synctest.Wait()

		var served []string
		for q.Len() > 0 {
			request, _ := q.Get()
			served = append(served, request.Name)
		}
		if diff := cmp.Diff([]string{"running", "edited", "new", "finished", "echo"}, served); diff != "" {
			t.Errorf("the order (-want +got):\n%s", diff)
		}
	})
}

func TestAWriteIsRememberedUntilItsEcho(t *testing.T) {
	engineKey := types.NamespacedName{Namespace: "shop", Name: "e"}
	version := func(v string) *v1alpha1.RunEngine {
		return &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: engineKey.Namespace, Name: engineKey.Name, UID: "u", ResourceVersion: v}}
	}
	var m memory
	m.writes.Set(engineKey, ownWrites{"u": version("2")})
	for i, echo := range []string{"1", "2"} {
		m.forgetEchoedWrite(version(echo))
		if len(m.writes.Get(engineKey)) != 1-i {
			t.Errorf("after the echo of version %s, it remembers %v", echo, m.writes.Get(engineKey))
		}
	}
}

func TestAStopOvertakesNewRuns(t *testing.T) {
	q := fairqueue.New("", workqueue.DefaultTypedControllerRateLimiter[reconcile.Request](), 1)
	defer q.ShutDown()
	running := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: "stopped", Generation: 1, Finalizers: []string{v1alpha1.FinalizerCleanup}}}
	stopped := running.DeepCopy()
	stopped.Generation, stopped.Spec.EngineState = 2, v1alpha1.EngineStateStop
	h := new(Reconciler).engineHandler()
	h.Create(t.Context(), event.CreateEvent{Object: &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: "new", Generation: 1}}}, q)
	h.Update(t.Context(), event.UpdateEvent{ObjectOld: running, ObjectNew: stopped}, q)
	if first, _ := q.Get(); first.Name != "stopped" {
		t.Errorf("%s comes first", first.Name)
	}
}

func TestAWakeBeforeTheControllersStartIsDropped(t *testing.T) {
	q, w := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]()), &waker{}
	defer q.ShutDown()
	w.wake(types.NamespacedName{Name: "early"})
	expect.NoError(t, w.start(t.Context(), q))
	w.wake(types.NamespacedName{Name: "late"})
	expect.Equal(t, "the engines that wait", q.Len(), 1)
}
