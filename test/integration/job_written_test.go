package integration

import (
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/runner"
)

// written gives a Job the default of retries, and then these fields.
func (w *world) written(fields string) func(*batchv1.JobSpec) {
	return func(spec *batchv1.JobSpec) {
		spec.BackoffLimit = nil
		w.must(yaml.UnmarshalStrict([]byte("{"+fields+"}"), spec))
	}
}

// These have the shapes of the Job examples in Kubernetes' documentation, as the API server defaults them.
func TestDocumentedJobsOfOnePodRun(t *testing.T) {
	w := newWorld(t).servingJobs()
	for name, fields := range map[string]string{
		"retries":    "backoffLimit: 4",
		"scheduled":  "template: {spec: {restartPolicy: OnFailure}}",
		"expanded":   "template: {metadata: {name: item, labels: {group: items}}}",
		"timed":      "backoffLimit: 5, activeDeadlineSeconds: 100, ttlSecondsAfterFinished: 100",
		"replaced":   "podReplacementPolicy: Failed",
		"selected":   "manualSelector: true, selector: {matchLabels: {own: label}}, template: {metadata: {labels: {own: label}}}",
		"one-worker": "parallelism: 1",
	} {
		j := w.submit(name, "", w.written(fields))
		j.engine().complete(1)
		j.awaitComplete()
		status := &j.Status
		expect.Equal(t, name+": active, ready, terminating, succeeded", []int32{status.Active, *status.Ready, *status.Terminating, status.Succeeded}, []int32{0, 0, 0, 1})
	}

	j := w.submit("sidecar", "", w.written(
		"template: {spec: {initContainers: [{name: logs, image: shipper, restartPolicy: Always}], volumes: [{name: logs, emptyDir: {}}]}}"))
	expect.Equal(t, "the sidecar's restartPolicy", j.engine().runner(1, 1).Spec.InitContainers[0].RestartPolicy, new(corev1.ContainerRestartPolicyAlways))
}

func TestAJobThatNoEngineCanRunFailsAtOnceAndNamesTheField(t *testing.T) {
	w := newWorld(t).servingJobs()
	for field, j := range map[string]*job{
		"spec.completions":                 w.submit("long", "", w.written("completions: 100001")),
		"spec.parallelism":                 w.submit("wide", "", w.written("completions: 2000, parallelism: 1001")),
		"spec.template.spec.restartPolicy": w.submit("scratch", "runID: a", w.written("template: {spec: {restartPolicy: OnFailure, volumes: [{name: state, emptyDir: {}}]}}")),
	} {
		j.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonUnsupportedField, field)
		expect.Equal(t, "active and failed", []int32{j.Status.Active, j.Status.Failed}, []int32{0, 1})
		j.expectNoEngine()
	}
}

func TestAJobUnderOnceKeepsItsIndexesThroughASuspension(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "runID: a", w.written("completionMode: Indexed, completions: 2, parallelism: 1"))
	e := j.engine()
	e.serve(1, 0)
	second := e.nthRunner(2)
	w.node.start(second)
	j.await("to count the first", func() bool { return j.Status.CompletedIndexes == "0" })
	j.suspend(true)
	w.node.terminate(second, exit{code: sigterm})
	w.awaitGone(e.RunEngine)

	j.suspend(false)
	e = j.engine()
	e.serve(1, 0)
	j.awaitComplete()
	expect.Equal(t, "the index that ran again", runner.WorkerOf(e.nthRunner(1)), 1)
	expect.Equal(t, "its indexes", j.Status.CompletedIndexes, "0,1")
}

func TestJobKeepsAConditionThatAnotherClientWrote(t *testing.T) {
	w := newWorld(t).servingJobs()
	j := w.submit("work", "", func(spec *batchv1.JobSpec) { spec.Suspend = new(true) })
	j.awaitSuspended()
	j.Status.Conditions = append(j.Status.Conditions, batchv1.JobCondition{Type: "Reviewed", Status: corev1.ConditionTrue})
	w.must(admin.Status().Update(w.ctx, j.Job))
	j.suspend(false)
	j.engine().complete(1)
	j.awaitComplete()
	expect.Equal(t, "whether it is kept", slices.ContainsFunc(j.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == "Reviewed" }), true)
}

func TestJobStartsWithOneReadOneNoteAndOneCreate(t *testing.T) {
	w := newWorld(t).servingJobs()
	w.settle()
	since := w.manager.callsFromNow()
	j := w.submit("work", "")
	j.await("to start", func() bool { return j.Status.StartTime != nil })
	made := filter(since(), func(r call) bool { return r.resource == "jobs" || r.resource == "runengines" })
	expect.Equal(t, "whether it begins by reading the Job, noting its origin and creating the engine",
		calls("get", "jobs")(made[0]) && calls("patch", "jobs")(made[1]) && calls("create", "runengines")(made[2]), true)
}
