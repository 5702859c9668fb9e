//go:build e2e

package e2e

import (
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func (ns *namespace) stored(name string) *v1alpha1.RunEngine {
	ns.t.Helper()
	engine := &v1alpha1.RunEngine{ObjectMeta: named(name)}
	ns.must(ns.read(engine))
	return engine
}

func TestRunPrintsTheLogOfAnInstantRunAndExitsWithItsCode(t *testing.T) {
	ns := parallel(t)
	good := ns.plugin("run", "good", "--image", busyboxImage, "--env", "WHO=x", "--env", "WHO=a b", "--", "sh", "-c", `echo "$WHO"; printf 'no newline'`)
	bad := ns.plugin("run", "bad", "--image", busyboxImage, "--", "sh", "-c", "echo broken >&2; exit 7")
	expect.Equal(t, "stdout", good.exits(0, "Completed"), "a b\nno newline")
	expect.Equal(t, "stdout", bad.exits(7, "RunnerFailed"), "broken\n")
	if strings.Contains(good.stderr.String(), "\x1b") {
		t.Errorf("a pipe got terminal codes: %q", &good.stderr)
	}

	ns.plugin("run", "good", "--image", busyboxImage).exits(125, "already exists", "restart good")
	ns.wantRunnersEver(ns.stored("good"), 1)
}

func TestRunFollowsEveryAttemptAndShowsTheTeardownOnStderr(t *testing.T) {
	ns := parallel(t)
	engine := ns.engine("flaky").Image(busyboxImage).Command("sh", "-c", `echo "attempt $RUNENGINE_ATTEMPT"; [ "$RUNENGINE_ATTEMPT" = 2 ]`).
		Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(1))}).
		Teardown(v1alpha1.Teardown{Command: []string{"sh", "-c", `echo "undoing $RUNENGINE_OUTCOME"`}})
	stdout := ns.plugin("run", "-f", ns.file(engine)).exits(0, "teardown | undoing Failed", "teardown | undoing Completed")
	expect.Equal(t, "stdout", stdout, "attempt 1\nattempt 2\n")

	expect.Equal(t, "logs", ns.plugin("logs", "flaky").exits(0), "attempt 2\n")
	expect.Equal(t, "logs --attempt", ns.plugin("logs", "flaky", "--attempt", "1").exits(0), "attempt 1\n")
	expect.Equal(t, "logs --all", ns.plugin("logs", "flaky", "--all").exits(0, "undoing Completed"), stdout)
	ns.plugin("logs", "flaky", "--attempt", "3").exits(125, "has no attempt 3")
}

func TestRunKeepsTheLogOfAPodThatIsDeletedAtOnce(t *testing.T) {
	ns := parallel(t)
	engine := ns.engine("tidy", say("done")).Cleanup(v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}).TTL(0)
	expect.Equal(t, "stdout", ns.plugin("run", "-f", ns.file(engine)).exits(0), readyLine+"done\n")
}

func TestRunLosesAndRepeatsNoLineInAnOutage(t *testing.T) {
	ns := parallel(t)
	relay := ns.startRelay()
	engine := ns.engine("far", awaitGate("first"), say("during"), awaitGate("second"), say("after"), exit(3))
	run := ns.plugin("run", "--server", relay.server, "-f", ns.file(engine)).shows(readyLine)
	relay.outage(func() {
		ns.open("first")
		ns.awaitRunning(engine.Build(), 1)
		ns.awaitLog(ns.stored("far").Status.PodName, "during")
	})
	run.shows("during")
	relay.outage(func() {
		ns.open("second")
		ns.awaitOutcome(ns.stored("far"), 1, failed(v1alpha1.ReasonRunnerFailed))
	})
	expect.Equal(t, "stdout", run.exits(3), readyLine+"during\nafter\n")
}

func TestASignalStopsTheRunAndASecondKillsIt(t *testing.T) {
	ns := parallel(t)
	polite := ns.plugin("run", "-f", ns.file(ns.engine("polite", untilStopped)))
	deaf := ns.plugin("run", "-f", ns.file(ns.engine("deaf", awaitTerm, awaitGate("relent")).TerminationGracePeriod(endlessGrace)))

	expect.Equal(t, "stdout", polite.shows(readyLine).signal(syscall.SIGTERM).exits(130, "StopRequested"), readyLine+"got SIGTERM\n")
	deaf.shows(readyLine).signal(os.Interrupt).shows("got SIGTERM")
	// Two signals in quick succession count as one.
	time.Sleep(time.Second)
	deaf.signal(os.Interrupt).shows("Kubernetes cannot shorten its grace period")
	expect.Equal(t, "engineState", ns.stored("deaf").Spec.EngineState, v1alpha1.EngineStateKill)
	ns.open("relent")
	deaf.exits(130, "Killing the run")
	ns.wantProcesses(0)
}

func TestRunSaysWhyItWaitsAndTimesOut(t *testing.T) {
	ns := parallel(t)
	stuck := ns.plugin("run", "stuck", "--image", unpullableImage)
	ns.plugin(append([]string{"run", "slow", "--timeout", "3s", "--image", runnerImage, "--"}, ns.script(untilStopped)...)...).exits(124, "TimedOut")

	stuck.shows("ImagePull")
	expect.Contains(t, "status", ns.plugin("status", "stuck").exits(0), "Initialized", unpullableImage, "kubectl edit re stuck")
	ns.plugin("logs", "stuck").exits(125, "the runner has not started")
	expect.Equal(t, "stdout", stuck.signal(os.Interrupt).exits(130), "")
}

func TestRunStaysWithItsOwnRun(t *testing.T) {
	ns := parallel(t)
	first := ns.plugin("run", "-f", ns.file(ns.engine("shared", untilStopped))).shows(readyLine)
	second := ns.plugin("restart", "shared", "--follow")
	expect.Equal(t, "stdout of run 1", first.exits(130, "Restarted"), readyLine+"got SIGTERM\n")

	second.shows(readyLine)
	ns.delete(ns.stored("shared"))
	expect.Equal(t, "stdout of run 2", second.exits(130, "EngineDeleted"), readyLine+"got SIGTERM\n")
}

func TestRunningAFileAgainNeverPassesAnOldSuccessOffAsNew(t *testing.T) {
	ns := parallel(t)
	engine := ns.engine("migrate", awaitGate("settings")).RunID("v1")
	settings := func(version string) string {
		return "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {version: " + version + "}}"
	}
	ns.plugin("run", "-f", ns.file(engine.Timeout(-1), settings("a"))).exits(125, "timeoutSeconds")
	expect.Equal(t, "what a bad file applied", ns.kubectl("get", "configmap/settings", "--ignore-not-found"), "")

	file := ns.file(engine, settings("a"))
	ns.plugin("run", "-f", file).exits(0, "ConfigMap settings applied", "Engine migrate created")
	ns.plugin("run", "-f", file).exits(0, "Nothing was started")
	// A CI job that is tried again must fail again.
	for range 2 {
		ns.plugin("run", "-f", ns.file(engine, settings("b"))).exits(125, "have not run")
	}
	edited := engine.Command(ns.script(exit(4))...)
	ns.plugin("run", "-f", ns.file(edited)).exits(125, "have not run")
	ns.plugin("run", "-f", ns.file(edited.RunID("v2"))).exits(4)
	ns.wantRunnersEver(ns.stored("migrate"), 2)
}

func TestTheEngineStateOfAFileThatIsRunAgainStartsNothing(t *testing.T) {
	ns := parallel(t)
	file := func(state v1alpha1.EngineState) string {
		return ns.file(ns.engine("migrate", exit(0)).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = state }))
	}
	ns.plugin("run", "-f", file(v1alpha1.EngineStateRestart)).exits(0, "Engine migrate created")
	ns.plugin("run", "-f", file(v1alpha1.EngineStateRestart)).exits(0, "engineState restart is left out", "Nothing was started")
	ns.plugin("stop", "migrate").exits(0)
	ns.plugin("run", "-f", file(v1alpha1.EngineStateActive)).exits(0, "engineState active is left out", "Nothing was started")
	expect.Equal(t, "engineState", ns.stored("migrate").Spec.EngineState, v1alpha1.EngineStateStop)
	ns.wantRunnersEver(ns.stored("migrate"), 1)
}

func TestRunRefusesAFileThatWouldStartARunBehindItsBack(t *testing.T) {
	ns := parallel(t)
	file := ns.file(ns.engine("shared").TemplateRef("work").RerunOn(v1alpha1.RerunOnSpecChange),
		"{apiVersion: v1, kind: PodTemplate, metadata: {name: work}, template: {spec: {containers: [{name: runner, image: '"+busyboxImage+"'}]}}}")
	ns.plugin("run", "-f", file).exits(0)
	ns.plugin("run", "-f", file).exits(125, "reruns when podtemplate/work changes")
}

func TestRunDropsAFieldThatWasRemovedFromTheFile(t *testing.T) {
	t.Parallel()
	for _, verb := range []string{"create", "apply"} {
		t.Run(verb, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.engine("migrate").Image(busyboxImage).Command("sh", "-c", `echo "dry=$DRY"`)
			ns.kubectl(verb, "--filename", ns.file(engine.RunID("a").Env("DRY", "1")))
			ns.waitFor("Succeeded", "migrate")
			expect.Equal(t, "stdout", ns.plugin("run", "-f", ns.file(engine.RunID("b"))).exits(0), "dry=\n")
		})
	}
}

func TestRunFromAJobOrACronJob(t *testing.T) {
	ns := parallel(t)
	spec := batchv1.JobSpec{BackoffLimit: new(int32(0)), Template: corev1.PodTemplateSpec{Spec: ns.podSpec(shortGrace)}}
	spec.Template.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	ns.create(&batchv1.CronJob{ObjectMeta: named("nightly"), Spec: batchv1.CronJobSpec{
		Schedule: "@yearly", Suspend: new(true), JobTemplate: batchv1.JobTemplateSpec{Spec: spec},
	}})
	spec.Suspend = new(true)
	ns.create(&batchv1.Job{ObjectMeta: named("once"), Spec: spec})

	fromJob, fromCronJob := ns.plugin("run", "copy", "--from", "job/once"), ns.plugin("run", "tonight", "--from", "cronjob/nightly")
	expect.Equal(t, "stdout", fromJob.exits(0, "Not carried over: suspend"), readyLine)
	expect.Equal(t, "stdout", fromCronJob.exits(0, "Not carried over: schedule"), readyLine)
	expect.Equal(t, "pods that the Job would claim", ns.kubectl("get", "pods", "--selector", batchv1.ControllerUidLabel, "--output", "name"), "")
	ns.plugin("run", "none", "--from", "job/missing").exits(125, `"missing" not found`)
}
