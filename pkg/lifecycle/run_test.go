package lifecycle_test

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
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func forbidden(message string) error {
	return apierrors.NewForbidden(schema.GroupResource{Resource: "pods"}, "p", errors.New(message))
}

func TestAPlainRunTakesSixWrites(t *testing.T) {
	sc := st.New(t)
	sc.Expect("add finalizer, create 1-1")
	sc.Pod(pt.Waiting("runner", "ContainerCreating", "")).Expect("")
	sc.Pod(pt.Running("runner")).Expect("Running/RunnerStarted")
	sc.At(10).Pod(pt.Exited("runner", 0, "", "")).Expect("")
	sc.Exit(0).Expect("Completed/RunnerSucceeded, release 1-1, remove finalizer")
	sc.At(1000).Expect("")
	sc.WakesAt(0)
}

func TestASlowStartIsReported(t *testing.T) {
	sc := st.New(t)
	sc.Pass()
	sc.WakesAt(5)
	sc.At(5).Expect("Initialized/PodPending")
	sc.Says("waiting to be scheduled")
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
		sc := st.New(t)
		sc.Refusal = forbidden(message)
		if passes {
			sc.Expect("add finalizer, create 1-1, Initialized/PodRefused")
			sc.At(9).Expect("create 1-1")
			sc.WakesAt(17)
		} else {
			sc.Expect("add finalizer, create 1-1, Failed/InvalidSpec, remove finalizer")
		}
		sc.Says(message)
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
			sc := st.Started(t, func(s *st.Spec) { s.Cleanup = tc.cleanup })
			sc.SpawnJob("done", done).Spawn("of-done", st.OfJob("done"), finished)
			sc.SpawnJob("busy").Spawn("of-busy", st.OfJob("busy"), pt.Running("main"))
			sc.Spawn("dead", finished).Spawn("alive", pt.Running("main"))
			status := "Finalizing/RunnerSucceeded"
			if tc.exit != 0 {
				status = "Finalizing/RunnerFailed"
			}
			sc.Exit(tc.exit).Expect(status + ", " + tc.want + ", " + status)
		})
	}
}

func TestATimeoutKeepsOnlyAStartedPod(t *testing.T) {
	timeout := func(s *st.Spec) { s.TimeoutSeconds = new(int32(60)) }
	sc := st.Started(t, timeout)
	sc.WakesAt(60)
	sc.At(60).Expect("Finalizing/TimedOut, halt 1-1, Finalizing/TimedOut")

	sc = st.New(t, timeout)
	sc.Pass()
	sc.At(60).Pod(pt.Bound).Expect("Finalizing/TimedOut, delete 1-1, Finalizing/TimedOut")
}

func TestALostNodeHoldsAStopUntilKill(t *testing.T) {
	sc := st.Started(t, func(s *st.Spec) { s.TTLSecondsAfterFinished = new(int32(0)) })
	sc.Pod(pt.NodeSilent).Expect("Running/NodeSilent")
	sc.Set(v1alpha1.EngineStateStop).Pass()
	sc.At(209).Expect("")
	sc.At(210).Expect("Finalizing/StopRequested")
	sc.Says("stuck on Pod " + sc.LastPodName + " on node node-1 (its node has stopped reporting)")
	sc.Set(v1alpha1.EngineStateKill).Expect(
		"Finalizing/StopRequested, Finalizing/StopRequested, abandon 1-1, release 1-1, Stopped/StopRequested, remove finalizer")
	sc.Says("may still be running")

	sc.Gone().Set(v1alpha1.EngineStateActive).Expect("add finalizer, Stopped/StopRequested")
	sc.Set(v1alpha1.EngineStateRestart).Expect("Stopped/StopRequested, answer, Initialized/PodPending, create 2-1")
}

func TestAForcedRestartDoesNotStartBesideAnUnconfirmedRunner(t *testing.T) {
	sc := st.Started(t, func(s *st.Spec) { s.Cleanup.Mode = v1alpha1.CleanupModeForce })
	sc.Set(v1alpha1.EngineStateRestart).Pass()
	sc.At(181).Pass()
	sc.Gone().Expect("")
	if got := meta.FindStatusCondition(sc.Status().Conditions, v1alpha1.ConditionStalled); got.Reason != "RunBlocked" {
		t.Errorf("Stalled: %+v", got)
	}
}

func TestAPodThatIsReplacedForEverIsReported(t *testing.T) {
	sc := st.Started(t).Exit(0).Spawn("web-1", st.OfJob("web"), pt.Bound)
	sc.Pass()
	sc.Gone().At(300).Spawn("web-2", st.OfJob("web"), pt.Bound).Pass()
	sc.Says("Job web made it during the cleanup")
}

func TestAHaltedPodsExitIsAwaitedPastItsFinalPhase(t *testing.T) {
	halted := func() *st.Scene {
		sc := st.Started(t, func(s *st.Spec) { s.TimeoutSeconds = new(int32(60)) })
		sc.At(60).Pass()
		sc.Pod(pt.Phase(corev1.PodFailed, "DeadlineExceeded")).Pass()
		return sc
	}
	sc := halted()
	sc.Pod(pt.Exited("runner", 143, "Error", "row 7")).Expect("Failed/TimedOut, release 1-1, remove finalizer")
	if got := sc.Status().Attempts[0].Output; got != "row 7" {
		t.Errorf("the output is %q", got)
	}
	halted().At(150).Expect("Failed/TimedOut, release 1-1, remove finalizer")
}

func TestAnEditDuringASweepLosesNoRemovalFromTheCount(t *testing.T) {
	sc := st.Started(t).Spawn("worker", pt.Running("main"))
	sc.AfterDelete = func() { sc.Edit(func(s *st.Spec) { s.HistoryLimit = new(int32(3)) }) }
	sc.Exit(0).Pass()
	if removed := sc.Status().Cleanup.Removed; removed["Pod"] != 1 {
		t.Errorf("the status counts %v, want one pod", removed)
	}
}

func TestEachRunnerGetsItsMinuteForEventsThatCannotBeRead(t *testing.T) {
	sc := st.Started(t, func(s *st.Spec) { s.Template.Spec.Containers[0].LivenessProbe = &corev1.Probe{} })
	sc.EventsRefusal = apierrors.NewForbidden(corev1.Resource("events"), "", errors.New("no"))
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerExited)
	sc.At(60).Set(v1alpha1.EngineStateRestart).Pass()
	sc.Gone().Pass()
	sc.Pod(pt.Running("runner")).Pass()

	sc.At(100).Exit(0).RestsAt(2, v1alpha1.ReasonRunnerExited)
	sc.EventsRefusal = nil
	sc.At(130).RestsAt(2, v1alpha1.ReasonRunnerSucceeded)
}

func TestAStopDoesNotLoseAWorkersSuccessToEventsThatCannotBeRead(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 2}), func(s *st.Spec) { s.Template.Spec.Containers[0].LivenessProbe = &corev1.Probe{} }).Runs("0", "1")
	sc.EventsRefusal = apierrors.NewForbidden(corev1.Resource("events"), "", errors.New("no"))
	sc.Ends(0, "0").Pass()
	sc.Set(v1alpha1.EngineStateStop).Pass()
	sc.Ends(143, "1").Pass()
	sc.Says("which cannot be read yet")
	sc.EventsRefusal = nil
	sc.At(30).Pass()
	if queue := sc.Status().Queue; queue.SucceededIndexes != "0" {
		t.Errorf("the queue is %+v", queue)
	}
}

func TestAStopKeepsTheSuccessOfAWorkerWhosePodWasDeletedBeforeItsEventsWereRead(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 2}), func(s *st.Spec) { s.Template.Spec.Containers[0].LivenessProbe = &corev1.Probe{} }).Runs("0", "1")
	sc.EventsRefusal = apierrors.NewForbidden(corev1.Resource("events"), "", errors.New("no"))
	sc.Ends(0, "0").Pass()
	sc.At(10).Pod(pt.Deleted(10)).Set(v1alpha1.EngineStateStop).Pass()
	sc.Ends(143, "1").Pass()
	sc.EventsRefusal = nil
	sc.At(30).Pass()
	if queue := sc.Status().Queue; queue.SucceededIndexes != "0" {
		t.Errorf("the queue is %+v", queue)
	}
}

func TestAWriteThatIsEchoedDuringItsPassIsNotRemembered(t *testing.T) {
	sc := st.New(t)
	sc.Expect("add finalizer, create 1-1")
	if kept := sc.Manager().RememberedWrites(st.EngineKey); len(kept) > 0 {
		t.Errorf("it remembers %v", kept)
	}
}

func TestAJobThatAppearsWhileASweepGivesUpIsDeleted(t *testing.T) {
	sc := st.Started(t)
	sc.Pod(pt.NodeSilent).Set(v1alpha1.EngineStateStop).Pass()
	sc.At(210).Pass()
	sc.AfterDelete = func() {
		sc.AfterDelete = nil
		sc.SpawnJob("late")
	}
	if writes := sc.Set(v1alpha1.EngineStateKill).Pass(); !strings.Contains(writes, "delete late") {
		t.Errorf("the Job is not deleted: %s", writes)
	}
}
