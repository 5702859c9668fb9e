package cli

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
)

// problem is why an engine needs a person. It is empty if it does not.
type problem struct{ word, message string }

// problemOf names the most pressing one. A stop is none, since somebody asked for it.
func problemOf(engine *v1alpha1.RunEngine, now time.Time) problem {
	status := &engine.Status
	failing, stalled := enginestate.Condition(status, v1alpha1.ConditionRequestFailing), enginestate.Condition(status, v1alpha1.ConditionStalled)
	heldBack := enginestate.RunIDHeldBack(&engine.Spec, status) && stalled.Status == metav1.ConditionTrue
	switch {
	case enginestate.Unclean(status):
		return problem{"Unclean", enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Message}
	case failing.Status == metav1.ConditionTrue:
		return problem{"RequestFailing", failing.Message}
	case enginestate.RunBlocked(engine) || heldBack:
		return problem{"Blocked", stalled.Message}
	case status.Phase == v1alpha1.PhaseFailed:
		return problem{"Failed", status.Message}
	case neverPickedUp(engine, now):
		return problem{"Stuck", "No manager has picked this engine up."}
	case status.Phase.Final():
		return problem{}
	case status.Reason == v1alpha1.ReasonPodRefused || status.Reason == v1alpha1.ReasonNodeSilent:
		return problem{"Stuck", status.Message}
	}
	for _, conditionType := range []string{
		v1alpha1.ConditionContainerWaitingDegraded, v1alpha1.ConditionNetworkingDegraded, v1alpha1.ConditionPodPendingDegraded,
	} {
		if degraded := enginestate.Condition(status, conditionType); degraded.Status == metav1.ConditionTrue {
			return problem{"Stuck", degraded.Message}
		}
	}
	if len(status.Findings) > 0 {
		return problem{"Stuck", status.Message}
	}
	return problem{}
}

func neverPickedUp(engine *v1alpha1.RunEngine, now time.Time) bool {
	return !enginestate.HasStatus(engine) && !enginestate.HasFinalizer(engine) && now.Sub(engine.CreationTimestamp.Time) > follow.DefaultManagerTimeout
}
