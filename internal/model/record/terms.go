package record

import (
	"cmp"
	"encoding/json"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/runengine/runengine/api/v1alpha1"
)

// AnnotationTerms has a record's Terms, so that pruning reads only metadata.
const AnnotationTerms = "runengine.dev/pruning"

// DefaultTTL is how long a record is kept whose engine does not say.
const DefaultTTL = 30 * 24 * time.Hour

// Terms are all that pruning and the occasion Recovered go by. They are stored.
type Terms struct {
	// Keep is how many records of the series the engine wanted when it wrote this one.
	Keep int32 `json:"keep"`
	// Written orders records. Their creationTimestamp would make a restored one the newest.
	Written time.Time `json:"written"`
	Expires time.Time `json:"expires"`
	Sealed  bool      `json:"sealed,omitempty"`
	// Unshared is true for an engine with approval, whose records count only against one another.
	Unshared bool `json:"unshared,omitempty"`
	// Podless is true if the run never had a pod. Such records count only against one another, so that they push out no log.
	Podless bool `json:"podless,omitempty"`
	// Failed is true if the run failed or left something. Mended is true if the series is known to have no failure to recover from.
	Failed bool `json:"failed,omitempty"`
	Mended bool `json:"mended,omitempty"`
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

// Position is a record's place in time, as its metadata tells it.
type Position struct {
	// Written is when the run ended, or before that when the manager last wrote the record, even if it has been restored since.
	Written int64
	// Run and Version order the records of one second: those of one engine, and those of several.
	Run     int32
	Version string
}

// PositionOf reads only metadata.
func PositionOf(record metav1.Object) Position {
	terms, _ := TermsOf(record)
	return positionWith(record, terms)
}

func positionWith(record metav1.Object, terms Terms) Position {
	run, _ := strconv.ParseInt(record.GetLabels()[v1alpha1.LabelRun], 10, 32) // Without one, it comes first in its second.
	return Position{Written: cmp.Or(terms.Written, record.GetCreationTimestamp().Time).Unix(), Version: record.GetResourceVersion(), Run: int32(run)}
}

// Compare is negative if p is the earlier.
func (p Position) Compare(other Position) int {
	byVersion, _ := resourceversion.CompareResourceVersion(p.Version, other.Version) // It is 0 if either is no number.
	return cmp.Or(cmp.Compare(p.Written, other.Written), cmp.Compare(p.Run, other.Run), byVersion)
}

// CompareInSeries orders two records by their metadata. The numbers of runs say nothing between two engines.
func CompareInSeries(a, b metav1.Object) int {
	first, second := PositionOf(a), PositionOf(b)
	if a.GetLabels()[v1alpha1.LabelRecordOf] != b.GetLabels()[v1alpha1.LabelRecordOf] {
		first.Run, second.Run = 0, 0
	}
	return first.Compare(second)
}
