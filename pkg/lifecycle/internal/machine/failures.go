package machine

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// The reasons of the condition RequestFailing.
const (
	reasonRefused = "Refused"
	reasonError   = "Error"
)

// noteFailure shows a failing call that nothing else in the status does. While there are
// calls still to make, which may fail as before, it keeps what an earlier pass has shown.
func (d *decision) noteFailure(callsFollow bool) {
	const condition = v1alpha1.ConditionRequestFailing
	if len(d.Returned.FailedEffects) > 0 {
		d.WakeAt(timing.Termination.NextCheck(d.Remembered.FailingSince, d.Now))
	}
	for _, operation := range d.Operations {
		d.WakeAt(d.Remembered.FailedOperations[snapshot.KeyOf(operation)].Retry)
	}
	switch err, shown := d.firstFailure(), enginestate.Condition(d.Status, condition); {
	case snapshot.IsRefusal(err):
		d.setCondition(condition, metav1.ConditionTrue, reasonRefused, fmt.Sprintf("The manager is refused, and keeps trying: %v", err))
	case err != nil:
		d.setCondition(condition, metav1.ConditionTrue, reasonError, fmt.Sprintf("A request of the manager fails, and it keeps trying: %v", err))
	case !callsFollow:
		meta.RemoveStatusCondition(&d.Status.Conditions, condition)
	case shown.Type != "":
		d.setCondition(condition, shown.Status, shown.Reason, shown.Message)
	}
}

func (d decision) firstFailure() error {
	if failed := d.Returned.FailedEffects; len(failed) > 0 {
		return failed[0].Err
	}
	for _, operation := range d.Operations {
		failed := d.Remembered.FailedOperations[snapshot.KeyOf(operation)]
		if failed.WorthTelling(d.Now) && enginestate.WaitingFor(d.Status) == "" {
			return fmt.Errorf("cannot %s %s %s: %w", operation.Action, snapshot.KindOf(operation.Object), operation.Object.GetName(), failed.Err)
		}
	}
	return d.Failure
}
