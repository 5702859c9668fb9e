package enginestate

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

// Origin is the value of v1alpha1.AnnotationOrigin for an engine, a Job or a request.
func Origin(object metav1.Object) string {
	return object.GetName() + "/" + string(object.GetUID())
}

// HasOrigin reports whether the object's own origin is noted on it.
func HasOrigin(object metav1.Object) bool {
	return object.GetAnnotations()[v1alpha1.AnnotationOrigin] == Origin(object)
}

// IsCopy reports whether an earlier object of this name may have done this one's work. A copy under another name is new work.
func IsCopy(object metav1.Object) bool {
	return strings.HasPrefix(object.GetAnnotations()[v1alpha1.AnnotationOrigin], object.GetName()+"/") && !HasOrigin(object)
}

// OriginDigest is what status.restoredFrom becomes for a copy.
func OriginDigest(engine *v1alpha1.RunEngine) string {
	return digest.Of(engine.Annotations[v1alpha1.AnnotationOrigin])
}

// NewlyRestored is true for a copy until its status says so. Applying the same saved file again does not restore the engine again.
func NewlyRestored(engine *v1alpha1.RunEngine) bool {
	return IsCopy(engine) && engine.Status.RestoredFrom != OriginDigest(engine)
}

// NoteOrigin gives the object one of its own, and takes away the creator's name that came with another.
func NoteOrigin(object *metav1.ObjectMeta) {
	if isFromAnother(object) {
		delete(object.Annotations, v1alpha1.AnnotationCreatedBy)
	}
	metav1.SetMetaDataAnnotation(object, v1alpha1.AnnotationOrigin, Origin(object))
}

// isFromAnother is also true for a copy under a new name.
func isFromAnother(object metav1.Object) bool {
	_, noted := object.GetAnnotations()[v1alpha1.AnnotationOrigin]
	return noted && !HasOrigin(object)
}
