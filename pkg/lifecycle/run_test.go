package lifecycle

import (
	"errors"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func runID(id string) func(*spec) {
	return func(s *spec) { s.RunID = id }
}

func image(name string) func(*spec) {
	return func(s *spec) { s.Template.Spec.Containers[0].Image = name }
}

func forbidden(message string) error {
	return apierrors.NewForbidden(schema.GroupResource{Resource: "pods"}, "p", errors.New(message))
}

func TestAPlainRunTakesSixWrites(t *testing.T) {
	sc := newScene(t)
	sc.expect("add finalizer, create 1-1")
	sc.pod(pt.Waiting("runner", "ContainerCreating", "")).expect("")
	sc.pod(pt.Running("runner")).expect("Running/RunnerStarted")
	sc.at(10).pod(pt.Exited("runner", 0, "", "")).expect("")
	sc.exit(0).expect("Completed/RunnerSucceeded, release 1-1, remove finalizer")
	sc.at(1000).expect("")
	sc.wakesAt(0)
}

func TestASlowStartIsReported(t *testing.T) {
	sc := newScene(t)
	sc.pass()
	sc.wakesAt(5)
	sc.at(5).expect("Initialized/PodPending")
	sc.says("waiting to be scheduled")
}

func TestStopEndsOnlyWhenThePodIsGone(t *testing.T) {
	sc := started(t)
	sc.set(v1alpha1.EngineStateStop).expect("Finalizing/StopRequested, delete 1-1, Finalizing/StopRequested")
	sc.exit(143).expect("Finalizing/StopRequested, release 1-1")
	sc.gone().expect("Stopped/StopRequested, remove finalizer")
	if code := sc.status().ExitCode; code == nil || *code != 143 {
		t.Errorf("exit code %v, want 143", code)
	}
	sc.set(v1alpha1.EngineStateActive).expect("add finalizer, Initialized/PodPending, create 2-1")
}

func TestARunnerThatHasExitedKeepsItsOutcome(t *testing.T) {
	sc := started(t).exit(0).set(v1alpha1.EngineStateStop)
	sc.pass()
	sc.gone().expect("Completed/RunnerSucceeded, remove finalizer")
}

func TestRestartIsStoredBeforeItIsAnswered(t *testing.T) {
	sc := started(t).exit(0)
	sc.pass()
	sc.set(v1alpha1.EngineStateRestart).expect(
		"Completed/RunnerSucceeded, answer, add finalizer, Initialized/Clearing, delete 1-1, Initialized/Clearing")
	sc.gone().expect("Initialized/PodPending, create 2-1")
}

func TestAnIDRunsOnce(t *testing.T) {
	sc := started(t, runID("a"))
	sc.set(v1alpha1.EngineStateStop).pass()
	sc.exit(143).pass()
	sc.gone().pass()
	sc.set(v1alpha1.EngineStateActive).expect("Stopped/StopRequested")
	sc.edit(runID("b")).expect("add finalizer, Initialized/PodPending, take marker, create 2-1")
}

func TestAnIDHeldBackByStopIsNoSuccess(t *testing.T) {
	sc := started(t, runID("a")).exit(0)
	sc.pass()
	sc.set(v1alpha1.EngineStateStop).edit(runID("b")).pass()
	conditions := sc.status().Conditions
	if meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionSucceeded) || !meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionStalled) {
		t.Errorf("conditions: %+v", conditions)
	}
}

func TestAWaitingRunTakesCorrections(t *testing.T) {
	waiting := func(edits ...func(*spec)) *scene {
		sc := newScene(t, edits...)
		sc.pass()
		sc.pod(pt.Waiting("runner", "ErrImagePull", "")).pass()
		return sc.edit(image("fixed"))
	}
	killed := []pt.Change{pt.Unknown("runner"), pt.Phase(corev1.PodFailed, "")}

	sc := waiting()
	sc.expect("Finalizing/Corrected, delete 1-1, Finalizing/Corrected")
	sc.pod(killed...).pass()
	sc.gone().expect("Initialized/PodPending, Initialized/PodPending, create 1-2")

	t.Log("A runner that slips through is not started again.")
	sc = waiting()
	sc.pass()
	sc.exit(0).pass()
	sc.gone().expect("Failed/Disrupted, remove finalizer")

	t.Log("Inputs that come with a new ID run only under that ID.")
	sc = waiting(runID("a")).edit(runID("b"))
	sc.pass()
	sc.pod(killed...).pass()
	sc.gone().expect("Stopped/Restarted, Initialized/PodPending, take marker, create 2-1")
}

func TestAPodThatIsJustStartingIsNotReplaced(t *testing.T) {
	sc := newScene(t)
	sc.pass()
	sc.pod(pt.Bound).edit(image("other")).expect("")
	sc.pod(pt.Running("runner")).expect("Running/RunnerStarted")
	if !meta.IsStatusConditionFalse(sc.status().Conditions, v1alpha1.ConditionUpToDate) {
		t.Error("UpToDate is not False")
	}
}

func TestRefusalsThatCanPassAreTriedAgain(t *testing.T) {
	for message, passes := range map[string]bool{
		"exceeded quota: q": true,
		`error looking up service account shop/x: serviceaccount "x" not found`: true,
		"unable to create new content in namespace shop":                        true,
		`violates PodSecurity "restricted:latest"`:                              false,
		"failed quota: q: must specify limits.cpu":                              false,
		"maximum cpu usage per Container is 1, but limit is 2":                  false,
		`admission webhook "w" denied the request`:                              false,
	} {
		sc := newScene(t)
		sc.refusal = forbidden(message)
		if passes {
			sc.expect("add finalizer, create 1-1, Initialized/PodRefused")
			sc.at(9).expect("create 1-1")
			sc.wakesAt(17)
		} else {
			sc.expect("add finalizer, create 1-1, Failed/InvalidSpec, remove finalizer")
		}
		sc.says(message)
	}
}

func TestSweep(t *testing.T) {
	done := batchv1.JobCondition{Type: batchv1.JobComplete, Status: corev1.ConditionTrue}
	finished := pt.Phase(corev1.PodSucceeded, "")
	const removeAll = "delete 1-1, delete done, delete busy, delete of-done, delete of-busy, delete dead, delete alive, release 1-1"
	const keepFinished = "adopt done, delete busy, delete of-busy, adopt dead, delete alive, release 1-1"
	for name, tc := range map[string]struct {
		cleanup v1alpha1.CleanupSpec
		exit    int32
		want    string
	}{
		"Retain":                    {want: keepFinished},
		"Delete":                    {cleanup: v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}, exit: 1, want: removeAll},
		"DeleteOnSuccess, on 0":     {cleanup: v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDeleteOnSuccess}, want: removeAll},
		"DeleteOnSuccess, on 1":     {cleanup: v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDeleteOnSuccess}, exit: 1, want: keepFinished},
		"Force reaches a Job's pod": {cleanup: v1alpha1.CleanupSpec{Mode: v1alpha1.CleanupModeForce}, want: "delete of-busy, adopt done, delete busy, adopt dead, delete alive, release 1-1"},
	} {
		t.Run(name, func(t *testing.T) {
			sc := started(t, func(s *spec) { s.Cleanup = tc.cleanup })
			sc.spawnJob("done", done).spawn("of-done", ofJob("done"), finished)
			sc.spawnJob("busy").spawn("of-busy", ofJob("busy"), pt.Running("main"))
			sc.spawn("dead", finished).spawn("alive", pt.Running("main"))
			status := "Finalizing/RunnerSucceeded"
			if tc.exit != 0 {
				status = "Finalizing/RunnerFailed"
			}
			sc.exit(tc.exit).expect(status + ", " + tc.want + ", " + status)
		})
	}
}

func TestATimeoutKeepsOnlyAStartedPod(t *testing.T) {
	timeout := func(s *spec) { s.TimeoutSeconds = new(int32(60)) }
	sc := started(t, timeout)
	sc.wakesAt(60)
	sc.at(60).expect("Finalizing/TimedOut, halt 1-1, Finalizing/TimedOut")

	sc = newScene(t, timeout)
	sc.pass()
	sc.at(60).pod(pt.Bound).expect("Finalizing/TimedOut, delete 1-1, Finalizing/TimedOut")
}

func TestALostNodeHoldsAStopUntilKill(t *testing.T) {
	sc := started(t, func(s *spec) { s.TTLSecondsAfterFinished = new(int32(0)) })
	sc.pod(pt.NodeSilent).expect("Running/NodeSilent")
	sc.set(v1alpha1.EngineStateStop).pass()
	sc.at(209).expect("")
	sc.at(210).expect("Finalizing/StopRequested")
	sc.says("stuck on Pod " + sc.lastPodName + " on node node-1 (its node has stopped reporting)")
	sc.set(v1alpha1.EngineStateKill).expect(
		"Finalizing/StopRequested, Finalizing/StopRequested, abandon 1-1, release 1-1, Stopped/StopRequested, remove finalizer")
	sc.says("may still be running")

	sc.gone().set(v1alpha1.EngineStateActive).expect("add finalizer, Stopped/StopRequested")
	sc.set(v1alpha1.EngineStateRestart).expect("Stopped/StopRequested, answer, Initialized/PodPending, create 2-1")
}

func TestAForcedRestartDoesNotStartBesideAnUnconfirmedRunner(t *testing.T) {
	sc := started(t, func(s *spec) { s.Cleanup.Mode = v1alpha1.CleanupModeForce })
	sc.set(v1alpha1.EngineStateRestart).pass()
	sc.at(181).pass()
	sc.gone().expect("")
	if got := meta.FindStatusCondition(sc.status().Conditions, v1alpha1.ConditionStalled); got.Reason != "RunBlocked" {
		t.Errorf("Stalled: %+v", got)
	}
}

func TestAPodThatIsReplacedForEverIsReported(t *testing.T) {
	sc := started(t).exit(0).spawn("web-1", ofJob("web"), pt.Bound)
	sc.pass()
	sc.gone().at(300).spawn("web-2", ofJob("web"), pt.Bound).pass()
	sc.says("Job web made it during the cleanup")
}

func TestTimeToLiveCountsFromTheEnd(t *testing.T) {
	sc := started(t, func(s *spec) { s.TTLSecondsAfterFinished = new(int32(30)) })
	sc.at(10).exit(0).pass()
	sc.wakesAt(40)
	sc.at(40).expect("delete engine")
}

func TestAHaltedPodsExitIsAwaitedPastItsFinalPhase(t *testing.T) {
	halted := func() *scene {
		sc := started(t, func(s *spec) { s.TimeoutSeconds = new(int32(60)) })
		sc.at(60).pass()
		sc.pod(pt.Phase(corev1.PodFailed, "DeadlineExceeded")).pass()
		return sc
	}
	sc := halted()
	sc.pod(pt.Exited("runner", 143, "Error", "row 7")).expect("Failed/TimedOut, release 1-1, remove finalizer")
	if got := sc.status().Attempts[0].Output; got != "row 7" {
		t.Errorf("the output is %q", got)
	}
	halted().at(150).expect("Failed/TimedOut, release 1-1, remove finalizer")
}

func TestAReplacedRunIsFollowedByOneEvenIfTheChangeIsUndone(t *testing.T) {
	sc := started(t, runID("a"), func(s *spec) { s.RerunPolicy = v1alpha1.RerunPolicyReplace })
	sc.edit(runID("b")).pass()
	sc.edit(runID("a")).exit(143).pass()
	sc.gone().expect("Stopped/Restarted, Initialized/PodPending, create 2-1")
}

func TestAnEditDuringASweepLosesNoRemovalFromTheCount(t *testing.T) {
	sc := started(t).spawn("worker", pt.Running("main"))
	sc.afterDelete = func() { sc.edit(func(s *spec) { s.HistoryLimit = new(int32(3)) }) }
	sc.exit(0).pass()
	if removed := sc.status().Cleanup.Removed; removed["Pod"] != 1 {
		t.Errorf("the status counts %v, want one pod", removed)
	}
}

func TestEachRunnerGetsItsMinuteForEventsThatCannotBeRead(t *testing.T) {
	sc := started(t, func(s *spec) { s.Template.Spec.Containers[0].LivenessProbe = &corev1.Probe{} })
	sc.eventsRefusal = apierrors.NewForbidden(corev1.Resource("events"), "", errors.New("no"))
	sc.exit(0).restsAt(1, v1alpha1.ReasonRunnerExited)
	sc.at(60).set(v1alpha1.EngineStateRestart).pass()
	sc.gone().pass()
	sc.pod(pt.Running("runner")).pass()

	sc.at(100).exit(0).restsAt(2, v1alpha1.ReasonRunnerExited)
	sc.eventsRefusal = nil
	sc.at(130).restsAt(2, v1alpha1.ReasonRunnerSucceeded)
}

func TestAWithdrawnAttemptsRunHasItsOutcomeBeforeItsRecordIsSealed(t *testing.T) {
	sc := newScene(t, func(s *spec) { s.Records = &v1alpha1.RecordsSpec{} })
	sc.pass()
	sc.pod(pt.Waiting("runner", "ImagePullBackOff", "no such image")).pass()
	sc.edit(func(s *spec) { s.Template.Spec.Containers[0].Image = "other" }).restsAt(1, v1alpha1.ReasonCorrected)
	writes := sc.set(v1alpha1.EngineStateStop).gone().pass()
	if !strings.HasPrefix(writes, "Finalizing/StopRequested, create 1, Stopped/StopRequested") {
		t.Errorf("got %s", writes)
	}
}
