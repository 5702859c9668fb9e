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
