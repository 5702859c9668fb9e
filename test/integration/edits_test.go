package integration

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestEditUnderTheSameRunIDSaysThatItHasNotRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.RunID("v1"))
	w.node.exit(pod, exit{code: 3})
	before := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed).Message

	e.setImage(otherImage)
	expect.Contains(t, "the message", e.awaitAnswer().Message, before, "has not run", "runID")
	e.expectReads(kstatus.FailedStatus, "has not run")
	e.setImage(image)
	expect.Equal(t, "the message", e.awaitAnswer().Message, before)

	e.setImage(otherImage)
	e.awaitAnswer()
	e.setRunID("v2")
	e.complete(2)
	expect.Equal(t, "the history's message", e.Status.History[0].Message, before)
}

func spread(selector *metav1.LabelSelector) func(*v1alpha1.RunEngineSpec) {
	return func(spec *v1alpha1.RunEngineSpec) {
		spec.Template.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
			{MaxSkew: 1, TopologyKey: corev1.LabelHostname, WhenUnsatisfiable: corev1.ScheduleAnyway, LabelSelector: selector},
		}
	}
}

func TestEditOfAMeaningfulEmptyObjectIsAnEdit(t *testing.T) {
	e, _ := newWorld(t).completed(plain.Spec(spread(nil)).RerunOn(v1alpha1.RerunOnSpecChange))
	e.edit(spread(&metav1.LabelSelector{}))
	e.complete(2)

	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Spec.SecurityContext = &corev1.PodSecurityContext{} })
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionUpToDate, metav1.ConditionTrue)

	e.edit(func(spec *v1alpha1.RunEngineSpec) { spread(nil)(spec); spec.RerunOn = nil })
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionUpToDate, metav1.ConditionFalse)
	e.expectRunners("1.1", "2.1")
}

func TestStatusFromBeforeEmptyObjectsCountedRerunsNothing(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.Spec(spread(&metav1.LabelSelector{})).RerunOn(v1alpha1.RerunOnSpecChange))
	w.manager.whileDown(func() {
		w.updateStatus(e.RunEngine, func() { e.Status.Inputs.EmptyFields, e.Status.Rerun.EmptyFields = "", "" })
	})
	e.expectRunners("1.1")
	e.edit(spread(nil))
	e.complete(2)
}

var bulk = []string{strings.Repeat("x", 100_000)}

func TestInputsTooLargeForTheCacheRunWhole(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.Runner(func(c *corev1.Container) { c.Args = bulk }).Teardown(v1alpha1.Teardown{Args: bulk}).RerunOn(v1alpha1.RerunOnSpecChange).Steps("one"))
	expect.Equal(t, "steps", len(e.Status.Steps), 1)
	w.manager.restart()
	w.node.exit(pod, exit{})
	expect.Equal(t, "arguments", [][]string{e.runner(1, 1).Spec.Containers[0].Args, e.tearDown(1).Spec.Containers[0].Args}, [][]string{bulk, bulk})
	expectCondition(t, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded), v1alpha1.ConditionUpToDate, metav1.ConditionTrue)

	w.settle()
	since := w.manager.callsFromNow()
	w.update(e.RunEngine, func() { e.Labels = map[string]string{"touched": "yes"} })
	w.settle()
	expect.Equal(t, "calls at rest", lines(w.work(since())), "")

	e.setImage(otherImage)
	expect.Equal(t, "image", imageOf(e.runner(2, 1)), otherImage)
}

func TestReferencedTemplateTooLargeForTheCacheIsFollowed(t *testing.T) {
	w := newWorld(t)
	shared := &corev1.PodTemplate{ObjectMeta: metav1.ObjectMeta{Name: "large"}, Template: corev1.PodTemplateSpec{Spec: podSpec()}}
	shared.Template.Spec.Containers[0].Args = bulk
	w.create(shared)
	e, _ := w.completed(plain.TemplateRef(shared.Name).RerunOn(v1alpha1.RerunOnSpecChange))
	expect.Equal(t, "arguments", e.runner(1, 1).Spec.Containers[0].Args, bulk)
	w.manager.restart()
	e.expectRunners("1.1")

	w.update(shared, func() { shared.Template.Spec.Containers[0].Image = otherImage })
	expect.Equal(t, "image", imageOf(e.runner(2, 1)), otherImage)
}
