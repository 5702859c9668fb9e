package lifecycle

import (
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

type spec = v1alpha1.RunEngineSpec

// scene tells the real reconciler a story, one pass at a time.
type scene struct {
	*stage
	reconciler *reconciler
	wake       int
}

func newScene(t *testing.T, edits ...func(*spec)) *scene {
	engine := &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: engineKey.Namespace, Name: engineKey.Name},
		Spec: spec{
			EngineState: v1alpha1.EngineStateActive,
			Template:    &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Image: "image"}}}},
		},
		Status: v1alpha1.RunEngineStatus{ObservedGeneration: -1, Phase: v1alpha1.PhaseInitialized},
	}
	for _, edit := range edits {
		edit(&engine.Spec)
	}
	sc := &scene{stage: newStage(t)}
	sc.add(engine)
	// The stories leave records out. The simulation has them.
	settings, err := Options{DefaultRecords: new(int32(0))}.settings()
	sc.must(err)
	sc.reconciler = newReconciler(settings, effect.Cluster{
		Client: sc.client, Live: sc.client, Recorder: &events.FakeRecorder{}, Parallelism: 1,
		Now: func() time.Time { return pt.At(sc.second).Time },
	}, 1)
	(&simulatedLogs{}).serve(sc.reconciler)
	return sc
}

// started is a scene whose runner is running.
func started(t *testing.T, edits ...func(*spec)) *scene {
	sc := newScene(t, edits...)
	sc.pass()
	sc.pod(pt.Running("runner")).pass()
	return sc
}

// pass returns its writes, in order. It includes the passes that the reconciler asks for at once.
func (sc *scene) pass() string {
	sc.t.Helper()
	sc.writes = nil
	for range maxPlans {
		result, err := sc.reconciler.Reconcile(sc.t.Context(), reconcile.Request{NamespacedName: engineKey})
		sc.must(err)
		if sc.wake = 0; result.RequeueAfter > 0 {
			sc.wake = sc.second + int(result.RequeueAfter.Seconds())
		}
		if result.RequeueAfter == 0 || result.RequeueAfter > conflictDelay {
			return strings.Join(sc.writes, ", ")
		}
	}
	sc.t.Fatalf("the passes do not end: %v", sc.writes)
	return ""
}

// expect makes a pass and compares its writes.
func (sc *scene) expect(want string) {
	sc.t.Helper()
	if got := sc.pass(); got != want {
		sc.t.Fatalf("at second %d\n got: %s\nwant: %s\n%s", sc.second, got, want, sc.status().Message)
	}
}

func (sc *scene) says(want string) {
	sc.t.Helper()
	if got := sc.status().Message; !strings.Contains(got, want) {
		sc.t.Errorf("the message is %q, want it to say %q", got, want)
	}
}

func (sc *scene) wakesAt(second int) {
	sc.t.Helper()
	if sc.wake != second {
		sc.t.Errorf("wakes at second %d, want %d", sc.wake, second)
	}
}

func (sc *scene) engine() *v1alpha1.RunEngine {
	return get[v1alpha1.RunEngine](sc.stage, engineKey.Name)
}

func (sc *scene) status() *v1alpha1.RunEngineStatus {
	return &sc.engine().Status
}

// lastPod is the one that the manager created last.
func (sc *scene) lastPod() *corev1.Pod {
	return get[corev1.Pod](sc.stage, sc.lastPodName)
}

func (sc *scene) at(second int) *scene {
	sc.second = second
	return sc
}

func (sc *scene) edit(edit func(*spec)) *scene {
	engine := sc.engine()
	edit(&engine.Spec)
	engine.Generation++
	sc.replace(engine)
	return sc
}

// rewrite changes more of the engine than its spec.
func (sc *scene) rewrite(change func(*v1alpha1.RunEngine)) *scene {
	engine := sc.engine()
	change(engine)
	sc.replace(engine)
	return sc
}

// restsAt makes a pass, and checks where that leaves the engine.
func (sc *scene) restsAt(run int32, reason v1alpha1.Reason) {
	sc.t.Helper()
	if writes, status := sc.pass(), sc.status(); status.Run != run || status.Reason != reason {
		sc.t.Fatalf("after %q: got run %d as %s, want run %d as %s", writes, status.Run, status.Reason, run, reason)
	}
}

func (sc *scene) set(state v1alpha1.EngineState) *scene {
	return sc.edit(func(s *spec) { s.EngineState = state })
}

func (sc *scene) pod(changes ...pt.Change) *scene {
	return sc.change(sc.lastPodName, changes...)
}

func (sc *scene) change(name string, changes ...pt.Change) *scene {
	sc.replace(pt.With(get[corev1.Pod](sc.stage, name), changes...))
	return sc
}

func (sc *scene) exit(code int32) *scene {
	phase := corev1.PodFailed
	if code == 0 {
		phase = corev1.PodSucceeded
	}
	return sc.pod(pt.Exited("runner", code, "", ""), pt.Phase(phase, ""))
}

func spawned(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: engineKey.Namespace, Name: name, Labels: map[string]string{v1alpha1.LabelEngineUID: engineKey.Name}}
}

func (sc *scene) spawn(name string, changes ...pt.Change) *scene {
	sc.add(pt.With(&corev1.Pod{ObjectMeta: spawned(name), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}}, changes...))
	return sc
}

func (sc *scene) spawnJob(name string, conditions ...batchv1.JobCondition) *scene {
	sc.add(&batchv1.Job{
		ObjectMeta: spawned(name),
		Spec:       batchv1.JobSpec{Selector: &metav1.LabelSelector{MatchLabels: map[string]string{batchv1.JobNameLabel: name}}},
		Status:     batchv1.JobStatus{Conditions: conditions},
	})
	return sc
}

func ofJob(name string) pt.Change {
	return func(pod *corev1.Pod) {
		pod.Labels[batchv1.JobNameLabel] = name
		pod.OwnerReferences = []metav1.OwnerReference{{Kind: "Job", Name: name, UID: types.UID(name), Controller: new(true)}}
	}
}

// gone removes every pod and Job that is being deleted.
func (sc *scene) gone() *scene {
	for _, object := range slices.DeleteFunc(sc.runObjects(), func(o client.Object) bool { return o.GetDeletionTimestamp() == nil }) {
		sc.must(sc.tracker.Delete(sc.resourceOf(object), object.GetNamespace(), object.GetName()))
	}
	return sc
}
