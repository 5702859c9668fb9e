package describe

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/text"
)

// Problem is why an engine needs a person. It is empty if it does not.
type Problem struct{ Word, Message string }

// ProblemOf names the most pressing one. A stop is none, since somebody asked for it.
func ProblemOf(engine *v1alpha1.RunEngine, now time.Time) Problem {
	status := &engine.Status
	failing, stalled := enginestate.Condition(status, v1alpha1.ConditionRequestFailing), enginestate.Condition(status, v1alpha1.ConditionStalled)
	heldBack := enginestate.RunIDHeldBack(&engine.Spec, status) && stalled.Status == metav1.ConditionTrue
	switch {
	case enginestate.Unclean(status) && !status.Acknowledged:
		return Problem{"Unclean", enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Message}
	case failing.Status == metav1.ConditionTrue:
		return Problem{"RequestFailing", failing.Message}
	case enginestate.RunBlocked(engine) || heldBack:
		return Problem{"Blocked", stalled.Message}
	case status.Schedule != nil && status.Schedule.Problem != "":
		return Problem{"Blocked", status.Schedule.Problem}
	case status.Reason == v1alpha1.ReasonWaitingForRestart, enginestate.WaitsForUnlock(status):
		return Problem{"Blocked", status.Message}
	case status.Phase == v1alpha1.PhaseFailed:
		return Problem{"Failed", status.Message}
	case neverPickedUp(engine, now):
		return Problem{"Stuck", "No manager has picked this engine up."}
	case status.Phase.Final():
		return Problem{}
	case status.Reason == v1alpha1.ReasonPodRefused || status.Reason == v1alpha1.ReasonNodeSilent:
		return Problem{"Stuck", status.Message}
	}
	for _, conditionType := range []string{
		v1alpha1.ConditionContainerWaitingDegraded, v1alpha1.ConditionNetworkingDegraded, v1alpha1.ConditionPodPendingDegraded,
	} {
		if degraded := enginestate.Condition(status, conditionType); degraded.Status == metav1.ConditionTrue {
			return Problem{"Stuck", degraded.Message}
		}
	}
	if i := slices.IndexFunc(status.Findings, isTrouble); i >= 0 {
		finding := status.Findings[i]
		return Problem{"Stuck", text.Paragraph(fmt.Sprintf("Pod %s is %s", finding.Pod, finding.Reason), finding.Message)}
	}
	return Problem{}
}

// isTrouble is false for what any start may go through. If that lasts, a condition says so.
func isTrouble(finding v1alpha1.Finding) bool {
	starting := finding.Reason == "ContainerCreating" || finding.Reason == "PodInitializing"
	return finding.ClearTime == nil && (finding.Source == v1alpha1.SourceWaiting && !starting || finding.Source == v1alpha1.SourceUnschedulable)
}

func neverPickedUp(engine *v1alpha1.RunEngine, now time.Time) bool {
	return !enginestate.HasStatus(engine) && !enginestate.HasFinalizer(engine) && now.Sub(engine.CreationTimestamp.Time) > follow.DefaultManagerTimeout
}
