// Package featuretest builds the views that the tests of entries are asked about.
package featuretest

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Change makes the view of a row in a table.
type Change func(*decide.View)

// At sets the time.
func At(second int) Change {
	return func(v *decide.View) { v.Now = pt.At(second).Time }
}

// WithSpec changes what the run began with.
func WithSpec(edit func(*v1alpha1.RunEngineSpec)) Change {
	return func(v *decide.View) {
		edit(v.Spec)
		v.Status.Settings = new(enginestate.PresentSettings(v.Engine))
	}
}

// WithStatus changes the status as it has been decided so far.
func WithStatus(edit func(*v1alpha1.RunEngineStatus)) Change {
	return func(v *decide.View) { edit(v.Status) }
}

// WithPod changes the runner's.
func WithPod(changes ...pt.Change) Change {
	return func(v *decide.View) { v.Objects.Pods[0] = pt.With(v.Objects.Pods[0], changes...) }
}

// WithFeature adds one. A view has none to begin with.
func WithFeature(register func(*decide.Points)) Change {
	return func(v *decide.View) { register(v.Points) }
}

// Running is the view of a run that began at second 0, and whose runner is running.
func Running(t *testing.T, changes ...Change) decide.View {
	t.Helper()
	s := snapshot.New(snapshot.Settings{}, snapshot.Remembered{})
	template := &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Image: "image"}}}}
	s.Engine = &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "e", UID: "engine"},
		Spec:       v1alpha1.RunEngineSpec{EngineState: v1alpha1.EngineStateActive, Template: template},
	}
	inputs, present := snapshot.PresentInputs(&s.Engine.Spec, nil)
	s.Inputs, s.Present = inputs, &present
	status := &v1alpha1.RunEngineStatus{Run: 1, StartTime: new(pt.At(0)), Inputs: present.Digests}
	d := &decide.Draft{View: decide.View{Snapshot: s, Spec: &s.Engine.Spec, Status: status, Now: pt.At(0).Time, Points: &decide.Points{}}}
	attempt.TakeSettings(d)
	attempt.Begin(d)
	pod, err := attempt.BuildRunner(d.View, inputs, v1alpha1.WorkerStatus{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	pod.UID, pod.CreationTimestamp = "pod", pt.At(0)
	s.Objects.Pods, s.Fetched.AllObjects = []*corev1.Pod{pt.With(pod, pt.Running("runner"))}, true
	d.Take(attempt.Follow(d.View))
	for _, change := range changes {
		change(&d.View)
	}
	return d.View
}

// given is what an entry is given and could change.
type given struct {
	Engine *v1alpha1.RunEngine
	Status *v1alpha1.RunEngineStatus
	Pods   []*corev1.Pod
}

func copyOf(v decide.View) given {
	copied := given{Engine: v.Engine.DeepCopy(), Status: v.Status.DeepCopy()}
	for _, pod := range v.Objects.Pods {
		copied.Pods = append(copied.Pods, pod.DeepCopy())
	}
	return copied
}

// Ask also checks that the entries change nothing.
func Ask(t *testing.T, v decide.View, entries ...decide.Entry) decide.Result {
	t.Helper()
	before, answer := copyOf(v), v.Consult(entries...)
	if diff := cmp.Diff(before, copyOf(v)); diff != "" {
		t.Errorf("an entry changed what it was given (-before +after):\n%s", diff)
	}
	return answer
}

// Ending is a row in the table of an interruption.
type Ending struct {
	When []Change
	// Outcome is empty if the attempt goes on. AskAgainAt is then a second, or 0.
	Outcome    v1alpha1.Reason
	Message    string
	AskAgainAt int
}

// CheckEndings asks all interruptions that the feature registers.
func CheckEndings(t *testing.T, register func(*decide.Points), rows map[string]Ending) {
	for name, want := range rows {
		t.Run(name, func(t *testing.T) {
			v := Running(t, append(slices.Clone(want.When), WithFeature(register))...)
			got := Ask(t, v, v.Points.Interruptions...)
			if got.Reason != want.Outcome || got.Message != want.Message || (got.State == decide.EndsAttempt) != (want.Outcome != "") {
				t.Errorf("got %q with %q, want %q with %q", got.Reason, got.Message, want.Outcome, want.Message)
			}
			if want.AskAgainAt > 0 && !slices.ContainsFunc(got.WakeTimes, pt.At(want.AskAgainAt).Time.Equal) {
				t.Errorf("asks again at %v, want second %d", got.WakeTimes, want.AskAgainAt)
			}
		})
	}
}
