package workers_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
	"github.com/runengine/runengine/pkg/runner"
)

// failedAtMigrate has passed backup and prepare, and not come to verify.
func failedAtMigrate(t *testing.T, edits ...func(*st.Spec)) *st.Scene {
	sc := st.New(t, append([]func(*st.Spec){st.Steps("backup", "prepare", "migrate", "verify")}, edits...)...)
	sc.RunsStep("backup").Reports(0, "runengine: output FILE=a.sql\n").RunsStep("prepare").Exit(0).RunsStep("migrate").Exit(1).Pass()
	if sc.Status().Teardown != nil {
		sc.Exit(0)
	}
	sc.RestsAt(1, v1alpha1.ReasonRunnerFailed)
	return sc
}

func survives(step string) func(*st.Spec) {
	return st.Step(step, func(s *v1alpha1.Step) { s.SurvivesTeardown = true })
}

func TestContinueStartsAtTheStepThatFailedWithTheEarlierOutputs(t *testing.T) {
	sc := failedAtMigrate(t).Edit(st.Step("migrate", func(s *v1alpha1.Step) { s.Image = "mended" }))
	asked(sc, v1alpha1.EngineStateContinue).RunsStep("migrate")
	expect.Equal(t, "its image and its output", []string{sc.LastPod().Spec.Containers[0].Image, sc.Variable("RUNENGINE_OUTPUT_FILE")}, []string{"mended", "a.sql"})
	sc.Exit(0).RunsStep("verify").Exit(1).RestsAt(2, v1alpha1.ReasonRunnerFailed)

	asked(sc, v1alpha1.EngineStateContinue).RunsStep("verify").Exit(0).RestsAt(3, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the outputs", sc.Status().Outputs, map[string]string{"FILE": "a.sql"})
	asked(sc, v1alpha1.EngineStateContinue).RestsAt(4, v1alpha1.ReasonAlreadyDone)
	asked(sc, v1alpha1.EngineStateContinue).RestsAt(5, v1alpha1.ReasonAlreadyDone)
	asked(sc, v1alpha1.EngineStateRestart).RunsStep("backup")
}

func TestAfterATeardownContinueSkipsOnlyTheStepsThatSurviveIt(t *testing.T) {
	for want, edits := range map[string][]func(*st.Spec){
		"backup":  {st.WithTeardown, survives("prepare")},
		"prepare": {st.WithTeardown, survives("backup")},
		"migrate": {st.WithTeardown, survives("backup"), survives("prepare")},
	} {
		asked(failedAtMigrate(t, edits...), v1alpha1.EngineStateContinue).RunsStep(want)
	}
}

func TestAnEditThatWouldRepeatAStepIsRefusedAndLosesNothing(t *testing.T) {
	for want, edit := range map[string]func(*st.Spec){
		"step backup has done work in the run that it continues, and may have been renamed to dump":       st.Steps("dump", "prepare", "migrate", "verify"),
		"step prepare has done work in the run that it continues, and would do that again after step fix": st.Steps("backup", "fix", "prepare", "migrate"),
		"only one of this run and the one that it continues has steps":                                    st.Steps(),
	} {
		sc := asked(failedAtMigrate(t).Edit(edit), v1alpha1.EngineStateContinue)
		sc.RestsAt(2, v1alpha1.ReasonInvalidSpec)
		sc.Says(want)
		sc.Edit(st.Steps("backup", "prepare", "migrate", "verify")).RunsStep("migrate")
	}
}

func TestAStepThatHasLeftTheSpecIsNamed(t *testing.T) {
	sc := asked(failedAtMigrate(t).Edit(st.Steps("backup", "verify")), v1alpha1.EngineStateContinue).RunsStep("verify")
	sc.Exit(0).RestsAt(2, v1alpha1.ReasonRunnerSucceeded)
	sc.Says("had steps that the spec no longer has: prepare, migrate.")

	asked(failedAtMigrate(t).Edit(st.Steps("backup", "prepare", "fix", "upgrade")), v1alpha1.EngineStateContinue).RunsStep("fix").Says("no longer has: migrate.")
}

func tenantsOfMigrate(all ...string) func(*st.Spec) {
	return st.Step("migrate", func(s *v1alpha1.Step) { s.Workers = &v1alpha1.WorkersSpec{Values: all, Parallelism: 1} })
}

func failedAtTenantB(t *testing.T, edits ...func(*st.Spec)) *st.Scene {
	sc := st.New(t, slices.Concat([]func(*st.Spec){st.Steps("backup", "migrate", "verify"), tenantsOfMigrate("a", "b")}, edits)...).RunsStep("backup").Exit(0)
	sc.Runs("a").WorkerReports("a", 0, "runengine: output ROWS=1\n").Runs("b").Ends(1, "b").RestsAt(1, v1alpha1.ReasonRunnerFailed)
	return sc
}

func TestContinueSkipsTheWorkersOfAStepByValueAndKeepsTheirLines(t *testing.T) {
	sc := asked(failedAtTenantB(t).Edit(tenantsOfMigrate("b", "a")), v1alpha1.EngineStateContinue)
	sc.Runs("b").WorkerReports("b", 0, "runengine: output ROWS=2\n").RunsStep("verify")
	expect.Equal(t, "the output", sc.Variable("RUNENGINE_OUTPUT_ROWS"), "2\n1")

	sc = asked(failedAtTenantB(t).Edit(tenantsOfMigrate("a")), v1alpha1.EngineStateContinue).RunsStep("verify")
	expect.Equal(t, "the output", sc.Variable("RUNENGINE_OUTPUT_ROWS"), "1")
}

// successor is a new engine of that spec, which finds only the marker.
func successor(t *testing.T, earlier *st.Scene) *st.Scene {
	marker := st.Get[v1alpha1.RunMarker](earlier.Stage, runner.MarkerName("e", "41"))
	marker.EngineUID = "old"
	sc := st.New(t, func(s *st.Spec) { *s = earlier.Engine().Spec })
	sc.Add(marker)
	return sc
}

func TestUnderOnceANewEngineContinuesByItself(t *testing.T) {
	sc := successor(t, failedAtMigrate(t, st.RunID("41"))).RunsStep("migrate")
	expect.Equal(t, "the output", sc.Variable("RUNENGINE_OUTPUT_FILE"), "a.sql")
	sc.Exit(0).RunsStep("verify").Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	successor(t, sc).RestsAt(1, v1alpha1.ReasonAlreadyDone)

	successor(t, failedAtTenantB(t, st.RunID("41"))).Runs("b").Ends(0, "b").RunsStep("verify")
}

func TestUnderOnceWhatIsUnclearOrTornDownWaitsForAPerson(t *testing.T) {
	sc := successor(t, failedAtMigrate(t, st.RunID("41"), st.WithTeardown, survives("backup")))
	sc.RestsAt(1, v1alpha1.ReasonWaitingForRestart)
	asked(sc, v1alpha1.EngineStateContinue).RunsStep("prepare")

	lost := st.New(t, st.Steps("backup", "migrate"), st.RunID("41"), st.RetryLimit(3)).RunsStep("backup").Exit(0).RunsStep("migrate")
	sc = successor(t, lost)
	sc.RestsAt(1, v1alpha1.ReasonWaitingForRestart)
	sc.Says("it goes on at step migrate")
	asked(sc, v1alpha1.EngineStateContinue).RunsStep("migrate")

	lost.Pod(pt.Unknown("runner"), pt.Phase(corev1.PodFailed, "")).At(100).RestsAt(1, v1alpha1.ReasonRunnerLost)
	successor(t, lost).RestsAt(1, v1alpha1.ReasonWaitingForRestart)
}

func TestAMarkerThatIsLeftOpenCountsOnTheTeardown(t *testing.T) {
	killed := st.New(t, st.Steps("backup", "prepare", "migrate"), st.RunID("41"), st.WithTeardown, survives("backup"))
	sc := successor(t, killed.RunsStep("backup").Exit(0).RunsStep("prepare").Exit(0).RunsStep("migrate"))
	sc.RestsAt(1, v1alpha1.ReasonWaitingForRestart)
	sc.Says("may have undone steps that passed")
	asked(sc, v1alpha1.EngineStateContinue).RunsStep("prepare")
}

func TestARenameIsRefusedAlsoBehindANewStepThatTheTeardownUndoes(t *testing.T) {
	sc := failedAtMigrate(t, st.WithTeardown).Edit(st.Steps("check", "dump", "migrate")).Edit(survives("dump"))
	asked(sc, v1alpha1.EngineStateContinue).RestsAt(2, v1alpha1.ReasonInvalidSpec)
	sc.Says("may have been renamed to dump")
}

func TestARunThatIsStoppedBeforeItsRetryKeepsTheWorkersThatItSkipped(t *testing.T) {
	together := st.Step("load", func(s *v1alpha1.Step) { s.Workers = &v1alpha1.WorkersSpec{Count: 2, StartTogether: true} })
	for _, id := range []string{"", "41"} {
		sc := st.New(t, st.Steps("load", "judge"), together, st.RunID(id)).Runs("0", "1").Ends(0, "0").Runs("1")
		sc.Ends(1, "1").RestsAt(1, v1alpha1.ReasonRunnerFailed)
		asked(sc.At(100).Edit(st.RetryLimit(1)), v1alpha1.EngineStateContinue).Runs("1")
		sc.Edit(func(s *st.Spec) { s.Retry.BackoffSeconds = new(int32(300)) }).Ends(1, "1").RestsAt(2, v1alpha1.ReasonBackingOff)
		asked(sc, v1alpha1.EngineStateStop).RestsAt(2, v1alpha1.ReasonStopRequested)
		asked(sc, v1alpha1.EngineStateContinue).Runs("1")
	}
}

func TestAStepThatHasPassedDoesNotRunAgainAfterItWasRemovedAndPutBack(t *testing.T) {
	for _, id := range []string{"", "41"} {
		sc := asked(failedAtMigrate(t, st.RunID(id)).Edit(st.Steps("backup", "migrate", "verify")), v1alpha1.EngineStateContinue)
		sc.RunsStep("migrate").Exit(0).RunsStep("verify").Exit(1).RestsAt(2, v1alpha1.ReasonRunnerFailed)
		asked(sc.Edit(st.Steps("backup", "migrate", "prepare", "verify")), v1alpha1.EngineStateContinue).RestsAt(3, v1alpha1.ReasonInvalidSpec)
		sc.Says("step prepare had done work before it was removed")
		if id != "" {
			successor(t, sc).RestsAt(1, v1alpha1.ReasonInvalidSpec)
		}
		sc.Edit(st.Steps("backup", "migrate", "verify")).RunsStep("verify")
	}
}

func TestAContinuedStepThatPassesWithNoPodHavingStartedIsNotBegunAnew(t *testing.T) {
	tolerant := st.Step("migrate", func(s *v1alpha1.Step) { s.Workers.TolerateFailures = 1 })
	withInit := func(s *st.Spec) {
		s.Template.Spec.InitContainers, s.Retry.RepeatInit = []corev1.Container{{Name: "seed", Image: "image"}}, true
	}
	sc := asked(failedAtTenantB(t).Edit(tolerant).Edit(withInit), v1alpha1.EngineStateContinue)
	sc.Pass()
	sc.Pod(pt.Bound, pt.Exited("seed", 1, "", ""), pt.Waiting("runner", "PodInitializing", ""), pt.Phase(corev1.PodFailed, "")).Pass()
	sc.RunsStep("verify")
}
