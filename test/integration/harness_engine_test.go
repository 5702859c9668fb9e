package integration

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	image      = "registry.invalid/work:1"
	otherImage = "registry.invalid/work:2"
)

// plain is the engine that most tests start from.
var plain = enginetest.Engine("work").Image(image)

// engine is a user's hold on one RunEngine.
type engine struct {
	*v1alpha1.RunEngine
	w *world
}

func (w *world) apply(builder enginetest.EngineBuilder) *engine {
	w.t.Helper()
	e := &engine{RunEngine: builder.Build(), w: w}
	w.create(e.RunEngine)
	return e
}

// running applies an engine, and returns when its status says that the runner runs.
func (w *world) running(builder enginetest.EngineBuilder) (*engine, *corev1.Pod) {
	w.t.Helper()
	e := w.apply(builder)
	return e, e.start(1)
}

// completed applies an engine, and returns when its first run has completed.
func (w *world) completed(builder enginetest.EngineBuilder) (*engine, *corev1.Pod) {
	w.t.Helper()
	e := w.apply(builder)
	return e, e.complete(1)
}

func (e *engine) start(run int32) *corev1.Pod {
	e.w.t.Helper()
	pod := e.runner(run, 1)
	e.w.node.start(pod)
	e.awaitPhase(run, v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted)
	return pod
}

func (e *engine) complete(run int32) *corev1.Pod {
	e.w.t.Helper()
	pod := e.start(run)
	e.succeed(run, pod)
	return pod
}

// succeed lets a started runner exit 0, and waits for its run to complete.
func (e *engine) succeed(run int32, pod *corev1.Pod) v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	e.w.node.exit(pod, exit{})
	return e.awaitEnd(run, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func (e *engine) edit(change func(*v1alpha1.RunEngineSpec)) {
	e.w.t.Helper()
	e.w.update(e.RunEngine, func() { change(&e.Spec) })
}

func (e *engine) setState(state v1alpha1.EngineState) {
	e.w.t.Helper()
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = state })
}

// acknowledge returns once the manager has taken it.
func (e *engine) acknowledge(done bool) v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	e.annotateAcknowledgement(done)
	id, _ := enginestate.AcknowledgementOn(e.RunEngine)
	return e.await("the acknowledgement", func(s v1alpha1.RunEngineStatus) bool { return s.ObservedAcknowledgement == id })
}

func (e *engine) annotateAcknowledgement(done bool) {
	e.w.update(e.RunEngine, func() {
		metav1.SetMetaDataAnnotation(&e.ObjectMeta, v1alpha1.AnnotationAcknowledge, enginestate.AcknowledgementFor(e.RunEngine, done))
	})
}

func (e *engine) setRunID(id string) {
	e.w.t.Helper()
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.RunID = id })
}

func (e *engine) setImage(image string) {
	e.w.t.Helper()
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Spec.Containers[0].Image = image })
}

// await waits for a status that answers the present spec, and leaves that version in e.
func (e *engine) await(what string, holds func(v1alpha1.RunEngineStatus) bool) v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	if !e.w.refresh(e.RunEngine) {
		e.w.t.Fatalf("engine %s went before %s", e.Name, what)
	}
	e.w.eventually(what, func() bool {
		if latest, ok := e.w.journal.latest(e.UID).(*v1alpha1.RunEngine); ok && revision(latest) > revision(e) {
			e.RunEngine = latest.DeepCopy()
		}
		return answered(e.RunEngine) && holds(e.Status)
	})
	return *e.Status.DeepCopy()
}

func says(words string) func(v1alpha1.RunEngineStatus) bool {
	return func(s v1alpha1.RunEngineStatus) bool { return strings.Contains(s.Message, words) }
}

func (e *engine) awaitAnswer() v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	return e.await("the manager's answer", func(v1alpha1.RunEngineStatus) bool { return true })
}

func (e *engine) awaitPhase(run int32, phase v1alpha1.Phase, reason v1alpha1.Reason) v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	return e.await(fmt.Sprintf("run %d to be %s/%s", run, phase, reason), func(s v1alpha1.RunEngineStatus) bool {
		return s.Run == run && s.Phase == phase && s.Reason == reason
	})
}

// awaitEnd waits until the run is over and the manager has let go, then checks the outcome.
func (e *engine) awaitEnd(run int32, phase v1alpha1.Phase, reason v1alpha1.Reason) v1alpha1.RunEngineStatus {
	e.w.t.Helper()
	s := e.await(fmt.Sprintf("run %d to end as %s/%s", run, phase, reason), func(s v1alpha1.RunEngineStatus) bool {
		return s.Run > run || s.Run == run && s.Phase.Final() && (!enginestate.HasFinalizer(e.RunEngine) || mayKeepFinalizer(e.RunEngine))
	})
	if s.Run != run || s.Phase != phase || s.Reason != reason {
		e.w.t.Fatalf("run %d is %s/%s (%s), want run %d to end as %s/%s", s.Run, s.Phase, s.Reason, s.Message, run, phase, reason)
	}
	return s
}

// runner waits for an attempt's pod. The status may not name it yet.
func (e *engine) runner(run, attempt int32) *corev1.Pod {
	e.w.t.Helper()
	want := fmt.Sprintf("%d.%d", run, attempt)
	var found []*corev1.Pod
	e.w.eventually("runner pod "+want, func() bool {
		found = filter(e.w.journal.runnersOf(e.UID), func(pod *corev1.Pod) bool { return attemptOf(pod) == want })
		return len(found) > 0
	})
	return found[0].DeepCopy()
}

// expectRunners lets the manager settle, then checks every runner pod that there ever was, as "run.attempt".
func (e *engine) expectRunners(want ...string) {
	e.w.t.Helper()
	e.w.settle()
	e.w.journal.catchUp()
	var got []string
	for _, pod := range e.w.journal.runnersOf(e.UID) {
		got = append(got, attemptOf(pod))
	}
	expect.Equal(e.w.t, "runner pods", got, want)
}

func attemptOf(pod *corev1.Pod) string {
	return pod.Labels[v1alpha1.LabelRun] + "." + pod.Labels[v1alpha1.LabelAttempt]
}

// outcomes lists the history as "run phase/reason".
func outcomes(status v1alpha1.RunEngineStatus) []string {
	var all []string
	for _, past := range status.History {
		all = append(all, fmt.Sprintf("%d %s/%s", past.Run, past.Phase, past.Reason))
	}
	return all
}

// expectEvents checks all of the engine's events, as "type reason", in any order.
func (e *engine) expectEvents(events ...string) {
	e.w.t.Helper()
	want := map[string]int32{}
	for _, event := range events {
		want[event]++
	}
	e.w.settle()
	e.w.eventually(fmt.Sprint("the events ", events), func() bool {
		got := e.events()
		return !slices.ContainsFunc(slices.Collect(maps.Keys(want)), func(event string) bool { return got[event] < want[event] })
	})
	expect.Equal(e.w.t, "events", e.events(), want)
}

func (e *engine) events() map[string]int32 {
	e.w.t.Helper()
	var events eventsv1.EventList
	e.w.must(admin.List(e.w.ctx, &events, client.InNamespace(e.Namespace), client.MatchingFields{"regarding.uid": string(e.UID)}))
	counts := map[string]int32{}
	for _, event := range events.Items {
		count := int32(1)
		if event.Series != nil {
			count = event.Series.Count
		}
		counts[event.Type+" "+event.Reason] += count
	}
	return counts
}

// attemptOutcomes lists the reasons of the run's attempts.
func attemptOutcomes(status v1alpha1.RunEngineStatus) []v1alpha1.Reason {
	var all []v1alpha1.Reason
	for _, attempt := range status.Attempts {
		all = append(all, attempt.Reason)
	}
	return all
}
