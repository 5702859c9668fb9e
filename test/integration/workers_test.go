package integration

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/runner"
)

func workers(count, tolerated int32) enginetest.EngineBuilder {
	return plain.Workers(v1alpha1.WorkersSpec{Count: count, TolerateFailures: tolerated})
}

// workerPods waits until the first attempt has all of them, and returns them by index.
func (e *engine) workerPods() []*corev1.Pod {
	e.w.t.Helper()
	var pods []*corev1.Pod
	e.w.eventually("the workers' pods", func() bool {
		pods = filter(e.w.journal.runnersOf(e.UID), func(pod *corev1.Pod) bool { return attemptOf(pod) == "1.1" })
		return len(pods) == int(e.Spec.Workers.Count)
	})
	byIndex := make([]*corev1.Pod, len(pods))
	for _, pod := range pods {
		slot, _ := runner.SlotOf(pod)
		byIndex[slot.Worker] = pod.DeepCopy()
	}
	return byIndex
}

func (e *engine) startWorkers() []*corev1.Pod {
	e.w.t.Helper()
	pods := e.workerPods()
	for _, pod := range pods {
		e.w.node.start(pod)
	}
	e.await("all to run", says(fmt.Sprint("Workers: ", len(pods), " running")))
	return pods
}

func wordsOfWorkers(status v1alpha1.RunEngineStatus) string {
	var words []string
	for _, worker := range status.Workers {
		words = append(words, enginestate.WorkerWord(worker))
	}
	return strings.Join(words, " ")
}

func TestOneFailureTooManyEndsAllWorkers(t *testing.T) {
	w := newWorld(t)
	e := w.apply(workers(4, 1).Teardown(undo))
	pods := e.startWorkers()
	w.node.exit(pods[0], exit{})
	w.node.exit(pods[1], exit{code: 1})
	e.await("a tolerated failure", says("2 running, 1 succeeded, 1 failed"))
	w.node.exit(pods[2], exit{code: 7, message: "out of sockets"})
	status := e.awaitPhase(1, v1alpha1.PhaseFinalizing, v1alpha1.ReasonRunnerFailed)
	expect.Equal(t, "the workers", wordsOfWorkers(status), "succeeded failed failed running")
	expect.Equal(t, "the deciding worker and its code", []int32{*status.Attempts[0].Worker, *status.ExitCode}, []int32{2, 7})
	e.expectTeardowns(0)

	w.node.enforceDeadline(pods[3], exit{})
	e.await("the last worker's end", func(s v1alpha1.RunEngineStatus) bool { return wordsOfWorkers(s) == "succeeded failed failed aborted" })
	e.tearDown(1)
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
}

func TestManagerKilledBetweenTwoCreatesMakesEachWorkerOnce(t *testing.T) {
	w := newWorld(t)
	crashed := w.manager.nth(2, calls("create", "pods"), after(crash))
	e := w.apply(workers(12, 0))
	w.awaitHits(crashed, 1)
	for _, pod := range e.startWorkers() {
		w.node.exit(pod, exit{})
	}
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.expectRunners(slices.Repeat([]string{"1.1"}, 12)...)
}

func TestLateWorkerGetsTheInputsThatTheOthersHad(t *testing.T) {
	w := newWorld(t)
	full := w.manager.always(calls("create", "pods").and(mentions("-w1")), refuse(errQuota))
	e := w.apply(workers(2, 0))
	first := e.runner(1, 1)
	w.node.start(first)
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonPodRefused).Message, "1 of 2 workers", "exceeded quota")
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Spec.Containers[0].Image = otherImage })
	w.node.exit(first, exit{})
	e.awaitAnswer()
	full.lift()
	late := e.workerPods()[1]
	expect.Equal(t, "its image", late.Spec.Containers[0].Image, image)
	w.node.start(late)
	e.succeed(1, late)
}

func TestWorkerOnALostNodeIsNamedAndAKillGivesUpOnItAlone(t *testing.T) {
	w := newWorld(t)
	e := w.apply(workers(2, 0))
	pods := e.startWorkers()
	w.loseNodeOf(pods[1])
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonNodeSilent).Message, pods[1].Name)
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pods[0], exit{code: sigterm})
	e.edit(func(spec *v1alpha1.RunEngineSpec) {
		spec.EngineState, spec.Cleanup.StuckAfterSeconds = v1alpha1.EngineStateKill, new(int32(5))
	})
	status := e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	expect.Equal(t, "what was given up on", unconfirmed(status), []string{"Pod " + pods[1].Name})
}

func TestDrainedWorkerGoesWhileTheOthersRunAndIsNotStartedAgain(t *testing.T) {
	w := newWorld(t)
	e := w.apply(workers(2, 1))
	pods := e.startWorkers()
	w.evict(pods[0], time.Now())
	e.await("its outcome", says("1 failed"))
	w.node.terminate(pods[0], exit{})
	w.awaitGone(pods[0])
	w.manager.restart()
	status := e.succeed(1, pods[1])
	expect.Equal(t, "its outcome", status.Workers[0].Reason, v1alpha1.ReasonDisrupted)
	e.expectRunners("1.1", "1.1")
}

func TestNoWorkersReportHidesAnothersFailureOrChange(t *testing.T) {
	w := newWorld(t)
	e := w.apply(workers(3, 1))
	report := func(step, target string, rate int) string {
		return fmt.Sprintf(`{"kind":"RunReport","steps":[{"name":"load","state":%q}],"targets":[{"kind":"Flag","name":"f","state":%q}],"outputs":{"rate":"%d"}}`, step, target, rate)
	}
	pods := e.startWorkers()
	w.node.exit(pods[0], exit{message: report("Passed", "Reverted", 10)})
	w.node.exit(pods[1], exit{message: report("Failed", "Changed", 11)})
	w.node.exit(pods[2], exit{message: report("Passed", "Reverted", 12)})
	status := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the second worker", fmt.Sprint(status.Workers[1].Reason, " ", status.Workers[1].Step, " ", status.Workers[1].Outputs), "StepFailed load map[rate:11]")
	expect.Equal(t, "the run's report", fmt.Sprint(status.Steps[0].State, " ", status.Targets[0].State, " ", status.Outputs), "Failed Changed map[rate:10]")
	expectCondition(t, status, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
}

func TestHundredWorkersThatReportAllTheyCanFitIntoAStatus(t *testing.T) {
	w := newWorld(t)
	e := w.apply(workers(100, 99))
	for i, pod := range e.workerPods() {
		var steps, outputs []string
		for n := range 20 {
			name := fmt.Sprintf("%060d", 100*i+n)
			steps = append(steps, fmt.Sprintf(`{"name":%q,"state":"Running","message":%q}`, name, strings.Repeat("<", 150)))
			outputs = append(outputs, fmt.Sprintf(`%q:%q`, name, strings.Repeat("x", 50*(n+1))))
		}
		w.annotate(pod, fmt.Sprintf(`{"kind":"RunReport","steps":[%s],"outputs":{%s}}`, strings.Join(steps, ","), strings.Join(outputs, ",")))
		w.node.start(pod)
		w.node.exit(pod, exit{code: int32(min(i, 1)), message: strings.Repeat("y", 4000)})
	}
	status := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	stored, err := json.Marshal(status)
	w.must(err)
	if last := status.Workers[99]; len(stored) >= enginestate.MaxStatusBytes || len(last.Outputs) == 0 || last.Step == "" {
		t.Errorf("the status has %d bytes, and its last worker is %+v", len(stored), last)
	}
}

func TestWorkersThatStartTogetherAreAllLetStartAfterACrash(t *testing.T) {
	w := newWorld(t)
	crashed := w.manager.once(calls("patch", "pods").and(mentions(v1alpha1.AnnotationStart)), after(crash))
	e := w.apply(plain.Workers(v1alpha1.WorkersSpec{Count: 10, StartTogether: true}))
	pods := e.workerPods()
	for _, pod := range pods {
		w.eventually("the gate to go", func() bool { return w.refresh(pod) && !runner.Gated(pod) })
		w.node.report(pod, podtest.AtBarrier(enginetest.RunnerName))
	}
	w.awaitHits(crashed, 1)
	for _, pod := range pods {
		w.eventually("the start of "+pod.Name, func() bool { return w.refresh(pod) && runner.MayStart(pod) })
		w.node.start(pod)
		w.node.exit(pod, exit{})
	}
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}

func TestWhatIsLeftOfAnEndedWorkerIsStoppedWhileTheOthersRun(t *testing.T) {
	w := newWorld(t)
	e := w.apply(workers(2, 1).Container("slo", image).Guard("slo"))
	pods := e.startWorkers()
	w.node.exit(pods[0], exit{container: enginetest.RunnerName, code: 1})
	w.node.enforceDeadline(pods[0], exit{code: sigterm})
	w.settle()
	expect.Equal(t, "the workers", wordsOfWorkers(e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted)), "failed running")
}

func TestLogOfAWorkerThatEndsEarlyIsInTheRecordBeforeItsPodGoes(t *testing.T) {
	w := newWorld(t)
	e := w.apply(keeping(workers(2, 0), 1))
	pods := e.startWorkers()
	w.node.exit(pods[0], exit{})
	w.awaitRecords("work 1")
	w.delete(pods[0])
	w.awaitGone(pods[0])
	w.manager.restart()
	e.succeed(1, pods[1])
	expect.Equal(t, "logs", w.logsOf(w.onlyRecord()), []string{pods[0].Name + "/runner", pods[1].Name + "/runner"})
}

func TestAttemptThatNoWorkerEndedHasNoExitCode(t *testing.T) {
	w := newWorld(t)
	e := w.apply(workers(2, 0))
	pods := e.startWorkers()
	w.node.exit(pods[0], exit{})
	e.await("its outcome", says("1 succeeded"))
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pods[1], exit{code: sigterm})
	expect.Equal(t, "the exit code", e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested).ExitCode, nil)
}
