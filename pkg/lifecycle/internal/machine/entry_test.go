package machine

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// change makes the view of a row in a table.
type change func(*view)

func at(second int) change {
	return func(v *view) { v.now = pt.At(second).Time }
}

// withSpec changes what the run began with.
func withSpec(edit func(*v1alpha1.RunEngineSpec)) change {
	return func(v *view) {
		edit(v.spec)
		v.status.Settings = new(enginestate.PresentSettings(v.Engine))
	}
}

func withStatus(edit func(*v1alpha1.RunEngineStatus)) change {
	return func(v *view) { edit(v.status) }
}

func withPod(changes ...pt.Change) change {
	return func(v *view) { v.Objects.Pods[0] = pt.With(v.Objects.Pods[0], changes...) }
}

// running is the view of a run that began at second 0, and whose runner is running.
func running(t *testing.T, changes ...change) view {
	t.Helper()
	s := snapshot.New(snapshot.Settings{}, snapshot.Remembered{})
	template := &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Image: "image"}}}}
	s.Engine = &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "e", UID: "engine"},
		Spec:       v1alpha1.RunEngineSpec{EngineState: v1alpha1.EngineStateActive, Template: template},
	}
	inputs, present := snapshot.PresentInputs(&s.Engine.Spec, nil)
	s.Inputs, s.Present = inputs, &present
	d := newDecision(s, pt.At(0).Time)
	d.beginRun(v1alpha1.TriggerCreation)
	pod, err := runner.Build(runner.Options{Origin: d.origin(), Inputs: *inputs})
	if err != nil {
		t.Fatal(err)
	}
	pod.UID, pod.CreationTimestamp = "pod", pt.At(0)
	s.Objects.Pods, s.Fetched.AllObjects = []*corev1.Pod{pt.With(pod, pt.Running("runner"))}, true
	d.recordWorkers(d.observedWorkers())
	for _, change := range changes {
		change(&d.view)
	}
	return d.view
}

// given is what an entry is given and could change.
type given struct {
	Engine *v1alpha1.RunEngine
	Status *v1alpha1.RunEngineStatus
	Pods   []*corev1.Pod
}

func copyOf(v view) given {
	copied := given{Engine: v.Engine.DeepCopy(), Status: v.status.DeepCopy()}
	for _, pod := range v.Objects.Pods {
		copied.Pods = append(copied.Pods, pod.DeepCopy())
	}
	return copied
}

// ask also checks that the entries change nothing.
func ask(t *testing.T, v view, entries ...entry) result {
	t.Helper()
	before, answer := copyOf(v), v.consult(entries)
	if diff := cmp.Diff(before, copyOf(v)); diff != "" {
		t.Errorf("an entry changed what it was given (-before +after):\n%s", diff)
	}
	return answer
}

// ending is a row in the table of an interruption.
type ending struct {
	when []change
	// outcome is empty if the attempt goes on. askAgainAt is then a second, or 0.
	outcome    v1alpha1.Reason
	message    string
	askAgainAt int
}

// checkEndings asks the whole list, so a row also fails if its interruption is not on it.
func checkEndings(t *testing.T, rows map[string]ending) {
	for name, want := range rows {
		t.Run(name, func(t *testing.T) {
			got := ask(t, running(t, want.when...), interruptions...)
			if got.reason != want.outcome || got.message != want.message || (got.state == endsAttempt) != (want.outcome != "") {
				t.Errorf("got %q with %q, want %q with %q", got.reason, got.message, want.outcome, want.message)
			}
			if want.askAgainAt > 0 && !slices.ContainsFunc(got.wakeTimes, pt.At(want.askAgainAt).Time.Equal) {
				t.Errorf("asks again at %v, want second %d", got.wakeTimes, want.askAgainAt)
			}
		})
	}
}

func TestNoEntryChangesWhatItIsGiven(t *testing.T) {
	reported := withPod(func(pod *corev1.Pod) {
		pod.Annotations[v1alpha1.AnnotationReport] = `{"kind":"RunReport","targets":[{"kind":"Node","name":"n","state":"Changed"}]}`
	})
	exited := withPod(pt.Exited("runner", 1, "Error", "last words"), pt.Phase(corev1.PodFailed, ""))
	finalizing := withStatus(func(s *v1alpha1.RunEngineStatus) {
		s.Phase, s.Reason, s.Inputs.Teardown = v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed, true
	})
	tearingDown := withStatus(func(s *v1alpha1.RunEngineStatus) {
		s.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRunning, Try: 1, PodUID: "pod"}
	})
	secondRun := withStatus(func(s *v1alpha1.RunEngineStatus) { s.Run, s.Cleanup = 2, &v1alpha1.CleanupStatus{} })
	for _, changes := range [][]change{
		{reported}, {exited}, {secondRun}, {finalizing, reported}, {finalizing, exited}, {finalizing, tearingDown}, {finalizing, tearingDown, exited},
	} {
		for _, entry := range slices.Concat([]entry{followRunners}, gates, interruptions, finishers) {
			ask(t, running(t, changes...), entry)
		}
	}
}

func TestAListStopsAtItsFirstEntryThatIsNotDone(t *testing.T) {
	var asked []string
	once := func(name string, first result) entry {
		return func(view) result {
			if asked = append(asked, name); slices.Index(asked, name) < len(asked)-1 {
				return result{}
			}
			return first
		}
	}
	soon := time.Unix(1, 0)
	got := ask(t, running(t), once("a", result{}.askAgainAt(soon)), once("b", result{state: startsOver}), once("c", waitAs("Why", "for c")), once("d", result{}))
	if !slices.Equal(asked, []string{"a", "b", "a", "b", "c"}) || got.message != "for c" || !slices.Contains(got.wakeTimes, soon) {
		t.Errorf("asked %v, and got %+v", asked, got)
	}
}

func TestAFinisherCannotChangeTheOutcome(t *testing.T) {
	defer func(list []entry) { finishers = list }(finishers)
	for _, answer := range []result{waitFor("For the log."), waitAs("Other", "For the log."), endAs("Other", "For the log.")} {
		finishers = []entry{func(view) result { return answer }}
		d := running(t).draft()
		d.endAttempt(v1alpha1.ReasonRunnerSucceeded, "It exited 0.")
		d.whileFinalizing()
		if d.explainOutcome(); d.status.Reason != v1alpha1.ReasonRunnerSucceeded || d.status.Message != "It exited 0. For the log." {
			t.Errorf("got %s with %q", d.status.Reason, d.status.Message)
		}
	}
}
