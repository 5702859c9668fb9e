package integration

import (
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const withJobTeardown = "cleanup: {teardown: {args: [undo]}}"

func TestJobIsCompleteOnlyOnceItsRunHasCleanedUp(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", withJobTeardown)
	e := j.engine()
	pod := e.start(1)
	expect.Equal(t, "the pod's label", pod.Labels[batchv1.ControllerUidLabel], string(j.UID))
	j.await("to be active", func() bool { return j.Status.Active == 1 && *j.Status.Ready == 1 && j.Status.StartTime != nil })

	w.node.exit(pod, exit{})
	e.teardown(1)
	w.settle()
	w.refresh(j.Job)
	expect.Equal(t, "conditions, active and succeeded during the teardown", []int32{int32(len(j.Status.Conditions)), j.Status.Active, j.Status.Succeeded}, []int32{0, 1, 0})
	expect.Equal(t, "the Job controls both pods", metav1.IsControlledBy(pod, j) && metav1.IsControlledBy(e.teardown(1), j), true)
	e.tearDown(1)
	j.awaitComplete()
	expect.Equal(t, "succeeded and failed", []int32{j.Status.Succeeded, j.Status.Failed}, []int32{1, 0})
	expect.Equal(t, "its annotation", j.Annotations[v1alpha1.AnnotationSpec], withJobTeardown)
	w.eventually("the engine's release", func() bool { return w.refresh(e.RunEngine) && len(e.Finalizers) == 0 })

	w.delete(e.RunEngine)
	w.manager.restart()
	w.settle()
	j.expectNoEngine()
}

func TestJobFailsIfItsRunCompletesAndLeavesSomething(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "")
	w.node.exit(j.engine().start(1), exit{message: leavesAChange})
	j.awaitCondition(batchv1.JobFailed, "CleanupFailed", "exited 0", "Left Changed")
}

func TestJobRetriesUntilItsFailurePolicyFailsIt(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "retry: {backoffSeconds: 0}", backoffLimit(6), func(spec *batchv1.JobSpec) {
		spec.PodFailurePolicy = &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
			Action:      batchv1.PodFailurePolicyActionFailJob,
			OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: batchv1.PodFailurePolicyOnExitCodesOpIn, Values: []int32{42}},
		}}}
	})
	e := j.engine()
	w.node.exit(e.start(1), exit{code: 1})
	second := e.runner(1, 2)
	w.node.start(second)
	w.node.exit(second, exit{code: 42})
	j.awaitCondition(batchv1.JobFailed, v1alpha1.Reason(batchv1.JobReasonPodFailurePolicy), "RunnerFailed: ", "exited with code 42", "FailJob rule at index 0")
	expect.Equal(t, "failed", j.Status.Failed, 2)
}

func TestJobThatCannotRunFailsAtOnceAndSaysWhy(t *testing.T) {
	w := newWorld(t).servingJobs()
	taken, _ := w.completed(plain)
	for j, want := range map[*job][]string{
		w.submit("typo", "lcok: {name: db}"):              {"InvalidSpec", `cannot set "lcok"`},
		w.submit("right", "inspectReadiness: true"):       {"InvalidSpec", `cannot set "inspectReadiness"`},
		w.submit("lock", "lock: {name: Orders_DB}"):       {"InvalidSpec", "spec.lock.name"},
		w.submit("once", "once: true"):                    {"InvalidSpec", "once needs a runID"},
		w.submit(taken.Name, ""):                          {"NameTaken", "give the Job another name"},
		w.submit("long", strings.Repeat("x", 1000)+": 1"): {"InvalidSpec", "cannot set"},
		w.submit("many", "", func(spec *batchv1.JobSpec) { spec.Completions, spec.Suspend = new(int32(100_001)), new(true) }): {"UnsupportedField", "spec.completions"},
	} {
		j.awaitCondition(batchv1.JobFailed, v1alpha1.Reason(want[0]), want[1], "Nothing was started")
		j.awaitEvent(want[0])
		expect.Contains(t, "the stand-in's message", j.standIn(v1alpha1.Reason(want[0])).Status.Message, want[1])
		j.expectNoEngine()
	}
	w.expectKept(taken.RunEngine)
}

func TestJobStartsOnceThoughItsEngineIsDeletedBeforeItsStatusKnowsOfIt(t *testing.T) {
	w := newWorld(t).servingJobs()
	unwritable := w.manager.always(calls("patch", "jobs/status"), refuse(apierrors.NewServiceUnavailable("etcd is away")))
	j := w.submit("work", "", backoffLimit(3))
	e := j.engine()
	pod := e.start(1)
	w.delete(e.RunEngine)
	w.node.terminate(pod, exit{code: 143})
	e.awaitPhase(1, v1alpha1.PhaseStopped, v1alpha1.ReasonEngineDeleted)
	w.manager.whileDown(unwritable.lift)

	j.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonEngineDeleted)
	w.awaitGone(e.RunEngine)
	created := calls("create", "runengines").and(func(r call) bool { return r.code == http.StatusCreated })
	j.standIn(v1alpha1.ReasonJobInterrupted)
	expect.Equal(t, "engines created, with the stand-in", len(filter(w.manager.allCalls(), created)), 2)
}

func TestJobFailsIfItsEngineIsRemovedByForce(t *testing.T) {
	w := newWorld(t).servingJobs()
	w.running(locked("holder"))
	j := w.submit("work", "lock: {name: db}")
	e := j.engine()
	j.awaitEvent(string(v1alpha1.ReasonWaitingForLock), "holder")
	w.manager.whileDown(func() {
		w.delete(e.RunEngine)
		w.update(e.RunEngine, func() { e.Finalizers = nil })
	})
	j.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonEngineDeleted, "by force")
	j.standIn(v1alpha1.ReasonEngineLost)
}

func TestJobSurvivesACrashAfterItsEnginesCreation(t *testing.T) {
	w := newWorld(t).servingJobs()
	crashed := w.manager.once(calls("create", "runengines"), after(crash))
	j := w.submit("work", "")
	w.awaitHits(crashed, 1)
	e := j.engine()
	w.update(j.Job, func() { j.Annotations[v1alpha1.AnnotationSpec] = "edited: too late" })
	e.complete(1)
	j.awaitComplete()
}

func TestJobIsNotFailedByACacheThatLacksItsEngine(t *testing.T) {
	w := newWorld(t).servingJobs()
	w.settle()
	release := w.manager.holdWatch("runengines")
	j := w.submit("work", "")
	j.await("to start", func() bool { return j.Status.StartTime != nil })
	w.update(j.Job, func() { j.Labels["touched"] = "yes" })
	w.eventually("a second look", func() bool { return len(filter(w.manager.allCalls(), calls("get", "runengines").and(about(j)))) > 0 })
	release()
	j.engine().complete(1)
	j.awaitComplete()
}

func TestNewJobOfTheSameNameWaitsForTheOrphanedOnesTeardown(t *testing.T) {
	w := newWorld(t).servingJobs()
	first := w.submit("work", withJobTeardown)
	e := first.engine()
	pod := e.start(1)
	var second *job
	w.manager.whileDown(func() {
		w.delete(first.Job, client.PropagationPolicy(metav1.DeletePropagationOrphan))
		w.update(e.RunEngine, func() { e.OwnerReferences = nil })
		w.removeFinalizer(first.Job, metav1.FinalizerOrphanDependents)
		second = w.submit("work", "")
	})
	w.node.terminate(pod, exit{code: 143})
	e.teardown(1)
	second.awaitEvent(v1alpha1.EventWaitingForEngine)
	second.expectNoEngine()
	e.tearDown(1)
	second.engine().complete(1)
	second.awaitComplete()
}

func TestSuspendHoldsAJobAndSpendsNoRetry(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "", backoffLimit(1), func(spec *batchv1.JobSpec) { spec.Suspend = new(true) })
	j.awaitSuspended()
	j.expectNoEngine()
	w.update(j.Job, func() { j.Spec.Template.Spec.NodeSelector = map[string]string{"pool": "a"} })

	j.suspend(false)
	e := j.engine()
	pod := e.start(1)
	expect.Equal(t, "the queue's edit", pod.Spec.NodeSelector["pool"], "a")
	j.suspend(true)
	w.node.terminate(pod, exit{code: 143})
	w.awaitGone(e.RunEngine)
	j.awaitSuspended()
	expect.Equal(t, "active and failed", []int32{j.Status.Active, j.Status.Failed}, []int32{0, 0})

	j.suspend(false)
	j.engine().complete(1)
	j.awaitComplete()
}

func TestAnIndexThatIsBackingOffKeepsItsFailuresThroughASuspension(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "retry: {backoffSeconds: 600}", func(spec *batchv1.JobSpec) {
		spec.CompletionMode, spec.Completions, spec.BackoffLimit, spec.BackoffLimitPerIndex = new(batchv1.IndexedCompletion), new(int32(1)), nil, new(int32(1))
	})
	e := j.engine()
	w.node.exit(e.start(1), exit{code: 1})
	j.await("its failure", func() bool { return j.Status.Failed == 1 })
	j.suspend(true)
	w.awaitGone(e.RunEngine)

	j.suspend(false)
	pod := j.engine().start(1)
	expect.Equal(t, "the failures that its pod is told of", pod.Annotations[batchv1.JobIndexFailureCountAnnotation], "1")
	w.node.exit(pod, exit{code: 1})
	j.awaitCondition(batchv1.JobFailed, v1alpha1.Reason(batchv1.JobReasonFailedIndexes))
}

func TestSuspendBeforeTheWorkStartsCostsNoRetry(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "{runID: a, once: true}")
	e := j.engine()
	e.runner(1, 1)
	j.suspend(true)
	j.awaitSuspended()
	j.suspend(false)
	w.awaitGone(e.RunEngine)
	j.engine().complete(1)
	j.awaitComplete()
	expect.Equal(t, "failed", j.Status.Failed, 0)
}

func TestStoppingAJobsEngineFailsTheJob(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "", backoffLimit(3))
	e := j.engine()
	pod := e.start(1)
	e.setState(v1alpha1.EngineStateStop)
	j.await("to be terminating", func() bool { return j.Status.Terminating != nil && *j.Status.Terminating == 1 })
	w.node.terminate(pod, exit{code: 143})
	j.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonStopRequested)
	j.expectNoStandIn()
}

func TestJobFollowsARestartOfItsEngine(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "")
	e := j.engine()
	pod := e.start(1)
	e.setState(v1alpha1.EngineStateRestart)
	w.node.terminate(pod, exit{code: 143})
	e.complete(2)
	j.awaitComplete()
}

func TestJobKeepsAnEngineWhoseAnnotationsWereReplaced(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "")
	e := j.engine()
	pod := e.start(1)
	w.update(e.RunEngine, func() { e.Annotations = nil })
	e.succeed(1, pod)
	j.awaitComplete()
}

func TestOtherJobsCostNoCall(t *testing.T) {
	w := newWorld(t).servingJobs()
	since := w.manager.callsFromNow()
	w.manager.whileDown(func() { w.submit("stranger-listed", "", func(spec *batchv1.JobSpec) { spec.ManagedBy = nil }) })
	w.settle()
	w.submit("stranger-watched", "", func(spec *batchv1.JobSpec) { spec.ManagedBy = new("example.com/queue") })
	j := w.submit("work", "")
	j.engine().complete(1)
	j.awaitComplete()
	expect.Equal(t, "calls", lines(filter(since(), func(r call) bool { return strings.Contains(r.String()+string(r.body), "stranger") })), "")
}

func TestManagerWithoutTheRoleForJobsServesEnginesAndTellsTheJob(t *testing.T) {
	w := newWorld(t)
	w.manager.whileDown(func() { w.manager.servesJobs, w.manager.withheld = true, "jobs" })
	j := w.submit("job", "")
	j.awaitEvent(v1alpha1.EventJobsDisabled, "jobs.enabled=true")
	w.completed(plain)

	w.allowJobs()
	j.engine().complete(1)
	j.awaitComplete()
}

func TestJobSaysWhyItHasNoEngineYetAndGetsOneAfterAnyFailure(t *testing.T) {
	w := newWorld(t).servingJobs()
	createsEngine := calls("create", "runengines")
	down := w.manager.always(createsEngine, refuse(errInternal))
	j := w.submit("migrate", "")
	j.awaitEvent(v1alpha1.EventRequestFailing, "leader changed")
	// So answers a quota that has lost the race for its own status, and no watch event follows.
	w.manager.once(createsEngine, refuse(apierrors.NewConflict(corev1.Resource("resourcequotas"), "q", errInternal)))
	down.lift()

	e := j.engine()
	pod := e.start(1)
	j.await("to be active", func() bool { return j.Status.Active == 1 })
	denial := w.manager.always(calls("patch", "jobs/status"), refuse(apierrors.NewInvalid(batchv1.SchemeGroupVersion.WithKind("Job").GroupKind(), j.Name, nil)))
	e.succeed(1, pod)
	j.awaitEvent(v1alpha1.EventEngineRefused, "writing the Job's status")
	denial.lift()
	j.awaitComplete()
}
