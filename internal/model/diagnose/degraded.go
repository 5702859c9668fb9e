package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// DegradedTypes are the conditions that report long-pending pods.
var DegradedTypes = []string{
	v1alpha1.ConditionPodPendingDegraded, v1alpha1.ConditionContainerWaitingDegraded, v1alpha1.ConditionNetworkingDegraded,
}

// Degradation is the worst pod behind one of the degraded conditions.
type Degradation struct {
	Reason, Message string
}

// Degraded returns, by condition type, the pods that have been pending for so long,
// and when the next one will have been.
func Degraded(sorted []Diagnosis, findings []v1alpha1.Finding, after time.Duration, now time.Time) (map[string]Degradation, time.Time) {
	degraded := map[string]Degradation{}
	var next time.Time
	for _, diagnosis := range sorted {
		since, counts := pendingSince(diagnosis.Pod, findings)
		if !counts {
			continue
		}
		if due := since.Add(after); now.Before(due) {
			if next.IsZero() || due.Before(next) {
				next = due
			}
			continue
		}
		conditionType := degradedType(diagnosis)
		if _, taken := degraded[conditionType]; taken {
			continue
		}
		where := "without a node"
		if node := diagnosis.Pod.Spec.NodeName; node != "" {
			where = "on node " + node
		}
		degraded[conditionType] = Degradation{
			Reason:  cmp.Or(diagnosis.Reason, string(diagnosis.State)),
			Message: fmt.Sprintf("Pod %s has been pending %s since %s: %s", diagnosis.Pod.Name, where, text.Time(since), diagnosis.Message),
		}
	}
	return degraded, next
}

// pendingSince leaves out the time behind a scheduling gate. A pod keeps no trace
// of that, but lifting a gate is a change of its spec.
func pendingSince(pod Pod, findings []v1alpha1.Finding) (time.Time, bool) {
	switch {
	case !Pending(pod.Pod):
		return time.Time{}, false
	case pod.Generation <= 1:
		return pod.CreationTimestamp.Time, true
	case pod.Spec.NodeName != "":
		return boundAt(pod.Pod), true
	}
	if i := slices.IndexFunc(findings, func(f v1alpha1.Finding) bool {
		return f.Pod == pod.Name && f.Source == v1alpha1.SourceUnschedulable
	}); i >= 0 {
		return findings[i].Since.Time, true
	}
	return time.Time{}, false
}

func degradedType(diagnosis Diagnosis) string {
	switch {
	case diagnosis.Reason == "FailedCreatePodSandBox" || diagnosis.Reason == "NetworkNotReady":
		return v1alpha1.ConditionNetworkingDegraded
	case diagnosis.Pod.Spec.NodeName == "" || unacknowledged(diagnosis.Pod.Pod):
		return v1alpha1.ConditionPodPendingDegraded
	}
	return v1alpha1.ConditionContainerWaitingDegraded
}
