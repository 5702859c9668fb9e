// Package indexes has sets of workers, written as in a Job's status, such as 0-2,5. It is pure.
package indexes

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Set never changes. Its zero value is empty.
type Set struct {
	// spans rise, and do not touch.
	spans []span
}

type span struct{ first, last int32 }

// Parse leaves out what is no index or range of them.
func Parse(text string) Set {
	var spans []span
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(from, 10, 30)
		last, errLast := strconv.ParseUint(to, 10, 30)
		if errFirst == nil && errLast == nil && first <= last {
			spans = append(spans, span{int32(first), int32(last)})
		}
	}
	return joined(spans)
}

// Of returns the set of these.
func Of(members ...int32) Set {
	spans := make([]span, len(members))
	for i, index := range members {
		spans[i] = span{index, index}
	}
	return joined(spans)
}

// First returns the n lowest indexes.
func First(n int32) Set {
	if n <= 0 {
		return Set{}
	}
	return Set{[]span{{0, n - 1}}}
}

func joined(spans []span) Set {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	kept := spans[:0]
	for _, next := range spans {
		if n := len(kept); n > 0 && next.first <= kept[n-1].last+1 {
			kept[n-1].last = max(kept[n-1].last, next.last)
		} else {
			kept = append(kept, next)
		}
	}
	return Set{kept}
}

// String writes a range only for three or more, as Kubernetes does.
func (s Set) String() string {
	var text []byte
	for _, one := range s.spans {
		text = strconv.AppendInt(append(text, ','), int64(one.first), 10)
		switch one.last - one.first {
		case 0:
		case 1:
			text = strconv.AppendInt(append(text, ','), int64(one.last), 10)
		default:
			text = strconv.AppendInt(append(text, '-'), int64(one.last), 10)
		}
	}
	return strings.TrimPrefix(string(text), ",")
}

// Len is how many it has.
func (s Set) Len() (n int32) {
	for _, one := range s.spans {
		n += one.last - one.first + 1
	}
	return n
}

// Has reports whether the index is one of them.
func (s Set) Has(index int32) bool {
	i, _ := slices.BinarySearchFunc(s.spans, index, func(one span, index int32) int { return cmp.Compare(one.last, index) })
	return i < len(s.spans) && s.spans[i].first <= index
}

// All yields them, lowest first.
func (s Set) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, one := range s.spans {
			for index := one.first; index <= one.last; index++ {
				if !yield(index) {
					return
				}
			}
		}
	}
}

// With returns those of both sets.
func (s Set) With(other Set) Set {
	return joined(slices.Concat(s.spans, other.spans))
}

// Without returns those that the other set lacks.
func (s Set) Without(other Set) (rest Set) {
	cuts := other.spans
	for _, one := range s.spans {
		for len(cuts) > 0 && cuts[0].first <= one.last {
			if cuts[0].first > one.first {
				rest.spans = append(rest.spans, span{one.first, cuts[0].first - 1})
			}
			one.first = max(one.first, cuts[0].last+1)
			if cuts[0].last >= one.last {
				break
			}
			cuts = cuts[1:]
		}
		if one.first <= one.last {
			rest.spans = append(rest.spans, one)
		}
	}
	return rest
}

// Among returns those that the other set has too.
func (s Set) Among(other Set) Set {
	return s.Without(s.Without(other))
}
