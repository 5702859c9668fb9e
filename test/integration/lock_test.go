package integration

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

const leavesAChange = `{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}`

func locked(name string, changes ...func(*v1alpha1.LockSpec)) enginetest.EngineBuilder {
	return enginetest.Engine(name).Image(image).Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Lock = &v1alpha1.LockSpec{Name: "db"}
		for _, change := range changes {
			change(spec.Lock)
		}
	})
}

func (w *world) queued(builder enginetest.EngineBuilder) *engine {
	w.t.Helper()
	e := w.apply(builder)
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForLock)
	return e
}

func (w *world) lock() *v1alpha1.RunLock {
	w.t.Helper()
	lock := &v1alpha1.RunLock{}
	w.must(admin.Get(w.ctx, client.ObjectKey{Namespace: w.namespace, Name: "db"}, lock))
	return lock
}

func TestWaitersAreServedInOrderAfterTheHoldersTeardown(t *testing.T) {
	w := newWorld(t)
	first, pod := w.running(locked("first").Teardown(undo))
	leaving, second, third := w.queued(locked("leaving")), w.queued(locked("second")), w.queued(locked("third"))
	expect.Contains(t, "the message", second.Status.Message, "held by run 1 of engine first", "number 2")
	leaving.setState(v1alpha1.EngineStateStop)
	leaving.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)

	w.node.exit(pod, exit{})
	first.teardown(1)
	w.manager.restart()
	second.expectRunners()
	first.tearDown(1)
	pod = second.start(1)
	third.expectRunners()
	second.succeed(1, pod)
	lock := w.lock()
	third.complete(1)
	w.awaitGone(lock)
}

func TestWaitersMakeNoCallsAndStillHearThatTheLockIsKept(t *testing.T) {
	w := newWorld(t)
	_, pod := w.running(locked("first"))
	waiters := []*engine{w.queued(locked("second")), w.queued(locked("third")), w.queued(locked("fourth"))}
	w.settle()

	since := w.manager.callsFromNow()
	w.settle()
	expect.Equal(t, "calls while they wait", lines(w.work(since())), "")

	w.node.exit(pod, exit{code: 1, message: leavesAChange})
	waiters[2].await("the news", says("without a clean cleanup"))
}

func TestLowestLimitHolds(t *testing.T) {
	w := newWorld(t)
	limit := func(n int32) func(*v1alpha1.LockSpec) { return func(lock *v1alpha1.LockSpec) { lock.Limit = &n } }
	a, pod := w.running(locked("a", limit(2)))
	w.running(locked("b", limit(5)))
	c := w.queued(locked("c", limit(5)))
	a.succeed(1, pod)
	c.start(1)
}

func TestWaitingCountsTowardsWaitSecondsAndNotTheTimeout(t *testing.T) {
	w := newWorld(t)
	holder, pod := w.running(locked("holder"))
	patient := w.queued(locked("patient").Timeout(1))
	impatient := w.apply(locked("impatient", func(lock *v1alpha1.LockSpec) { lock.WaitSeconds = new(int32(3)) }))
	expect.Contains(t, "the message", impatient.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonLockTimedOut).Message, "engine holder")
	patient.edit(func(spec *v1alpha1.RunEngineSpec) { spec.TimeoutSeconds = new(int32(3600)) })
	holder.succeed(1, pod)
	patient.complete(1)
	if patient.Status.Lock.WaitedSeconds < 2 {
		t.Errorf("the status has %+v", patient.Status.Lock)
	}
}

func TestUncleanEndKeepsTheLockAndARestartPassesItOn(t *testing.T) {
	w := newWorld(t)
	dirty, pod := w.running(locked("dirty"))
	next := w.queued(locked("next"))
	w.node.exit(pod, exit{message: leavesAChange})
	dirty.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	next.await("word that the lock is kept", func(s v1alpha1.RunEngineStatus) bool {
		return enginestate.WaitsForUnlock(&s) && says("kubectl runengine acknowledge")(s)
	})
	next.expectRunners()

	dirty.setState(v1alpha1.EngineStateRestart)
	pod = dirty.start(2)
	next.expectRunners()
	dirty.succeed(2, pod)
	next.complete(1)
}

func TestEditDoesNotFreeALockThatAnUncleanEndHasKept(t *testing.T) {
	w := newWorld(t)
	dirty, pod := w.running(locked("dirty"))
	next := w.queued(locked("next"))
	w.node.exit(pod, exit{message: leavesAChange})
	dirty.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)

	dirty.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Lock, spec.EngineState = nil, v1alpha1.EngineStateRestart })
	pod = dirty.start(2)
	next.expectRunners()
	w.node.exit(pod, exit{message: leavesAChange})
	dirty.awaitEnd(2, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)

	dirty.edit(func(spec *v1alpha1.RunEngineSpec) {
		spec.Lock, spec.EngineState = &v1alpha1.LockSpec{Name: "other"}, v1alpha1.EngineStateRestart
	})
	dirty.await("the kept lock", says("has kept lock db"))
	next.expectRunners()
	lock := w.lock()
	w.update(lock, func() { lock.Holders = nil })
	next.complete(1)
	dirty.complete(3)
	expect.Equal(t, "its lock", dirty.Status.Lock.Name, "other")
}

func TestEnginesRemovedByForceKeepTheLockButNotTheirPlace(t *testing.T) {
	w := newWorld(t)
	holder, _ := w.running(locked("holder"))
	ahead, last := w.queued(locked("ahead")), w.queued(locked("last"))
	w.manager.whileDown(func() {
		for _, e := range []*engine{holder, ahead} {
			w.update(e.RunEngine, func() { e.Finalizers = nil })
			w.delete(e.RunEngine)
		}
	})
	last.await("the first place", says("number 1"))
	expect.Equal(t, "kept", last.Status.Lock.Kept, true)
	last.expectRunners()
	w.queued(locked("holder")).await("its namesake", says("engine holder (a deleted one of this name)"))

	lock := w.lock()
	w.update(lock, func() { lock.Holders = nil })
	last.complete(1)
}

func TestWaiterFollowsAnEditOfItsLock(t *testing.T) {
	w := newWorld(t)
	w.running(locked("holder"))
	e := w.queued(locked("moving"))
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Lock.Name = "other" })
	e.complete(1)
	expect.Equal(t, "waiters", w.lock().Waiters, nil)
}

func TestClusterLockIsSharedByTheManagersOfTwoNamespaces(t *testing.T) {
	t.Parallel()
	cluster := func(lock *v1alpha1.LockSpec) { lock.Scope = v1alpha1.LockScopeCluster }
	here, there := newSerialWorld(t), newSerialWorld(t)
	for _, w := range []*world{here, there} {
		w.manager.whileDown(func() {
			w.manager.options = lifecycle.Options{ClusterLocks: []string{"db"}, ClusterLockNamespace: here.namespace, Namespaces: []string{w.namespace}}
		})
	}
	holder, pod := here.running(locked("holder", cluster))
	here.completed(locked("of-the-namespace"))
	waiter := there.queued(locked("waiter", cluster))
	expect.Contains(t, "the message", waiter.Status.Message, here.namespace+"/holder")
	holder.succeed(1, pod)
	waiter.complete(1)

	unlisted := there.apply(locked("unlisted", cluster, func(lock *v1alpha1.LockSpec) { lock.Name = "typo" }))
	expect.Contains(t, "the message", unlisted.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec).Message, "typo", "--cluster-locks")
}

func TestLockThatCannotBeStoredStartsNothing(t *testing.T) {
	w := newWorld(t)
	refusal := w.withhold("create", "runlocks")
	e := w.apply(locked("work"))
	e.await("the missing right", says(missingRight("create", "runlocks")))
	e.expectRunners()
	refusal.lift()
	e.complete(1)
}

func lockIs(state v1alpha1.LockState) func(v1alpha1.RunEngineStatus) bool {
	return func(s v1alpha1.RunEngineStatus) bool { return s.Lock != nil && s.Lock.State == state }
}

// unlock does what the plugin's verb does.
func (w *world) unlock(holder *engine) {
	w.t.Helper()
	lock := w.lock()
	w.update(lock, func() { lock.Holders = nil })
	w.update(holder.RunEngine, func() {
		metav1.SetMetaDataAnnotation(&holder.ObjectMeta, v1alpha1.AnnotationUnlocked, fmt.Sprint(holder.Status.Run))
	})
}

func TestDeletingARunLockFreesNothing(t *testing.T) {
	w := newWorld(t)
	holder, pod := w.running(locked("holder"))
	w.delete(w.lock())
	next := w.queued(locked("next"))
	w.node.exit(pod, exit{message: leavesAChange})
	next.await("word that the lock is kept", func(s v1alpha1.RunEngineStatus) bool { return enginestate.WaitsForUnlock(&s) })

	w.manager.whileDown(func() { w.delete(w.lock()) })
	w.eventually("the waiter to queue again", func() bool {
		var lock v1alpha1.RunLock
		return admin.Get(w.ctx, client.ObjectKey{Namespace: w.namespace, Name: "db"}, &lock) == nil && len(lock.Waiters) == 1
	})
	expect.Equal(t, "the holder", w.lock().Holders[0].EngineUID, holder.UID)
	next.expectRunners()
}

func TestRaisingTheLimitOnTheHolderAndTheWaiterLetsTheWaiterRun(t *testing.T) {
	w := newWorld(t)
	holder, _ := w.running(locked("holder"))
	waiter := w.queued(locked("waiter"))
	for _, e := range []*engine{waiter, holder} {
		waiter.expectRunners()
		e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Lock.Limit = new(int32(2)) })
	}
	waiter.complete(1)
}

func TestUnlockShowsInTheHoldersStatusAndIsNotUndone(t *testing.T) {
	w := newWorld(t)
	forced, _ := w.running(locked("forced"))
	lock := w.lock()
	w.unlock(forced)
	forced.await("the release", lockIs(v1alpha1.LockReleased))
	w.awaitGone(lock)

	dirty, pod := w.running(locked("dirty"))
	w.node.exit(pod, exit{message: leavesAChange})
	dirty.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	lock = w.lock()
	w.update(lock, func() { lock.Holders = nil })
	w.completed(locked("next"))
	dirty.await("the release, with no word from whoever unlocked it", lockIs(v1alpha1.LockReleased))
	w.awaitGone(lock)
	w.completed(locked("last"))
}

func TestRestartFromBeforeTheDamageDoesNotFreeTheLock(t *testing.T) {
	w := newWorld(t)
	dirty, pod := w.running(locked("dirty"))
	next := w.queued(locked("next"))
	dirty.setState(v1alpha1.EngineStateRestart)
	w.node.terminate(pod, exit{code: sigterm, message: leavesAChange})
	dirty.awaitPhase(1, v1alpha1.PhaseStopped, v1alpha1.ReasonRestarted)
	dirty.setState(v1alpha1.EngineStateStop)
	expect.Equal(t, "the lock", dirty.awaitAnswer().Lock.State, v1alpha1.LockHeld)
	next.await("word that the lock is kept", func(s v1alpha1.RunEngineStatus) bool { return enginestate.WaitsForUnlock(&s) })
	next.expectRunners()
}
