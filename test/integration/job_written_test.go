package integration

import (
	"fmt"
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// written gives a Job the default of retries, and then these fields.
func (w *world) written(fields string) func(*batchv1.JobSpec) {
	return func(spec *batchv1.JobSpec) {
		spec.BackoffLimit = nil
		w.must(yaml.UnmarshalStrict([]byte("{"+fields+"}"), spec))
	}
}

// These two tables have the shapes of the Job examples in Kubernetes' documentation, as the API server defaults them.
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

func TestOtherDocumentedJobsFailAtOnceAndNameEachField(t *testing.T) {
	const (
		many    = "completions: 6, parallelism: 2, "
		indexed = many + "completionMode: Indexed, "
		onCode  = "onExitCodes: {operator: In, values: [42]}"
	)
	w := newWorld(t).servingJobs()
	for i, tc := range []struct {
		fields string
		named  []string
	}{
		{"parallelism: 2, template: {spec: {restartPolicy: OnFailure}}", []string{"spec.backoffLimit"}},
		{many + "template: {spec: {restartPolicy: OnFailure}}", []string{"spec.parallelism", "spec.completions"}},
		{indexed, []string{"spec.completionMode"}},
		{indexed + "successPolicy: {rules: [{succeededIndexes: '0,2', succeededCount: 1}]}", []string{"spec.successPolicy"}},
		{indexed + "backoffLimitPerIndex: 1, maxFailedIndexes: 3", []string{"spec.backoffLimitPerIndex", "spec.maxFailedIndexes"}},
		{indexed + "backoffLimitPerIndex: 1, podFailurePolicy: {rules: [{action: FailIndex, " + onCode + "}]}", []string{"spec.backoffLimitPerIndex"}},
		{many + "podFailurePolicy: {rules: [{action: FailJob, " + onCode + "}]}", []string{"spec.completions"}},
		{many + "podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: 'True'}]}]}", []string{"spec.podFailurePolicy.rules[0].action"}},
		{many + "podFailurePolicy: {rules: [{action: FailJob, onPodConditions: [{type: ConfigIssue, status: 'True'}]}]}", []string{"spec.podFailurePolicy.rules[0].onPodConditions"}},
		{"template: {spec: {containers: [{name: main, image: work}, {name: logs, image: shipper}]}}", []string{"spec.template.spec.containers"}},
		{"completions: 3, parallelism: 3, completionMode: Indexed", []string{"spec.backoffLimit", "retry: {limit: 6}"}},
		{"completions: 101, parallelism: 101, backoffLimit: 0", []string{"spec.completions"}},
		{"parallelism: 0", []string{"spec.parallelism"}},
		{"completions: 0, suspend: true", []string{"spec.completions"}},
	} {
		j := w.submit(fmt.Sprint("job-", i), "", w.written(tc.fields))
		j.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonUnsupportedField, tc.named...)
		j.expectNoEngine()
	}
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
