// Package scenetest plays stories against the reconciler with all its features, on a fake API server.
package scenetest

import (
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/recordtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Spec keeps edits short.
type Spec = v1alpha1.RunEngineSpec

const (
	// atOnce is the longest delay of a pass that belongs to the one before it.
	atOnce    = 100 * time.Millisecond
	maxPasses = 32
)

// Scene tells the real reconciler a story, one pass at a time.
type Scene struct {
	*Stage
	// Options and Cluster make the reconciler, at the first pass.
	Options    lifecycle.Options
	Cluster    effect.Cluster
	reconciler *lifecycle.Reconciler
	Wake       int
	// fraction is what the passes that follow at once have added to the second.
	fraction time.Duration
}

// New is a scene whose engine has just been created.
func New(t *testing.T, edits ...func(*Spec)) *Scene {
	engine := &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: EngineKey.Namespace, Name: EngineKey.Name},
		Spec: Spec{
			EngineState: v1alpha1.EngineStateActive,
			Template:    &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Image: "image"}}}},
		},
		Status: v1alpha1.RunEngineStatus{ObservedGeneration: -1, Phase: v1alpha1.PhaseInitialized},
	}
	for _, edit := range edits {
		edit(&engine.Spec)
	}
	sc := &Scene{Stage: newStage(t)}
	sc.Add(engine)
	// The stories leave records out. The simulation has them.
	sc.Options.DefaultRecords = new(int32(0))
	sc.Options.CleanupResources = []schema.GroupResource{appsv1.Resource("deployments")}
	sc.Cluster = effect.Cluster{
		Client: sc.client, Live: sc.client, Recorder: &events.FakeRecorder{}, Parallelism: 1, Wake: func(types.NamespacedName) {},
		Now: func() time.Time { return pt.At(sc.Second).Add(sc.fraction) }, Services: snapshot.Parts{recordtest.Services(nil, nil)},
	}
	return sc
}

// Manager is the code under test.
func (sc *Scene) Manager() *lifecycle.Reconciler {
	if sc.reconciler == nil {
		reconciler, err := lifecycle.NewReconciler(sc.Options, sc.Cluster)
		sc.Must(err)
		sc.reconciler = reconciler
	}
	return sc.reconciler
}

// NewManager has the next pass made by one that remembers nothing.
func (sc *Scene) NewManager() *Scene {
	sc.reconciler = nil
	return sc
}

// Started is a scene whose runner is running.
func Started(t *testing.T, edits ...func(*Spec)) *Scene {
	sc := New(t, edits...)
	sc.Pass()
	sc.Pod(pt.Running("runner")).Pass()
	return sc
}

// Pass returns its writes, in order. It includes the passes that the reconciler asks for at once.
func (sc *Scene) Pass() string {
	sc.T.Helper()
	sc.writes = nil
	for range maxPasses {
		result, err := sc.Manager().Reconcile(sc.T.Context(), reconcile.Request{NamespacedName: EngineKey})
		sc.Must(err)
		sc.Wake = 0
		if result.RequeueAfter > 0 {
			sc.Wake = sc.Second + int((sc.fraction + result.RequeueAfter).Seconds())
		}
		if result.RequeueAfter == 0 || result.RequeueAfter > atOnce {
			return strings.Join(sc.writes, ", ")
		}
		sc.fraction += result.RequeueAfter
	}
	sc.T.Fatalf("the passes do not end: %v", sc.writes)
	return ""
}

// Expect makes a pass and compares its writes.
func (sc *Scene) Expect(want string) {
	sc.T.Helper()
	if got := sc.Pass(); got != want {
		sc.T.Fatalf("at second %d\n got: %s\nwant: %s\n%s", sc.Second, got, want, sc.Status().Message)
	}
}

// Says checks that the message has these words.
func (sc *Scene) Says(want string) {
	sc.T.Helper()
	if got := sc.Status().Message; !strings.Contains(got, want) {
		sc.T.Errorf("the message is %q, want it to say %q", got, want)
	}
}

// WakesAt checks when the last pass has asked for the next.
func (sc *Scene) WakesAt(second int) {
	sc.T.Helper()
	if sc.Wake != second {
		sc.T.Errorf("wakes at second %d, want %d", sc.Wake, second)
	}
}

// Engine is the stored one.
func (sc *Scene) Engine() *v1alpha1.RunEngine {
	return Get[v1alpha1.RunEngine](sc.Stage, EngineKey.Name)
}

// Status is the stored engine's.
func (sc *Scene) Status() *v1alpha1.RunEngineStatus {
	return &sc.Engine().Status
}

// LastPod is the one that the manager created last.
func (sc *Scene) LastPod() *corev1.Pod {
	return Get[corev1.Pod](sc.Stage, sc.LastPodName)
}

// At sets the clock.
func (sc *Scene) At(second int) *Scene {
	sc.Second, sc.fraction = second, 0
	return sc
}

// Edit changes the spec, as a user would.
func (sc *Scene) Edit(edit func(*Spec)) *Scene {
	engine := sc.Engine()
	edit(&engine.Spec)
	engine.Generation++
	sc.Replace(engine)
	return sc
}

// Rewrite changes more of the engine than its spec.
func (sc *Scene) Rewrite(change func(*v1alpha1.RunEngine)) *Scene {
	engine := sc.Engine()
	change(engine)
	sc.Replace(engine)
	return sc
}

// RestsAt makes a pass, and checks where that leaves the engine.
func (sc *Scene) RestsAt(run int32, reason v1alpha1.Reason) {
	sc.T.Helper()
	if writes, status := sc.Pass(), sc.Status(); status.Run != run || status.Reason != reason {
		sc.T.Fatalf("after %q: got run %d as %s, want run %d as %s", writes, status.Run, status.Reason, run, reason)
	}
}

// Set changes engineState.
func (sc *Scene) Set(state v1alpha1.EngineState) *Scene {
	return sc.Edit(func(s *Spec) { s.EngineState = state })
}

// Pod changes the last pod.
func (sc *Scene) Pod(changes ...pt.Change) *Scene {
	return sc.Change(sc.LastPodName, changes...)
}

// Change changes the pod of that name.
func (sc *Scene) Change(name string, changes ...pt.Change) *Scene {
	sc.Replace(pt.With(Get[corev1.Pod](sc.Stage, name), changes...))
	return sc
}

// Exit ends the last pod's runner.
func (sc *Scene) Exit(code int32) *Scene {
	phase := corev1.PodFailed
	if code == 0 {
		phase = corev1.PodSucceeded
	}
	return sc.Pod(pt.Exited("runner", code, "", ""), pt.Phase(phase, ""))
}

func spawned(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: EngineKey.Namespace, Name: name, Labels: map[string]string{v1alpha1.LabelEngineUID: EngineKey.Name}}
}

// Spawn adds a pod that the runner has made.
func (sc *Scene) Spawn(name string, changes ...pt.Change) *Scene {
	sc.Add(pt.With(&corev1.Pod{ObjectMeta: spawned(name), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}}, changes...))
	return sc
}

// SpawnJob adds a Job that the runner has made.
func (sc *Scene) SpawnJob(name string, conditions ...batchv1.JobCondition) *Scene {
	sc.Add(&batchv1.Job{
		ObjectMeta: spawned(name),
		Spec:       batchv1.JobSpec{Selector: &metav1.LabelSelector{MatchLabels: map[string]string{batchv1.JobNameLabel: name}}},
		Status:     batchv1.JobStatus{Conditions: conditions},
	})
	return sc
}

// OfJob makes a pod that Job's.
func OfJob(name string) pt.Change {
	return func(pod *corev1.Pod) {
		pod.Labels[batchv1.JobNameLabel] = name
		pod.OwnerReferences = []metav1.OwnerReference{{Kind: "Job", Name: name, UID: types.UID(name), Controller: new(true)}}
	}
}

// Gone removes every pod and Job that is being deleted.
func (sc *Scene) Gone() *Scene {
	for _, object := range slices.DeleteFunc(sc.runObjects(), func(o client.Object) bool { return o.GetDeletionTimestamp() == nil }) {
		sc.Must(sc.tracker.Delete(sc.resourceOf(object), object.GetNamespace(), object.GetName()))
	}
	return sc
}
