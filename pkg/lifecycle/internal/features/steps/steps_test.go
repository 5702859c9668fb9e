package steps_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

var three = st.Steps("backup", "migrate", "verify")

const changesCart = "runengine: target Deployment.apps/cart Changed replicas=3\n"

func TestStepsRunInOrderAndHandOnTheirOutputs(t *testing.T) {
	sc := st.New(t, three).RunsStep("backup")
	sc.Says("This is step backup, 1 of 3.")
	sc.Reports(0, "runengine: output file=a \"b\" $(X)\nc\n").Expect("Initialized/PodPending, release 1-1, create 1-2")
	sc.RunsStep("migrate")
	expect.Equal(t, "its variables", []string{sc.Variable("RUNENGINE_OUTPUT_FILE"), sc.Variable(v1alpha1.EnvAttempt)}, []string{"a \"b\" $$(X)\nc", "1"})
	sc.Exit(0).RunsStep("verify").Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the steps", sc.StepStates(), []string{"backup Passed", "migrate Passed", "verify Passed"})
	expect.Equal(t, "the outputs", sc.Status().Outputs, map[string]string{"file": "a \"b\" $(X)\nc"})
	expect.Equal(t, "pods", sc.Pods(), 3)
}

func TestNoStepStartsBeforeAllOfTheLastIsDead(t *testing.T) {
	sc := st.New(t, three).RunsStep("backup").Spawn("helper", pt.Running("main"))
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonStepPassed)
	sc.Says("Step backup has passed.")
	sc.Gone().RunsStep("migrate")
}

func TestWhatAnotherKindControlsStaysUntilTheLastStepHasEnded(t *testing.T) {
	ofReplicaSet := func(pod *corev1.Pod) {
		pod.OwnerReferences = []metav1.OwnerReference{{Kind: "ReplicaSet", Name: "db", UID: "db", Controller: new(true)}}
	}
	sc := st.New(t, st.Steps("up", "test"), declaresDeployments).RunsStep("up").Spawn("db", ofReplicaSet, pt.Running("main"))
	expect.Contains(t, "the writes", sc.Exit(0).RunsStep("test").Exit(0).Pass(), "delete db")

	sc = st.New(t, st.Steps("up", "test")).RunsStep("up").Spawn("db", ofReplicaSet, pt.Running("main"))
	expect.Contains(t, "the writes with no kind declared", sc.Exit(0).Pass(), "delete db")
}

func declaresDeployments(s *st.Spec) {
	s.Cleanup.Resources = []v1alpha1.CleanupResource{{Group: "apps", Resource: "deployments"}}
}

func TestContinueRepeatsAStepWhoseObjectsTheCleanupHasRemoved(t *testing.T) {
	sc := st.New(t, st.Steps("up", "test"), declaresDeployments).RunsStep("up").Exit(0).RunsStep("test").Exit(1)
	sc.RestsAt(1, v1alpha1.ReasonRunnerFailed)
	continued(sc).RunsStep("up")
}

func continued(sc *st.Scene) *st.Scene {
	sc.Set(v1alpha1.EngineStateContinue).Pass()
	return sc.Gone()
}

func TestContinueSkipsNoStepThatHasOtherWorkersNow(t *testing.T) {
	tenants := func(values ...string) func(*st.Spec) {
		return func(s *st.Spec) {
			workersOf("backup", v1alpha1.WorkersSpec{Values: values})(s)
			workersOf("migrate", v1alpha1.WorkersSpec{Values: values})(s)
		}
	}
	sc := st.New(t, st.Steps("backup", "migrate"), tenants("acme", "globex")).Runs("acme", "globex")
	sc.WorkerReports("acme", 0, "runengine: output FILE=acme.sql\n").Ends(0, "globex").Runs("acme", "globex").Ends(1, "acme", "globex").RestsAt(1, v1alpha1.ReasonRunnerFailed)
	continued(sc.Edit(tenants("acme", "globex", "initech"))).RestsAt(2, v1alpha1.ReasonInvalidSpec)
	sc.Says("step backup has passed with other workers or values than it has now")
	sc.Edit(tenants("globex", "acme")).RestsAt(3, v1alpha1.ReasonInvalidSpec)
	sc.Says("the outputs of step backup have their lines in the order that its values had")
	sc.Edit(tenants("acme", "globex")).RunsStep("migrate")
}

func TestAnOutputThatFillsTheTerminationMessageIsNotLostInSilence(t *testing.T) {
	sc := st.New(t, three).RunsStep("backup").Reports(0, strings.Repeat("x", 4096))
	sc.RestsAt(1, v1alpha1.ReasonInvalidReport)
	sc.Says("it is cut off")
}

func TestTheFirstFailureEndsTheRunWithOneTeardown(t *testing.T) {
	sc := st.New(t, three, st.WithTeardown).RunsStep("backup").Reports(0, "runengine: output FILE=a.sql\n"+changesCart).RunsStep("migrate")
	expect.Contains(t, "the writes", sc.Exit(3).Pass(), "Finalizing/RunnerFailed", "create 1-2-t1")
	expect.Equal(t, "the teardown's output", sc.Variable("RUNENGINE_OUTPUT_FILE"), "a.sql")
	expect.Contains(t, "its targets", sc.Variable(v1alpha1.EnvChangedTargets), "replicas=3")
	expect.Equal(t, "its command", sc.LastPod().Spec.Containers[0].Command, []string{"/undo"})
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Says("In step migrate: The runner in pod")
	expect.Equal(t, "the steps", sc.StepStates(), []string{"backup Passed", "migrate Failed", "verify Skipped"})
	sc.CleanedUp(metav1.ConditionTrue)
}

func TestAStopBetweenTwoStepsIsNoSuccessAndHasItsTeardown(t *testing.T) {
	sc := st.New(t, three, st.WithTeardown).RunsStep("backup")
	expect.Contains(t, "the writes", sc.Exit(0).Set(v1alpha1.EngineStateStop).Pass(), "Finalizing/StopRequested")
	expect.Contains(t, "the writes", sc.Gone().Pass(), "create 1-2-t1")
	sc.Exit(0).Pass()
	sc.Gone().RestsAt(1, v1alpha1.ReasonStopRequested)
	sc.Says("Before step migrate: A stop was requested.")
	expect.Equal(t, "the steps", sc.StepStates(), []string{"backup Passed", "migrate Skipped", "verify Skipped"})
}

func TestEachStepHasItsOwnRetriesWithNoTeardownBetween(t *testing.T) {
	never := st.Step("verify", func(s *v1alpha1.Step) { s.Retry = &v1alpha1.RetrySpec{} })
	sc := st.New(t, three, st.RetryLimit(1), never, st.WithTeardown).RunsStep("backup")
	sc.Exit(1).RestsAt(1, v1alpha1.ReasonBackingOff)
	sc.Says("Attempt 2 starts at")
	sc.At(100).RunsStep("backup").Reports(0, changesCart).RunsStep("migrate").Reports(1, "runengine: output HALF=yes\n").RunsStep("migrate")
	expect.Equal(t, "its attempt", sc.Variable(v1alpha1.EnvAttempt), "2")
	sc.Exit(0).RunsStep("verify")
	expect.Equal(t, "a failed attempt's output", sc.Variable("RUNENGINE_OUTPUT_HALF"), "")
	expect.Contains(t, "the writes", sc.Exit(1).Pass(), "create 1-5-t1")
}

func TestAStepThatHasLeftAChangeIsNotRetried(t *testing.T) {
	sc := st.New(t, three, st.RetryLimit(3), st.WithTeardown).RunsStep("backup")
	expect.Contains(t, "the writes", sc.Reports(1, changesCart).Pass(), "create 1-1-t1")
	sc.Exit(0).At(100).RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Says("It is not retried, because it may have left a target Changed.")
}

func TestAStepsTimeoutCountsFromItsOwnBeginning(t *testing.T) {
	sc := st.New(t, three, st.Step("migrate", func(s *v1alpha1.Step) { s.TimeoutSeconds = new(int32(60)) })).RunsStep("backup")
	sc.At(500).Exit(0).RunsStep("migrate").At(560).RestsAt(1, v1alpha1.ReasonRunnerStarted)
	sc.At(561).RestsAt(1, v1alpha1.ReasonTimedOut)
	sc.Says("In step migrate: The step exceeded its timeoutSeconds of 60.")
}

func TestAReportCannotPassALaterStep(t *testing.T) {
	sc := st.New(t, three).RunsStep("backup").Reports(0, "runengine: step migrate Passed\nrunengine: step backup Passed 3 tables\n").RunsStep("migrate")
	expect.Equal(t, "the remark", sc.Status().Steps[0].Message, "3 tables")
	sc.Reports(0, "runengine: step migrate Failed no such table\n").RestsAt(1, v1alpha1.ReasonStepFailed)
}

func TestAnEditDoesNotReachTheLaterStepsOfARunThatHasStarted(t *testing.T) {
	sc := st.New(t, three).RunsStep("backup").Edit(st.Steps("other"))
	sc.Exit(0).RunsStep("migrate").Exit(0).RunsStep("verify").Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
}

func TestAnEditOfTheStepsCorrectsARunThatHasNotStarted(t *testing.T) {
	sc := st.New(t, three)
	sc.Refusal = apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota"))
	sc.RestsAt(1, v1alpha1.ReasonPodRefused)
	sc.Refusal = nil
	sc.Edit(st.Steps("other")).RunsStep("other").Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "the steps", sc.StepStates(), []string{"other Passed"})
}

func TestAPodThatWasBuiltForOtherStepsPassesNone(t *testing.T) {
	first := st.New(t, three)
	first.Pass()
	sc := st.New(t, st.Steps("other"))
	sc.Refusal = apierrors.NewTimeoutError("no answer", 0)
	sc.Pass()
	sc.Add(first.LastPod())
	sc.LastPodName = first.LastPodName
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerLost)
}

func workersOf(step string, workers v1alpha1.WorkersSpec) func(*st.Spec) {
	return st.Step(step, func(s *v1alpha1.Step) { s.Workers = &workers })
}

func TestAfterAStepWithWorkersAnOutputHasALineForEach(t *testing.T) {
	sc := st.New(t, st.Steps("load", "judge"), workersOf("load", v1alpha1.WorkersSpec{Count: 3, TolerateFailures: 1})).Runs("0", "1", "2")
	sc.WorkerReports("2", 0, "runengine: output RPS=30\n31\n").WorkerReports("1", 1, "runengine: step load Failed\n").Pass()
	sc.WorkerReports("0", 0, "runengine: output RPS=10\n").RunsStep("judge")
	expect.Equal(t, "its variables", []string{sc.Variable("RUNENGINE_OUTPUT_RPS"), sc.Variable(v1alpha1.EnvWorkers)}, []string{"10\n\n30\\n31", ""})
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
}

func TestNoStepJudgesOutputsThatAreNotWhole(t *testing.T) {
	sc := st.New(t, st.Steps("load", "judge"), workersOf("load", v1alpha1.WorkersSpec{Count: 12}))
	sc.Pass()
	var report strings.Builder
	for key := range 7 {
		fmt.Fprintf(&report, "runengine: output K%d=%s\n", key, strings.Repeat("x", 500))
	}
	for worker := range 12 {
		sc.WorkerReports(fmt.Sprint(worker), 0, report.String())
	}
	sc.RestsAt(1, v1alpha1.ReasonInvalidReport)
	sc.Says("the outputs of step load did not fit")
	expect.Equal(t, "the steps", sc.StepStates(), []string{"load Passed", "judge Skipped"})
}

func TestAMistakeInTheLastStepCostsNothing(t *testing.T) {
	withInit := func(s *st.Spec) { s.Template.Spec.InitContainers = []corev1.Container{{Name: "seed", Image: "image"}} }
	script := st.Step("verify", func(s *v1alpha1.Step) { s.Command = []string{"sh", "-c", "check $(RUNENGINE_OUTPUT_FILE)"} })
	for want, edit := range map[string]func(*st.Spec){
		`in step verify, the workers' values number 1 and 2 are both "a"`:             workersOf("verify", v1alpha1.WorkersSpec{Values: []string{"a", "a"}}),
		"in step verify, workers.canary is 3":                                         workersOf("verify", v1alpha1.WorkersSpec{Count: 2, Canary: 3}),
		"would run the init containers again: make steps of seed":                     withInit,
		"move it to the step that is to have workers":                                 st.Queue(v1alpha1.WorkersSpec{Count: 2}),
		`in step verify, container "runner" has $(RUNENGINE_OUTPUT_FILE) in a script`: script,
		"no pod can be built for step migrate": func(s *st.Spec) {
			s.Template.Spec.Containers, s.Steps[0].Image = nil, "image"
		},
	} {
		sc := st.New(t, three, edit)
		sc.RestsAt(1, v1alpha1.ReasonInvalidSpec)
		sc.Says(want)
		expect.Equal(t, "pods", sc.Pods(), 0)
	}

	sc := st.New(t, three)
	sc.DryRunRefusal = apierrors.NewBadRequest("requests must be less than limits")
	sc.RestsAt(1, v1alpha1.ReasonInvalidSpec)
	sc.Says("would reject the pod of step migrate: requests must be less than limits")
	expect.Equal(t, "pods", sc.Pods(), 0)
}

func TestAFinishedPodMakesRoomInAQuotaForTheDryRuns(t *testing.T) {
	withInit := func(s *st.Spec) { s.Template.Spec.InitContainers = []corev1.Container{{Name: "seed", Image: "image"}} }
	sc := st.New(t, three, withInit, st.RepeatInit(true), st.RetryLimit(1))
	sc.Pass()
	sc.Pod(pt.Bound, pt.Exited("seed", 1, "", ""), pt.Waiting("runner", "PodInitializing", ""), pt.Phase(corev1.PodFailed, "")).RestsAt(1, v1alpha1.ReasonBackingOff)
	sc.DryRunRefusal = apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota: few, requested: count/pods=1"))
	expect.Contains(t, "the writes", sc.At(100).Pass(), "delete 1-1")
}

func TestContinueBetweenTwoStepsLeavesTheRunAlone(t *testing.T) {
	sc := st.New(t, three, st.WithTeardown).RunsStep("backup").Spawn("helper", pt.Running("main"))
	sc.Exit(0).RestsAt(1, v1alpha1.ReasonStepPassed)
	sc.Set(v1alpha1.EngineStateContinue).Pass()
	sc.Gone().RunsStep("migrate").RestsAt(1, v1alpha1.ReasonRunnerStarted)
}

func TestAStepThatACorrectionPutsFirstHasItsOwnRetries(t *testing.T) {
	withInit := func(s *st.Spec) { s.Template.Spec.InitContainers = []corev1.Container{{Name: "seed", Image: "image"}} }
	retried := func(s *v1alpha1.Step) { s.Retry = &v1alpha1.RetrySpec{Limit: new(int32(1))} }
	sc := st.New(t, three, withInit, st.RepeatInit(true), st.Step("backup", retried))
	sc.Pass()
	sc.Pod(pt.Bound, pt.Exited("seed", 1, "", ""), pt.Waiting("runner", "PodInitializing", ""), pt.Phase(corev1.PodFailed, "")).RestsAt(1, v1alpha1.ReasonBackingOff)
	sc.Refusal = apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota"))
	sc.Edit(st.Steps("other", "backup")).Edit(st.Step("backup", retried)).RestsAt(1, v1alpha1.ReasonPodRefused)
	sc.RestsAt(1, v1alpha1.ReasonPodRefused)
	sc.Refusal = nil
	sc.Edit(st.Step("other", retried)).RunsStep("other").Exit(1).RestsAt(1, v1alpha1.ReasonBackingOff)
}

func TestARetryThatIsWithdrawnNamesItsStepOnce(t *testing.T) {
	sc := st.New(t, three, st.RetryLimit(1)).RunsStep("backup").Exit(1)
	sc.RestsAt(1, v1alpha1.ReasonBackingOff)
	sc.Edit(st.RetryLimit(0)).RestsAt(1, v1alpha1.ReasonRunnerFailed)
	sc.Says("The retry was withdrawn.")
	expect.Equal(t, "how often it names the step", strings.Count(sc.Status().Message, "In step backup"), 1)
}
