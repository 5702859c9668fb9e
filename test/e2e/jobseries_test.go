//go:build e2e

package e2e

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestJobWithARunIDIsNotRetriedAfterItsDeletedPodExitsZero(t *testing.T) {
	ns := parallel(t)
	ns.awaitGarbageCollector()
	job, engine := ns.managedJob("migrate", "{runID: schema-41, retry: {backoffSeconds: 0}}", awaitTerm, exit(0)), engineOfJob("migrate")
	job.Spec.BackoffLimit = nil
	ns.create(job)
	ns.awaitRunning(engine, 1)
	ns.awaitScripts(engine.Status.PodName)
	ns.kubectl("delete", "pod", engine.Status.PodName)
	ns.awaitJobCondition("migrate", batchv1.JobFailed)

	// Nor does the pipeline's next try start it.
	ns.kubectl("delete", "job", "migrate", "--cascade=foreground")
	ns.create(ns.managedJob("migrate", "runID: schema-41"))
	ns.awaitEventAbout("Job", "migrate", string(v1alpha1.ReasonWaitingForRestart))
	ns.wantMigrationsInTurn(1)
}

func TestJobsWithAGeneratedNameRunTheirRunIDOnce(t *testing.T) {
	ns := parallel(t)
	hook := func(steps ...step) string {
		job := ns.managedJob("", "runID: schema-41", steps...)
		job.GenerateName = "hook-"
		ns.create(job)
		return job.Name
	}
	expect.Contains(t, "the first", ns.awaitJobCondition(hook(), batchv1.JobComplete).Message, "RunnerSucceeded: ")
	expect.Contains(t, "the second", ns.awaitJobCondition(hook(), batchv1.JobComplete).Message, "AlreadyDone: ")
	expect.Contains(t, "why another task is refused", ns.awaitJobCondition(hook(say("other work")), batchv1.JobFailed).Message, "series")
	ns.wantMigrationsInTurn(1)
}

func TestUncleanEngineOutlivesItsJobAndFailsTheNextUntilItIsAcknowledged(t *testing.T) {
	ns := parallel(t)
	ns.awaitGarbageCollector()
	engine := engineOfJob("work")
	ns.create(ns.managedJob("work", ns.teardownAnnotation(exit(1)), untilStopped))
	ns.awaitRunning(engine, 1)
	ns.kubectl("delete", "job", "work", "--cascade=foreground")

	ns.create(ns.managedJob("work", ""))
	refusal := ns.awaitJobCondition("work", batchv1.JobFailed)
	expect.Contains(t, "the refusal", refusal.Reason+" "+refusal.Message, "SeriesUnclean", "kubectl runengine acknowledge work")
	ns.kubectl("delete", "job", "work")

	ns.plugin("acknowledge", "work").exits(0)
	ns.awaitGone(engine)
	ns.create(ns.managedJob("work", ""))
	ns.awaitJobComplete("work")
	expect.Eventually(t, "the stand-in to go with its Job", func() error {
		engines := ns.kubectl("get", "runengines", "--output=jsonpath={.items[*].metadata.name}")
		return expect.That(engines == "work", "there are %s", engines)
	})
}
