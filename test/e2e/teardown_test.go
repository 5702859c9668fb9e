//go:build e2e

package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/report"
)

const toldLine = "that is all I was told"

// undoWith returns a cleanup whose teardown prints its environment and then follows steps.
func (ns *namespace) undoWith(steps ...step) v1alpha1.CleanupSpec {
	return v1alpha1.CleanupSpec{Teardown: &v1alpha1.Teardown{Command: ns.script(printEnv, say(toldLine), slices.Concat(steps...))}}
}

// told is what a teardown found in its environment.
type told struct {
	Outcome outcome
	Outputs map[string]string
	Changed []v1alpha1.TargetStatus
}

func (ns *namespace) toldToTeardown(pod string) told {
	ns.t.Helper()
	ns.awaitLog(pod, toldLine)
	env := map[string]string{}
	for line := range strings.Lines(ns.logs(pod)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		env[name] = value
	}
	got := told{Outcome: outcome{v1alpha1.Phase(env[v1alpha1.EnvOutcome]), v1alpha1.Reason(env[v1alpha1.EnvReason])}}
	ns.must(json.Unmarshal([]byte(env[v1alpha1.EnvOutputs]), &got.Outputs))
	ns.must(json.Unmarshal([]byte(env[v1alpha1.EnvChangedTargets]), &got.Changed))
	return got
}

// awaitTeardown returns the name of the teardown's pod once its script runs.
func (ns *namespace) awaitTeardown(engine *v1alpha1.RunEngine) string {
	ns.t.Helper()
	ns.awaitStatus(engine, "to run its teardown", func(s *v1alpha1.RunEngineStatus) bool {
		return s.Teardown != nil && s.Teardown.PodUID != ""
	})
	ns.t.Logf("%s/%s: %s", engine.Status.Phase, engine.Status.Reason, engine.Status.Message)
	expect.Equal(ns.t, "phase", engine.Status.Phase, v1alpha1.PhaseFinalizing)
	ns.awaitLog(engine.Status.Teardown.PodName, toldLine)
	return engine.Status.Teardown.PodName
}

func (ns *namespace) wantTeardown(engine *v1alpha1.RunEngine, state v1alpha1.TeardownState, try int32) {
	ns.t.Helper()
	if got := engine.Status.Teardown; got == nil || got.State != state || got.Try != try {
		ns.t.Errorf("the teardown is %+v, want %s at try %d", got, state, try)
	}
}

// teardownsEver returns the names of the teardown pods that the journal has seen, oldest first.
func (ns *namespace) teardownsEver() []string {
	var seen []string
	for _, e := range ns.journal.read() {
		if e.pod.Labels[v1alpha1.LabelRole] == v1alpha1.RoleTeardown && !slices.Contains(seen, e.pod.Name) {
			seen = append(seen, e.pod.Name)
		}
	}
	return seen
}

func (ns *namespace) awaitNoRevision() {
	ns.t.Helper()
	expect.Eventually(ns.t, "all ControllerRevisions to go", func() error {
		var revisions appsv1.ControllerRevisionList
		ns.must(api.List(ns.ctx, &revisions, client.InNamespace(ns.name)))
		return expect.That(len(revisions.Items) == 0, "%v remain", names(revisions.Items))
	})
}

const changedLine = "changed the cart"

// changeCart reports a change through the termination message alone.
func (ns *namespace) changeCart() step {
	return slices.Concat(ns.leaveReport(report.Report{
		Targets: ns.cartTarget(v1alpha1.TargetChanged, "replicas=3"), Outputs: map[string]string{"p99": "212ms"},
	}), say(changedLine))
}

// wantToldOfCart also checks that the teardown is all that runs.
func (ns *namespace) wantToldOfCart(pod string, how outcome) {
	ns.t.Helper()
	want := told{how, map[string]string{"p99": "212ms"}, ns.cartTarget(v1alpha1.TargetChanged, "replicas=3")}
	expect.Equal(ns.t, "what the teardown was told", ns.toldToTeardown(pod), want)
	ns.wantProcesses(1)
}

func TestTeardownFollowsEveryEndingAndIsToldWhatChanged(t *testing.T) {
	t.Parallel()
	finish := func(ns *namespace, _ *v1alpha1.RunEngine) { ns.open("finish") }
	request := func(state v1alpha1.EngineState) func(*namespace, *v1alpha1.RunEngine) {
		return func(ns *namespace, engine *v1alpha1.RunEngine) { ns.setState(engine, state) }
	}
	deletePod := func(ns *namespace, engine *v1alpha1.RunEngine) { ns.delete(ns.pod(engine.Status.PodName)) }
	for name, ending := range map[string]struct {
		script step
		end    func(*namespace, *v1alpha1.RunEngine)
		want   outcome
	}{
		"success":    {awaitGate("finish"), finish, completed},
		"failure":    {slices.Concat(awaitGate("finish"), exit(3)), finish, failed(v1alpha1.ReasonRunnerFailed)},
		"stop":       {untilStopped, request(v1alpha1.EngineStateStop), stopped},
		"kill":       {ignoreTerm, request(v1alpha1.EngineStateKill), stopped},
		"disruption": {untilStopped, deletePod, failed(v1alpha1.ReasonDisrupted)},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.start(ns.engine("chaos", ns.changeCart(), ending.script).Cleanup(ns.undoWith(awaitGate("undone"))))
			ns.awaitLog(engine.Status.PodName, changedLine)
			ending.end(ns, engine)
			pod := ns.awaitTeardown(engine)
			ns.wantToldOfCart(pod, ending.want)

			ns.open("undone")
			ns.awaitOutcome(engine, 1, ending.want)
			expect.Equal(t, "teardown pods", ns.teardownsEver(), []string{pod})
			expect.Equal(t, "targets", engine.Status.Targets, ns.cartTarget(v1alpha1.TargetReverted, "replicas=3"))
			ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
			ns.awaitRelease(engine)
			ns.awaitNoRevision()

			ns.delete(engine)
			ns.awaitNothingLeft()
		})
	}
}

func TestTeardownOutlivesTheDeadlineOfARunThatTimedOut(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("slow", ns.changeCart(), untilStopped).Cleanup(ns.undoWith(sleep(3), awaitGate("undone"))))
	ns.awaitLog(engine.Status.PodName, changedLine)
	ns.edit(engine, func() { engine.Spec.TimeoutSeconds = new(int32(1)) })
	ns.wantToldOfCart(ns.awaitTeardown(engine), failed(v1alpha1.ReasonTimedOut))

	ns.open("undone")
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonTimedOut))
	ns.wantTeardown(engine, v1alpha1.TeardownSucceeded, 1)
}

func TestRestartWaitsForTheTeardown(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("again", ns.changeCart(), untilStopped).Cleanup(ns.undoWith(awaitGate("undone"))))
	ns.awaitLog(engine.Status.PodName, changedLine)
	ns.setState(engine, v1alpha1.EngineStateRestart)
	ns.wantToldOfCart(ns.awaitTeardown(engine), restarted)
	ns.wantRunnersEver(engine, 1)

	ns.open("undone")
	ns.awaitRunning(engine, 2)
	ns.wantHistory(engine, restarted)
	expect.Equal(t, "targets left changed", engine.Status.History[0].ChangedTargets, nil)
}

func TestTeardownRunsBetweenRetries(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("flaky", ns.changeCart(), exit(3)).Spec(retryOnce).Cleanup(ns.undoWith(awaitGate("undone"))))
	ns.wantToldOfCart(ns.awaitTeardown(engine), failed(v1alpha1.ReasonRunnerFailed))
	ns.wantRunnersEver(engine, 1)

	ns.open("undone")
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantRunnersEver(engine, 2)
	expect.Equal(t, "teardowns", len(ns.teardownsEver()), 2)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func TestDeletedEngineRunsTheTeardownItStartedWithAndLeavesNothing(t *testing.T) {
	t.Parallel()
	for _, propagation := range []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground} {
		t.Run(string(propagation), func(t *testing.T) {
			ns := parallel(t)
			cleanup := ns.undoWith(awaitGate("undone"))
			cleanup.Resources = []v1alpha1.CleanupResource{declaredConfigMaps}
			engine := ns.start(ns.engine("deleted", ns.spawnConfigMap(), ns.changeCart(), untilStopped).Env("VERSION", "old").Cleanup(cleanup))
			ns.awaitLog(engine.Status.PodName, changedLine)
			ns.edit(engine, func() {
				engine.Spec.Template.Spec.Containers[0].Image = unpullableImage
				engine.Spec.Env, engine.Spec.Cleanup.Teardown = nil, nil
			})
			ns.delete(engine, client.PropagationPolicy(propagation))

			pod := ns.awaitTeardown(engine)
			ns.wantToldOfCart(pod, outcome{v1alpha1.PhaseStopped, v1alpha1.ReasonEngineDeleted})
			expect.Contains(t, "logs", ns.logs(pod), "VERSION=old\n")
			ns.wantGone(&corev1.ConfigMap{ObjectMeta: named("scratch")})

			ns.open("undone")
			ns.awaitGone(engine)
			expect.Equal(t, "teardown pods", ns.teardownsEver(), []string{pod})
			ns.wantNothingLeft()
			ns.awaitNoRevision()
		})
	}
}

func TestFailingTeardownGetsThreeTriesAndTheOutcomeStands(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("botched", ns.changeCart()).Cleanup(ns.undoWith(leaveMessage("cannot undo"), exit(5))))

	ns.awaitOutcome(engine, 1, completed)
	ns.wantTeardown(engine, v1alpha1.TeardownFailed, 3)
	expect.Equal(t, "targets", engine.Status.Targets, ns.cartTarget(v1alpha1.TargetChanged, "replicas=3"))
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	expect.Contains(t, "condition", ns.conditionMessage(engine, v1alpha1.ConditionCleanedUp), "cannot undo", "cart")
	ns.plugin("acknowledge", engine.Name).exits(0)
	ns.awaitRelease(engine)
}

func TestTeardownThatHangsIsEndedByItsOwnDeadline(t *testing.T) {
	ns := parallel(t)
	cleanup := ns.undoWith(untilStopped)
	cleanup.Teardown.TimeoutSeconds = new(int32(2))
	engine := ns.submit(ns.engine("hung").TerminationGracePeriod(1).Cleanup(cleanup))

	ns.awaitOutcome(engine, 1, completed)
	ns.wantTeardown(engine, v1alpha1.TeardownFailed, 3)
	expect.Contains(t, "condition", ns.conditionMessage(engine, v1alpha1.ConditionCleanedUp), "timeoutSeconds")
	ns.wantProcesses(0)
}

func TestRunnerThatNeverStartedGetsNoTeardown(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("early").Runner(needsPassword).Cleanup(ns.undoWith()))
	ns.awaitWorstPod(engine, v1alpha1.PodError, "CreateContainerConfigError")
	ns.setState(engine, v1alpha1.EngineStateStop)

	ns.awaitOutcome(engine, 1, stopped)
	expect.Equal(t, "teardown pods", ns.teardownsEver(), nil)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func TestNamespaceGoesAwayAlthoughItsTeardownCannotRun(t *testing.T) {
	ns := parallel(t)
	cleanup := ns.undoWith()
	cleanup.Resources = []v1alpha1.CleanupResource{declaredConfigMaps}
	engine := ns.start(ns.engine("doomed", ns.spawnConfigMap(), ns.changeCart(), untilStopped).Cleanup(cleanup))
	ns.awaitLog(engine.Status.PodName, changedLine)
	object := &corev1.Namespace{ObjectMeta: named(ns.name)}
	ns.delete(object)

	ns.awaitGone(object)
	ns.wantProcesses(0)
}
