package integration

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/internal/manager/shard"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

const moveDelay = 2 * time.Second

// newShardedWorld has two managers that lead at once. The world's own takes all that is not b's.
func newShardedWorld(t *testing.T) (w *world, a, b *testManager) {
	t.Helper()
	w = newWorld(t)
	w.manager.stop()
	w.grant(coordinationv1.Resource("leases"), "get", "list", "create", "update")
	w.grant(corev1.Resource("events"), "create")
	w.allowJobs()
	a, b = w.addShard("shard!=b"), w.addShard("shard=b")
	w.manager = a
	w.eventually("both shards to lead", func() bool { return a.acting.Load() && b.acting.Load() })
	return w, a, b
}

func (w *world) addShard(text string) *testManager {
	w.t.Helper()
	selector, err := shard.Parse(text)
	w.must(err)
	return w.launch(&testManager{options: lifecycle.Options{Selector: selector, MoveDelay: moveDelay}, elects: true, servesJobs: true})
}

func inShardB(builder enginetest.EngineBuilder) enginetest.EngineBuilder {
	return builder.With(func(e *v1alpha1.RunEngine) { metav1.SetMetaDataLabel(&e.ObjectMeta, "shard", "b") })
}

func (w *world) moveTo(name string, object client.Object) {
	w.t.Helper()
	w.update(object, func() { object.SetLabels(map[string]string{"shard": name}) })
}

func (m *testManager) expectNone(what string, match matcher) {
	m.w.t.Helper()
	expect.Equal(m.w.t, what, lines(filter(m.allCalls(), match)), "")
}

func workWrites(r call) bool {
	return writes(r) && r.resource != "leases"
}

func TestShardsSplitTheEngines(t *testing.T) {
	w, a, b := newShardedWorld(t)
	e, _ := w.completed(inShardB(enginetest.Engine("labelled").Image(image)))
	w.awaitNoTraps()
	a.expectNone("writes for another shard's engine", workWrites)
	a.expectNone("reads for another shard's pod", calls("get", "runengines"))
	e.expectRunners("1.1")

	since := b.callsFromNow()
	w.completed(plain)
	expect.Equal(t, "writes for an engine without the label", lines(filter(since(), workWrites)), "")
}

func TestMovedRunIsFinishedByItsNewShard(t *testing.T) {
	w, a, _ := newShardedWorld(t)
	e, pod := w.running(plain.Teardown(undo))
	w.moveTo("b", e.RunEngine)
	// The old shard looks whether the pod is an orphan.
	w.eventually("the old shard to miss the engine", func() bool { return len(filter(a.allCalls(), calls("get", "runengines"))) > 0 })
	since := a.callsFromNow()
	w.node.exit(pod, exit{})
	e.tearDown(1)
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.expectRunners("1.1")
	expect.Equal(t, "the old shard's writes", lines(filter(since(), about(e).and(writes))), "")
}

// The engine moves at the worst moment: the old shard's write to it has succeeded, and its create is on the way.
func TestMovedEngineWaitsForTheOldShardsCreate(t *testing.T) {
	w, a, b := newShardedWorld(t)
	paused, resume := pause()
	create := a.once(calls("create", "pods"), paused)
	e := w.apply(plain.Cleanup(v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}))
	w.awaitHits(create, 1)
	w.moveTo("b", e.RunEngine)
	expect.Consistently(t, "the new shard to wait", moveDelay/4, func() error {
		return expect.That(len(filter(b.allCalls(), workWrites)) == 0, "it has written")
	})
	resume()
	w.awaitGone(e.complete(1))
	e.expectRunners("1.1")
	b.expectNone("creates by the new shard", calls("create", "pods"))
}

func TestShardsShareALock(t *testing.T) {
	w, _, _ := newShardedWorld(t)
	holder, pod := w.running(locked("holder"))
	waiter := w.queued(inShardB(locked("waiter")))
	expect.Equal(t, "whether the holder is taken for gone", waiter.Status.Lock.Kept, false)
	last := w.queued(locked("last"))
	expect.Contains(t, "the message", last.Status.Message, "number 2")
	holder.succeed(1, pod)
	pod = waiter.start(1)
	last.expectRunners()
	waiter.succeed(1, pod)
	last.complete(1)
}

func TestLateClaimOfAnotherShardsEngineIsDropped(t *testing.T) {
	w, _, _ := newShardedWorld(t)
	done, _ := w.completed(locked("done"))
	w.awaitNoTraps()
	w.create(&v1alpha1.RunLock{
		ObjectMeta: metav1.ObjectMeta{Name: "db"},
		Holders:    []v1alpha1.LockClaim{{Namespace: w.namespace, Engine: done.Name, EngineUID: done.UID, Run: 1, Limit: 1, Since: metav1.Now()}},
	})
	w.completed(inShardB(locked("next")))
}

func TestRequestIsLeftToItsEnginesShard(t *testing.T) {
	w, a, _ := newShardedWorld(t)
	e := w.apply(inShardB(runbook))
	e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonOnRequest)
	first, second := w.askFor("x"), w.askFor("y")
	pod := e.start(1)
	w.eventually("the other shard to look at the requests", func() bool { return len(filter(a.allCalls(), calls("get", "runengines"))) > 0 })
	w.node.exit(pod, exit{})
	w.node.exit(e.start(2), exit{})
	w.awaitVerdict(first, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
	w.awaitVerdict(second, v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded)
	a.expectNone("the other shard's writes", workWrites)
}

func TestShardsRejectARequestForNoEngine(t *testing.T) {
	w, _, _ := newShardedWorld(t)
	w.awaitVerdict(w.askFor("x"), v1alpha1.RequestRejected, v1alpha1.ReasonEngineNotFound)
}

func TestJobIsServedByTheShardOfItsEngine(t *testing.T) {
	w, a, b := newShardedWorld(t)
	j := w.submit("work", "", func(spec *batchv1.JobSpec) {
		// A Job without labels gets those of its template.
		spec.Template.Labels = map[string]string{"shard": "b", "app": "x"}
	})
	e := j.engine()
	expect.Equal(t, "the engine's labels", e.Labels, map[string]string{"shard": "b"})
	pod := e.start(1)
	a.expectNone("the other shard's writes", workWrites)

	w.moveTo("a", j.Job)
	w.eventually("the Job's new shard to look", func() bool { return len(filter(a.allCalls(), calls("get", "runengines"))) > 0 })
	a.expectNone("writes for a Job whose engine is elsewhere", workWrites)

	w.moveTo("b", j.Job)
	w.moveTo("a", e.RunEngine)
	w.node.exit(pod, exit{})
	j.awaitComplete()
	e.expectRunners("1.1")
	a.expectNone("engines that the second shard created", calls("create", "runengines"))
	b.expectNone("ends that the first shard wrote", calls("patch", "jobs/status").and(mentions("Complete")))
}

func TestOverlappingShardStandsByUntilTheOtherHasGone(t *testing.T) {
	w, _, b := newShardedWorld(t)
	rival := w.addShard("shard=b,!retired")
	w.eventually("the refusal in the log", func() bool {
		return managerLog.has("!retired,shard=b, which overlaps with the engines with shard=b")
	})
	e, pod := w.running(inShardB(plain))
	rival.expectNone("the standby's writes", writes)
	b.stop()
	// A manager's wire goes dead as it stops, so it cannot give its Lease up itself.
	w.delete(&coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: manager.LeaseName(b.options.Selector)}})
	e.succeed(1, pod)
	e.expectRunners("1.1")
}
