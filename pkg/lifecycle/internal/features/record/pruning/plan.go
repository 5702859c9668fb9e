package pruning

import (
	"cmp"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// plan says what has to go.
type plan struct {
	remove, dropContent []*entry
	// overCount has the groups whose records are too many.
	overCount map[group]bool
	// overBudget is true if any of that is for the budget.
	overBudget bool
	// next is when the plan changes by itself, or zero.
	next time.Time
}

// planFor prunes by age and by count first, since that may free enough. Only age takes a record that is
// not sealed, or a group's latest failure.
func planFor(entries map[types.NamespacedName]*entry, budgetBytes int64, now time.Time) (p plan) {
	newestFirst := slices.SortedFunc(maps.Values(entries), func(a, b *entry) int {
		return cmp.Or(b.position.Compare(a.position), cmp.Compare(a.key.Name, b.key.Name))
	})
	counts, budget := map[group]*count{}, newBudget(budgetBytes)
	p.overCount = map[group]bool{}
	for _, e := range newestFirst {
		if counts[e.group()] == nil {
			counts[e.group()] = &count{}
		}
		count, held := counts[e.group()], now.Before(e.retry)
		latestFailure := count.isLatestFailure(e)
		surplus := e.Sealed && count.isSurplus(e) && !latestFailure
		if e.Sealed {
			count.add(e, !surplus)
		}
		if surplus && !held {
			p.overCount[e.group()] = true
		}
		p.next = timing.Soonest(now, p.next, e.Expires, e.retry)
		switch {
		case !held && (surplus || !now.Before(e.Expires)):
			p.remove = append(p.remove, e)
		case held || !e.Sealed:
			budget.addFixed(e)
		case latestFailure:
			budget.addFailure(e)
		default:
			budget.add(e)
		}
	}
	p.overBudget = budget.exceeded()
	remove, dropContent := budget.cuts()
	p.remove, p.dropContent = append(p.remove, remove...), dropContent
	return p
}

// count goes through the sealed records of a group, newest first.
type count struct {
	// keep is the newest record's, and keepOf that of each engine's newest.
	keep   int32
	keepOf map[types.UID]int32
	// kept counts those that stay, and keptOfNamesakes those among them whose engine has the group's name.
	kept, keptOfNamesakes int32
	hadFailure            bool
}

func (c *count) isLatestFailure(e *entry) bool {
	return e.Sealed && e.Failed && !c.hadFailure
}

// isSurplus lets a later engine raise an earlier one's keep, and never lower it.
func (c *count) isSurplus(e *entry) bool {
	newer := c.kept
	if e.series == "" {
		// It may be of an engine with approval, which no engine of another name has power over.
		newer = c.keptOfNamesakes
	}
	return newer >= max(1, c.keep, cmp.Or(c.keepOf[e.engineUID], e.Keep))
}

func (c *count) add(e *entry, kept bool) {
	if c.keepOf == nil {
		c.keep, c.keepOf = e.Keep, map[types.UID]int32{}
	}
	c.keepOf[e.engineUID] = cmp.Or(c.keepOf[e.engineUID], e.Keep)
	c.hadFailure = c.hadFailure || e.Failed
	if kept {
		c.kept++
	}
	if kept && e.engine == e.group().name {
		c.keptOfNamesakes++
	}
}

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
