package pruning

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// entry is all that is held of a record.
type entry struct {
	key types.NamespacedName
	// engine is the label of its engine's name.
	engine  string
	written int64
	run     int32
	record.Terms
	// retry is set if a request about it has failed.
	retry time.Time
}

// plan says what has to go.
type plan struct {
	remove, dropContent []*entry
	// overCount has the engines, by their label, whose records are too many.
	overCount map[types.NamespacedName]bool
	// overBudget is true if any of that is for the budget.
	overBudget bool
	// next is when the plan changes by itself, or zero.
	next time.Time
}

// planFor prunes by age and by count first, since that may free enough. Only age takes a record that is not sealed.
func planFor(entries map[types.NamespacedName]*entry, budget int64, now time.Time) (p plan) {
	newestFirst := slices.SortedFunc(maps.Values(entries), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(b.written, a.written), cmp.Compare(b.run, a.run), cmp.Compare(a.key.Name, b.key.Name))
	})
	var kept []*entry
	room := map[types.NamespacedName]int32{}
	p.overCount = map[types.NamespacedName]bool{}
	for _, e := range newestFirst {
		engine, surplus := types.NamespacedName{Namespace: e.key.Namespace, Name: e.engine}, false
		if e.Sealed {
			if _, seen := room[engine]; !seen {
				room[engine] = max(1, e.Keep)
			}
			room[engine]--
			if surplus = room[engine] < 0; surplus && !now.Before(e.retry) {
				p.overCount[engine] = true
			}
		}
		p.next = timing.Soonest(now, p.next, e.Expires, e.retry)
		switch held := now.Before(e.retry); {
		case !held && (surplus || !now.Before(e.Expires)):
			p.remove = append(p.remove, e)
			continue
		case !held && e.Sealed:
			kept = append(kept, e)
		}
		budget -= int64(e.Bytes)
	}
	p.overBudget = budget < 0
	p.keepWithin(-budget, kept)
	return p
}

// keepWithin frees bytes by dropping the oldest logs, and if that is not enough, the oldest records.
func (p *plan) keepWithin(excess int64, newestFirst []*entry) {
	for _, e := range slices.Backward(newestFirst) {
		if excess > 0 && e.ContentBytes > 0 {
			p.dropContent, excess = append(p.dropContent, e), excess-int64(e.ContentBytes)
		}
	}
	for _, e := range slices.Backward(newestFirst) {
		if excess <= 0 {
			return
		}
		p.remove, excess = append(p.remove, e), excess-int64(e.Bytes-e.ContentBytes)
		if e.ContentBytes > 0 {
			p.dropContent = p.dropContent[1:]
		}
	}
}
