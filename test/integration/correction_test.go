package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// pullFailing applies an engine, and returns when its status says that the image cannot be pulled.
func (w *world) pullFailing(builder enginetest.EngineBuilder) (*engine, *corev1.Pod) {
	w.t.Helper()
	e := w.apply(builder)
	pod := e.runner(1, 1)
	w.node.wait(pod, "ErrImagePull", "manifest unknown")
	e.await("the pull error", says("manifest unknown"))
	return e, pod
}

func imageOf(pod *corev1.Pod) string {
	return pod.Spec.Containers[0].Image
}

func TestWaitingRunTakesACorrection(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(plain)
	e.setImage(otherImage)
	w.node.terminate(pod, exit{})

	corrected := e.runner(1, 2)
	expect.Equal(t, "image", imageOf(corrected), otherImage)
	expectCondition(t, e.succeed(1, corrected), v1alpha1.ConditionUpToDate, metav1.ConditionTrue)
	e.expectRunners("1.1", "1.2")
}

func TestUnschedulableRunSaysWhyAndTakesACorrection(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.Pod(func(pod *corev1.PodSpec) { pod.NodeSelector = map[string]string{"disk": "sdd"} }))
	w.leaveUnschedulable(e.runner(1, 1), "0/3 nodes are available")
	e.await("the scheduler's message", says("0/3 nodes are available"))
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Spec.NodeSelector["disk"] = "ssd" })
	expect.Equal(t, "nodeSelector", e.runner(1, 2).Spec.NodeSelector["disk"], "ssd")
}

func TestPodThatSaysNothingIsReportedAndTakesACorrection(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain)
	e.await("the wait for the scheduler", says(e.runner(1, 1).Name))
	e.setImage(otherImage)
	expect.Equal(t, "image", imageOf(e.runner(1, 2)), otherImage)
}

func TestRunnerThatStartsDuringACorrectionIsNotRepeated(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(plain)
	e.setImage(otherImage)
	w.awaitDeleting(pod)
	w.node.start(pod)
	w.node.terminate(pod, exit{code: sigterm})

	expect.Equal(t, "mayHaveStarted", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonDisrupted).MayHaveStarted, true)
	e.expectRunners("1.1")
}

func TestRunIDAndTemplateEditedTogetherRunOnce(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(plain.RunID("v1"))
	e.edit(func(spec *v1alpha1.RunEngineSpec) {
		spec.RunID, spec.Template.Spec.Containers[0].Image = "v2", otherImage
	})
	w.node.terminate(pod, exit{})

	expect.Equal(t, "image", imageOf(e.complete(2)), otherImage)
	expect.Equal(t, "runID", e.Status.RunID, "v2")
	e.expectRunners("1.1", "2.1")
}

func TestEditFollowsARunThatNeverStartedWithANewOne(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.Image(""))
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.HistoryLimit = new(int32(2)) })
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec)

	e.setImage(image)
	e.complete(2)
	expect.Equal(t, "history", outcomes(e.Status), []string{"1 Failed/InvalidSpec"})
	e.expectRunners("2.1")
}

func TestStartedRunKeepsItsInputsAndIsNotUpToDate(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	expectCondition(t, e.Status, v1alpha1.ConditionUpToDate, metav1.ConditionTrue)
	e.setImage(otherImage)
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionUpToDate, metav1.ConditionFalse)
	e.setImage(image)
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionUpToDate, metav1.ConditionTrue)

	w.node.exit(pod, exit{code: 1})
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	e.setImage(otherImage)
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionUpToDate, metav1.ConditionFalse)
	e.expectRunners("1.1")

	e.setState(v1alpha1.EngineStateRestart)
	expect.Equal(t, "image", imageOf(e.start(2)), otherImage)
	expectCondition(t, e.Status, v1alpha1.ConditionUpToDate, metav1.ConditionTrue)
}
