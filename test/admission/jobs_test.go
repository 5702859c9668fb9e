package admission

import "testing"

const takesPodsOrJobs = "takes the right to create pods or Jobs in namespace"

const managedJob = `
apiVersion: batch/v1
kind: Job
metadata:
  name: work
  annotations: {runengine.dev/spec: "lock: {name: db}", runengine.dev/origin: work/1}
spec:
  managedBy: runengine.dev/manager
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: busybox}]
`

const addTeardown = `{"metadata": {"annotations": {"runengine.dev/spec": "cleanup: {teardown: {command: [echo, x]}}"}}, "spec": {"suspend": false}}`

var (
	patchJobs   = may("get,patch", "batch", "jobs", "jobs/status")
	readEngines = may("get", "runengine.dev", "runengines")
)

func (u user) patchJob(patch string, flags ...string) error {
	return u.kubectl("", append([]string{"patch", "job/work", "--type=merge", "--dry-run=server", "--patch", patch}, flags...)...)
}

func TestWhoMayOnlyPatchAJobCannotChooseWhatItRuns(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(managedJob))
	operator := ns.who(readEngines, patchJobs)
	authors := []user{
		ns.who(readEngines, patchJobs, createPods),
		ns.who(readEngines, patchJobs, may("create", "batch", "jobs")),
		{t: t, namespace: ns.namespace, name: "system:serviceaccount:runengine-system:runengine-manager"},
	}
	for _, patch := range []string{
		addTeardown,
		`metadata: {annotations: null}`,
		`metadata: {annotations: {runengine.dev/spec: null}}`,
		`metadata: {annotations: {runengine.dev/origin: null}}`,
		`metadata: {annotations: {runengine.dev/other: a}}`,
	} {
		ns.refused(operator.patchJob(patch), takesPodsOrJobs)
		ns.refused(operator.patchJob(patch, "--subresource=status"), takesPodsOrJobs)
		for _, author := range authors {
			ns.allowed(author.patchJob(patch))
		}
	}
	ns.allowed(operator.patchJob("metadata: {annotations: {note: mine}, labels: {team: a}}\nspec: {suspend: false}"))
}

func TestAJobThatIsNotManagedIsNotChecked(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(job("", "")))
	ns.allowed(ns.who(readEngines, patchJobs).patchJob(addTeardown))
}
