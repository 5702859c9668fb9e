package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

var referring = plain.TemplateRef("shared")

func (w *world) addTemplate(policy corev1.RestartPolicy) *corev1.PodTemplate {
	w.t.Helper()
	template := &corev1.PodTemplate{ObjectMeta: metav1.ObjectMeta{Name: "shared"}, Template: corev1.PodTemplateSpec{Spec: podSpec()}}
	template.Template.Spec.RestartPolicy = policy
	w.create(template)
	return template
}

func (w *world) editTemplate(template *corev1.PodTemplate) {
	w.t.Helper()
	w.update(template, func() { template.Template.Spec.Containers[0].Image = otherImage })
}

func TestRunWaitsForItsTemplate(t *testing.T) {
	w := newWorld(t)
	e := w.apply(referring)
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForTemplate).Message, "PodTemplate shared")
	// The API server fills in Always.
	w.addTemplate("")
	expect.Equal(t, "restartPolicy", e.complete(1).Spec.RestartPolicy, corev1.RestartPolicyNever)
	expectCondition(t, e.Status, v1alpha1.ConditionUpToDate, metav1.ConditionTrue)
}

func TestTemplateThatRestartsIsInvalid(t *testing.T) {
	w := newWorld(t)
	w.addTemplate(corev1.RestartPolicyOnFailure)
	e := w.apply(referring)
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec).Message, "OnFailure", "retry.limit")
}

func TestEditOfASharedTemplateRerunsNothing(t *testing.T) {
	w := newWorld(t)
	template := w.addTemplate(corev1.RestartPolicyNever)
	e := w.apply(referring.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RunnerContainer = "work" }))
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec)
	w.update(template, func() { template.Template.Spec.Containers[0].Name = "work" })
	e.expectRunners()
}

func TestWaitingRunFollowsItsTemplate(t *testing.T) {
	w := newWorld(t)
	template := w.addTemplate(corev1.RestartPolicyNever)
	e, pod := w.pullFailing(referring)
	w.editTemplate(template)
	w.node.terminate(pod, exit{})
	expect.Equal(t, "image", imageOf(e.runner(1, 2)), otherImage)
}

func TestStartedRunOutlivesItsTemplate(t *testing.T) {
	w := newWorld(t)
	template := w.addTemplate(corev1.RestartPolicyNever)
	e, pod := w.running(referring)
	w.editTemplate(template)
	e.await("UpToDate to be False", func(s v1alpha1.RunEngineStatus) bool {
		return enginestate.Condition(&s, v1alpha1.ConditionUpToDate).Status == metav1.ConditionFalse
	})
	w.delete(template)
	e.expectRunners("1.1")
	e.succeed(1, pod)
}

func TestDefaultImageIsForRunnersWithoutOne(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{DefaultRunnerImage: otherImage}))
	without := w.apply(plain.Image("").With(func(e *v1alpha1.RunEngine) { e.Name = "without" }))
	expect.Equal(t, "image", imageOf(without.runner(1, 1)), otherImage)
	expect.Equal(t, "image", imageOf(w.apply(plain).runner(1, 1)), image)
}
