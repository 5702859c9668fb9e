package pruning

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
)

// entry is all that is held of a record.
type entry struct {
	key types.NamespacedName
	// series and engine are labels. series is empty for an engine with approval, and in a record from before there were series.
	series, engine string
	engineUID      types.UID
	position       record.Position
	record.Terms
	// retry is set if a request about it has failed.
	retry time.Time
}

// group is the records that count against one another.
type group struct {
	namespace, name   string
	unshared, podless bool
}

func (e *entry) group() group {
	return group{e.key.Namespace, cmp.Or(e.series, e.engine), e.Unshared, e.Podless}
}

// groupLabel is the one that has the group's name.
func (e *entry) groupLabel() string {
	if e.series == "" {
		return v1alpha1.LabelEngine
	}
	return v1alpha1.LabelSeries
}

// entryOf is nil for a record that the manager has not written.
func entryOf(meta *metav1.ObjectMeta) *entry {
	terms, ok := record.TermsOf(meta)
	if !ok {
		return nil
	}
	return &entry{
		key:    types.NamespacedName{Namespace: meta.Namespace, Name: meta.Name},
		series: meta.Labels[v1alpha1.LabelSeries], engine: meta.Labels[v1alpha1.LabelEngine], engineUID: types.UID(meta.Labels[v1alpha1.LabelRecordOf]),
		position: record.PositionOf(meta), Terms: terms,
	}
}
