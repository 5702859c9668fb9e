//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func takingText(spec *v1alpha1.RunEngineSpec) {
	spec.Parameters = []v1alpha1.Parameter{{Name: "TEXT", Description: "What to print"}, {Name: "CODE", Type: v1alpha1.ParameterInteger, Default: new(v1alpha1.ParameterValue("0"))}}
}

// echoer prints one parameter, and exits with the other.
func (ns *namespace) echoer(name string) enginetest.EngineBuilder {
	return ns.shellEngine(name, `printf '%s\n' "$TEXT"; exit $CODE`).Spec(takingText)
}

// userWho returns the flag for a user who has only these verbs on these resources, each given as "verbs resources".
func (ns *namespace) userWho(name string, rights ...string) string {
	ns.t.Helper()
	for i, right := range rights {
		verbs, resources, _ := strings.Cut(right, " ")
		role := fmt.Sprint(name, i)
		ns.kubectl("create", "role", role, "--verb="+verbs, "--resource="+resources)
		ns.bindUser(name, "--role="+role, strings.Split(verbs, ",")[0], strings.Split(resources, ",")[0])
	}
	return "--as=" + name
}

// bindUser waits until the user has one of the role's rights.
func (ns *namespace) bindUser(name, roleFlag, verb, resource string) {
	ns.t.Helper()
	ns.kubectl("create", "rolebinding", name+"-"+strings.Split(roleFlag, "=")[1], roleFlag, "--user="+name)
	expect.Eventually(ns.t, "the rights of "+name, func() error {
		_, err := ns.tryKubectl("auth", "can-i", verb, resource, "--as="+name)
		return err
	})
}

func TestStartGivesTheRunnerItsValuesAsText(t *testing.T) {
	ns := parallel(t)
	ns.submit(ns.echoer("echo"))
	const value = "a=b, \"c\" 'd'\n$(CODE) $$ <!channel> %s\n"
	start := []string{"start", "echo", "-p", "TEXT=" + value, "-p", "CODE=3", "--name", "once", "--reason", "INC-204"}
	expect.Equal(t, "the log", ns.plugin(start...).exits(3, "Request once created", "RunnerFailed"), value+"\n")
	expect.Equal(t, "the log again", ns.plugin(start...).exits(3, "No other is made"), value+"\n")
	ns.plugin("start", "echo", "-p", "TEXT=other", "--name", "once").exits(125, "has other values")
	ns.plugin("start", "echo", "-p", "TEXT=", "-p", "CODE=x", "--detach").exits(125, "parameter CODE is an Integer")
	ns.plugin("start", "echo", "-p", "TEXT=", "--dry-run=server").exits(0, "server dry run")
	ns.plugin("start", "absent").exits(125, "there is no engine absent")
	expect.Equal(t, "requests", ns.kubectl("get", "rq", "-o", "name"), "runrequest.runengine.dev/once\n")

	caller := ns.kubectl("auth", "whoami", "-o", "jsonpath={.status.userInfo.username}")
	expect.Contains(t, "status", ns.plugin("status", "echo").exits(0), "once, asked by "+caller+`: "INC-204"`, `"3"`, "start echo -n "+ns.name+" -p TEXT=VALUE")
	expect.Contains(t, "history", ns.plugin("history", "echo").exits(0), "REQUEST", "once", caller)

	completions, err := execute(ns.ctx, "kubectl", "__complete", "runengine", "start", "--namespace", ns.name, "echo", "-p", "CODE=1", "-p", "")
	ns.must(err)
	expect.Equal(t, "completion", completions, "TEXT=\tWhat to print\n:6\n")
}

func TestEachStartFollowsItsOwnRun(t *testing.T) {
	ns := parallel(t)
	ns.submit(ns.echoer("echo").Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.HistoryLimit, spec.Records = new(int32(0)), &v1alpha1.RecordsSpec{Keep: new(int32(5))}
	}))
	start := func(i int) *invocation {
		return ns.plugin("start", "echo", "-p", fmt.Sprint("TEXT=caller ", i), "-p", fmt.Sprint("CODE=", i), "--name", fmt.Sprint("call", i))
	}
	callers := []*invocation{start(0), start(1), start(2), start(3)}
	for i, caller := range callers {
		expect.Equal(t, "the log", caller.exits(i), fmt.Sprintln("caller", i))
	}
	// All but one are now of runs that the engine's status has forgotten.
	for i := range callers {
		expect.Equal(t, "the log from the record", start(i).exits(i), fmt.Sprintln("caller", i))
	}
	ns.kubectl("delete", "re", "echo")
	expect.Equal(t, "the log of an engine that is gone", start(2).exits(2), "caller 2\n")
}

func TestStartNeedsOnlyTheRightsToRequests(t *testing.T) {
	ns := parallel(t)
	ns.submit(ns.echoer("echo"))
	const own = "create,get,watch runrequests"
	blind, reader, watcher := ns.userWho("blind", own), ns.userWho("reader", own, "get runengines"), ns.userWho("watcher", own, "get,watch runengines")
	report := filepath.Join(t.TempDir(), "report.xml")
	callers := []*invocation{
		ns.plugin("start", "echo", "-p", "TEXT=a", "-p", "CODE=4", blind, "--junit", report),
		ns.plugin("start", "echo", "-p", "TEXT=b", "-p", "CODE=4", reader),
		ns.plugin("start", "echo", "-p", "TEXT=c", "-p", "CODE=4", watcher),
	}
	ns.plugin("start", "echo", "-p", "TEXT=d", "-p", "TYPO=1", blind).exits(125, "was rejected (InvalidParameter)", `"TYPO" is unknown`)
	for _, caller := range callers {
		expect.Equal(t, "stdout", caller.exits(4, "RunnerFailed", "log of run"), "")
	}
	expect.Contains(t, "the report", string(ns.saved(filepath.Split(report))), `failures="1"`, `errors="0"`)
}

func TestAnInterruptOfStartEndsOnlyItsOwnRequest(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("busy", untilStopped).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RunOnCreate = new(false) }))
	stuck, blind := ns.userWho("stuck", "create,get,watch runrequests"), ns.userWho("blind", "create,get,watch,delete runrequests")
	first := ns.plugin("start", "busy").shows(readyLine)
	ns.plugin("start", "busy").shows("Queued").signal(os.Interrupt).exits(130, "was withdrawn. Nothing was run")
	ns.plugin("start", "busy", "--name", "kept", stuck).shows("Queued").signal(os.Interrupt).exits(125, "could not be deleted", "still waits or runs")
	expect.Contains(t, "status", ns.plugin("status", "busy").exits(0), "Waiting", "kept", "Queued", "Stop it: kubectl delete rq busy-")

	expect.Equal(t, "the log", first.signal(os.Interrupt).exits(130, "was deleted"), readyLine+"got SIGTERM\n")
	ns.awaitRunning(engine, 2)
	ns.plugin("start", "busy", "--name", "kept", blind).shows("RunUnderWay").signal(os.Interrupt).exits(130, "which stops run 2")
	ns.awaitOutcome(engine, 2, stopped)
	expect.Equal(t, "engineState", engine.Spec.EngineState, v1alpha1.EngineStateActive)
}

func TestWaitAfterADetachedStartIsNotAnsweredByTheLastRun(t *testing.T) {
	ns := parallel(t)
	ns.submit(ns.echoer("echo").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }))
	ns.plugin("start", "echo", "-p", "TEXT=a").exits(0)
	ns.start(ns.engine("holder", awaitGate("finish")).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }))
	name := strings.TrimSpace(ns.plugin("start", "echo", "-p", "TEXT=b", "-p", "CODE=5", "--detach", "-o", "name").exits(0))
	ns.plugin("wait", name, "--timeout", "1s").exits(124, "It goes on")
	ofEngine, ofRequest := ns.plugin("wait", "echo", "-o", "jsonpath={.status.run}"), ns.plugin("wait", name, "-o", "jsonpath={.status.phase}")
	ofEngine.shows("WaitingForLock")
	ns.open("finish")
	expect.Equal(t, "the engine's run", ofEngine.exits(5), "2")
	expect.Equal(t, "the request's phase", ofRequest.exits(5), "Failed")
}

func TestStartSaysWhyAnEngineTakesNoRequests(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.echoer("echo").Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.RunID, spec.Parameters = "v1", []v1alpha1.Parameter{{Name: "TEXT", Default: new(v1alpha1.ParameterValue("a"))}, {Name: "CODE", Default: new(v1alpha1.ParameterValue("0"))}}
	}))
	ns.awaitOutcome(engine, 1, completed)
	ns.plugin("start", "echo", "-p", "TEXT=c").exits(125, "takes no requests", "new runID")
	ns.plugin("start", "echo", "-p", "TEXT=c", "--detach", ns.userWho("blind", "create,get,watch runrequests")).exits(125, "was rejected (TakesNoRequests)")
	ns.wantRunnersEver(engine, 1)
}

func TestStartWithNoManagerLeavesNoRequestToRunLater(t *testing.T) {
	ns := exclusive(t)
	engine := ns.submit(ns.echoer("echo"))
	ns.withoutManager(func() {
		ns.plugin("start", "echo", "-p", "TEXT=a", "--pickup-timeout", "1s").exits(125, "no manager has answered", "was withdrawn")
	})
	expect.Equal(t, "the log", ns.plugin("start", "echo", "-p", "TEXT=b").exits(0), "b\n")
	ns.wantRunnersEver(engine, 1)
}

func TestASecondInterruptLeavesStart(t *testing.T) {
	ns := parallel(t)
	ns.submit(ns.engine("slow", awaitTerm, awaitGate("relent")).TerminationGracePeriod(endlessGrace).Spec(takingText))
	start := ns.plugin("start", "slow", "-p", "TEXT=a").shows(readyLine).signal(os.Interrupt).shows("got SIGTERM")
	// Two signals in quick succession count as one.
	time.Sleep(time.Second)
	start.signal(os.Interrupt).exits(125, "left before the end")
	ns.open("relent")
	ns.awaitOutcome(ns.stored("slow"), 1, stopped)
}

func TestStartSavesTheFilesOfItsRun(t *testing.T) {
	ns := parallel(t)
	ns.submit(ns.shellEngine("load", `echo "$TEXT" > /results/sum`).Spec(takingText).Spec(askForFiles))
	out := t.TempDir()
	ns.plugin("start", "load", "-p", "TEXT=42", "--files-to", out).exits(0, "Saved 1 file")
	expect.Equal(t, "the file", string(ns.saved(out, "sum")), "42\n")
}

func TestNoVerbWaitsForAnEngineThatOnlyRequestsStart(t *testing.T) {
	ns := parallel(t)
	file := ns.file(ns.engine("asked", untilStopped).Spec(takingText))
	ns.plugin("run", "-f", file).exits(125, "starts no run", "start asked")
	ns.plugin("run", "-f", file, "--detach").exits(0, "Nothing was started")
	for _, verb := range []string{"wait asked", "logs asked", "logs asked --follow", "files asked --to " + t.TempDir()} {
		ns.plugin(strings.Fields(verb)...).exits(125, "has had no run", "-p TEXT=VALUE")
	}
	ns.plugin("restart", "asked", "--follow").exits(125, "no run to follow")
	ns.plugin("list", "--problems").exits(0, "No engine")
	ns.plugin("stop", "asked").exits(0, "No run is under way", "No tick or request starts a run until")

	ns.plugin("start", "asked", "-p", "TEXT=a").exits(125, "has engineState stop")
	engine := ns.stored("asked")
	ns.setState(engine, v1alpha1.EngineStateActive)
	start := ns.plugin("start", "asked", "-p", "TEXT=a").shows(readyLine)
	ns.plugin("restart", "asked").exits(0, "The restart itself starts no run")
	start.exits(130, "Restarted")
	ns.plugin("wait", "asked").exits(130, "Restarted")
	ns.plugin("run", "-f", file).exits(125, "starts no run")
	ns.settle(engine)
	ns.wantRunnersEver(engine, 1)
}
