package pruning

import (
	"cmp"
	"maps"
	"slices"
)

// budget is given the records that age and count have left, newest first.
type budget struct {
	limit int64
	// all has every record, and can cut those that are sealed and no latest failure. failures has only the latest failures.
	all, failures usage
}

func newBudget(limit int64) *budget {
	return &budget{limit: limit, all: usage{}, failures: usage{}}
}

// addFixed is for a record that cannot be cut.
func (b *budget) addFixed(e *entry) {
	b.all.of(e).bytes += int64(e.Bytes)
}

func (b *budget) add(e *entry) {
	b.all.of(e).add(e)
}

func (b *budget) addFailure(e *entry) {
	b.addFixed(e)
	b.failures.of(e).add(e)
}

func (b *budget) exceeded() bool {
	return b.all.total() > b.limit
}

// cuts spares the latest failures while they leave a quarter of the budget. Else anyone could
// fill the cluster's storage, or push out all other records, by failing under ever new names.
func (b *budget) cuts() (remove, dropContent []*entry) {
	if !b.exceeded() {
		return nil, nil
	}
	before := map[string]int64{}
	for namespace, share := range b.failures {
		before[namespace] = share.bytes
	}
	b.failures.cutTo(b.limit / 4 * 3)
	for namespace, share := range b.failures {
		b.all[namespace].bytes -= before[namespace] - share.bytes
	}
	b.all.cutTo(b.limit)
	for _, share := range slices.Concat(b.failures.inOrder(), b.all.inOrder()) {
		removed, dropped := share.cuts()
		remove, dropContent = append(remove, removed...), append(dropContent, dropped...)
	}
	return remove, dropContent
}

// usage is by namespace.
type usage map[string]*share

func (u usage) of(e *entry) *share {
	if u[e.key.Namespace] == nil {
		u[e.key.Namespace] = &share{}
	}
	return u[e.key.Namespace]
}

func (u usage) total() (bytes int64) {
	for _, share := range u {
		bytes += share.bytes
	}
	return bytes
}

func (u usage) inOrder() (shares []*share) {
	for _, namespace := range slices.Sorted(maps.Keys(u)) {
		shares = append(shares, u[namespace])
	}
	return shares
}

// cutTo takes each time from the namespace that uses most.
func (u usage) cutTo(limit int64) {
	shares := u.inOrder()
	for excess := u.total() - limit; excess > 0; {
		shares = slices.DeleteFunc(shares, (*share).exhausted)
		if len(shares) == 0 {
			return
		}
		largest := slices.MaxFunc(shares, func(a, b *share) int { return cmp.Compare(a.bytes, b.bytes) })
		before := largest.bytes
		largest.cutOne()
		excess -= before - largest.bytes
	}
}

// share is one namespace's. It loses its oldest logs first, and when it has none left, its oldest records.
type share struct {
	bytes       int64
	newestFirst []*entry
	// emptied and removed count from the oldest.
	emptied, removed int
}

func (s *share) add(e *entry) {
	s.bytes, s.newestFirst = s.bytes+int64(e.Bytes), append(s.newestFirst, e)
}

func (s *share) exhausted() bool {
	return s.removed == len(s.newestFirst)
}

func (s *share) fromOldest(i int) *entry {
	return s.newestFirst[len(s.newestFirst)-1-i]
}

func (s *share) cutOne() {
	if s.emptied < len(s.newestFirst) {
		s.bytes -= int64(s.fromOldest(s.emptied).ContentBytes)
		s.emptied++
		return
	}
	e := s.fromOldest(s.removed)
	s.bytes -= int64(e.Bytes - e.ContentBytes)
	s.removed++
}

func (s *share) cuts() (remove, dropContent []*entry) {
	for i := range s.emptied {
		if e := s.fromOldest(i); i < s.removed {
			remove = append(remove, e)
		} else if e.ContentBytes > 0 {
			dropContent = append(dropContent, e)
		}
	}
	return remove, dropContent
}
