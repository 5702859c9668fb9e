package machine

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const rewordingPeriod = 5 * time.Second

// The reasons of the condition RequestFailing.
const (
	reasonRefused = "Refused"
	reasonError   = "Error"
)

func (v view) failed(e effect.Effect) bool {
	return v.Returned.EffectFailed(effect.Name(e))
}

// notFailed lets the rest of a plan go on without the effects that have failed in this pass.
func (v view) notFailed(effects []effect.Effect) []effect.Effect {
	return slices.DeleteFunc(slices.Clone(effects), v.failed)
}

// recordFailure shows a failing request that nothing else in the status does. While there are
// requests still to make, which may fail as before, it keeps what an earlier pass has shown.
func (d *decision) recordFailure(requestsFollow bool) {
	if len(d.Returned.FailedEffects) > 0 {
		d.wakeAt(timing.Termination.NextCheck(d.Remembered.FailingSince, d.now))
	}
	for _, operation := range d.operations {
		d.wakeAt(d.Remembered.FailedOperations[snapshot.KeyOf(operation)].Retry)
	}
	switch err, shown := d.failure(), enginestate.Condition(d.status, v1alpha1.ConditionRequestFailing); {
	case snapshot.IsRefusal(err):
		d.setCondition(v1alpha1.ConditionRequestFailing, metav1.ConditionTrue, reasonRefused, fmt.Sprintf("The manager is refused, and keeps trying: %v", err))
	case err != nil:
		d.setCondition(v1alpha1.ConditionRequestFailing, metav1.ConditionTrue, reasonError, fmt.Sprintf("A request of the manager fails, and it keeps trying: %v", err))
	case err == nil && !requestsFollow:
		meta.RemoveStatusCondition(&d.status.Conditions, v1alpha1.ConditionRequestFailing)
	case shown.Type != "":
		d.setCondition(shown.Type, shown.Status, shown.Reason, shown.Message)
	}
}

func (d decision) failure() error {
	if failed := d.Returned.FailedEffects; len(failed) > 0 {
		return failed[0].Err
	}
	for _, operation := range d.operations {
		failed := d.Remembered.FailedOperations[snapshot.KeyOf(operation)]
		if failed.WorthTelling(d.now) && enginestate.WaitingFor(d.status) == "" {
			return fmt.Errorf("cannot %s %s %s: %w", operation.Action, snapshot.KindOf(operation.Object), operation.Object.GetName(), failed.Err)
		}
	}
	polled := func(pod *corev1.Pod) bool {
		_, polled := d.Remembered.WaitingEvents[pod.UID]
		return polled && diagnose.Pending(pod)
	}
	if d.Remembered.PollFailure.WorthTelling(d.now) && !d.status.Phase.Final() && slices.ContainsFunc(d.Objects.Pods, polled) {
		return d.Remembered.PollFailure.Err
	}
	return nil
}

// rewordingCanWait breaks a loop: some failures have other words each time, and the echo of each
// status write brings the next try.
func (v view) rewordingCanWait() bool {
	return v.onlyReworded() && !v.reached(v.Remembered.Reworded.Add(rewordingPeriod))
}

func (v view) onlyReworded() bool {
	failed := v.Returned.AnyFailed() || slices.ContainsFunc(slices.Collect(maps.Values(v.Fetched.DryRuns)), func(err error) bool { return err != nil })
	return failed && equality.Semantic.DeepEqual(withoutWords(&v.Engine.Status), withoutWords(v.status))
}

func withoutWords(status *v1alpha1.RunEngineStatus) *v1alpha1.RunEngineStatus {
	status = status.DeepCopy()
	status.Message = ""
	for i := range status.Conditions {
		status.Conditions[i].Message = ""
	}
	if status.Teardown != nil {
		status.Teardown.Message = ""
	}
	if status.Record != nil {
		status.Record.Message = ""
	}
	return status
}

func failureNote(status *v1alpha1.RunEngineStatus) string {
	return enginestate.Condition(status, v1alpha1.ConditionRequestFailing).Message
}
