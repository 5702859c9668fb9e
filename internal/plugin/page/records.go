package page

import (
	"cmp"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// sortDelay bounds how often the records of a busy cluster are sorted again.
const sortDelay = time.Second

// recordedRuns mirrors the metadata of all records, once a page has asked for that.
type recordedRuns struct {
	mirror[*metav1.PartialObjectMetadata]
	begin func()

	sorting  sync.Mutex
	sorted   cluster.RecordedRuns
	ofState  mirrorState
	sortedAt time.Time
	// sortedVersion is the mirror's.
	sortedVersion uint64
}

// runs has none until all are read, since the newest may come last.
func (r *recordedRuns) runs() (cluster.RecordedRuns, mirrorState) {
	r.begin()
	r.sorting.Lock()
	defer r.sorting.Unlock()
	if version := r.version.Load(); version != r.sortedVersion && (!r.ofState.complete || time.Since(r.sortedAt) > sortDelay) {
		records, state := r.all()
		if !state.complete {
			records = nil
		}
		r.sorted, r.ofState, r.sortedVersion, r.sortedAt = cluster.RunsIn(records), state, version, time.Now()
	}
	return r.sorted, r.ofState
}

// whyUnread is nil once the records are known.
func whyUnread(state mirrorState) error {
	if state.complete {
		return nil
	}
	return cmp.Or(cluster.ExplainRecordErr(state.err), errPending)
}

// presentLabels are by an engine's UID. They are nil only for one that is gone.
func (s *Server) presentLabels() func(types.UID) labels.Set {
	byUID := sync.OnceValue(func() map[types.UID]labels.Set {
		engines, _ := s.engines.all()
		byUID := make(map[types.UID]labels.Set, len(engines))
		for _, engine := range engines {
			own, _ := enginestate.Labels(engine)
			byUID[engine.UID] = labels.Merge(own, nil)
		}
		return byUID
	})
	return func(engine types.UID) labels.Set { return byUID()[engine] }
}

const maxGone = 10

// goneList has the series and the deleted engines that a search finds among the records.
type goneList struct {
	Rows []*goneRow
	More int
	// Unread takes their place.
	Unread *placeholder
}

type goneRow struct {
	Namespace, Name, Address, Ended string
	Runs                            int
	// IsSeries is true if its runs are of engines with other names, and Failed is of the last.
	IsSeries, Failed bool
}

// listGone names an engine only if the search does not find its series.
func (s *Server) listGone(chosen filter, now time.Time) (list goneList) {
	all, state := s.records.runs()
	if err := whyUnread(state); err != nil {
		return goneList{Unread: placeholderFor(err, "deleted engines and series")}
	}
	rows, present := map[types.NamespacedName]*goneRow{}, s.presentLabels()
	for _, e := range all.Entries {
		engine, labelsOf := all.Metadata[e.NamespacedName].Labels[v1alpha1.LabelEngine], func() labels.Set { return all.LabelsOf(e, present) }
		key := types.NamespacedName{Namespace: e.Namespace, Name: e.Series.Name}
		if !chosen.finds(key.Namespace, key.Name, labelsOf) {
			key.Name = engine
		}
		if _, exists := s.engines.get(key); exists || !chosen.finds(key.Namespace, key.Name, labelsOf) || key.Name == engine && present(e.EngineUID) != nil {
			continue
		}
		if rows[key] == nil {
			ended := describe.Elapsed(new(metav1.NewTime(e.Time())), nil, now)
			rows[key] = &goneRow{Namespace: key.Namespace, Name: key.Name, Address: addressOf("engine", key), Ended: ended, Failed: e.Terms.Failed}
			list.Rows = append(list.Rows, rows[key])
		}
		rows[key].Runs++
		rows[key].IsSeries = rows[key].IsSeries || key.Name != engine
	}
	list.More = max(len(list.Rows)-maxGone, 0)
	list.Rows = list.Rows[:len(list.Rows)-list.More]
	return list
}
