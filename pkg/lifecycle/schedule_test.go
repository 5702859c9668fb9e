package lifecycle

import (
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

const hour = 60 * 60

func scheduled(schedule v1alpha1.ScheduleSpec) func(*spec) {
	return func(s *spec) { s.Schedule, s.Records = &schedule, &v1alpha1.RecordsSpec{Keep: new(int32(0))} }
}

var hourly = v1alpha1.ScheduleSpec{Cron: "@hourly"}

// ticked is a scene whose run for the first hour is running.
func ticked(t *testing.T, overlap v1alpha1.OverlapPolicy, edits ...func(*spec)) *scene {
	sc := newScene(t, append([]func(*spec){scheduled(v1alpha1.ScheduleSpec{Cron: "@hourly", Overlap: overlap})}, edits...)...)
	sc.expect("Idle/Scheduled")
	sc.wakesAt(hour)
	sc.at(hour).expect("add finalizer, Initialized/PodPending, create 1-1")
	sc.pod(pt.Running("runner")).expect("Running/RunnerStarted")
	return sc
}

func (sc *scene) toldTime() string {
	env := sc.lastPod().Spec.Containers[0].Env
	if i := slices.IndexFunc(env, func(v corev1.EnvVar) bool { return v.Name == v1alpha1.EnvScheduledTime }); i >= 0 {
		return env[i].Value
	}
	return ""
}

// is compares the run, the hour that its pod was told, and the skipped ticks.
func (sc *scene) is(want string) {
	sc.t.Helper()
	got := fmt.Sprint("run ", sc.status().Run)
	if sc.lastPodName != "" && sc.status().PodName != "" && sc.toldTime() != "" {
		got += " for " + sc.toldTime()[11:16]
	}
	for _, skipped := range sc.status().Schedule.Skipped {
		got += fmt.Sprintf(", %d %s", skipped.Count, skipped.Cause)
	}
	if got != want {
		sc.t.Fatalf("at second %d: got %q, want %q", sc.second, got, want)
	}
}

// next lets the last run's pod go, and the next one's start.
func (sc *scene) next() *scene {
	sc.pass()
	sc.gone().pass()
	sc.pod(pt.Running("runner")).pass()
	return sc
}

func TestAYearOfNightsHasOneRunEach(t *testing.T) {
	for zone, cron := range map[string]string{"Europe/Berlin": "30 2 * * *", "America/Santiago": "0 0 * * *", "Australia/Lord_Howe": "15 2 * * *"} {
		t.Run(zone, func(t *testing.T) {
			t.Parallel()
			location, err := time.LoadLocation(zone)
			if err != nil {
				t.Fatal(err)
			}
			sc := newScene(t, scheduled(v1alpha1.ScheduleSpec{Cron: cron, TimeZone: zone}), func(s *spec) {
				s.Cleanup.Policy, s.HistoryLimit = v1alpha1.CleanupPolicyDelete, new(int32(0))
			})
			sc.pass()
			first, shifted := sc.status().Schedule.Next.In(location), 0
			for day := range 365 {
				sc.at(sc.wake).pass()
				told, err := time.Parse(time.RFC3339, sc.toldTime())
				sc.must(err)
				if told = told.In(location); told.YearDay() != (first.YearDay()+day-1)%365+1 || !told.Equal(pt.At(sc.second).Time) {
					t.Fatalf("run %d is for %s, and began at %s", sc.status().Run, told, pt.At(sc.second))
				}
				if told.Format("15:04") != first.Format("15:04") {
					shifted++
				}
				sc.exit(0).pass()
				sc.gone().pass()
			}
			if status := sc.status(); status.Run != 365 || status.Schedule.Skipped != nil || shifted != 1 {
				t.Errorf("%d of %d runs were at another time of day, want the one after the gap; skipped: %v", shifted, status.Run, status.Schedule.Skipped)
			}
		})
	}
}

func TestATickDuringARun(t *testing.T) {
	t.Run("is skipped", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapSkip)
		sc.wakesAt(2 * hour)
		sc.at(2 * hour).expect("Running/RunnerStarted")
		sc.exit(0).pass()
		sc.is("run 1 for 01:00, 1 Overlap")
		sc.at(3 * hour).next().is("run 2 for 03:00, 1 Overlap")
	})
	t.Run("is queued, the latest only", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapQueue)
		sc.at(2 * hour).pass()
		sc.at(3 * hour).pass()
		sc.at(3*hour + 5).exit(1).next().is("run 2 for 03:00, 1 Overlap")
	})
	t.Run("is queued until its deadline", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapQueue, func(s *spec) { s.Schedule.StartingDeadlineSeconds = new(int32(60)) })
		sc.at(2 * hour).pass()
		sc.at(2*hour + 61).exit(0).pass()
		sc.is("run 1 for 01:00, 1 Missed")
	})
	t.Run("replaces it", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapReplace)
		sc.at(2 * hour).expect("Finalizing/Restarted, delete 1-1, Finalizing/Restarted")
		sc.exit(143).next().is("run 2 for 02:00")
	})
	t.Run("replaces it with nothing if the schedule is then suspended", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapReplace)
		sc.at(2 * hour).pass()
		sc.edit(func(s *spec) { s.Schedule.Suspend = true }).exit(143).pass()
		sc.gone().expect("Stopped/Restarted, remove finalizer")
	})
}

func TestOneRunMakesUpForAnOutage(t *testing.T) {
	// The runner exits at once, and no manager sees that.
	ticked(t, v1alpha1.OverlapSkip).exit(0).at(5*hour + 600).next().is("run 2 for 05:00, 3 Missed")

	sc := ticked(t, v1alpha1.OverlapSkip, func(s *spec) { s.Schedule.StartingDeadlineSeconds = new(int32(599)) })
	sc.exit(0).at(5*hour + 600).pass()
	sc.is("run 1 for 01:00, 4 Missed")
	sc.wakesAt(6 * hour)
}

func TestOnlyATickOrARestartStartsAScheduledRun(t *testing.T) {
	sc := newScene(t, scheduled(hourly))
	sc.pass()
	sc.says("The next tick is at 2026-01-01T01:00:00Z")
	sc.set(v1alpha1.EngineStateStop).expect("Idle/StopRequested")
	sc.wakesAt(0)
	sc.at(2*hour + 1).expect("")
	sc.set(v1alpha1.EngineStateActive).expect("Idle/Scheduled")
	sc.edit(func(s *spec) { s.Schedule.Suspend = true }).pass()
	sc.at(5*hour + 1).edit(func(s *spec) { s.Schedule.Suspend = false }).expect("Idle/Scheduled")
	sc.at(5*hour + 1800).edit(func(s *spec) { s.Schedule.Cron = "*/10 * * * *" }).edit(image("other")).expect("Idle/Scheduled")
	sc.is("run 0, 2 Stopped, 3 Suspended")
	sc.edit(func(s *spec) { s.Schedule = nil }).expect("Idle/OnRequest")

	sc.edit(scheduled(hourly)).set(v1alpha1.EngineStateRestart).pass()
	sc.pod(pt.Running("runner")).pass()
	sc.is("run 1")
}

func TestAnUncleanEndSkipsTicksUntilARestart(t *testing.T) {
	sc := ticked(t, v1alpha1.OverlapQueue)
	sc.at(2 * hour).pass()
	const changed = `{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}`
	sc.pod(pt.Exited("runner", 0, "", changed), pt.Phase(corev1.PodSucceeded, "")).pass()
	sc.at(3 * hour).pass()
	if sc.is("run 1 for 01:00, 2 Unclean"); sc.status().Schedule.LastSuccess != nil {
		t.Error("an unclean end counts as a success")
	}
	sc.set(v1alpha1.EngineStateRestart).next().exit(0).pass()
	if last := sc.status().Schedule.LastSuccess; !last.Equal(new(pt.At(3 * hour))) {
		t.Errorf("the last success is %v", last)
	}
	sc.at(4 * hour).next().is("run 3 for 04:00, 2 Unclean")
}

func TestABadScheduleLeavesTheRunAlone(t *testing.T) {
	sc := ticked(t, v1alpha1.OverlapReplace)
	sc.edit(func(s *spec) { s.Schedule.Cron = "61 * * * *" }).expect("Running/RunnerStarted")
	sc.says(`No tick starts a run, because cron "61 * * * *" is not valid`)
	sc.at(5 * hour).exit(0).expect("Completed/RunnerSucceeded, release 1-1, remove finalizer")
	if stalled := enginestate.Condition(sc.status(), v1alpha1.ConditionStalled); stalled.Reason != "InvalidSchedule" || stalled.Status != "True" {
		t.Errorf("Stalled is %+v", stalled)
	}
	sc.edit(scheduled(hourly)).expect("Completed/RunnerSucceeded")
	sc.wakesAt(6 * hour)
}

func TestAFinalizerAloneDoesNotStartAnEngineThatWaitsToBeAsked(t *testing.T) {
	sc := newScene(t, scheduled(hourly))
	engine := sc.engine()
	engine.Finalizers = []string{v1alpha1.FinalizerCleanup}
	sc.replace(engine)
	sc.expect("Idle/Scheduled, remove finalizer")
}

func TestTicksThatAManagerAtWorkSeesTooLateHaveTheirTrueCause(t *testing.T) {
	sc := newScene(t, scheduled(v1alpha1.ScheduleSpec{Cron: "@every 1s"}))
	sc.pass()
	sc.at(4).next().is("run 1 for 00:00, 3 Late")
	sc.at(9).pass()
	sc.is("run 1 for 00:00, 3 Late, 5 Overlap")
}

func TestTicksInARowThatStartNothingAreCounted(t *testing.T) {
	sc := ticked(t, v1alpha1.OverlapSkip)
	inARow := func(want int32) {
		t.Helper()
		if got := sc.status().Schedule.SkippedInARow; got != want {
			t.Fatalf("at second %d: %d ticks in a row, want %d", sc.second, got, want)
		}
	}
	sc.at(2 * hour).pass()
	sc.at(3 * hour).pass()
	inARow(2)
	sc.edit(func(s *spec) { s.Schedule.Suspend = true }).pass()
	sc.at(5*hour + 1).edit(func(s *spec) { s.Schedule.Suspend = false }).pass()
	inARow(2)
	sc.exit(1).pass()
	inARow(0)
	sc.at(9 * hour).pass()
	inARow(3)
	sc.next()
	inARow(0)
}

// behindALock is a scene whose run for the first hour waits for a lock, with a rival after it in the queue.
func behindALock(t *testing.T, schedule v1alpha1.ScheduleSpec) *scene {
	sc := newScene(t, scheduled(schedule), func(s *spec) { s.Lock = &v1alpha1.LockSpec{Name: "db"} })
	sc.reconciler.cluster.Wake = func(types.NamespacedName) {}
	sc.add(&v1alpha1.RunLock{
		ObjectMeta: metav1.ObjectMeta{Namespace: engineKey.Namespace, Name: "db"},
		Holders:    []v1alpha1.LockClaim{{Engine: "holder", EngineUID: "holder", Run: 1, Limit: 1}},
	})
	sc.pass()
	sc.at(hour).pass()
	sc.says("number 1 in the queue")
	lock := get[v1alpha1.RunLock](sc.stage, "db")
	lock.Waiters = append(lock.Waiters, v1alpha1.LockClaim{Engine: "rival", EngineUID: "rival", Run: 1, Limit: 1})
	sc.replace(lock)
	return sc
}

func (sc *scene) unlock() *scene {
	lock := get[v1alpha1.RunLock](sc.stage, "db")
	lock.Holders = nil
	sc.replace(lock)
	return sc
}

func TestTheStartingDeadlineHoldsBehindALock(t *testing.T) {
	sc := behindALock(t, v1alpha1.ScheduleSpec{Cron: "@hourly", StartingDeadlineSeconds: new(int32(60))})
	sc.at(hour + 60).pass()
	sc.wakesAt(hour + 61)
	sc.at(hour + 600).unlock().expect("Failed/TickMissed, remove finalizer")
	sc.says("Lock db is held")
	if sc.is("run 1, 1 Missed"); sc.status().Schedule.SkippedInARow != 1 {
		t.Errorf("the schedule is %+v", sc.status().Schedule)
	}
}

func TestUnderReplaceARunKeepsItsPlaceForALockAndTakesTheNewerTick(t *testing.T) {
	sc := behindALock(t, v1alpha1.ScheduleSpec{Cron: "@hourly", Overlap: v1alpha1.OverlapReplace})
	sc.at(2 * hour).pass()
	sc.at(3 * hour).pass()
	sc.unlock().next().is("run 1 for 03:00, 2 Overlap")
}

func TestTicksFromBeforeTheManagerBeganAreMissed(t *testing.T) {
	sc := newScene(t, scheduled(v1alpha1.ScheduleSpec{Cron: "@every 1s"}))
	sc.at(4).next().is("run 1 for 00:00, 3 Missed")
}
