package admission

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Its quantities, which have no type in the schema, are written in both ways.
const plainEngine = `
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata: {name: work}
spec:
  env: [{name: MODE, value: safe}]
  template:
    spec:
      overhead: {cpu: 0.5}
      containers:
      - name: runner
        image: busybox
        resources: {limits: {cpu: 0.5, memory: 64Mi}}
`

const mayNotCreatePods = "an engine runs pods, which you may not create in namespace"

func declaring(resources ...string) string {
	return plainEngine + "  cleanup: {resources: [" + strings.Join(resources, ", ") + "]}\n"
}

func TestCreatingAnEngineTakesTheRightToCreatePods(t *testing.T) {
	ns := newNamespace(t)
	ns.refused(ns.who(writeEngines).apply(plainEngine), mayNotCreatePods+" "+ns.namespace)
	ns.refused(ns.who(writeEngines).apply(plainEngine+"  engineState: stop\n"), mayNotCreatePods)
	ns.allowed(ns.who(writeEngines, createPods).apply(plainEngine))
}

func TestRightInAnotherNamespaceDoesNotCount(t *testing.T) {
	ns := newNamespace(t)
	author := ns.who(writeEngines)
	ns.allowed(grant(t.Context(), "default", author.name, writeEngines, createPods))
	ns.refused(author.apply(plainEngine), mayNotCreatePods)
}

func TestAuthorCanApplyAgainAndEdit(t *testing.T) {
	ns := newNamespace(t)
	author := ns.who(writeEngines, createPods)
	ns.allowed(author.apply(plainEngine))
	ns.allowed(author.apply(plainEngine))
	ns.allowed(author.apply(plainEngine, "--server-side"))
	ns.allowed(author.apply(strings.ReplaceAll(plainEngine, "busybox", "alpine"), "--server-side", "--force-conflicts"))
}

func TestWhoMayOnlyPatchCanStopAndRestart(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(declaring("{resource: secrets}") + "  inspectReadiness: true\n"))
	operator := ns.who(patchEngines)
	for _, patch := range []string{
		`spec: {engineState: stop}`,
		`spec: {engineState: kill}`,
		`spec: {engineState: restart}`,
		`spec: {engineState: null}`,
		`spec: {timeoutSeconds: 60, historyLimit: 1, degradedAfterSeconds: 1}`,
		`metadata: {labels: {team: a}, finalizers: [foregroundDeletion]}`,
		`metadata: {finalizers: null}`,
	} {
		ns.allowed(operator.patch(patch))
	}
}

func TestWhoMayOnlyPatchCannotChangeWhatRuns(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(plainEngine))
	operator := ns.who(patchEngines)
	for _, change := range []string{
		`template: {spec: {serviceAccountName: admin}}`,
		`template: {spec: {overhead: {cpu: 0.6}}}`,
		`template: {spec: {containers: [{name: runner, image: busybox, resources: {limits: {cpu: 0.5, memory: 64Gi}}}]}}`,
		`template: null, podTemplateRef: {name: other}`,
		`runnerContainer: other`,
		`env: null`,
		`engineState: stop, env: [{name: MODE, value: reckless}]`,
		`steps: [{name: drop}]`,
		`targets: [{kind: Pod, names: [db]}]`,
		`runID: v2`,
		`lock: {name: db}`,
		`rerunOn: [ConfigChange]`,
		`ttlSecondsAfterFinished: 0`,
		`runOnCreate: false`,
		`parameters: [{name: LD_PRELOAD}]`,
		`schedule: {cron: "@daily", suspend: true}`,
		`approval: {}`,
		`cleanup: {teardown: {command: [sh]}}`,
	} {
		ns.refused(operator.patch("spec: {"+change+"}"), mayNotCreatePods)
	}
}

func TestWhoMayOnlyPatchCannotLoosenALockOrOnce(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(plainEngine + "  runID: v1\n  once: true\n  lock: {name: db}\n"))
	operator := ns.who(patchEngines)
	for _, change := range []string{`once: false`, `once: null`, `lock: null`, `lock: {name: other}`, `lock: {limit: 2}`, `lock: {scope: Cluster}`} {
		ns.refused(operator.patch("spec: {"+change+"}"), mayNotCreatePods)
	}
	ns.allowed(operator.patch(`spec: {engineState: stop}`))
}

func TestWhoMayOnlyPatchCanSuspendAScheduleButNotChangeIt(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(plainEngine + "  schedule: {cron: '@daily', timeZone: Europe/Berlin}\n"))
	operator := ns.who(patchEngines)
	for _, change := range []string{`{suspend: true}`, `{suspend: false}`, `{suspend: null}`} {
		ns.allowed(operator.patch("spec: {schedule: " + change + "}"))
	}
	for _, change := range []string{
		`null`, `{cron: "@hourly"}`, `{suspend: true, timeZone: null}`, `{overlap: Replace}`, `{startingDeadlineSeconds: 1}`, `{suspend: true}, env: null`,
	} {
		ns.refused(operator.patch("spec: {schedule: "+change+"}"), mayNotCreatePods)
	}
}

func TestOnlyAnApproverAddsChangesOrRemovesTheNeedForApproval(t *testing.T) {
	ns := newNamespace(t)
	author := ns.who(writeEngines, createPods, onEngine("approve", "other"))
	approver := ns.who(writeEngines, createPods, onEngine("approve", "work"))
	ns.allowed(author.apply(plainEngine + "  approval: {count: 2}\n"))
	ns.allowed(author.apply(strings.ReplaceAll(plainEngine, "busybox", "alpine") + "  approval: {count: 2}\n"))
	for _, approval := range []string{`{count: 1}`, `{expiresAfterSeconds: 999999}`, `null`, `{}`} {
		patch := "spec: {approval: " + approval + "}"
		ns.refused(author.patch(patch), "spec.approval takes the verb approve on runengines/work")
		ns.allowed(approver.patch(patch))
	}
}

func TestManagerCanHoldAndAnswerAnEngineThatItCouldNotHaveWritten(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(declaring("{resource: secrets}") + "  engineState: restart\n"))
	manager := user{t: t, namespace: ns.namespace, name: "system:serviceaccount:runengine-system:runengine-manager"}
	ns.allowed(manager.patch(`metadata: {finalizers: [runengine.dev/cleanup]}`))
	ns.allowed(manager.patch(`spec: {engineState: active}`))
	ns.allowed(manager.patch(`metadata: {finalizers: null}`))
}

func TestDeclaringAKindTakesTheRightToDeleteIt(t *testing.T) {
	ns := newNamespace(t)
	engine := declaring("{resource: configmaps}", "{group: apps, resource: deployments}")
	configMaps, deployments := may("delete", "", "configmaps"), may("delete", "apps", "deployments")
	oneConfigMap := may("delete", "", "configmaps")
	oneConfigMap.ResourceNames = []string{"mine"}

	ns.refused(ns.who(writeEngines, createPods, oneConfigMap, deployments).apply(engine), "delete configmaps, which you may not")
	ns.refused(ns.who(writeEngines, createPods, configMaps).apply(engine), "delete deployments.apps, which you may not")
	ns.allowed(ns.who(writeEngines, createPods, configMaps, deployments).apply(engine))
	// A new runner could put the run's label on other objects of those kinds.
	ns.refused(ns.who(writeEngines, createPods).patch(`spec: {env: null}`), "delete configmaps")
}

func TestEveryEntryOfTheLongestListIsChecked(t *testing.T) {
	ns := newNamespace(t)
	var kinds, entries []string
	for i := range 16 {
		kinds = append(kinds, fmt.Sprint("kind", i))
		entries = append(entries, fmt.Sprintf("{resource: kind%d}", i))
	}
	engine := declaring(entries...) + "  inspectReadiness: true\n"
	author := func(kinds []string) user {
		return ns.who(writeEngines, createPods, may("get", "", "pods/proxy"), may("delete", "", kinds...))
	}

	for i, kind := range kinds {
		ns.refused(author(slices.Concat(kinds[:i], kinds[i+1:])).apply(engine), "delete "+kind+",")
	}
	ns.allowed(author(kinds).apply(engine))
}

func TestInspectingReadinessTakesTheRightToProxyToPods(t *testing.T) {
	ns := newNamespace(t)
	engine := plainEngine + "  inspectReadiness: true\n"
	ns.refused(ns.who(writeEngines, createPods).apply(engine), "get pods/proxy, which you may not")
	ns.allowed(ns.who(writeEngines, createPods, may("get", "", "pods/proxy")).apply(engine))
}
