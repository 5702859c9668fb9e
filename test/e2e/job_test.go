//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// managedJob has no retries.
func (ns *namespace) managedJob(name, annotation string, steps ...step) *batchv1.Job {
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{v1alpha1.AnnotationSpec: annotation}},
		Spec: batchv1.JobSpec{
			ManagedBy: new(v1alpha1.JobManager), BackoffLimit: new(int32(0)),
			Template: corev1.PodTemplateSpec{Spec: ns.podSpec(shortGrace, steps...)},
		},
	}
}

// teardownAnnotation asks for a teardown that follows steps.
func (ns *namespace) teardownAnnotation(steps ...step) string {
	ns.t.Helper()
	script, err := json.Marshal(ns.script(steps...))
	ns.must(err)
	return "cleanup: {teardown: {command: " + string(script) + "}}"
}

func engineOfJob(name string) *v1alpha1.RunEngine {
	return &v1alpha1.RunEngine{ObjectMeta: named(name)}
}

func (ns *namespace) awaitJobCondition(name string, conditionType batchv1.JobConditionType) batchv1.JobCondition {
	ns.t.Helper()
	job, i := &batchv1.Job{ObjectMeta: named(name)}, 0
	ns.await(job, "to be "+string(conditionType), func() bool {
		i = slices.IndexFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == conditionType && c.Status == corev1.ConditionTrue })
		return i >= 0
	})
	return job.Status.Conditions[i]
}

func (ns *namespace) awaitEventAbout(kind, name, reason string) {
	ns.t.Helper()
	expect.Eventually(ns.t, "the event "+reason+" on "+name, func() error {
		found, err := ns.tryKubectl("get", "events", "--output=name", "--field-selector=involvedObject.kind="+kind+",involvedObject.name="+name+",reason="+reason)
		if err != nil {
			return err
		}
		return expect.That(found != "", "there is none")
	})
}

// awaitGarbageCollector returns once that knows engines. It looks for new kinds only twice a minute.
func (ns *namespace) awaitGarbageCollector() {
	ns.t.Helper()
	ownerless := &v1alpha1.RunEngine{ObjectMeta: named("ownerless"), Spec: v1alpha1.RunEngineSpec{
		RunOnCreate: new(false), PodTemplateRef: &v1alpha1.PodTemplateReference{Name: "none"},
	}}
	ownerless.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: "gone", UID: "gone"}}
	ns.create(ownerless)
	ns.awaitGone(ownerless)
}

func TestManagedJobFailsOnItsPolicysExitCodeAndGoesWithItsTTL(t *testing.T) {
	ns := parallel(t)
	job := ns.managedJob("fatal", "", say("no such table"), exit(42))
	job.Spec.BackoffLimit, job.Spec.PodFailurePolicy = nil, &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
		Action:      batchv1.PodFailurePolicyActionFailJob,
		OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: batchv1.PodFailurePolicyOnExitCodesOpNotIn, Values: []int32{75}},
	}}}
	ns.create(job)
	expect.Contains(t, "the Job's message", ns.awaitJobCondition("fatal", batchv1.JobFailed).Message, "code 42")
	expect.Equal(t, "logs", ns.kubectl("logs", "job/fatal"), readyLine+"no such table\n")
	engine := engineOfJob("fatal")
	ns.must(ns.read(engine))
	ns.wantRunnersEver(engine, 1)

	ns.edit(job, func() { job.Spec.TTLSecondsAfterFinished = new(int32(0)) })
	ns.awaitGone(job)
	ns.awaitGone(engine)
	ns.awaitNothingLeft()
}

func TestIndexedJobGivesEachPodItsIndex(t *testing.T) {
	ns := parallel(t)
	ns.kubectl("apply", "--filename", samples+"indexed-job.yaml")
	ns.awaitJobComplete("shards")
	status := ns.jobs()[0].Status
	expect.Equal(t, "succeeded and completedIndexes", fmt.Sprint(status.Succeeded, " ", status.CompletedIndexes), "3 0-2")
	for index := range 3 {
		log := ns.kubectl("logs", fmt.Sprintf("--selector=job-name=shards,%s=%d", batchv1.JobCompletionIndexAnnotation, index))
		expect.Equal(t, "the log", log, fmt.Sprintf("shard %d on shards-%[1]d\n", index))
	}
}

func TestIndexedJobCountsItsPodsAndFailsWithOneOfThem(t *testing.T) {
	ns := parallel(t)
	job := ns.managedJob("shards", "", awaitGate("end-$(JOB_COMPLETION_INDEX)"), step{"exit", "$(JOB_COMPLETION_INDEX)"})
	job.Spec.Parallelism, job.Spec.Completions, job.Spec.CompletionMode = new(int32(3)), new(int32(3)), new(batchv1.IndexedCompletion)
	ns.create(job)
	for _, running := range []int32{3, 2} {
		ns.await(job, fmt.Sprint("to have ", running, " ready pods"), func() bool { return job.Status.Active == running && *job.Status.Ready == running })
		expect.Equal(t, "succeeded", job.Status.Succeeded, 3-running)
		ns.open(map[int32]string{3: "end-0", 2: "end-2"}[running])
	}
	expect.Contains(t, "the Job's message", ns.awaitJobCondition("shards", batchv1.JobFailed).Message, "code 2")
	ns.must(ns.read(job))
	status := job.Status
	expect.Equal(t, "active, terminating, succeeded and failed", []int32{status.Active, *status.Terminating, status.Succeeded, status.Failed}, []int32{0, 0, 1, 2})
	expect.Equal(t, "completedIndexes", status.CompletedIndexes, "0")
}

func TestJobWithOnFailureRestartsInPlaceAndKeepsItsEmptyDir(t *testing.T) {
	ns := parallel(t)
	job := ns.managedJob("again", "")
	pod := &job.Spec.Template.Spec
	job.Spec.BackoffLimit, pod.RestartPolicy = new(int32(2)), corev1.RestartPolicyOnFailure
	pod.Volumes = []corev1.Volume{{Name: "state"}}
	pod.Containers = []corev1.Container{
		{Name: "work", Image: "busybox:1.36", Command: []string{"sh", "-c", "[ -e /state/tried ] || { touch /state/tried; exit 1; }"}, VolumeMounts: []corev1.VolumeMount{{Name: "state", MountPath: "/state"}}},
		{Name: "other", Image: "busybox:1.36", Command: []string{"true"}},
	}
	ns.create(job)
	ns.awaitJobComplete("again")
	engine := engineOfJob("again")
	ns.must(ns.read(engine))
	ns.wantRunnersEver(engine, 1)
}

func TestEveryDeletionOfAManagedJobRunsItsTeardownBeforeItsSuccessor(t *testing.T) {
	t.Parallel()
	for _, cascade := range []string{"orphan", "background", "foreground"} {
		t.Run(cascade, func(t *testing.T) {
			ns := parallel(t)
			ns.awaitGarbageCollector()
			job, first := ns.managedJob("work", ns.teardownAnnotation(awaitGate("undone")), untilStopped), engineOfJob("work")
			ns.create(job)
			ns.awaitRunning(first, 1)
			ns.kubectl("delete", "job", "work", "--wait=false", "--cascade="+cascade)
			ns.awaitStatus(first, "to tear down", func(status *v1alpha1.RunEngineStatus) bool { return status.Teardown != nil })

			if cascade == "foreground" {
				ns.must(ns.read(job))
				ns.open("undone")
			}
			ns.awaitGone(job)
			ns.create(ns.managedJob("work", ""))
			if cascade != "foreground" {
				ns.awaitEventAbout("Job", "work", v1alpha1.EventWaitingForEngine)
				ns.open("undone")
			}
			ns.awaitJobComplete("work")
			ns.wantRunnersEver(first, 1)
		})
	}
}

// It takes two turns of the schedule: one Job that outlasts the second, and the Job for that.
func TestCronJobForbidsOverlapAndPrunesItsManagedJobs(t *testing.T) {
	ns := parallel(t)
	job := ns.managedJob("", ns.teardownAnnotation(awaitGate("undone")))
	cronJob := &batchv1.CronJob{ObjectMeta: named("often"), Spec: batchv1.CronJobSpec{
		Schedule: "* * * * *", ConcurrencyPolicy: batchv1.ForbidConcurrent, SuccessfulJobsHistoryLimit: new(int32(1)),
		JobTemplate: batchv1.JobTemplateSpec{ObjectMeta: job.ObjectMeta, Spec: job.Spec},
	}}
	ns.create(cronJob)
	ns.await(cronJob, "to make a Job", func() bool { return len(cronJob.Status.Active) > 0 })
	first := engineOfJob(cronJob.Status.Active[0].Name)
	ns.awaitEventAbout("CronJob", "often", "JobAlreadyActive")
	ns.must(ns.read(first))
	expect.Equal(t, "the first run", first.Status.Phase, v1alpha1.PhaseFinalizing)
	expect.Equal(t, "Jobs", names(ns.jobs()), []string{first.Name})

	ns.open("undone")
	ns.awaitGone(first)
	ns.await(cronJob, "to note a success", func() bool { return cronJob.Status.LastSuccessfulTime != nil })
	kept := ns.jobs()
	expect.Equal(t, "the oldest Job that is kept has succeeded", kept[0].Name != first.Name && kept[0].Status.Succeeded == 1, true)
}
