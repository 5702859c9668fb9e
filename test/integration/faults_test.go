package integration

import (
	"errors"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestConflictsOnlyDelayARun(t *testing.T) {
	w := newWorld(t)
	conflict := refuse(apierrors.NewConflict(v1alpha1.GroupVersion.WithResource("runengines").GroupResource(), "work", errors.New("the object has been modified")))
	odd := false
	everyOther := func(r call) bool {
		if !writes(r) || r.resource == "pods" {
			return false
		}
		odd = !odd
		return odd
	}
	conflicts := w.manager.always(everyOther, conflict)

	e, pod := w.running(plain)
	e.setState(v1alpha1.EngineStateRestart)
	w.node.terminate(pod, exit{code: sigterm})
	e.complete(2)
	conflicts.lift()
	e.expectRunners("1.1", "2.1")
	e.expectEvents("Normal RunStarted", "Normal RunStopped", "Normal RunStarted", "Normal RunCompleted")
}

func TestStopThatOvertakesTheAnswerToARestartStands(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(plain)
	paused, resume := pause()
	answer := w.manager.once(calls("patch", "runengines").and(mentions("engineState")), paused)
	e.setState(v1alpha1.EngineStateRestart)
	w.awaitHits(answer, 1)
	e.setState(v1alpha1.EngineStateStop)
	resume()

	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.expectRunners("1.1")
	expect.Equal(t, "engineState", e.Spec.EngineState, v1alpha1.EngineStateStop)
}

func TestCreateThatTimedOutButHappenedIsTheRunner(t *testing.T) {
	w := newWorld(t)
	w.manager.once(calls("create", "pods"), after(refuse(errTimeout)))
	w.manager.always(calls("create", "pods"), refuse(errQuota))

	e, _ := w.completed(plain)
	e.expectRunners("1.1")
	e.expectEvents("Normal RunStarted", "Normal RunCompleted")
}

func TestCreateThatLandsAfterItsTimeoutIsTheRunner(t *testing.T) {
	w := newWorld(t)
	stranding, stranded := strand()
	w.manager.once(calls("create", "pods"), stranding)
	w.manager.always(calls("create", "pods"), refuse(errQuota))
	e := w.apply(plain)
	e.await("the quota's refusal", says("exceeded quota"))

	w.must((<-stranded).land())
	e.complete(1)
	e.expectRunners("1.1")
}

func TestCreateThatLandsAfterAStopIsRemoved(t *testing.T) {
	w := newWorld(t)
	w.waive(claimedBeforePods)
	stranding, stranded := strand()
	w.manager.once(calls("create", "pods"), stranding)
	w.manager.always(calls("create", "pods"), refuse(errInternal))
	e := w.apply(plain)
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonPodRefused)
	e.setState(v1alpha1.EngineStateStop)
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)

	w.must((<-stranded).land())
	w.awaitGone(e.runner(1, 1))
	e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
}

func TestOutcomeOutlivesItsPodWhileTheStatusCannotBeWritten(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	outage := w.manager.always(calls("update", "runengines/status"), refuse(errInternal))
	w.node.exit(pod, exit{code: 3})
	w.delete(pod)
	w.awaitHits(outage, 3)
	outage.lift()

	reason := v1alpha1.ReasonRunnerFailed
	if !podStatusHasGeneration() {
		reason = v1alpha1.ReasonRunnerLost
	}
	expect.Equal(t, "exit code", e.awaitEnd(1, v1alpha1.PhaseFailed, reason).ExitCode, new(int32(3)))
	w.expectGone(pod)
}

func TestRunDoesNotFinishWithoutALiveList(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(plain)
	outage := w.manager.always(calls("list", "jobs"), refuse(errInternal))
	w.node.exit(pod, exit{})
	w.awaitHits(outage, 3)
	if s := e.awaitAnswer(); s.Phase.Final() {
		t.Errorf("the run is %s although its Jobs could not be listed", s.Phase)
	}
	outage.lift()
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}
