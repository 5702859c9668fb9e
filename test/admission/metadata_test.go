package admission

import (
	"strings"
	"testing"
)

const takesPods = "takes the right to create pods in namespace"

// heldEngine is a Job's, during its run.
var heldEngine = strings.Replace(plainEngine, "{name: work}", `
  name: work
  generateName: hook-
  finalizers: [runengine.dev/job, runengine.dev/cleanup]
  annotations: {runengine.dev/origin: work/1, runengine.dev/job: work/2}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: work, uid: "2"}]`, 1)

var guardedChanges = []string{
	`finalizers: null`,
	`finalizers: [runengine.dev/job]`,
	`finalizers: [runengine.dev/cleanup, example.com/theirs]`,
	`annotations: null`,
	`annotations: {runengine.dev/origin: work/3}`,
	`annotations: {runengine.dev/job: null}`,
	`annotations: {runengine.dev/job-suspended: "true"}`,
	`annotations: {runengine.dev/job-failed: work/2}`,
	`generateName: other-`,
	`generateName: null`,
	`ownerReferences: null`,
	`ownerReferences: [{apiVersion: v1, kind: Pod, name: gone, uid: "4"}]`,
}

func TestWhoMayOnlyPatchCannotSkipACleanupOrHideWhatHasRun(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(heldEngine))
	operator, author := ns.who(patchEngines), ns.who(writeEngines, createPods)
	for _, change := range guardedChanges {
		ns.refused(operator.patch("metadata: {"+change+"}"), takesPods)
		ns.allowed(author.patch("metadata: {"+change+"}", "--dry-run=server"))
	}
	ns.refused(ns.who(patchEngines, may("delete", "runengine.dev", "runengines")).patch(`metadata: {finalizers: null}`), takesPods)
	for _, patch := range []string{
		`metadata: {annotations: {runengine.dev/acknowledge: 1/2, note: mine}, labels: {team: a}}`,
		`metadata: {finalizers: [runengine.dev/job, example.com/theirs, runengine.dev/cleanup]}`,
		`spec: {engineState: kill}`,
	} {
		ns.allowed(operator.patch(patch))
	}
}

func TestWhoMayOnlyPatchCannotFreeADeletedEngine(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(heldEngine))
	ns.allowed(ns.kubectl("", "delete", "runengines.runengine.dev/work", "--wait=false"))
	ns.refused(ns.who(patchEngines).patch(`metadata: {finalizers: null}`), takesPods)
	ns.allowed(ns.patch(`metadata: {finalizers: null}`))
}

func TestTheManagerTheGarbageCollectorAndAReplaceStillChangeTheMetadata(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(heldEngine))
	manager := user{t: t, namespace: ns.namespace, name: "system:serviceaccount:runengine-system:runengine-manager"}
	for _, change := range guardedChanges {
		ns.allowed(manager.patch("metadata: {"+change+"}", "--dry-run=server"))
	}
	ns.allowed(ns.who(writeEngines, createPods).kubectl(plainEngine, "replace", "-f", "-", "--dry-run=server"))

	ns.allowed(ns.kubectl("", "delete", "runengines.runengine.dev/work", "--wait=false", "--cascade=foreground"))
	collector := user{t: t, namespace: ns.namespace, name: "system:serviceaccount:kube-system:generic-garbage-collector"}
	ns.allowed(collector.patch(`metadata: {ownerReferences: null, finalizers: [runengine.dev/job, runengine.dev/cleanup]}`))
}
