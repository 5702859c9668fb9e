//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/report"
)

func leaveMessage(text string) step { return step{"message", text} }

// leaveReport has the runner write r through pkg/report.
func (ns *namespace) leaveReport(r report.Report) step {
	ns.t.Helper()
	source, err := json.Marshal(r)
	ns.must(err)
	// Or the kubelet would expand $(VAR) in the runner's own command.
	return step{"report", strings.ReplaceAll(string(source), "$", "$$")}
}

// annotateReport needs allow("", "pods", "patch").
func (ns *namespace) annotateReport(r report.Report) step {
	ns.t.Helper()
	text, err := r.Encode()
	ns.must(err)
	return step{"annotate", text}
}

// allow gives the runner one more right.
func (ns *namespace) allow(group, resource, verb string) {
	ns.t.Helper()
	name := verb + "-" + resource
	ns.create(&rbacv1.Role{ObjectMeta: named(name), Rules: []rbacv1.PolicyRule{{APIGroups: []string{group}, Resources: []string{resource}, Verbs: []string{verb}}}})
	ns.create(&rbacv1.RoleBinding{
		ObjectMeta: named(name),
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: "default"}},
	})
}

func threeSteps(spec *v1alpha1.RunEngineSpec) {
	spec.Steps = []v1alpha1.Step{{Name: "inject"}, {Name: "hold"}, {Name: "verify"}}
}

// stepsIn returns the first of threeSteps, in these states.
func stepsIn(states ...v1alpha1.StepState) []v1alpha1.StepStatus {
	var steps []v1alpha1.StepStatus
	for i, name := range []string{"inject", "hold", "verify"}[:len(states)] {
		steps = append(steps, v1alpha1.StepStatus{Name: name, State: states[i]})
	}
	return steps
}

func (ns *namespace) awaitSteps(engine *v1alpha1.RunEngine, states ...v1alpha1.StepState) {
	ns.t.Helper()
	ns.awaitStatus(engine, fmt.Sprintf("to have the steps %v", states), func(s *v1alpha1.RunEngineStatus) bool {
		return equality.Semantic.DeepEqual(s.Steps, stepsIn(states...))
	})
}

func (ns *namespace) cartTarget(state v1alpha1.TargetState, data string) []v1alpha1.TargetStatus {
	return []v1alpha1.TargetStatus{{Group: "apps", Kind: "Deployment", Namespace: ns.name, Name: "cart", State: state, Data: data}}
}

func wantNoText(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s has %q:\n%s", what, part, text)
		}
	}
}

func TestStepsFollowTheRunnerAndAreAbortedByAStop(t *testing.T) {
	ns := parallel(t)
	ns.allow("", "pods", "patch")
	engine := ns.start(ns.engine("live",
		ns.annotateReport(report.Report{Steps: stepsIn(v1alpha1.StepRunning)}), awaitGate("injected"),
		ns.annotateReport(report.Report{Steps: stepsIn(v1alpha1.StepPassed, v1alpha1.StepRunning)}), untilStopped).Spec(threeSteps))
	ns.awaitSteps(engine, v1alpha1.StepRunning, v1alpha1.StepWaiting, v1alpha1.StepWaiting)
	ns.open("injected")
	ns.awaitSteps(engine, v1alpha1.StepPassed, v1alpha1.StepRunning, v1alpha1.StepWaiting)

	ns.setState(engine, v1alpha1.EngineStateStop)
	ns.awaitOutcome(engine, 1, stopped)
	expect.Equal(t, "steps", engine.Status.Steps, stepsIn(v1alpha1.StepPassed, v1alpha1.StepAborted, v1alpha1.StepAborted))
}

func TestReportOfAGoRunnerWinsOverItsAnnotationAndOutlivesItsPod(t *testing.T) {
	ns := parallel(t)
	ns.allow("", "pods", "patch")
	engine := ns.submit(ns.engine("measured",
		ns.annotateReport(report.Report{Steps: stepsIn(v1alpha1.StepRunning), Outputs: map[string]string{"p50": "9ms", "p99": "unknown"}}),
		ns.leaveReport(report.Report{Steps: stepsIn(v1alpha1.StepPassed, v1alpha1.StepPassed), Outputs: map[string]string{"p99": "212ms"}})).
		Spec(threeSteps).Cleanup(v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}))

	ns.awaitOutcome(engine, 1, completed)
	ns.wantNothingLeft()
	expect.Equal(t, "steps", engine.Status.Steps, stepsIn(v1alpha1.StepPassed, v1alpha1.StepPassed, v1alpha1.StepSkipped))
	expect.Equal(t, "outputs", engine.Status.Outputs, map[string]string{"p50": "9ms", "p99": "212ms"})
}

func TestFailedStepFailsARunThatExitsZeroAndAChangedTargetIsNotClean(t *testing.T) {
	ns := parallel(t)
	changed := ns.cartTarget(v1alpha1.TargetChanged, "replicas=3")
	engine := ns.submit(ns.engine("careless", ns.leaveReport(report.Report{Steps: stepsIn(v1alpha1.StepFailed), Targets: changed})).Spec(threeSteps))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonStepFailed))
	ns.wantExitCode(engine, 0)
	expect.Equal(t, "targets", engine.Status.Targets, changed)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
	expect.Contains(t, "condition", ns.conditionMessage(engine, v1alpha1.ConditionCleanedUp), "cart")
}

func TestReportThatTheKubeletCutsIsInvalidAndDoesNotLookClean(t *testing.T) {
	t.Parallel()
	// The kubelet cuts the start off a message over 4 KiB, and the end off one over its container's share of 12 KiB.
	for name, size := range map[string]struct{ targets, sidecars int }{"start": {200, 0}, "end": {65, 3}} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			var targets []string
			for i := range size.targets {
				targets = append(targets, fmt.Sprintf(`{"kind":"Flag","name":"flag-%03d","state":"Changed"}`, i))
			}
			builder := ns.engine("verbose", leaveMessage(`{"kind":"RunReport","targets":[`+strings.Join(targets, ",")+`]}`))
			for i := range size.sidecars {
				builder = builder.Container(fmt.Sprint("sidecar-", i), runnerImage, ns.script()...)
			}
			engine := ns.submit(builder.Cleanup(ns.undoWith()))

			ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInvalidReport))
			ns.wantTeardown(engine, v1alpha1.TeardownSucceeded, 1)
			expect.Equal(t, "changes lost", engine.Status.Report.ChangesLost, true)
			ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
			expect.Contains(t, "condition", ns.conditionMessage(engine, v1alpha1.ConditionCleanedUp), "report")
		})
	}
}

func TestOversizedMessageThatIsNoReportIsJustOutput(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("chatty", leaveMessage(strings.Repeat("€", 5000)+"the end")))

	ns.awaitOutcome(engine, 1, completed)
	expect.Contains(t, "output", enginestate.LatestAttempt(&engine.Status).Output, "€the end")
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func TestReportTextReachesTheTeardownUnexpanded(t *testing.T) {
	ns := parallel(t)
	const text = "$(PASSWORD) $$(PASSWORD) $(RUNENGINE_POD) $$ $"
	engine := ns.submit(ns.engine("sly", ns.leaveReport(report.Report{
		Targets: ns.cartTarget(v1alpha1.TargetChanged, text), Outputs: map[string]string{"note": text},
	})).Env("PASSWORD", "expanded").Cleanup(ns.undoWith()))

	ns.awaitOutcome(engine, 1, completed)
	told := ns.toldToTeardown(engine.Status.Teardown.PodName)
	expect.Equal(t, "outputs", told.Outputs, map[string]string{"note": text})
	expect.Equal(t, "targets", told.Changed, ns.cartTarget(v1alpha1.TargetChanged, text))
}
