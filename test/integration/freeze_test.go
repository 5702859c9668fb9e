package integration

import (
	"fmt"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

func (w *world) freeze(changes ...func(*v1alpha1.RunFreezeSpec)) *v1alpha1.RunFreeze {
	w.t.Helper()
	freeze := &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Name: "incident"}, Spec: v1alpha1.RunFreezeSpec{Reason: "INC-7"}}
	freeze.Spec.Selector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: clockLabel, Operator: metav1.LabelSelectorOpDoesNotExist}}}
	for _, change := range changes {
		change(&freeze.Spec)
	}
	w.create(freeze)
	return freeze
}

func (w *world) thaw() {
	w.t.Helper()
	w.delete(&v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Name: "incident", Namespace: w.namespace}})
}

func (e *engine) awaitFrozen(run int32) *engine {
	e.w.t.Helper()
	expect.Contains(e.w.t, "the message", e.awaitPhase(run, v1alpha1.PhaseInitialized, v1alpha1.ReasonFrozen).Message, "incident", "INC-7")
	return e
}

func TestFreezeHoldsRunsHoweverTheyWereAskedForAndMakesNoCalls(t *testing.T) {
	w := newWorld(t)
	named := func(name string) enginetest.EngineBuilder { return enginetest.Engine(name).Image(image) }
	restarted, _ := w.completed(named("restarted"))
	migration, _ := w.completed(named("migration").RunID("1"))
	underWay, pod := w.running(named("under-way"))
	requested := w.apply(runbook)
	requested.awaitAnswer()

	w.freeze(func(spec *v1alpha1.RunFreezeSpec) { spec.Except = []string{"remedy"} })
	restarted.setState(v1alpha1.EngineStateRestart)
	migration.setRunID("2")
	request := w.askFor("acme")
	created, stopped := w.apply(named("created")).awaitFrozen(1), w.apply(named("stopped")).awaitFrozen(1)
	restarted.awaitFrozen(2)
	migration.awaitFrozen(2)
	requested.awaitFrozen(1)

	underWay.succeed(1, pod)
	w.completed(named("remedy"))
	stopped.setState(v1alpha1.EngineStateStop)
	stopped.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)

	w.settle()
	since := w.manager.callsFromNow()
	w.settle()
	expect.Equal(t, "calls while held", lines(w.work(since())), "")
	w.manager.restart()
	created.expectRunners()

	w.thaw()
	created.complete(1)
	restarted.complete(2)
	migration.complete(2)
	requested.complete(1)
	w.awaitVerdict(request, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
	stopped.expectRunners()
}

func TestFreezeThatTheCacheHasNotSeenHoldsARun(t *testing.T) {
	w := newWorld(t)
	w.settle()
	release := w.manager.holdWatch("runfreezes")
	w.freeze()
	e := w.apply(plain).awaitFrozen(1)
	e.expectRunners()

	release()
	w.thaw()
	e.complete(1)
}

func TestFreezeEndsByItself(t *testing.T) {
	w := newWorld(t)
	freeze := w.freeze()
	e := w.apply(plain).awaitFrozen(1)
	until := metav1.NewTime(time.Now().Add(2 * time.Second).Truncate(time.Second))
	w.update(freeze, func() { freeze.Spec.Until = &until })
	if pod := e.complete(1); pod.CreationTimestamp.Before(&until) {
		t.Errorf("the pod is from %v, and the freeze lasted until %v", pod.CreationTimestamp, until)
	}
}

func TestWindowHoldsRunsOnlyWhileItIsOpenInItsZone(t *testing.T) {
	w := newWorld(t)
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	w.must(err)
	cron := fmt.Sprintf("0 %d * * *", time.Now().In(tokyo).Hour())
	freeze := w.freeze(func(spec *v1alpha1.RunFreezeSpec) {
		spec.Window = &v1alpha1.FreezeWindow{Cron: cron, TimeZone: tokyo.String(), DurationSeconds: 2 * 3600}
	})
	e := w.apply(plain).awaitFrozen(1)
	w.update(freeze, func() { freeze.Spec.Window.TimeZone = "" })
	e.complete(1)
}

func TestStoredWindowThatIsNotValidHoldsRunsAndSaysWhy(t *testing.T) {
	w := newWorld(t)
	w.plant(&v1alpha1.RunFreeze{
		ObjectMeta: metav1.ObjectMeta{Name: "incident", Namespace: w.namespace, UID: "planted"},
		Spec:       v1alpha1.RunFreezeSpec{Reason: "INC-7", Window: &v1alpha1.FreezeWindow{Cron: "0 16 * * 5", TimeZone: "Europe/Nowhere", DurationSeconds: 1}},
	})
	e := w.apply(plain).awaitFrozen(1)
	expect.Contains(t, "the message", e.Status.Message, "Europe/Nowhere")
	w.thaw()
	e.complete(1)
}

func TestManagerThatCannotReadFreezesStartsNothing(t *testing.T) {
	w := newWorld(t)
	refusal := w.withhold("list", "runfreezes")
	e := w.apply(plain)
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForFreezes)
	e.await("the missing right", says(missingRight("list", "runfreezes")))
	e.expectRunners()
	refusal.lift()
	e.complete(1)
}

func TestHeldRunLeavesItsLockToOthers(t *testing.T) {
	w := newWorld(t)
	holder, pod := w.running(locked("holder"))
	waiter := w.queued(locked("waiter"))
	w.freeze(func(spec *v1alpha1.RunFreezeSpec) { spec.Except = []string{"remedy"} })
	waiter.awaitFrozen(1)
	remedy := w.queued(locked("remedy"))

	holder.succeed(1, pod)
	remedy.complete(1)
	waiter.expectRunners()
	w.thaw()
	waiter.complete(1)
}

func TestHeldRestartKeepsTheLockOfItsUncleanRun(t *testing.T) {
	for _, cache := range []string{"fresh", "stale"} {
		t.Run(cache, func(t *testing.T) {
			w := newWorld(t)
			dirty, pod := w.running(locked("dirty"))
			next := w.queued(locked("next"))
			w.node.exit(pod, exit{message: leavesAChange})
			dirty.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)

			release := func() {}
			if cache == "stale" {
				release = w.manager.holdWatch("runfreezes")
			}
			w.freeze(func(spec *v1alpha1.RunFreezeSpec) { spec.Except = []string{"next"} })
			dirty.setState(v1alpha1.EngineStateRestart)
			dirty.awaitFrozen(2)
			next.expectRunners()

			release()
			w.thaw()
			dirty.complete(2)
			next.complete(1)
		})
	}
}

func TestRequestThatIsStoppedWhileHeldSaysThatNothingStarted(t *testing.T) {
	w := newWorld(t)
	e := w.apply(runbook)
	ran := w.askFor("ran")
	e.complete(1)
	w.freeze()
	held := w.askFor("held")
	e.awaitFrozen(2).setState(v1alpha1.EngineStateStop)
	expect.Equal(t, "the held one", w.awaitVerdict(held, v1alpha1.RequestStopped, v1alpha1.ReasonStopRequested).Unstarted, true)
	expect.Equal(t, "the one before", w.awaitVerdict(ran, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded).Unstarted, false)
}

func TestHeldQueueStartsNoFurtherWorkerAndKeepsItsLock(t *testing.T) {
	w := newWorld(t)
	e := w.apply(locked("queue").Workers(v1alpha1.WorkersSpec{Values: []string{"a", "b"}, Parallelism: 1}))
	e.nthRunner(1)
	w.freeze(func(spec *v1alpha1.RunFreezeSpec) { spec.Except = []string{"other"} })
	e.await("word of the freeze", says("INC-7"))
	e.serve(1, 0)
	e.awaitPhase(1, v1alpha1.PhaseRunning, v1alpha1.ReasonFrozen)
	other := w.queued(locked("other"))
	w.manager.restart()
	e.expectRunners("1.1")

	w.thaw()
	e.serve(2, 0)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the values that ran", e.served(), []string{"a", "b"})
	other.complete(1)
}

func TestFreezeWhereClusterLocksAreHoldsEveryNamespace(t *testing.T) {
	t.Parallel()
	here, there := newSerialWorld(t), newSerialWorld(t)
	there.manager.whileDown(func() {
		there.manager.options = lifecycle.Options{ClusterLockNamespace: here.namespace, Namespaces: []string{there.namespace}}
	})
	here.freeze()
	e := there.apply(plain).awaitFrozen(1)
	here.thaw()
	e.complete(1)
}

// submitAs creates a managed Job with that metadata.
func (w *world) submitAs(metadata metav1.ObjectMeta, deadline *int64) *job {
	w.t.Helper()
	j := &job{w: w, Job: &batchv1.Job{ObjectMeta: metadata, Spec: batchv1.JobSpec{
		ManagedBy: new(v1alpha1.JobManager), ActiveDeadlineSeconds: deadline, Template: corev1.PodTemplateSpec{Spec: podSpec()},
	}}}
	w.create(j.Job)
	return j
}

func TestFreezeSelectsAJobByItsLabelsAndStopsItsDeadline(t *testing.T) {
	w := newWorld(t).servingJobs()
	prod := map[string]string{"tier": "prod"}
	w.freeze(func(spec *v1alpha1.RunFreezeSpec) { spec.Selector = &metav1.LabelSelector{MatchLabels: prod} })
	j := w.submitAs(metav1.ObjectMeta{Name: "prod", Labels: prod}, new(int64(1)))
	e := j.engine().awaitFrozen(1)
	e.expectRunners()
	e.awaitFrozen(1)

	w.update(j.Job, func() { j.Spec.ActiveDeadlineSeconds = new(int64(3600)) })
	w.update(j.Job, func() { j.Labels = nil })
	e.complete(1)
	j.awaitComplete()
}

func TestOfACronJobsHeldJobsOnlyTheNewestWaits(t *testing.T) {
	w := newWorld(t).servingJobs()
	w.freeze()
	tick := func(name, cronJob string) *job {
		owner := metav1.OwnerReference{APIVersion: "batch/v1", Kind: "CronJob", Name: cronJob, UID: "uid", Controller: new(true)}
		j := w.submitAs(metav1.ObjectMeta{Name: name, OwnerReferences: []metav1.OwnerReference{owner}}, nil)
		j.engine().awaitFrozen(1)
		return j
	}
	first, other, second := tick("nightly-1", "nightly"), tick("hourly-1", "hourly"), tick("nightly-2", "nightly")
	first.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonSkipped, "nightly-2")

	w.thaw()
	for _, j := range []*job{other, second} {
		j.engine().complete(1)
		j.awaitComplete()
	}
	first.engine().expectRunners()
}
