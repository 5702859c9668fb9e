package integration

import (
	"net/http"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

const notifyOps = "notify: [{to: ops}]"

func (j *job) expectNoStandIn() {
	j.w.t.Helper()
	key := client.ObjectKey{Namespace: j.Namespace, Name: enginestate.StandInName(j.Name, j.UID)}
	if err := admin.Get(j.w.ctx, key, &v1alpha1.RunEngine{}); !apierrors.IsNotFound(err) {
		j.w.t.Errorf("reading the stand-in of Job %s gave %v, want none", j.Name, err)
	}
}

// tick creates a Job as the CronJob nightly would.
func (w *world) tick(name string) *job {
	w.t.Helper()
	j := &job{w: w, Job: &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Annotations: map[string]string{v1alpha1.AnnotationSpec: notifyOps},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "CronJob", Name: "nightly", UID: "1"}},
		},
		Spec: batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager), Template: corev1.PodTemplateSpec{Spec: podSpec()}},
	}}
	w.create(j.Job)
	return j
}

func TestJobThatFailsThoughItsEngineHasNotReachesItsSink(t *testing.T) {
	for name, tc := range map[string]struct {
		interfere        func(*job, *engine, *corev1.Pod)
		ofJob, ofStandIn v1alpha1.Reason
		says             string
	}{
		"scaled up when its run had ended": {func(j *job, _ *engine, pod *corev1.Pod) {
			j.w.manager.whileDown(func() { j.w.node.exit(pod, exit{}); j.w.manager.servesJobs = false })
			j.engine().awaitPhase(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			j.w.update(j.Job, func() { j.Spec.Completions, j.Spec.Parallelism = new(int32(2)), new(int32(2)) })
			j.w.manager.whileDown(func() { j.w.manager.servesJobs = true })
		}, v1alpha1.ReasonUnsupportedField, v1alpha1.ReasonUnsupportedField, "spec.completions is now 2"},
		"its engine deleted": {func(j *job, e *engine, pod *corev1.Pod) {
			j.w.delete(e.RunEngine)
			j.w.node.terminate(pod, exit{code: 143})
		}, v1alpha1.ReasonEngineDeleted, v1alpha1.ReasonJobInterrupted, "deleted"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).servingJobs()
			ops := w.addSink("ops", http.StatusOK)
			j := w.submit("work", notifyOps, func(spec *batchv1.JobSpec) {
				spec.CompletionMode, spec.Completions = new(batchv1.IndexedCompletion), new(int32(1))
			})
			e := j.engine()
			tc.interfere(j, e, e.start(1))
			j.awaitCondition(batchv1.JobFailed, tc.ofJob)
			j.standIn(tc.ofStandIn)
			sent := ops.awaitFirst(http.StatusOK)
			expect.Contains(t, "the notification", sent.Type+" "+sent.Data.Message, "dev.runengine.Failed", "Job work has failed", tc.says)
		})
	}
}

func TestRunThatItsCronJobReplacesReachesItsSink(t *testing.T) {
	w := newWorld(t).servingJobs()
	ops := w.addSink("ops", http.StatusOK)
	removeWhileItRuns := func(j *job) {
		e := j.engine()
		pod := e.start(1)
		j.remove()
		w.node.terminate(pod, exit{code: 143})
		w.awaitGone(e.RunEngine)
	}

	done := w.tick("nightly-1")
	e := done.engine()
	e.complete(1)
	done.awaitComplete()
	done.remove()
	w.awaitGone(e.RunEngine)
	done.expectNoStandIn()

	ofNoCronJob := w.submit("work", notifyOps)
	removeWhileItRuns(ofNoCronJob)
	ofNoCronJob.expectNoStandIn()

	hung := w.tick("nightly-2")
	removeWhileItRuns(hung)
	expect.Equal(t, "its series", enginestate.Series(hung.standIn(v1alpha1.ReasonJobInterrupted).RunEngine), "nightly")
	sent := ops.awaitFirst(http.StatusOK)
	expect.Contains(t, "the notification", sent.Type+" "+sent.Data.Message, "dev.runengine.Failed", "Job nightly-2", "CronJob nightly")
}
