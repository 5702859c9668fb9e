package attempt_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func tenants(edit func(*v1alpha1.WorkersSpec)) func(*st.Spec) {
	workers := v1alpha1.WorkersSpec{Values: []string{"a", "b", "c", "d", "e"}, Parallelism: 2}
	edit(&workers)
	return st.Queue(workers)
}

func asItIs(*v1alpha1.WorkersSpec) {}

func TestAFreePlaceGoesToTheNextWorker(t *testing.T) {
	sc := st.New(t, tenants(asItIs)).Runs("a", "b")
	sc.Ends(0, "b").Runs("a", "c").Says("Workers: 2 not started, 2 running, 1 succeeded.")
	sc.Edit(func(s *st.Spec) { s.Workers.Parallelism = 3 }).Runs("a", "c", "d")
	sc.Edit(func(s *st.Spec) { s.Workers.Parallelism = 1 }).Ends(0, "a", "c").Runs("d")
	sc.Ends(0, "d").Runs("e").Ends(0, "e").RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the successes", sc.Status().Queue.SucceededIndexes, "0-4")
	expect.Equal(t, "UpToDate", enginestate.RunOutdated(sc.Status()), false)
}

func TestAPlaceIsFreeOnlyOnceItsPodIsDead(t *testing.T) {
	withSidecar := func(s *st.Spec) {
		s.Template.Spec.Containers = append(s.Template.Spec.Containers, corev1.Container{Name: "proxy", Image: "image"})
	}
	sc := st.New(t, tenants(func(w *v1alpha1.WorkersSpec) { w.Parallelism = 1 }), withSidecar).Runs("a")
	sc.Pod(pt.Running("proxy"), pt.Exited("runner", 0, "", "")).Runs("a").Runs("a")
	expect.Equal(t, "its pod is being stopped", podstatus.Halted(sc.LastPod()), true)
	sc.Pod(pt.Exited("proxy", 143, "", ""), pt.Phase(corev1.PodFailed, "DeadlineExceeded")).Runs("b")
}

func TestNoOtherWorkerStartsBeforeTheCanariesHaveSucceeded(t *testing.T) {
	careful := tenants(func(w *v1alpha1.WorkersSpec) {
		w.Canary, w.Parallelism, w.TolerateFailures, w.OnFailure = 2, 0, 2, v1alpha1.OnFailureContinue
	})
	sc := st.New(t, careful).Runs("a", "b")
	sc.Ends(0, "a").Runs("b").Says("The others start when the canaries have succeeded.")
	sc.Ends(0, "b").Runs("c", "d", "e")

	sc = st.New(t, careful).Runs("a", "b").Ends(1, "a").Runs("b")
	sc.Ends(0, "b").RestsAt(1, v1alpha1.ReasonRunnerFailed)
}

func TestAQueueDrainsAfterAFailure(t *testing.T) {
	sc := st.New(t, tenants(asItIs)).Runs("a", "b")
	sc.Ends(3, "a").Runs("b").Says("Failed: a. No more are started.")
	sc.Ends(0, "b").RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Says(`1 of 5 workers failed: a. 1 succeeded, and 3 did not get their turn or finish. Value "a": The runner in pod`)
	expect.Equal(t, "the exit code", *sc.Status().ExitCode, 3)
}

func TestAQueueThatIsToContinueRunsThemAllAndThenFails(t *testing.T) {
	sc := st.New(t, tenants(func(w *v1alpha1.WorkersSpec) { w.OnFailure = v1alpha1.OnFailureContinue })).Runs("a", "b")
	sc.Ends(1, "a", "b").Runs("c", "d").Ends(0, "c", "d").Runs("e").Ends(0, "e").RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Says("2 of 5 workers failed: a, b.")
}

func TestAQueueThatIsToAbortEndsTheOthersAtOnce(t *testing.T) {
	sc := st.New(t, tenants(func(w *v1alpha1.WorkersSpec) { w.OnFailure = v1alpha1.OnFailureAbort })).Runs("a", "b")
	expect.Contains(t, "the writes", sc.Ends(1, "a").Pass(), "Finalizing/RunnerFailed", "halt 1-1-w1")
}

func TestARetryRepeatsOnlyTheWorkerThatFailedAndCountsForEach(t *testing.T) {
	sc := st.New(t, tenants(asItIs), st.RetryLimit(1), st.WithTeardown).Runs("a", "b")
	sc.Ends(1, "a").Ends(0, "b").Runs("c").Says("Worker a is tried again at")
	sc.At(100).Runs("a", "c")
	expect.Equal(t, "its attempt", sc.Variable(v1alpha1.EnvAttempt), "2")
	sc.Ends(0, "a").Ends(1, "c").Runs("c", "d").Ends(0, "d").Runs("c", "e").Ends(0, "e").Runs("c")
	expect.Equal(t, "the teardown so far", sc.Status().Teardown, nil)
	expect.Contains(t, "the writes", sc.Ends(1, "c").Pass(), "Finalizing/RunnerFailed", "create 1-1-t1")
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Says("That was the last of its 2 pods.")
}

func TestAWorkerThatHasLeftAChangeIsNotRetried(t *testing.T) {
	sc := st.New(t, tenants(func(w *v1alpha1.WorkersSpec) { w.Parallelism = 1 }), st.RetryLimit(3)).Runs("a")
	sc.Pod(pt.Exited("runner", 1, "", st.ChangedCart), pt.Phase(corev1.PodFailed, "")).At(100).RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Says("Left Changed: Deployment shop/cart")
}

func TestAStepThatFailedInAWorkersEarlierPodDoesNotFailTheRun(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Values: []string{"a"}}), st.RetryLimit(1)).Runs("a")
	sc.Pod(pt.Exited("runner", 1, "", `{"kind":"RunReport","steps":[{"name":"s","state":"Failed"}]}`), pt.Phase(corev1.PodFailed, ""))
	sc.At(100).Runs("a").Ends(0, "a").RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
}

func TestAPodThatCannotStartCostsOnlyItsWorkerARetry(t *testing.T) {
	sc := st.New(t, tenants(asItIs)).Runs("a", "b")
	sc.Ends(0, "b").Pass()
	sc.Pod(pt.Bound, pt.Waiting("runner", "CreateContainerError", "no")).At(10).Pass()
	expect.Contains(t, "the writes", sc.At(400).Pass(), "delete 1-1-w2")
	sc.DieUnstarted().At(401).Pass()
	sc.At(420).Runs("a", "c")
	expect.Equal(t, "the retries", sc.Status().Retries, v1alpha1.RetryStatus{StartLimit: 1})
}

func TestALongQueueKeepsNeitherThePodsNorTheEntriesOfItsSuccesses(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: enginestate.MaxWorkers, Parallelism: 2, TolerateFailures: 1})).Runs("0", "1")
	sc.Ends(1, "0").Runs("1", "2")
	for next := 2; next < 8; next++ {
		sc.Ends(0, fmt.Sprint(next)).Runs("1", fmt.Sprint(next+1))
	}
	status := sc.Status()
	expect.Equal(t, "entries and pods", []int{len(status.Workers), sc.Pods()}, []int{3, 3})
	expect.Equal(t, "the lists", []string{status.Queue.SucceededIndexes, status.Queue.FailedIndexes}, []string{"2-7", "0"})
}

func TestAPodWhoseCreateWasRepeatedOutlastsTheFirstCreate(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 200, Parallelism: 1}))
	sc.Refusal = apierrors.NewTimeoutError("no answer", 0)
	sc.Pass()
	sc.Refusal = nil
	sc.At(10).Runs("0").Ends(0, "0").Runs("1")
	expect.Equal(t, "pods", sc.Pods(), 2)
	sc.At(130).Pass()
	expect.Equal(t, "pods, two minutes later", sc.Pods(), 1)
}
