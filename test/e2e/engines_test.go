//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// outcome is how a run ended.
type outcome struct {
	Phase  v1alpha1.Phase
	Reason v1alpha1.Reason
}

var (
	completed = outcome{v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded}
	stopped   = outcome{v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested}
	restarted = outcome{v1alpha1.PhaseStopped, v1alpha1.ReasonRestarted}
)

func failed(reason v1alpha1.Reason) outcome {
	return outcome{v1alpha1.PhaseFailed, reason}
}

// engine begins an engine whose runner follows steps.
func (ns *namespace) engine(name string, steps ...step) enginetest.EngineBuilder {
	return enginetest.Engine(name).Image(runnerImage).Command(ns.script(steps...)...).TerminationGracePeriod(shortGrace)
}

func (ns *namespace) submit(builder enginetest.EngineBuilder) *v1alpha1.RunEngine {
	ns.t.Helper()
	engine := builder.Build()
	ns.create(engine)
	return engine
}

// start submits an engine and waits until its script runs.
func (ns *namespace) start(builder enginetest.EngineBuilder) *v1alpha1.RunEngine {
	ns.t.Helper()
	engine := ns.submit(builder)
	ns.awaitRunning(engine, 1)
	ns.awaitLog(engine.Status.PodName, readyLine)
	return engine
}

func (ns *namespace) setState(engine *v1alpha1.RunEngine, state v1alpha1.EngineState) {
	ns.t.Helper()
	ns.must(api.Patch(ns.ctx, engine, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"engineState":%q}}`, state))))
}

// awaitStatus refreshes engine until ready accepts a status that answers its spec.
// It fails at once if the engine comes to rest in any other.
func (ns *namespace) awaitStatus(engine *v1alpha1.RunEngine, what string, ready func(*v1alpha1.RunEngineStatus) bool) {
	ns.t.Helper()
	expect.Eventually(ns.t, engine.Name+" "+what, func() error {
		if err := ns.read(engine); err != nil {
			return err
		}
		status := &engine.Status
		if enginestate.AnswersSpec(engine) && ready(status) {
			return nil
		}
		summary := fmt.Errorf("run %d is %s/%s: %s", status.Run, status.Phase, status.Reason, status.Message)
		if enginestate.Finished(engine) {
			return fmt.Errorf("%w: %w", expect.ErrPermanent, summary)
		}
		return summary
	})
}

func (ns *namespace) awaitRunning(engine *v1alpha1.RunEngine, run int32) {
	ns.t.Helper()
	ns.awaitStatus(engine, fmt.Sprintf("to be running run %d", run), func(s *v1alpha1.RunEngineStatus) bool {
		return s.Run == run && s.Phase == v1alpha1.PhaseRunning
	})
}

// awaitMessage waits until the engine explains itself with this reason and text.
func (ns *namespace) awaitMessage(engine *v1alpha1.RunEngine, reason v1alpha1.Reason, text string) {
	ns.t.Helper()
	ns.awaitStatus(engine, fmt.Sprintf("to say %s and %q", reason, text), func(s *v1alpha1.RunEngineStatus) bool {
		return s.Reason == reason && strings.Contains(s.Message, text)
	})
	ns.t.Logf("%s/%s: %s", engine.Status.Phase, reason, engine.Status.Message)
}

// awaitRemaining waits until the cleanup waits for exactly these objects.
func (ns *namespace) awaitRemaining(engine *v1alpha1.RunEngine, objects ...string) {
	ns.t.Helper()
	slices.Sort(objects)
	ns.awaitStatus(engine, fmt.Sprintf("to wait for %v", objects), func(s *v1alpha1.RunEngineStatus) bool {
		return s.Phase == v1alpha1.PhaseFinalizing && s.Cleanup != nil && slices.Equal(leftoverNames(s.Cleanup.Remaining), objects)
	})
	ns.t.Logf("%s/%s: %s", engine.Status.Phase, engine.Status.Reason, engine.Status.Message)
}

func leftoverNames(leftovers []v1alpha1.Leftover) []string {
	var all []string
	for _, leftover := range leftovers {
		all = append(all, leftover.Name)
	}
	slices.Sort(all)
	return all
}

// awaitOutcome waits until the engine is finished, and checks how and with which run.
func (ns *namespace) awaitOutcome(engine *v1alpha1.RunEngine, run int32, want outcome) {
	ns.t.Helper()
	ns.awaitStatus(engine, "to finish", func(*v1alpha1.RunEngineStatus) bool { return enginestate.Finished(engine) })
	status := engine.Status
	ns.t.Logf("%s/%s: %s", status.Phase, status.Reason, status.Message)
	if got := (outcome{status.Phase, status.Reason}); got != want || status.Run != run {
		ns.t.Fatalf("%s ended run %d as %v, want run %d as %v", engine.Name, status.Run, got, run, want)
	}
	succeeded := metav1.ConditionFalse
	if want.Phase == v1alpha1.PhaseCompleted && !enginestate.Unclean(&status) {
		succeeded = metav1.ConditionTrue
	}
	ns.wantCondition(engine, v1alpha1.ConditionSucceeded, succeeded)
}

// awaitRelease waits until neither the engine nor its pods hold a finalizer.
func (ns *namespace) awaitRelease(engine *v1alpha1.RunEngine) {
	ns.t.Helper()
	ns.await(engine, "to lose its finalizer", func() bool { return len(engine.Finalizers) == 0 })
	for _, pod := range ns.pods(client.MatchingLabels{v1alpha1.LabelEngineUID: string(engine.UID)}) {
		expect.Equal(ns.t, "finalizers of "+pod.Name, pod.Finalizers, nil)
	}
}

// settle returns once the manager has looked at the engine again, so that a test
// can show that nothing happened without waiting for a while.
func (ns *namespace) settle(engine *v1alpha1.RunEngine) {
	ns.t.Helper()
	ns.edit(engine, func() { *engine.Spec.HistoryLimit++ })
	ns.awaitStatus(engine, "to be looked at", func(*v1alpha1.RunEngineStatus) bool { return true })
}

func (ns *namespace) awaitEvents(engine *v1alpha1.RunEngine, reasons ...string) {
	ns.t.Helper()
	var got []string
	expect.Eventually(ns.t, fmt.Sprintf("the events %v", reasons), func() error {
		var events corev1.EventList
		if err := api.List(ns.ctx, &events, client.InNamespace(ns.name), client.MatchingFields{"involvedObject.uid": string(engine.UID)}); err != nil {
			return err
		}
		got = nil
		for _, event := range events.Items {
			got = append(got, event.Reason)
		}
		return expect.That(len(got) >= len(reasons), "there are %v", got)
	})
	expect.Equal(ns.t, "events", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(reasons)))
}

func (ns *namespace) wantCondition(engine *v1alpha1.RunEngine, conditionType string, want metav1.ConditionStatus) {
	ns.t.Helper()
	expect.Equal(ns.t, "condition "+conditionType, enginestate.Condition(&engine.Status, conditionType).Status, want)
}

func (ns *namespace) wantExitCode(engine *v1alpha1.RunEngine, want int32) {
	ns.t.Helper()
	expect.Equal(ns.t, "exit code", engine.Status.ExitCode, &want)
}

// wantHistory takes the newest run first.
func (ns *namespace) wantHistory(engine *v1alpha1.RunEngine, want ...outcome) {
	ns.t.Helper()
	var got []outcome
	for _, run := range engine.Status.History {
		got = append(got, outcome{run.Phase, run.Reason})
	}
	expect.Equal(ns.t, "history", got, want)
}
