package machine

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

const (
	inspectionPeriod = 10 * time.Second
	// maxInspected is how many of one run's pods are inspected.
	maxInspected = 3
)

// addReadiness gives pods what their inspection found, and asks for the next.
func (d *decision) addReadiness(pods []diagnose.Pod) {
	var unready []*diagnose.Pod
	for i := range pods {
		if pod := &pods[i]; d.spec.InspectReadiness && pod.DeletionTimestamp == nil && failsHTTPProbe(pod.Pod) {
			unready = append(unready, pod)
		}
	}
	// The same order as in status.pods, so that the worst pod is among them.
	slices.SortFunc(unready, func(a, b *diagnose.Pod) int { return cmp.Compare(onlyIf(!a.Own(), a.Name), onlyIf(!b.Own(), b.Name)) })
	var wanted []*corev1.Pod
	for _, pod := range unready[:min(len(unready), maxInspected)] {
		if d.Settings.InspectReadiness {
			pod.Readiness, wanted = d.Inspection.ByPod[pod.UID], append(wanted, pod.Pod)
		} else {
			pod.Readiness = "it is not inspected, because the manager runs without --allow-readiness-inspection"
		}
	}
	switch next := d.Inspection.Time.Add(inspectionPeriod); {
	case len(wanted) == 0:
	case d.reached(next):
		d.whenIdle = append(d.whenIdle, effect.InspectReadiness{Pods: wanted})
	default:
		d.wakeAt(next)
	}
}

func failsHTTPProbe(pod *corev1.Pod) bool {
	container := diagnose.UnreadyContainer(pod)
	return container != nil && container.ReadinessProbe != nil && container.ReadinessProbe.HTTPGet != nil
}
