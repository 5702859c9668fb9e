package record

import (
	"cmp"
	"math"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Entry is what the metadata of a record says.
type Entry struct {
	types.NamespacedName
	Series    Series
	EngineUID types.UID
	Position  Position
	Terms     Terms
}

// Series is the records that count against one another. Those of an engine with approval have its name.
type Series struct {
	Namespace, Name string
	Unshared        bool
}

// EntryOf reads only metadata.
func EntryOf(record metav1.Object) Entry {
	terms, _ := TermsOf(record)
	labels := record.GetLabels()
	return Entry{
		NamespacedName: types.NamespacedName{Namespace: record.GetNamespace(), Name: record.GetName()},
		Series:         Series{record.GetNamespace(), cmp.Or(labels[v1alpha1.LabelSeries], labels[v1alpha1.LabelEngine]), terms.Unshared},
		EngineUID:      types.UID(labels[v1alpha1.LabelRecordOf]), Position: positionWith(record, terms), Terms: terms,
	}
}

// Time is when the run ended, or before that when its record was last written.
func (e Entry) Time() time.Time {
	return time.Unix(e.Position.Written, 0)
}

// SortEntries puts the newest first.
func SortEntries(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Position.Compare(a.Position), cmp.Compare(a.Name, b.Name)) })
}

// Gap is where a series has lost records.
type Gap struct {
	Series Series
	// Before is when the oldest run ended from which on all are there.
	Before time.Time
	// Certain is false if the series only has as many records as it keeps. Each of a CronJob's runs is number 1, so nothing else shows.
	Certain bool
}

// Gaps takes sorted entries, and has the newest first.
func Gaps(entries []Entry) (gaps []Gap) {
	type run struct {
		engine types.UID
		number int32
	}
	type count struct {
		newest          types.UID
		keep, kept      int32
		several, hasGap bool
	}
	recorded, counts := map[run]bool{}, map[Series]*count{}
	for _, e := range entries {
		recorded[run{e.EngineUID, e.Position.Run}] = true
		if counts[e.Series] == nil {
			counts[e.Series] = &count{newest: e.EngineUID, keep: cmp.Or(e.Terms.Keep, math.MaxInt32)}
		}
		counts[e.Series].several = counts[e.Series].several || e.EngineUID != counts[e.Series].newest
	}
	for _, e := range entries {
		c := counts[e.Series]
		if e.Terms.Sealed && !e.Terms.Podless {
			c.kept++
		}
		certain := e.Position.Run > 1 && !recorded[run{e.EngineUID, e.Position.Run - 1}]
		if !c.hasGap && (certain || c.kept >= c.keep && (c.several || c.keep == 1)) {
			c.hasGap, gaps = true, append(gaps, Gap{e.Series, e.Time(), certain})
		}
	}
	return gaps
}
