package enginestate

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	maxLabelsNote = 4 << 10
	// UnknownLabels is the note for labels that were too many to keep.
	UnknownLabels = "unknown"
)

// LabelsNote is the value of v1alpha1.AnnotationLabels for them.
func LabelsNote(all map[string]string) string {
	if note := labels.Set(all).String(); len(note) <= maxLabelsNote {
		return note
	}
	return UnknownLabels
}

// Labels are those that selectors go by: an engine's own and its Job's, or a record's own and its engine's.
func Labels(object metav1.Object) (all labels.Set, known bool) {
	noted, err := labels.ConvertSelectorToLabelsMap(object.GetAnnotations()[v1alpha1.AnnotationLabels])
	return labels.Merge(noted, object.GetLabels()), err == nil
}

// NoteLabelsOf keeps those of the source in an annotation of the object, if it has any that are known.
func NoteLabelsOf(source metav1.Object, object *metav1.ObjectMeta) {
	if all, known := Labels(source); known && len(all) > 0 {
		metav1.SetMetaDataAnnotation(object, v1alpha1.AnnotationLabels, LabelsNote(all))
	}
}
