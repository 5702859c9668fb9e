//go:build e2e

package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const samples = "../../config/samples/"

// apply returns the engine that a sample of the same name holds.
func (ns *namespace) apply(sample string) *v1alpha1.RunEngine {
	ns.t.Helper()
	ns.kubectl("apply", "--filename", samples+sample+".yaml")
	engine := &v1alpha1.RunEngine{ObjectMeta: named(sample)}
	ns.must(ns.read(engine))
	return engine
}

// waitFor is "kubectl wait" with no retry around it, as in a user's script.
func (ns *namespace) waitFor(condition, engine string) {
	ns.t.Helper()
	ns.kubectl("wait", "--for=condition="+condition, "--timeout="+expect.Timeout.String(), "re/"+engine)
}

var (
	columnGap = regexp.MustCompile(` {3,}`)
	age       = regexp.MustCompile(`^(\d+[sm])+$`)
)

// table splits what "kubectl get" prints into cells, with "*" for an age.
func table(output string) [][]string {
	var rows [][]string
	for line := range strings.Lines(output) {
		cells := columnGap.Split(strings.TrimSpace(line), -1)
		for i, cell := range cells {
			cells[i] = age.ReplaceAllString(cell, "*")
		}
		rows = append(rows, cells)
	}
	return rows
}

func TestKubectlShowsTheSamples(t *testing.T) {
	ns := parallel(t)
	hello, longRun := ns.apply("hello"), ns.apply("long-run")
	ns.awaitOutcome(hello, 1, completed)
	ns.awaitRunning(longRun, 1)

	expect.Equal(t, "get", table(ns.kubectl("get", "re")), [][]string{
		{"NAME", "STATE", "PHASE", "REASON", "RUN", "CLEANUP", "ENDED", "NEXT", "AGE"},
		{"hello", "active", "Completed", "RunnerSucceeded", "1", "Swept", "*", "*"},
		{"long-run", "active", "Running", "RunnerStarted", "1", "RunInProgress", "*"},
	})
	expect.Equal(t, "get -o wide", table(ns.kubectl("get", "re", "hello", "-o", "wide")), [][]string{
		{"NAME", "STATE", "PHASE", "REASON", "RUN", "CLEANUP", "ENDED", "NEXT", "AGE", "POD", "MESSAGE"},
		{"hello", "active", "Completed", "RunnerSucceeded", "1", "Swept", "*", "*", hello.Status.PodName, hello.Status.Message},
	})
	expect.Equal(t, "get --field-selector", ns.kubectl("get", "re", "--field-selector", "status.phase=Running", "-o", "name"),
		"runengine.runengine.dev/long-run\n")
	expect.Equal(t, "logs", ns.kubectl("logs", "--selector", "runengine.dev/engine=hello"), "Hello from run 1\n")

	ns.awaitEvents(hello, v1alpha1.EventRunStarted, v1alpha1.EventRunCompleted)
	expect.Contains(t, "describe", ns.kubectl("describe", "re", "hello"), "Completed", hello.Status.PodName, "RunStarted", "RunCompleted")
}

func TestApplyingTheSameManifestAgainStartsNothing(t *testing.T) {
	ns := parallel(t)
	hello, longRun := ns.apply("hello"), ns.apply("long-run")
	ns.awaitRunning(longRun, 1)
	ns.kubectl("patch", "re", "long-run", "--type=merge", "--patch", `{"spec":{"engineState":"stop"}}`)

	for engine, want := range map[*v1alpha1.RunEngine]outcome{hello: completed, longRun: stopped} {
		ns.awaitOutcome(engine, 1, want)
		ns.apply(engine.Name)
		ns.kubectl("apply", "--server-side", "--filename", samples+engine.Name+".yaml")
		ns.settle(engine)
		ns.awaitOutcome(engine, 1, want)
		ns.wantRunnersEver(engine, 1)
	}
}

func TestKubectlWaitReturnsOnSuccessAndOnFailure(t *testing.T) {
	ns := parallel(t)
	for code, want := range []v1alpha1.Phase{v1alpha1.PhaseCompleted, v1alpha1.PhaseFailed} {
		engine := ns.submit(ns.engine(strings.ToLower(string(want)), exit(code)))
		ns.waitFor("Finished", engine.Name)
		ns.must(ns.read(engine))
		expect.Equal(t, "phase", engine.Status.Phase, want)
	}
}

func TestKubectlWaitAfterARestartWaitsForTheNewRun(t *testing.T) {
	ns := parallel(t)
	hello := ns.apply("hello")
	ns.waitFor("Succeeded", "hello")

	ns.kubectl("patch", "re", "hello", "--type=merge", "--patch", `{"spec":{"engineState":"restart"}}`)
	ns.waitFor("Succeeded", "hello")
	ns.must(ns.read(hello))
	expect.Equal(t, "logs", ns.kubectl("logs", hello.Status.PodName), "Hello from run 2\n")
}
