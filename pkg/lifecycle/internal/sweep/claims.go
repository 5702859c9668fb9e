package sweep

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
)

// sweptClaimOf returns a PersistentVolumeClaim that the pod uses and the sweep removes.
// Kubernetes keeps a claim for as long as such a pod exists, even a finished one.
func sweptClaimOf(pod *corev1.Pod, objects *cleanup.Inventory) string {
	for _, volume := range pod.Spec.Volumes {
		name := pod.Name + "-" + volume.Name
		if volume.PersistentVolumeClaim != nil {
			name = volume.PersistentVolumeClaim.ClaimName
		}
		for _, other := range objects.Others {
			if other.Name == name && other.GroupVersionKind().GroupKind() == claimKind {
				return name
			}
		}
	}
	return ""
}

var claimKind = corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim").GroupKind()

// displacedByClaim names a pod that is not kept, if a claim is the cause.
func displacedByClaim(objects *cleanup.Inventory) (name, why string) {
	for _, pod := range objects.Pods {
		if claim := sweptClaimOf(pod, objects); claim != "" {
			return pod.Name, text.Line(fmt.Sprintf("Pod %s was not kept, because it held PersistentVolumeClaim %s.", pod.Name, claim), enginestate.MaxCause)
		}
	}
	return "", ""
}
