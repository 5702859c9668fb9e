package machine

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
)

// A finished pod is kept only for its logs, so it goes when it stands in the way of the run's next pod.

// displaceForQuota is for a refused create. A finished pod holds no quota but the count of objects.
func (d *decision) displaceForQuota(refusal error, role string) {
	if exceedsQuota(refusal) && strings.Contains(refusal.Error(), "count/pods") {
		d.displace(func(*corev1.Pod) bool { return true }, "the "+role+"'s pod needed the room in a quota")
	}
}

func exceedsQuota(refusal error) bool {
	return strings.Contains(refusal.Error(), "exceeded quota")
}

// displaceForVolumes is for a pod that cannot be scheduled. A finished pod keeps the claims of
// its ephemeral volumes, and so their storage and their share of a quota.
func (d *decision) displaceForVolumes(pod *corev1.Pod, role string) {
	scheduled := podstatus.Condition(pod, corev1.PodScheduled)
	words := strings.ToLower(scheduled.Message)
	lacksStorage := strings.Contains(words, "persistentvolumeclaim") || strings.Contains(words, "persistent volume") || strings.Contains(words, "free storage")
	if scheduled.Status == corev1.ConditionFalse && lacksStorage && !d.young(pod) {
		d.displace(hasEphemeralVolume, "the "+role+"'s pod was waiting for storage")
	} else if scheduled.Status == corev1.ConditionFalse {
		d.wakeAt(startupEnd(pod))
	}
}

func hasEphemeralVolume(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Ephemeral != nil })
}

// displace leaves a pod that still has our finalizer, whose end may not be stored yet.
func (d *decision) displace(inTheWay func(*corev1.Pod) bool, cause string) {
	var names []string
	for _, pod := range d.Objects.Pods {
		if podstatus.Finished(pod) && pod.DeletionTimestamp == nil && !podstatus.HasOutcomeFinalizer(pod) && inTheWay(pod) {
			d.cleanUp(cleanup.Operation{Action: cleanup.Delete, Object: pod})
			names = append(names, pod.Name)
		}
	}
	if len(names) == 0 {
		return
	}
	if d.status.Cleanup == nil {
		d.status.Cleanup = &v1alpha1.CleanupStatus{}
	}
	which := "Pod " + names[0] + " was"
	if earlier := d.status.Cleanup.Displaced; len(names) > 1 || earlier != "" && !strings.HasPrefix(earlier, which) {
		which = "The run's finished pods were"
	}
	d.status.Cleanup.Displaced = text.Line(which+" not kept, because "+cause+".", enginestate.MaxCause)
}
