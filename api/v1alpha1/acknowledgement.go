package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AnnotationAcknowledge says that a person has dealt with what an engine's run has left, or waits for. Its
// value is the engine's UID, a slash, and any text that it has not had before. With "/done" after that, an
// unclear runID counts as succeeded.
const AnnotationAcknowledge = "runengine.dev/acknowledge"

// Acknowledgement is a person's word that a run needs nothing more.
type Acknowledgement struct {
	// time is when the manager took it.
	// +required
	Time metav1.Time `json:"time"`

	// done is true if the person has said that the runID's work is done.
	// +optional
	Done bool `json:"done,omitempty"`
}
