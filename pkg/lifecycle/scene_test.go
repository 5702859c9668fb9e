package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/runner"
)

// scene tells decide a story, one pass at a time. Deleted objects stay until the
// story says that they are gone.
type scene struct {
	t       *testing.T
	second  int
	engine  *v1alpha1.RunEngine
	objects cleanup.Inventory
	// runner names the pod that was created last.
	runner    string
	refusal   error
	events    []corev1.Event
	saved     *runner.Inputs
	wake      int
	adjourned adjournments
}

func newScene(t *testing.T, edits ...func(*v1alpha1.RunEngineSpec)) *scene {
	sc := &scene{t: t, engine: &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "e", UID: "engine-uid", Generation: 1},
		Spec: v1alpha1.RunEngineSpec{
			EngineState: v1alpha1.EngineStateActive,
			Template:    &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Image: "image"}}}},
		},
		Status: v1alpha1.RunEngineStatus{ObservedGeneration: -1, Phase: v1alpha1.PhaseInitialized},
	}}
	for _, edit := range edits {
		edit(&sc.engine.Spec)
	}
	return sc
}

// started is a scene whose runner is running.
func started(t *testing.T, edits ...func(*v1alpha1.RunEngineSpec)) *scene {
	sc := newScene(t, edits...)
	sc.pass()
	sc.pod(pt.Running("runner")).pass()
	return sc
}

func (sc *scene) at(second int) *scene {
	sc.second = second
	return sc
}

func (sc *scene) edit(edit func(*v1alpha1.RunEngineSpec)) *scene {
	edit(&sc.engine.Spec)
	sc.engine.Generation++
	return sc
}

func (sc *scene) set(state v1alpha1.EngineState) *scene {
	return sc.edit(func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = state })
}

func (sc *scene) pod(changes ...pt.Change) *scene {
	return sc.change(sc.runner, changes...)
}

func (sc *scene) change(name string, changes ...pt.Change) *scene {
	for i, pod := range sc.objects.Pods {
		if pod.Name == name {
			sc.objects.Pods[i] = pt.With(pod, changes...)
		}
	}
	return sc
}

func (sc *scene) exit(code int32) *scene {
	phase := corev1.PodFailed
	if code == 0 {
		phase = corev1.PodSucceeded
	}
	return sc.pod(pt.Exited("runner", code, "", ""), pt.Phase(phase, ""))
}

func (sc *scene) spawn(name string, changes ...pt.Change) *scene {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name), CreationTimestamp: pt.At(sc.second)},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}},
	}
	sc.objects.Pods = append(sc.objects.Pods, pt.With(pod, changes...))
	return sc
}

func (sc *scene) spawnJob(name string, conditions ...batchv1.JobCondition) *scene {
	sc.objects.Jobs = append(sc.objects.Jobs, &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name)}, Status: batchv1.JobStatus{Conditions: conditions},
	})
	return sc
}

func ofJob(name string) pt.Change {
	return func(pod *corev1.Pod) {
		pod.OwnerReferences = []metav1.OwnerReference{{Kind: "Job", Name: name, UID: types.UID(name), Controller: new(true)}}
	}
}

// gone removes every object that is being deleted.
func (sc *scene) gone() *scene {
	all := sc.objects
	sc.objects = cleanup.Inventory{}
	for _, pod := range all.Pods {
		if pod.DeletionTimestamp == nil {
			sc.objects.Pods = append(sc.objects.Pods, pod)
		}
	}
	for _, job := range all.Jobs {
		if job.DeletionTimestamp == nil {
			sc.objects.Jobs = append(sc.objects.Jobs, job)
		}
	}
	return sc
}

// expect makes a pass and compares its writes, in order.
func (sc *scene) expect(want string) {
	sc.t.Helper()
	if got := sc.pass(); got != want {
		sc.t.Fatalf("at second %d\n got: %s\nwant: %s\n%s", sc.second, got, want, sc.engine.Status.Message)
	}
}

func (sc *scene) says(want string) {
	sc.t.Helper()
	if got := sc.engine.Status.Message; !strings.Contains(got, want) {
		sc.t.Errorf("the message is %q, want it to say %q", got, want)
	}
}

func (sc *scene) wakesAt(second int) {
	sc.t.Helper()
	if sc.wake != second {
		sc.t.Errorf("wakes at second %d, want %d", sc.wake, second)
	}
}

func (sc *scene) pass() string {
	settings, err := Options{}.settings()
	if err != nil {
		sc.t.Fatal(err)
	}
	s := newSnapshot(settings)
	s.adjourned = sc.adjourned
	var writes []string
	for range maxPlans {
		s.engine, s.template, s.objects = sc.engine, sc.engine.Spec.Template, sc.objects
		p := decide(s, pt.At(sc.second).Time)
		if p.idle() {
			if p.adjourn != nil {
				sc.adjourned = p.adjourn
			}
			if sc.wake = 0; p.wakeAfter > 0 {
				sc.wake = sc.second + int(p.wakeAfter.Seconds())
			}
			return strings.Join(writes, ", ")
		}
		writes = append(writes, sc.perform(s, p)...)
		if p.deleteEngine {
			return strings.Join(writes, ", ")
		}
	}
	sc.t.Fatalf("the pass does not end: %v", writes)
	return ""
}

func (sc *scene) perform(s *snapshot, p plan) (writes []string) {
	s.live = s.live || p.read.live
	for _, name := range p.read.pods {
		s.lookedUp[name] = true
	}
	for _, pod := range p.read.eventsOf {
		s.events[pod.UID] = sc.events
	}
	if len(p.read.waiting) > 0 {
		s.polled, s.polledNow = polledEvents{at: pt.At(sc.second).Time, byPod: map[types.UID][]corev1.Event{}}, true
		for _, pod := range p.read.waiting {
			s.polled.byPod[pod.UID] = sc.events
		}
	}
	if p.read.inputs != nil {
		s.loaded, s.loadTried = sc.saved, true
	}
	if p.addFinalizer {
		addFinalizer(sc.engine)
		writes = append(writes, "hold")
	}
	if p.status != nil {
		sc.engine.Status = *p.status
		clear(s.removed)
		writes = append(writes, fmt.Sprintf("%s/%s", p.status.Phase, p.status.Reason))
	}
	if p.saveInputs != nil {
		sc.saved = &runner.Inputs{Template: *p.saveInputs.inputs.Template.DeepCopy(), Teardown: p.saveInputs.inputs.Teardown}
		s.saves[p.saveInputs.origin.Digest], writes = nil, append(writes, "save")
	}
	if p.answerRestart {
		sc.edit(func(*v1alpha1.RunEngineSpec) { activate(sc.engine) })
		writes = append(writes, "answer")
	}
	for _, step := range p.steps {
		s.tried[keyOf(step)] = nil
		s.outdate()
		sc.take(step)
		writes = append(writes, fmt.Sprintf("%s %s", step.Action, shortName(step.Object.GetName())))
	}
	if pod := p.create; pod != nil {
		writes = append(writes, "create "+shortName(pod.Name))
		if s.refused[pod.Name] = sc.refusal; sc.refusal == nil {
			pod.UID, pod.Generation, pod.CreationTimestamp = types.UID(pod.Name), 1, pt.At(sc.second)
			sc.runner, sc.objects.Pods = pod.Name, append(sc.objects.Pods, pod)
		}
	}
	if p.dropInputs != nil {
		sc.saved, s.dropped, writes = nil, p.dropInputs.Run, append(writes, "drop")
	}
	if p.removeFinalizer {
		removeFinalizer(sc.engine)
		writes = append(writes, "let go")
	}
	if p.deleteEngine {
		writes = append(writes, "delete engine")
	}
	return writes
}

func (sc *scene) take(step cleanup.Step) {
	pod, _ := step.Object.(*corev1.Pod)
	switch {
	case step.Action == cleanup.Adopt:
		step.Object.SetOwnerReferences(append(step.Object.GetOwnerReferences(), step.Owner))
	case pod == nil:
		step.Object.SetDeletionTimestamp(new(pt.At(sc.second)))
	case step.Action == cleanup.Delete:
		pt.Deleted(sc.second + int(cleanup.GracePeriod(pod, step.GracePeriodSeconds)))(pod)
	case step.Action == cleanup.Abandon:
		pod.DeletionGracePeriodSeconds = new(int64(0))
	case step.Action == cleanup.Halt:
		pod.Spec.ActiveDeadlineSeconds = new(int64(1))
	case step.Action == cleanup.Release:
		pod.Finalizers = nil
	}
}

// shortName leaves "1-2" of the pod of run 1, attempt 2.
func shortName(name string) string {
	name = strings.Replace(name, "teardown-", "t", 1)
	if parts := strings.SplitN(name, "-", 3); len(parts) == 3 && parts[0] == "e" {
		return parts[2]
	}
	return name
}
