// Package readiness says why a pod fails its HTTP readiness probe.
package readiness

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Register adds the feature.
func Register(p *decide.Points) {
	snapshot.Edit[inspections](&p.Services)
	p.Setups.Add(setUp)
	p.Observers.Add(observe)
	p.AfterPass.Add(forget)
	p.Evidence.Add(addFindings)
}

const (
	inspectionPeriod = 10 * time.Second
	// maxInspected is how many of one run's pods are inspected.
	maxInspected = 3
)

// inspection is the last round for the engine's pods.
type inspection struct {
	time  time.Time
	byPod map[types.UID]string
}

// addFindings gives pods what their inspection found, and asks for the next.
func addFindings(d *decide.Draft, pods []diagnose.Pod) {
	var unready []*diagnose.Pod
	for i := range pods {
		if pod := &pods[i]; d.Spec.InspectReadiness && pod.Role != v1alpha1.RoleTeardown && pod.DeletionTimestamp == nil && failsHTTPProbe(pod.Pod) {
			unready = append(unready, pod)
		}
	}
	// The same order as in status.pods, so that the worst pod is among them.
	slices.SortFunc(unready, func(a, b *diagnose.Pod) int {
		return cmp.Compare(text.OnlyIf(!a.Own(), a.Name), text.OnlyIf(!b.Own(), b.Name))
	})
	last := snapshot.Get[inspection](d.Parts)
	var wanted []*corev1.Pod
	for _, pod := range unready[:min(len(unready), maxInspected)] {
		if d.Settings.InspectReadiness {
			pod.Readiness, wanted = last.byPod[pod.UID], append(wanted, pod.Pod)
		} else {
			pod.Readiness = "it is not inspected, because the manager runs without --allow-readiness-inspection"
		}
	}
	switch next := last.time.Add(inspectionPeriod); {
	case len(wanted) == 0:
	case d.Reached(next):
		d.BeforeWaiting = append(d.BeforeWaiting, inspect{wanted})
	default:
		d.WakeAt(next)
	}
}

func failsHTTPProbe(pod *corev1.Pod) bool {
	container := diagnose.UnreadyContainer(pod)
	return container != nil && container.ReadinessProbe != nil && container.ReadinessProbe.HTTPGet != nil
}
