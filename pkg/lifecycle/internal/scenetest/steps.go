package scenetest

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/runner"
)

// Marked41 adds the marker that an earlier engine of this name has left for that runID.
func (sc *Scene) Marked41(outcome v1alpha1.MarkerOutcome) *Scene {
	const id = "41"
	marker := &v1alpha1.RunMarker{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: runner.MarkerName("e", id)},
		Engine:     "e", EngineUID: "old", RunID: id, Run: 1, Series: "e", Outcome: outcome,
	}
	if outcome == v1alpha1.MarkerSucceeded {
		marker.SuccessTime = new(pt.At(0))
	}
	sc.Add(marker)
	return sc
}

// OnSpecChange sets rerunOn.
func OnSpecChange(s *Spec) { s.RerunOn = []v1alpha1.RerunTrigger{v1alpha1.RerunOnSpecChange} }

// RetryLimit sets retry.
func RetryLimit(n int32, when ...v1alpha1.RetryRule) func(*Spec) {
	return func(s *Spec) { s.Retry.Limit, s.Retry.When = &n, when }
}

// DieUnstarted ends the last pod before its runner has started.
func (sc *Scene) DieUnstarted() *Scene {
	return sc.Pod(pt.Unknown("runner"), pt.Phase(corev1.PodFailed, ""))
}

// RunID sets that field.
func RunID(id string) func(*Spec) {
	return func(s *Spec) { s.RunID = id }
}

// Image sets the runner's.
func Image(name string) func(*Spec) {
	return func(s *Spec) { s.Template.Spec.Containers[0].Image = name }
}

// Hour is in seconds.
const Hour = 60 * 60

// Scheduled sets the schedule.
func Scheduled(schedule v1alpha1.ScheduleSpec) func(*Spec) {
	return func(s *Spec) { s.Schedule, s.Records = &schedule, &v1alpha1.RecordsSpec{Keep: new(int32(0))} }
}

// Hourly has a tick at each multiple of 3600.
var Hourly = v1alpha1.ScheduleSpec{Cron: "@hourly"}

// ChangedCart is a report of one Changed target.
const ChangedCart = `{"kind":"RunReport","targets":[{"kind":"Deployment","name":"cart","state":"Changed","data":"$(HOME)"}]}`

// WithTeardown adds one.
func WithTeardown(s *Spec) {
	s.Cleanup.Teardown = &v1alpha1.Teardown{Command: []string{"/undo"}, TimeoutSeconds: new(int32(60))}
}

// Variable is from the last pod's first container.
func (sc *Scene) Variable(name string) string {
	return variable(sc.LastPod(), name)
}

// CleanedUp checks that condition.
func (sc *Scene) CleanedUp(want metav1.ConditionStatus) {
	sc.T.Helper()
	if got := enginestate.Condition(sc.Status(), v1alpha1.ConditionCleanedUp); got.Status != want {
		sc.T.Errorf("CleanedUp: %+v", got)
	}
}

// RepeatInit sets that field of retry.
func RepeatInit(repeat bool) func(*Spec) {
	return func(s *Spec) { s.Retry.RepeatInit = repeat }
}

// Freeze adds one to the engine's namespace. No watch shows it.
func (sc *Scene) Freeze(spec v1alpha1.RunFreezeSpec) *Scene {
	sc.Add(&v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: EngineKey.Namespace, Name: "freeze"}, Spec: spec})
	return sc
}

// Thaw removes it.
func (sc *Scene) Thaw() *Scene {
	sc.Must(sc.tracker.Delete(sc.resourceOf(&v1alpha1.RunFreeze{}), EngineKey.Namespace, "freeze"))
	return sc
}
