package admission

import (
	"fmt"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	wouldBeIgnored = "the annotation runengine.dev/spec would be ignored"

	annotated = `annotations: {runengine.dev/spec: "lock: {name: db}"}`
	theLine   = "managedBy: runengine.dev/manager,"
	podOfJob  = "template: {spec: {restartPolicy: Never, containers: [{name: main, image: 127.0.0.1:1/nope}]}}"
)

// job and cronJob take more fields of the Job's metadata, and of its spec, with a comma after those.
func job(metadata, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: batch/v1, kind: Job, metadata: {name: work, %s}, spec: {%s %s}}", metadata, spec, podOfJob)
}

func cronJob(metadata, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: batch/v1, kind: CronJob, metadata: {name: work}, spec: {schedule: '@daily', jobTemplate: {metadata: {%s}, spec: {%s %s}}}}", metadata, spec, podOfJob)
}

func TestTheAnnotationWithoutTheLineIsRefused(t *testing.T) {
	ns := newNamespace(t)
	for where, manifest := range map[string]func(metadata, spec string) string{"spec,": job, "spec.jobTemplate.spec,": cronJob} {
		for _, spec := range []string{"", "managedBy: kubernetes.io/job-controller,"} {
			ns.refused(ns.apply(manifest(annotated, spec), "--dry-run=server"), `add "managedBy: runengine.dev/manager" to `+where)
		}
		ns.allowed(ns.apply(manifest(annotated, theLine), "--dry-run=server"))
		ns.allowed(ns.apply(manifest("annotations: {note: mine}", ""), "--dry-run=server"))
	}
}

func TestACronJobCannotBeEditedIntoLackingTheLine(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(cronJob("", "")))
	ns.refused(ns.apply(cronJob(annotated, "")), wouldBeIgnored)
	ns.allowed(ns.apply(cronJob(annotated, theLine)))
	ns.refused(ns.apply(cronJob(annotated, "")), wouldBeIgnored)
	ns.allowed(ns.apply(cronJob("", "")))
}

// beforeThePolicies has a Job and a CronJob with the annotation and no line.
const beforeThePolicies = "earlier"

func TestWhatLackedTheLineBeforeThePolicyCanStillBeEdited(t *testing.T) {
	t.Parallel()
	ns := user{t: t, namespace: beforeThePolicies}
	for _, object := range []string{"job/work", "cronjob/work"} {
		ns.allowed(ns.kubectl("", "patch", object, "--type=merge", "--patch=metadata: {finalizers: [example.com/a]}\nspec: {suspend: true}"))
	}
	expect.Contains(t, "the answer to its next Job", fmt.Sprint(ns.kubectl("", "create", "job", "tick", "--from=cronjob/work")), wouldBeIgnored)
}
