package trim

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// annotationFromManifest stands for the metadata that is dropped. It is never stored.
const annotationFromManifest = "runengine.dev/from-manifest"

// FromManifest reports whether a tool has applied the request, and so would create it again if it were gone.
func FromManifest(request *v1alpha1.RunRequest) bool {
	applied := func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Operation == metav1.ManagedFieldsOperationApply || enginestate.IsSync(entry.Manager)
	}
	annotations := request.Annotations
	return annotations[annotationFromManifest] != "" || annotations[corev1.LastAppliedConfigAnnotation] != "" || slices.ContainsFunc(request.ManagedFields, applied)
}

// request keeps of a finished one only what pruning reads, and what a sink is still to be told.
func request(whole *v1alpha1.RunRequest) *v1alpha1.RunRequest {
	trimmed := *whole
	trimmed.ObjectMeta = metadata(whole.ObjectMeta)
	if FromManifest(whole) {
		metav1.SetMetaDataAnnotation(&trimmed.ObjectMeta, annotationFromManifest, "true")
	}
	if status := &whole.Status; status.Phase.Final() {
		trimmed.Spec = v1alpha1.RunRequestSpec{Engine: whole.Spec.Engine}
		trimmed.Status = v1alpha1.RunRequestStatus{Phase: status.Phase, FinishTime: status.FinishTime, ToNotify: status.ToNotify}
		if len(status.ToNotify) > 0 {
			trimmed.Status.Reason, trimmed.Status.Message = status.Reason, status.Message
		}
	}
	return &trimmed
}
