package record

import (
	"cmp"
	"encoding/json"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AnnotationTerms has a record's Terms, so that pruning reads only metadata.
const AnnotationTerms = "runengine.dev/pruning"

// Terms are all that pruning goes by. They are stored.
type Terms struct {
	// Keep is how many records of this engine's name may stay, if this is the newest.
	Keep int32 `json:"keep"`
	// Written orders records. Their creationTimestamp would make a restored one the newest.
	Written time.Time `json:"written"`
	Expires time.Time `json:"expires"`
	Sealed  bool      `json:"sealed,omitempty"`
	// Bytes is the record's size, and ContentBytes what dropping its logs and files would free.
	Bytes        int `json:"bytes"`
	ContentBytes int `json:"contentBytes,omitempty"`
}

// String is the annotation's value.
func (t Terms) String() string {
	encoded, _ := json.Marshal(t) // It fails only for a year past 9999.
	return string(encoded)
}

// TermsOf reports false for a record that has none, which is never pruned.
func TermsOf(record metav1.Object) (terms Terms, ok bool) {
	err := json.Unmarshal([]byte(record.GetAnnotations()[AnnotationTerms]), &terms)
	return terms, err == nil && !terms.Expires.IsZero()
}

// WrittenAt is when the manager last wrote the record, even if it has been restored since.
func WrittenAt(record metav1.Object) metav1.Time {
	terms, _ := TermsOf(record)
	return metav1.NewTime(cmp.Or(terms.Written, record.GetCreationTimestamp().Time))
}
