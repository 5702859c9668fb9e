package integration

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// job is a user's hold on one managed Job.
type job struct {
	*batchv1.Job
	w *world
}

func (w *world) allowJobs() {
	w.t.Helper()
	w.bindManager("ClusterRole", jobsRole.Name)
	w.awaitRight("create", v1alpha1.GroupVersion.WithResource("runengines").GroupResource())
}

func (w *world) servingJobs() *world {
	w.t.Helper()
	w.allowJobs()
	w.manager.whileDown(func() { w.manager.servesJobs = true })
	return w
}

// submit creates a managed Job with no retries, and with that in its annotation.
func (w *world) submit(name, annotation string, changes ...func(*batchv1.JobSpec)) *job {
	w.t.Helper()
	j := &job{w: w, Job: &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{v1alpha1.AnnotationSpec: annotation}},
		Spec:       batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager), BackoffLimit: new(int32(0)), Template: corev1.PodTemplateSpec{Spec: podSpec()}},
	}}
	for _, change := range changes {
		change(&j.Spec)
	}
	w.create(j.Job)
	return j
}

func backoffLimit(n int32) func(*batchv1.JobSpec) {
	return func(spec *batchv1.JobSpec) { spec.BackoffLimit = &n }
}

func (j *job) suspend(suspend bool) {
	j.w.t.Helper()
	j.w.update(j.Job, func() { j.Spec.Suspend = &suspend })
}

func (j *job) findEngine() (*engine, bool) {
	j.w.t.Helper()
	e := &engine{RunEngine: &v1alpha1.RunEngine{}, w: j.w}
	j.w.must(client.IgnoreNotFound(admin.Get(j.w.ctx, client.ObjectKeyFromObject(j), e.RunEngine)))
	return e, metav1.IsControlledBy(e, j)
}

func (j *job) engine() (e *engine) {
	j.w.t.Helper()
	j.w.eventually("the Job's engine", func() (found bool) { e, found = j.findEngine(); return found })
	return e
}

func (j *job) expectNoEngine() {
	j.w.t.Helper()
	if _, found := j.findEngine(); found {
		j.w.t.Errorf("Job %s has an engine", j.Name)
	}
}

func (j *job) await(what string, holds func() bool) {
	j.w.t.Helper()
	expect.Eventually(j.w.t, "Job "+j.Name+" "+what, func() error {
		return expect.That(j.w.refresh(j.Job) && holds(), "its status is %v", &j.Status)
	})
}

func (j *job) awaitCondition(conditionType batchv1.JobConditionType, reason v1alpha1.Reason, words ...string) {
	j.w.t.Helper()
	var i int
	j.await("to be "+string(conditionType), func() bool {
		i = slices.IndexFunc(j.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == conditionType && c.Status == corev1.ConditionTrue })
		return i >= 0
	})
	expect.Equal(j.w.t, "its reason", j.Status.Conditions[i].Reason, string(reason))
	expect.Contains(j.w.t, "its message", j.Status.Conditions[i].Message, words...)
}

func (j *job) awaitComplete() {
	j.w.t.Helper()
	j.awaitCondition(batchv1.JobComplete, v1alpha1.Reason(batchv1.JobReasonCompletionsReached))
}

func (j *job) awaitSuspended() {
	j.w.t.Helper()
	j.awaitCondition(batchv1.JobSuspended, "JobSuspended")
}

func (j *job) awaitEvent(reason string, words ...string) {
	j.w.t.Helper()
	var found []eventsv1.Event
	j.w.eventually("the event "+reason, func() bool {
		var events eventsv1.EventList
		j.w.must(admin.List(j.w.ctx, &events, client.InNamespace(j.Namespace), client.MatchingFields{"regarding.uid": string(j.UID), "reason": reason}))
		found = events.Items
		return len(found) > 0
	})
	expect.Contains(j.w.t, "its note", found[0].Note, words...)
}
