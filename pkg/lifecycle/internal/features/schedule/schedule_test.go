package schedule_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

// ticked is a scene whose run for the first hour is running.
func ticked(t *testing.T, overlap v1alpha1.OverlapPolicy, edits ...func(*st.Spec)) *st.Scene {
	sc := st.New(t, append([]func(*st.Spec){st.Scheduled(v1alpha1.ScheduleSpec{Cron: "@hourly", Overlap: overlap})}, edits...)...)
	sc.Expect("Idle/Scheduled")
	sc.WakesAt(st.Hour)
	sc.At(st.Hour).Expect("add finalizer, Initialized/PodPending, create 1-1")
	sc.Pod(pt.Running("runner")).Expect("Running/RunnerStarted")
	return sc
}

func toldTime(sc *st.Scene) string {
	env := sc.LastPod().Spec.Containers[0].Env
	if i := slices.IndexFunc(env, func(v corev1.EnvVar) bool { return v.Name == v1alpha1.EnvScheduledTime }); i >= 0 {
		return env[i].Value
	}
	return ""
}

// is compares the run, the hour that its pod was told, and the skipped ticks.
func is(sc *st.Scene, want string) {
	sc.T.Helper()
	got := fmt.Sprint("run ", sc.Status().Run)
	if sc.LastPodName != "" && sc.Status().PodName != "" && toldTime(sc) != "" {
		got += " for " + toldTime(sc)[11:16]
	}
	for _, skipped := range sc.Status().Schedule.Skipped {
		got += fmt.Sprintf(", %d %s", skipped.Count, skipped.Cause)
	}
	if got != want {
		sc.T.Fatalf("at second %d: got %q, want %q", sc.Second, got, want)
	}
}

// next lets the last run's pod go, and the next one's start.
func next(sc *st.Scene) *st.Scene {
	sc.Pass()
	sc.Gone().Pass()
	sc.Pod(pt.Running("runner")).Pass()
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
			sc := st.New(t, st.Scheduled(v1alpha1.ScheduleSpec{Cron: cron, TimeZone: zone}), func(s *st.Spec) {
				s.Cleanup.Policy, s.HistoryLimit = v1alpha1.CleanupPolicyDelete, new(int32(0))
			})
			sc.Pass()
			first, shifted := sc.Status().Schedule.Next.In(location), 0
			for day := range 365 {
				sc.At(sc.Wake).Pass()
				told, err := time.Parse(time.RFC3339, toldTime(sc))
				sc.Must(err)
				told = told.In(location)
				if told.YearDay() != (first.YearDay()+day-1)%365+1 || !told.Equal(pt.At(sc.Second).Time) {
					t.Fatalf("run %d is for %s, and began at %s", sc.Status().Run, told, pt.At(sc.Second))
				}
				if told.Format("15:04") != first.Format("15:04") {
					shifted++
				}
				sc.Exit(0).Pass()
				sc.Gone().Pass()
			}
			if status := sc.Status(); status.Run != 365 || status.Schedule.Skipped != nil || shifted != 1 {
				t.Errorf("%d of %d runs were at another time of day, want the one after the gap; skipped: %v", shifted, status.Run, status.Schedule.Skipped)
			}
		})
	}
}

func TestATickDuringARun(t *testing.T) {
	t.Run("is skipped", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapSkip)
		sc.WakesAt(2 * st.Hour)
		sc.At(2 * st.Hour).Expect("Running/RunnerStarted")
		sc.Exit(0).Pass()
		is(sc, "run 1 for 01:00, 1 Overlap")
		is(next(sc.At(3*st.Hour)), "run 2 for 03:00, 1 Overlap")
	})
	t.Run("is queued, the latest only", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapQueue)
		sc.At(2 * st.Hour).Pass()
		sc.At(3 * st.Hour).Pass()
		is(next(sc.At(3*st.Hour+5).Exit(1)), "run 2 for 03:00, 1 Overlap")
	})
	t.Run("is queued until its deadline", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapQueue, func(s *st.Spec) { s.Schedule.StartingDeadlineSeconds = new(int32(60)) })
		sc.At(2 * st.Hour).Pass()
		sc.At(2*st.Hour + 61).Exit(0).Pass()
		is(sc, "run 1 for 01:00, 1 Missed")
	})
	t.Run("replaces it", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapReplace)
		sc.At(2 * st.Hour).Expect("Finalizing/Restarted, delete 1-1, Finalizing/Restarted")
		is(next(sc.Exit(143)), "run 2 for 02:00")
	})
	t.Run("replaces it with nothing if the schedule is then suspended", func(t *testing.T) {
		sc := ticked(t, v1alpha1.OverlapReplace)
		sc.At(2 * st.Hour).Pass()
		sc.Edit(func(s *st.Spec) { s.Schedule.Suspend = true }).Exit(143).Pass()
		sc.Gone().Expect("Stopped/Restarted, remove finalizer")
	})
}

func TestOneRunMakesUpForAnOutage(t *testing.T) {
	// The runner exits at once, and no manager sees that.
	is(next(ticked(t, v1alpha1.OverlapSkip).Exit(0).At(5*st.Hour+600)), "run 2 for 05:00, 3 Missed")

	sc := ticked(t, v1alpha1.OverlapSkip, func(s *st.Spec) { s.Schedule.StartingDeadlineSeconds = new(int32(599)) })
	sc.Exit(0).At(5*st.Hour + 600).Pass()
	is(sc, "run 1 for 01:00, 4 Missed")
	sc.WakesAt(6 * st.Hour)
}

func TestOnlyATickOrARestartStartsAScheduledRun(t *testing.T) {
	sc := st.New(t, st.Scheduled(st.Hourly))
	sc.Pass()
	sc.Says("The next tick is at 2026-01-01T01:00:00Z")
	sc.Set(v1alpha1.EngineStateStop).Expect("Idle/StopRequested")
	sc.WakesAt(0)
	sc.At(2*st.Hour + 1).Expect("")
	sc.Set(v1alpha1.EngineStateActive).Expect("Idle/Scheduled")
	sc.Edit(func(s *st.Spec) { s.Schedule.Suspend = true }).Pass()
	sc.At(5*st.Hour + 1).Edit(func(s *st.Spec) { s.Schedule.Suspend = false }).Expect("Idle/Scheduled")
	sc.At(5*st.Hour + 1800).Edit(func(s *st.Spec) { s.Schedule.Cron = "*/10 * * * *" }).Edit(st.Image("other")).Expect("Idle/Scheduled")
	is(sc, "run 0, 2 Stopped, 3 Suspended")
	sc.Edit(func(s *st.Spec) { s.Schedule = nil }).Expect("Idle/OnRequest")

	sc.Edit(st.Scheduled(st.Hourly)).Set(v1alpha1.EngineStateRestart).Pass()
	sc.Pod(pt.Running("runner")).Pass()
	is(sc, "run 1")
}

func TestAnUncleanEndSkipsTicksUntilARestart(t *testing.T) {
	sc := ticked(t, v1alpha1.OverlapQueue)
	sc.At(2 * st.Hour).Pass()
	const changed = `{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}`
	sc.Pod(pt.Exited("runner", 0, "", changed), pt.Phase(corev1.PodSucceeded, "")).Pass()
	sc.At(3 * st.Hour).Pass()
	is(sc, "run 1 for 01:00, 2 Unclean")
	if sc.Status().Schedule.LastSuccess != nil {
		t.Error("an unclean end counts as a success")
	}
	next(sc.Set(v1alpha1.EngineStateRestart)).Exit(0).Pass()
	if last := sc.Status().Schedule.LastSuccess; !last.Equal(new(pt.At(3 * st.Hour))) {
		t.Errorf("the last success is %v", last)
	}
	is(next(sc.At(4*st.Hour)), "run 3 for 04:00, 2 Unclean")
}

func TestABadScheduleLeavesTheRunAlone(t *testing.T) {
	sc := ticked(t, v1alpha1.OverlapReplace)
	sc.Edit(func(s *st.Spec) { s.Schedule.Cron = "61 * * * *" }).Expect("Running/RunnerStarted")
	sc.Says(`No tick starts a run, because cron "61 * * * *" is not valid`)
	sc.At(5 * st.Hour).Exit(0).Expect("Completed/RunnerSucceeded, release 1-1, remove finalizer")
	if stalled := enginestate.Condition(sc.Status(), v1alpha1.ConditionStalled); stalled.Reason != "InvalidSchedule" || stalled.Status != "True" {
		t.Errorf("Stalled is %+v", stalled)
	}
	sc.Edit(st.Scheduled(st.Hourly)).Expect("Completed/RunnerSucceeded")
	sc.WakesAt(6 * st.Hour)
}

func TestAFinalizerAloneDoesNotStartAnEngineThatWaitsToBeAsked(t *testing.T) {
	sc := st.New(t, st.Scheduled(st.Hourly))
	engine := sc.Engine()
	engine.Finalizers = []string{v1alpha1.FinalizerCleanup}
	sc.Replace(engine)
	sc.Expect("Idle/Scheduled, remove finalizer")
}

func TestTicksThatAManagerAtWorkSeesTooLateHaveTheirTrueCause(t *testing.T) {
	sc := st.New(t, st.Scheduled(v1alpha1.ScheduleSpec{Cron: "@every 1s"}))
	sc.Pass()
	is(next(sc.At(4)), "run 1 for 00:00, 3 Late")
	sc.At(9).Pass()
	is(sc, "run 1 for 00:00, 3 Late, 5 Overlap")
}

func TestTicksInARowThatStartNothingAreCounted(t *testing.T) {
	sc := ticked(t, v1alpha1.OverlapSkip)
	inARow := func(want int32) {
		t.Helper()
		if got := sc.Status().Schedule.SkippedInARow; got != want {
			t.Fatalf("at second %d: %d ticks in a row, want %d", sc.Second, got, want)
		}
	}
	sc.At(2 * st.Hour).Pass()
	sc.At(3 * st.Hour).Pass()
	inARow(2)
	sc.Edit(func(s *st.Spec) { s.Schedule.Suspend = true }).Pass()
	sc.At(5*st.Hour + 1).Edit(func(s *st.Spec) { s.Schedule.Suspend = false }).Pass()
	inARow(2)
	sc.Exit(1).Pass()
	inARow(0)
	sc.At(9 * st.Hour).Pass()
	inARow(3)
	next(sc)
	inARow(0)
}

// behindALock is a scene whose run for the first hour waits for a lock, with a rival after it in the queue.
func behindALock(t *testing.T, schedule v1alpha1.ScheduleSpec) *st.Scene {
	sc := st.New(t, st.Scheduled(schedule), func(s *st.Spec) { s.Lock = &v1alpha1.LockSpec{Name: "db"} })
	sc.Add(&v1alpha1.RunLock{
		ObjectMeta: metav1.ObjectMeta{Namespace: st.EngineKey.Namespace, Name: "db"},
		Holders:    []v1alpha1.LockClaim{{Engine: "holder", EngineUID: "holder", Run: 1, Limit: 1}},
	})
	sc.Pass()
	sc.At(st.Hour).Pass()
	sc.Says("number 1 in the queue")
	lock := st.Get[v1alpha1.RunLock](sc.Stage, "db")
	lock.Waiters = append(lock.Waiters, v1alpha1.LockClaim{Engine: "rival", EngineUID: "rival", Run: 1, Limit: 1})
	sc.Replace(lock)
	return sc
}

func unlock(sc *st.Scene) *st.Scene {
	lock := st.Get[v1alpha1.RunLock](sc.Stage, "db")
	lock.Holders = nil
	sc.Replace(lock)
	return sc
}

func TestTheStartingDeadlineHoldsBehindALock(t *testing.T) {
	sc := behindALock(t, v1alpha1.ScheduleSpec{Cron: "@hourly", StartingDeadlineSeconds: new(int32(60))})
	sc.At(st.Hour + 60).Pass()
	sc.WakesAt(st.Hour + 61)
	unlock(sc.At(st.Hour + 600)).Expect("Failed/TickMissed, remove finalizer")
	sc.Says("Lock db is held")
	is(sc, "run 1, 1 Missed")
	if sc.Status().Schedule.SkippedInARow != 1 {
		t.Errorf("the schedule is %+v", sc.Status().Schedule)
	}
}

func TestUnderReplaceARunKeepsItsPlaceForALockAndTakesTheNewerTick(t *testing.T) {
	sc := behindALock(t, v1alpha1.ScheduleSpec{Cron: "@hourly", Overlap: v1alpha1.OverlapReplace})
	sc.At(2 * st.Hour).Pass()
	sc.At(3 * st.Hour).Pass()
	is(next(unlock(sc)), "run 1 for 03:00, 2 Overlap")
}

func TestTicksFromBeforeTheManagerBeganAreMissed(t *testing.T) {
	sc := st.New(t, st.Scheduled(v1alpha1.ScheduleSpec{Cron: "@every 1s"}))
	is(next(sc.At(4)), "run 1 for 00:00, 3 Missed")
}
