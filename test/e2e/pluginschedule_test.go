//go:build e2e

package e2e

import (
	"os"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestKeepScheduleStartsNothingBeforeTheFirstTick(t *testing.T) {
	ns := parallel(t)
	ns.kubectl("create", "cronjob", "yearly", "--schedule=@yearly", "--image="+busyboxImage, "--", "echo", "tidy")
	ns.kubectl("patch", "cronjob", "yearly", "-p", `{"spec":{"timeZone":"Europe/Berlin","jobTemplate":{"spec":{"ttlSecondsAfterFinished":60}}}}`)
	run := ns.plugin("run", "yearly", "--from", "cronjob/yearly", "--keep-schedule")
	run.exits(0, "CronJob yearly is suspended", "despite Allow", "ttlSecondsAfterFinished", "Nothing was started")
	expect.Equal(t, "the CronJob's suspend", ns.kubectl("get", "cronjob", "yearly", "-o", "jsonpath={.spec.suspend}"), "true")
	engine := ns.stored("yearly")
	ns.awaitMessage(engine, v1alpha1.ReasonScheduled, "The next tick")
	next := text.Time(engine.Status.Schedule.Next.Time)
	expect.Contains(t, "stderr", run.stderr.String(), "Its first run is at "+next)
	expect.Contains(t, "list", ns.plugin("list").exits(0), "NEXT", next)
	expect.Contains(t, "status", ns.plugin("status", "yearly").exits(0), `"@yearly" in Europe/Berlin, overlap Queue`, "Next tick: "+next)
	ns.plugin("wait", "yearly").exits(125, "has had no run", next)

	ns.plugin("stop", "--all").exits(0, "No tick or request starts a run until", "It has had no run")
	expect.Contains(t, "status", ns.plugin("status", "yearly").exits(0), "Paused: Stopped", `"engineState":"active"`)
	ns.setState(engine, v1alpha1.EngineStateActive)
	ns.plugin("wait", "yearly").exits(125, "has had no run")
	expect.Equal(t, "the log", ns.plugin("restart", "yearly", "--follow").exits(0, "restarts as run 1"), "tidy\n")
	expect.Contains(t, "status", ns.plugin("status", "yearly").exits(0), "Last success")
}

func TestKeepScheduleLeavesTheEngineSuspendedIfTheCronJobCannotBe(t *testing.T) {
	ns := parallel(t)
	ns.kubectl("create", "cronjob", "yearly", "--schedule=@yearly", "--image="+busyboxImage, "--", "echo", "tidy")
	reader := ns.userWho("reader", "get cronjobs", "create,get,patch runengines", "create pods")
	ns.plugin("run", "yearly", "--from", "cronjob/yearly", "--keep-schedule", reader).exits(125, "cannot be suspended")
	expect.Equal(t, "the engine's suspend", ns.stored("yearly").Spec.Schedule.Suspend, true)
}

func TestVerbsShowTheTicksOfAScheduledEngine(t *testing.T) {
	ns := parallel(t)
	file := ns.file(ns.engine("often", untilStopped).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule = &v1alpha1.ScheduleSpec{Cron: "@every 2s"} }))
	ns.plugin("run", "-f", file).exits(125, "starts no run", "Its first run is at")
	engine := ns.stored("often")
	ns.await(engine, "to skip a tick", func() bool { return engine.Status.Run == 1 && len(engine.Status.Schedule.Skipped) > 0 })
	tick := text.Time(engine.Status.ScheduledTime.Time)
	expect.Contains(t, "status", ns.plugin("status", "often").exits(0), "Tick         "+tick, "Skipped", "Overlap")
	expect.Contains(t, "history", ns.plugin("history", "often").exits(0), "TICK", tick)
	// That run is the tick's, and not the file's.
	ns.plugin("run", "-f", file).exits(125, "starts no run", "Its next run is at")

	ns.plugin("restart", "often", "--follow").shows(readyLine).signal(os.Interrupt).exits(130, "No tick or request starts a run until")
	expect.Contains(t, "list", ns.plugin("list").exits(0), "NEXT", "Stopped")
}

func TestRestartRunsAnEngineWhoseScheduleIsNotValid(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("typo").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule = &v1alpha1.ScheduleSpec{Cron: "61 3 * * *"} }))
	ns.awaitMessage(engine, v1alpha1.ReasonInvalidSchedule, "is not valid")
	expect.Contains(t, "list", ns.plugin("list", "--problems").exits(1), "Blocked", "Invalid", "61 3 * * *")
	expect.Contains(t, "status", ns.plugin("status", "typo").exits(0), "Problem:", "Correct the schedule")
	ns.plugin("restart", "typo", "--follow").exits(0, "Completed")
}
