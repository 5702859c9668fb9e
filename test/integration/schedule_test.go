package integration

import (
	"testing"

	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func every(period string) enginetest.EngineBuilder {
	return keeping(plain, 0).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule = &v1alpha1.ScheduleSpec{Cron: "@every " + period} })
}

func (e *engine) setCron(cron string) {
	e.w.t.Helper()
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule.Cron = cron })
}

func TestScheduledRunHasARecordAndNeverHoldsUpASync(t *testing.T) {
	w := newWorld(t)
	e := w.apply(every("1h").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Records = nil }))
	e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonScheduled)
	e.expectReads(kstatus.CurrentStatus)

	e.setCron("@every 1s")
	pod := e.start(1)
	e.expectReads(kstatus.CurrentStatus)
	expect.Contains(t, "the event", w.awaitEvent(e.RunEngine, v1alpha1.EventTickSkipped), "another run was under way")
	e.setCron("@every 1h")
	w.node.exit(pod, exit{code: 1})
	tick := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed).ScheduledTime
	e.expectReads(kstatus.CurrentStatus)

	record := w.onlyRecord().Spec
	expect.Equal(t, "the runner's time", variableOf(pod, v1alpha1.EnvScheduledTime), text.Time(tick.Time))
	expect.Equal(t, "the record's trigger", record.Trigger, v1alpha1.TriggerSchedule)
	expect.Equal(t, "the record's time", record.ScheduledTime, tick)
}

func TestScheduleThatCannotBeFollowedSaysSoAndFailsASync(t *testing.T) {
	w := newWorld(t)
	e := w.apply(every("1h").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule.Cron = "0 0 30,31 2 *" }))
	expect.Contains(t, "the message", e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonInvalidSchedule).Message, "never fires")
	e.expectReads(kstatus.FailedStatus, "never fires")
	w.awaitEvent(e.RunEngine, v1alpha1.EventInvalidSchedule)
	e.setCron("0 0 29 2 *")
	e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonScheduled)
	e.expectReads(kstatus.CurrentStatus)
}

func TestScheduledEnginesAtRestMakeNoCalls(t *testing.T) {
	w := newWorld(t)
	w.apply(every("1h")).awaitAnswer()
	w.apply(every("1s").With(func(e *v1alpha1.RunEngine) { e.Name, e.Spec.Schedule.Suspend = "suspended", true })).awaitAnswer()
	w.settle()
	since := w.manager.callsFromNow()
	w.manager.restart()
	w.settle()
	expect.Equal(t, "calls at rest", lines(w.work(since())), "")
}

func TestManifestStillDecidesBesideASchedule(t *testing.T) {
	w := newWorld(t)
	e := w.apply(every("1h").RunID("v1"))
	e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonScheduled)
	e.setRunID("v2")
	w.node.exit(e.start(1), exit{code: 1})
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	e.expectReads(kstatus.FailedStatus)

	w.completed(every("1h").With(func(e *v1alpha1.RunEngine) { e.Name, e.Spec.RunOnCreate = "at-once", new(true) }))
}

func TestRequestGetsItsTurnAmongTicksThatReplace(t *testing.T) {
	w := newWorld(t)
	e := w.apply(every("2s").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Schedule.Overlap = v1alpha1.OverlapReplace }))
	e.await("a run", func(s v1alpha1.RunEngineStatus) bool { return s.Run > 0 })
	request := w.ask("asked", nil)
	w.eventually("the request's run", func() bool { return w.refresh(request) && request.Status.Run > 0 })
}
