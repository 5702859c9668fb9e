package integration

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// eager retries work that never started without a delay.
var eager = retrying(0)

func retrying(limit int32, when ...v1alpha1.RetryRule) enginetest.EngineBuilder {
	return plain.Retry(v1alpha1.RetrySpec{Limit: &limit, When: when, BackoffSeconds: new(int32(0))})
}

func TestKubeletRefusalsSpendStartLimit(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.Retry(v1alpha1.RetrySpec{Limit: new(int32(5)), StartLimit: new(int32(2)), BackoffSeconds: new(int32(0))}))
	for i, reason := range []string{"OutOfcpu", "NodeAffinity", "OutOfephemeral-storage"} {
		w.node.refuse(e.runner(1, int32(i+1)), reason, "no room")
	}

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted)
	expect.Contains(t, "the message", s.Message, w.node.name, "OutOfephemeral-storage", "last of 3 attempts")
	expect.Equal(t, "retries", s.Retries, v1alpha1.RetryStatus{StartLimit: 2})
	expect.Equal(t, "mayHaveStarted", s.MayHaveStarted, false)
	e.expectEvents("Normal RunStarted", "Normal Retrying", "Normal Retrying", "Warning RunFailed")
}

func TestWhenNarrowsWhatIsRetried(t *testing.T) {
	w := newWorld(t)
	e := w.apply(retrying(5,
		v1alpha1.RetryRule{Reason: v1alpha1.ReasonOOMKilled},
		v1alpha1.RetryRule{Reason: v1alpha1.ReasonRunnerFailed, ExitCodes: []int32{75}},
	))
	first := e.runner(1, 1)
	w.node.exit(first, exit{code: 75})
	w.node.exit(e.runner(1, 2), exit{code: 137, reason: "OOMKilled"})
	w.node.refuse(e.runner(1, 3), "OutOfcpu", "no room")
	w.node.exit(e.runner(1, 4), exit{code: 3})

	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	expect.Equal(t, "attempts", attemptOutcomes(s), []v1alpha1.Reason{v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonOOMKilled, v1alpha1.ReasonDisrupted, v1alpha1.ReasonRunnerFailed})
	expect.Equal(t, "retries", s.Retries, v1alpha1.RetryStatus{Limit: 2, StartLimit: 1})
	w.expectKept(first)
}

func TestBackoffSurvivesARestartAndYieldsToAStop(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(300))}))
	w.node.exit(e.runner(1, 1), exit{code: 3})
	s := e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonBackingOff)
	expect.Contains(t, "the message", s.Message, s.Attempts[0].FinishTime.Add(300*time.Second).UTC().Format(time.RFC3339), "code 3")

	w.manager.restart()
	e.expectRunners("1.1")
	expect.Equal(t, "message after a restart", e.awaitAnswer().Message, s.Message)
	e.setState(v1alpha1.EngineStateStop)
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
}

func TestRetryPrefersOtherNodesBesideTheTemplatesAffinity(t *testing.T) {
	w := newWorld(t)
	term := corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "ssd", Operator: corev1.NodeSelectorOpExists}}}
	own := &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution:  &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{term}},
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{{Weight: 1, Preference: term}},
	}
	e := w.apply(eager.Pod(func(pod *corev1.PodSpec) { pod.Affinity = &corev1.Affinity{NodeAffinity: own} }))
	elsewhere := corev1.PreferredSchedulingTerm{Weight: 100}
	for i, name := range []string{"node-a", "node-b"} {
		node{w: w, name: name}.refuse(e.runner(1, int32(i+1)), "OutOfcpu", "no room")
		elsewhere.Preference.MatchFields = append(elsewhere.Preference.MatchFields,
			corev1.NodeSelectorRequirement{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpNotIn, Values: []string{name}})
	}

	want := own.DeepCopy()
	want.PreferredDuringSchedulingIgnoredDuringExecution = append(want.PreferredDuringSchedulingIgnoredDuringExecution, elsewhere)
	expect.Equal(t, "affinity", e.runner(1, 3).Spec.Affinity.NodeAffinity, want)
}

func TestRetryKeepsTheInputsThatTheRunStartedWith(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		engine enginetest.EngineBuilder
		change func(*engine, *corev1.PodTemplate)
	}{
		"template edited":     {retrying(1), func(e *engine, _ *corev1.PodTemplate) { e.setImage(otherImage) }},
		"PodTemplate edited":  {retrying(1).TemplateRef("shared"), func(e *engine, shared *corev1.PodTemplate) { e.w.editTemplate(shared) }},
		"PodTemplate deleted": {retrying(1).TemplateRef("shared"), func(e *engine, shared *corev1.PodTemplate) { e.w.delete(shared) }},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			shared := w.addTemplate(corev1.RestartPolicyNever)
			e, pod := w.running(tc.engine)
			w.manager.whileDown(func() {
				tc.change(e, shared)
				w.node.exit(pod, exit{code: 3})
			})

			second := e.runner(1, 2)
			expect.Equal(t, "image", imageOf(second), image)
			e.succeed(1, second)
			expect.Equal(t, "revisions", len(w.revisions()), 0)
		})
	}
}

func TestInputsAreSavedOnlyWhenARetryCouldNeedThem(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(eager)
	expect.Equal(t, "calls", lines(filter(w.manager.allCalls(), func(r call) bool { return r.resource == "controllerrevisions" })), "")

	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Retry.Limit = new(int32(1)) })
	w.eventually("the inputs to be saved", func() bool { return len(w.revisions()) == 1 })
	e.succeed(1, pod)
	expect.Equal(t, "revisions", len(w.revisions()), 0)
}
