package attempt

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// A finished pod is kept only for its logs, so it goes when it stands in the way of the run's next pod.

// DisplaceForQuota is for a refused create. A finished pod holds no quota but the count of objects.
func DisplaceForQuota(d *decide.Draft, refusal error, role string) {
	if exceedsQuota(refusal) && strings.Contains(refusal.Error(), "count/pods") {
		displace(d, func(*corev1.Pod) bool { return true }, "the "+role+"'s pod needed the room in a quota")
	}
}

func exceedsQuota(refusal error) bool {
	return strings.Contains(refusal.Error(), "exceeded quota")
}

// DisplaceForVolumes is for a pod that cannot be scheduled. A finished pod keeps the claims of
// its ephemeral volumes, and so their storage and their share of a quota.
func DisplaceForVolumes(d *decide.Draft, pod *corev1.Pod, role string) {
	scheduled := podstatus.Condition(pod, corev1.PodScheduled)
	words := strings.ToLower(scheduled.Message)
	lacksStorage := strings.Contains(words, "persistentvolumeclaim") || strings.Contains(words, "persistent volume") || strings.Contains(words, "free storage")
	if scheduled.Status == corev1.ConditionFalse && lacksStorage && !Young(d.View, pod) {
		displace(d, hasEphemeralVolume, "the "+role+"'s pod was waiting for storage")
	} else if scheduled.Status == corev1.ConditionFalse {
		d.WakeAt(StartupEnd(pod))
	}
}

func hasEphemeralVolume(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Ephemeral != nil })
}

// displace leaves a pod that still has our finalizer, whose end may not be stored yet.
func displace(d *decide.Draft, inTheWay func(*corev1.Pod) bool, cause string) {
	var names []string
	for _, pod := range d.Objects.Pods {
		if podstatus.Finished(pod) && pod.DeletionTimestamp == nil && !podstatus.HasOutcomeFinalizer(pod) && inTheWay(pod) {
			d.CleanUp(cleanup.Operation{Action: cleanup.Delete, Object: pod})
			names = append(names, pod.Name)
		}
	}
	if len(names) == 0 {
		return
	}
	d.Status.Cleanup = cmp.Or(d.Status.Cleanup, &v1alpha1.CleanupStatus{})
	progress, which := d.Status.Cleanup, "The run's finished pods were"
	if len(names) == 1 && (progress.Displaced == "" || progress.DisplacedPod == names[0]) {
		progress.DisplacedPod, which = names[0], "Pod "+names[0]+" was"
	} else {
		progress.DisplacedPod = ""
	}
	progress.Displaced = text.Line(which+" not kept, because "+cause+".", enginestate.MaxCause)
}
