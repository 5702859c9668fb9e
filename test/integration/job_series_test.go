package integration

import (
	"net/http"
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

// standIn waits until it has failed.
func (j *job) standIn(reason v1alpha1.Reason) *engine {
	j.w.t.Helper()
	var engines v1alpha1.RunEngineList
	j.w.must(admin.List(j.w.ctx, &engines, client.InNamespace(j.Namespace)))
	i := slices.IndexFunc(engines.Items, func(e v1alpha1.RunEngine) bool { failed, _ := enginestate.StandsInFor(&e); return failed.UID == j.UID })
	if i < 0 {
		j.w.t.Fatalf("Job %s has no stand-in", j.Name)
	}
	e := &engine{RunEngine: &engines.Items[i], w: j.w}
	e.awaitEnd(1, v1alpha1.PhaseFailed, reason)
	return e
}

// remove deletes the Job as Helm does a hook.
func (j *job) remove() {
	j.w.t.Helper()
	j.w.delete(j.Job, client.PropagationPolicy(metav1.DeletePropagationBackground))
}

// restoreJob creates the Job from what a backup tool keeps of it.
func (w *world) restoreJob(saved *job) *job {
	w.t.Helper()
	j := &job{w: w, Job: &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: saved.Name, Annotations: saved.Annotations}, Spec: *saved.Spec.DeepCopy()}}
	j.Spec.Selector, j.Spec.Template.Labels = nil, nil
	w.create(j.Job)
	return j
}

func TestRefusedJobReachesItsSinkThoughItIsDeletedAtOnceAndTheManagerRestarts(t *testing.T) {
	w := newWorld(t).servingJobs()
	ops := w.addSink("ops", http.StatusServiceUnavailable)
	j := w.submit("work", "lock: {name: db\nseries: not valid\nnotify: [{to: ops, when: [Faild]}]")
	j.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonInvalidSpec)
	j.remove()
	e := j.standIn(v1alpha1.ReasonInvalidSpec)
	ops.awaitFirst(http.StatusServiceUnavailable)
	w.settle()
	w.refresh(e.RunEngine)
	expect.Equal(t, "its owners while the sink is down", len(e.OwnerReferences), 0)

	w.manager.whileDown(func() { ops.code.Store(http.StatusOK) })
	sent := ops.awaitFirst(http.StatusOK)
	expect.Contains(t, "the notification", sent.Type+" "+sent.Data.Message, "dev.runengine.Failed", "Job work has failed", "is not valid")
	w.eventually("the stand-in to go with the Job", func() bool {
		return w.refresh(e.RunEngine) && len(e.OwnerReferences) == 1 && e.OwnerReferences[0].UID == j.UID
	})
	expect.Equal(t, "its series", enginestate.Series(e.RunEngine), "work")
	e.expectRunners()
}

func TestUncleanEngineFailsTheLaterJobsOfItsSeriesUntilItIsAcknowledged(t *testing.T) {
	w := newWorld(t).servingJobs()
	first := w.submit("first", "series: orders")
	e := first.engine()
	w.node.exit(e.start(1), exit{message: leavesAChange})
	first.awaitCondition(batchv1.JobFailed, "CleanupFailed", "kubectl runengine acknowledge first")

	w.delete(first.Job, client.PropagationPolicy(metav1.DeletePropagationForeground))
	w.eventually("the engine to stay without holding up its Job", func() bool {
		return w.refresh(e.RunEngine) && e.DeletionTimestamp != nil && len(e.OwnerReferences) == 0
	})
	w.removeFinalizer(first.Job, metav1.FinalizerDeleteDependents)
	for _, later := range []*job{w.submit("second", "series: orders"), w.submit("first", "series: another")} {
		later.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonSeriesUnclean, "kubectl runengine acknowledge first --namespace "+w.namespace, "Left Changed")
		later.standIn(v1alpha1.ReasonSeriesUnclean)
		later.expectNoEngine()
	}
	w.submit("stranger", "").engine().complete(1)

	e.annotateAcknowledgement(false)
	w.awaitGone(e.RunEngine)
	third := w.submit("third", "series: orders")
	third.engine().complete(1)
	third.awaitComplete()
}

func TestHeldJobDoesNotStartOverWhatItsSeriesHasLeftMeanwhile(t *testing.T) {
	w := newWorld(t).servingJobs()
	first := w.submit("first", "series: orders")
	pod := first.engine().start(1)
	w.freeze()
	held, stranger := w.submit("held", "series: orders"), w.submit("stranger", "")
	e := held.engine().awaitFrozen(1)
	w.node.exit(pod, exit{message: leavesAChange})
	first.awaitCondition(batchv1.JobFailed, "CleanupFailed")

	w.thaw()
	held.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonSeriesUnclean, "kubectl runengine acknowledge first", "Left Changed")
	e.expectRunners()
	stranger.engine().complete(1)
}

func TestRefusedJobsDoNotPushOutTheRecordOfTheRunThatBlocksThem(t *testing.T) {
	const annotation = "{series: orders, records: {keep: 1}}"
	w := newWorld(t).servingJobs()
	first := w.submit("first", annotation)
	w.node.exit(first.engine().start(1), exit{message: leavesAChange})
	first.awaitCondition(batchv1.JobFailed, "CleanupFailed")
	for _, name := range []string{"second", "third"} {
		later := w.submit(name, annotation)
		later.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonSeriesUnclean)
		standIn := later.standIn(v1alpha1.ReasonSeriesUnclean)
		w.awaitRecords(standIn.Name+" 1", "first 1")
	}
}

func TestRestoredJobWaitsAndOneFromItsManifestRuns(t *testing.T) {
	w := newWorld(t).servingJobs()
	original := w.submit("work", "")
	original.engine().complete(1)
	original.awaitComplete()
	original.remove()

	restored := w.restoreJob(original)
	restored.awaitEvent(string(v1alpha1.ReasonRestored))
	e := restored.engine()
	e.annotateAcknowledgement(false)
	restored.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonAcknowledged)
	e.expectRunners()
	restored.remove()

	anew := w.submit("work", "")
	anew.engine().complete(1)
	anew.awaitComplete()
}

func TestRestoredJobWhoseRunIDHasSucceededIsComplete(t *testing.T) {
	w := newWorld(t).servingJobs()
	original := w.submit("work", "runID: a")
	original.engine().complete(1)
	original.awaitComplete()
	original.remove()
	w.restoreJob(original).awaitCondition(batchv1.JobComplete, v1alpha1.Reason(batchv1.JobReasonCompletionsReached), "AlreadyDone: ")
}

func TestJobThatHasRunWithNoOriginGetsOne(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "")
	j.engine().complete(1)
	j.awaitComplete()
	w.manager.whileDown(func() { w.update(j.Job, func() { delete(j.Annotations, v1alpha1.AnnotationOrigin) }) })
	j.await("to have its origin", func() bool { return enginestate.HasOrigin(j) })
}

func TestJobThatHasEndedSaysWhatARestartOfItsEngineDid(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "")
	e := j.engine()
	e.complete(1)
	j.awaitComplete()
	awaitRestarted := func(phase v1alpha1.Phase) {
		j.await("to say that run 2 is "+string(phase), func() bool {
			return slices.ContainsFunc(j.Status.Conditions, func(c batchv1.JobCondition) bool {
				return c.Type == v1alpha1.JobConditionRestarted && c.Reason == string(phase)
			})
		})
	}

	e.setState(v1alpha1.EngineStateRestart)
	pod := e.start(2)
	awaitRestarted(v1alpha1.PhaseRunning)
	w.node.exit(pod, exit{code: 1})
	awaitRestarted(v1alpha1.PhaseFailed)
	expect.Equal(t, "conditions", len(j.Status.Conditions), 3)
}
