package compatibility

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A rule says how a property may differ from its release. Under the zero rule
// every released value stays, and others may be added.
type rule struct {
	// isSet marks a property with a line for each member, so that no value replaces another.
	isSet bool
	// isDemand marks a set that the user must supply: it may shrink, and may not grow.
	isDemand bool
	// mayBeLifted lets the property go altogether.
	mayBeLifted bool
	// onlyOnNewSubjects keeps the property from what was released without it.
	onlyOnNewSubjects bool
	// isLooser, if set, lets a number move one way.
	isLooser func(released, current float64) bool
}

var (
	setting     = rule{onlyOnNewSubjects: true}
	restriction = rule{onlyOnNewSubjects: true, mayBeLifted: true}
	upperLimit  = rule{onlyOnNewSubjects: true, mayBeLifted: true, isLooser: func(released, current float64) bool { return current > released }}
	lowerLimit  = rule{onlyOnNewSubjects: true, mayBeLifted: true, isLooser: func(released, current float64) bool { return current < released }}
)

var rules = map[string]rule{
	"alias":           {isSet: true},
	"category":        {isSet: true},
	"selectableField": {isSet: true},
	"shortName":       {isSet: true},
	"enum":            {isSet: true, onlyOnNewSubjects: true, mayBeLifted: true},
	"required":        {isDemand: true},

	"default":     setting,
	"mapType":     setting,
	"valueIfBare": setting,

	"exclusiveMaximum": restriction,
	"exclusiveMinimum": restriction,
	"format":           restriction,
	"multipleOf":       restriction,
	"pattern":          restriction,

	"maximum":       upperLimit,
	"maxItems":      upperLimit,
	"maxLength":     upperLimit,
	"maxProperties": upperLimit,
	"minimum":       lowerLimit,
	"minItems":      lowerLimit,
	"minLength":     lowerLimit,
	"minProperties": lowerLimit,
}

// breaks describes each difference that could stop a program written against the release.
func breaks(released, current listing) []string {
	var found []string
	gone := subjectsGone(released, current)
	for _, subject := range gone {
		found = append(found, fmt.Sprintf("`%s` is gone", subject))
	}
	for _, f := range released {
		r, now := rules[f.property], current.values(f.subject, f.property)
		switch {
		case slices.ContainsFunc(gone, f.isWithin):
		case slices.Contains(now, f.value), r.isDemand, len(now) == 0 && r.mayBeLifted:
		case len(now) == 0, r.isSet:
			found = append(found, fmt.Sprintf("`%s` is gone", f))
		case !r.loosens(f.value, now[0]):
			found = append(found, fmt.Sprintf("`%s` has become `%s`", f, now[0]))
		}
	}
	for _, f := range current {
		// Another type is a break of its own, and brings its own limits.
		sameType := slices.Equal(released.values(f.subject, "type"), current.values(f.subject, "type"))
		if released.mentions(f.subject) && sameType && !rules[f.property].admits(f.value, released.values(f.subject, f.property)) {
			found = append(found, fmt.Sprintf("`%s` is new, on something that was released without it", f))
		}
	}
	return found
}

// subjectsGone leaves out the flags of a verb that is gone, and the fields of a field.
func subjectsGone(released, current listing) (gone []string) {
	for _, f := range slices.SortedFunc(slices.Values(released), func(a, b fact) int { return cmp.Compare(a.subject, b.subject) }) {
		if !current.mentions(f.subject) && !slices.ContainsFunc(gone, f.isWithin) {
			gone = append(gone, f.subject)
		}
	}
	return gone
}

// unannounced returns the breaks that the changelog does not state word for word.
func unannounced(breaks []string, changelog string) []string {
	changelog = strings.Join(strings.Fields(changelog), " ")
	return slices.DeleteFunc(breaks, func(broken string) bool { return strings.Contains(changelog, broken) })
}

// admits says whether a released subject may have this value beside, or in place of, those it had.
func (r rule) admits(value string, released []string) bool {
	if r.isDemand {
		return slices.Contains(released, value)
	}
	return len(released) > 0 || !r.onlyOnNewSubjects
}

func (r rule) loosens(released, current string) bool {
	from, fromErr := strconv.ParseFloat(released, 64)
	to, toErr := strconv.ParseFloat(current, 64)
	return r.isLooser != nil && fromErr == nil && toErr == nil && r.isLooser(from, to)
}
