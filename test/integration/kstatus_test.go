package integration

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/argocd"
)

var argoHealth = map[kstatus.Status]string{
	kstatus.InProgressStatus:  "Progressing",
	kstatus.TerminatingStatus: "Progressing",
	kstatus.CurrentStatus:     "Healthy",
	kstatus.FailedStatus:      "Degraded",
}

// expectReads checks what kstatus and the Argo CD health check make of the version in e.
// Both must mention the words.
func (e *engine) expectReads(want kstatus.Status, words ...string) {
	t := e.w.t
	t.Helper()
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(e.RunEngine)
	e.w.must(err)
	object := &unstructured.Unstructured{Object: content}
	object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))

	result, err := kstatus.Compute(object)
	e.w.must(err)
	expect.Equal(t, "kstatus", result.Status, want)
	expect.Contains(t, "the message", result.Message, words...)

	health, err := argocd.Assess(object)
	e.w.must(err)
	expect.Equal(t, "Argo CD's health", health.Status, argoHealth[want])
	expect.Contains(t, "the message", health.Message, words...)
}

// versions returns every version that the engine has had.
func (e *engine) versions() []*engine {
	e.w.journal.catchUp()
	var all []*engine
	for _, entry := range e.w.journal.all() {
		if version, ok := entry.object.(*v1alpha1.RunEngine); ok && version.UID == e.UID {
			all = append(all, &engine{RunEngine: version, w: e.w})
		}
	}
	return all
}

func TestGitOpsWaitsForAnEngineThatNoManagerHasSeen(t *testing.T) {
	// This is the API server's answer to the create, so its status is the CRD's default.
	e := newWorld(t).apply(plain)
	e.expectReads(kstatus.InProgressStatus)
	e.complete(1)
}

func TestGitOpsWaitsThroughEachPhaseUntilCompleted(t *testing.T) {
	w := newWorld(t)
	e, pod := w.pullFailing(plain)
	expect.Equal(t, "phase", e.Status.Phase, v1alpha1.PhaseInitialized)
	e.expectReads(kstatus.InProgressStatus, "manifest unknown")

	e.start(1)
	e.expectReads(kstatus.InProgressStatus)

	spawned := e.spawnPod("spawned")
	w.node.exit(pod, exit{})
	e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerSucceeded)
	e.expectReads(kstatus.InProgressStatus)

	w.node.terminate(spawned, exit{code: sigterm})
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.expectReads(kstatus.CurrentStatus)
}

func TestGitOpsFailsOnAFailedRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.node.exit(pod, exit{code: 3})
	s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	e.expectReads(kstatus.FailedStatus, s.Message)
}

func TestGitOpsFailsOnAStoppedRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{})
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	e.expectReads(kstatus.FailedStatus, "stop")
}

func TestGitOpsPassesAnEngineCreatedWithStop(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.RunID("v1").State(v1alpha1.EngineStateStop))
	e.awaitEnd(0, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	e.expectReads(kstatus.CurrentStatus)
}

func TestGitOpsDistrustsTheStatusOfAnOlderGeneration(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1"))
	w.manager.whileDown(func() {
		e.setRunID("v2")
		expect.Equal(t, "phase", e.Status.Phase, v1alpha1.PhaseCompleted)
		e.expectReads(kstatus.InProgressStatus)
	})
}

func TestGitOpsNeverPassesWhileARunIsDue(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain.RunID("v1"))
	e.setRunID("v2")
	e.awaitAnswer()
	w.node.exit(pod, exit{})
	e.start(2)
	for _, version := range e.versions() {
		version.expectReads(kstatus.InProgressStatus)
	}
}

func TestGitOpsWaitsFromARestartOn(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain)
	e.setState(v1alpha1.EngineStateRestart)
	asked := e.Generation
	e.start(2)

	since := filter(e.versions(), func(version *engine) bool { return version.Generation >= asked })
	for _, version := range since {
		version.expectReads(kstatus.InProgressStatus)
	}
	if !slices.ContainsFunc(since, func(v *engine) bool {
		return enginestate.Condition(&v.Status, v1alpha1.ConditionReconciling).Reason == "RunDue"
	}) {
		t.Error("no status said that a run was due")
	}
}

func TestGitOpsFailsOnABlockedRun(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1"))
	e.setState(v1alpha1.EngineStateStop)
	e.awaitAnswer()
	e.expectReads(kstatus.CurrentStatus)

	e.setRunID("v2")
	expect.Equal(t, "phase", e.awaitAnswer().Phase, v1alpha1.PhaseCompleted)
	e.expectReads(kstatus.FailedStatus, "v2", "engineState is stop")
}

func TestGitOpsFailsOnACompletedRunThatLeftSomething(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.node.exit(pod, exit{message: `{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}`})
	s := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expectCondition(t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	e.expectReads(kstatus.FailedStatus, "read-only")
}

func TestGitOpsPassesAnEditThatAsksForNoRun(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain.RunID("v1"))
	e.setImage(otherImage)
	expectCondition(t, e.awaitAnswer(), v1alpha1.ConditionUpToDate, metav1.ConditionFalse)
	e.expectReads(kstatus.CurrentStatus)
}

func TestGitOpsWaitsForADeletion(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	w.delete(e.RunEngine)
	e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonEngineDeleted)
	e.expectReads(kstatus.TerminatingStatus)
	w.node.terminate(pod, exit{code: sigterm})
	w.awaitGone(e.RunEngine)
}
