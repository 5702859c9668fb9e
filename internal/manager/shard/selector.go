// Package shard compares the label selectors by which managers split the engines. It is pure.
// A nil selector is that of a manager which serves all engines.
package shard

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// Parse returns nil for an empty text.
func Parse(text string) (labels.Selector, error) {
	selector, err := labels.Parse(text)
	switch {
	case err != nil || selector.Empty():
		return nil, err
	case !Overlap(selector, selector):
		return nil, errors.New("no labels can match it: a comma means \"and\", so write \"key in (a,b)\" for either of two values")
	}
	return selector, nil
}

// Selects reports whether an object with those labels is the selector's.
func Selects(selector labels.Selector, of map[string]string) bool {
	return selector == nil || selector.Matches(labels.Set(of))
}

// DecidingLabels returns those of the labels that the selector asks about, or nil.
func DecidingLabels(selector labels.Selector, of map[string]string) (deciding map[string]string) {
	for _, requirement := range requirements(selector) {
		if value, has := of[requirement.Key()]; has {
			deciding = labels.Merge(deciding, labels.Set{requirement.Key(): value})
		}
	}
	return deciding
}

// Canonical spells a selector the same whatever its order, its spaces and its way to say "equals".
// Leases are named after it, so it must not change between releases.
func Canonical(selector labels.Selector) string {
	var terms []string
	for _, requirement := range requirements(selector) {
		key, values := requirement.Key(), requirement.Values().List()
		among := func(one, several string) string {
			if len(values) == 1 {
				return key + one + values[0]
			}
			return key + several + "(" + strings.Join(values, ",") + ")"
		}
		switch requirement.Operator() {
		case selection.Equals, selection.DoubleEquals, selection.In:
			terms = append(terms, among("=", " in "))
		case selection.NotEquals, selection.NotIn:
			terms = append(terms, among("!=", " notin "))
		default:
			terms = append(terms, requirement.String())
		}
	}
	slices.Sort(terms)
	return strings.Join(slices.Compact(terms), ",")
}

// Overlap reports whether some set of labels matches both.
func Overlap(a, b labels.Selector) bool {
	byKey := map[string][]labels.Requirement{}
	for _, requirement := range slices.Concat(requirements(a), requirements(b)) {
		byKey[requirement.Key()] = append(byKey[requirement.Key()], requirement)
	}
	for key, all := range byKey {
		both := labels.NewSelector().Add(all...)
		matches := func(value string) bool { return both.Matches(labels.Set{key: value}) }
		if !both.Matches(labels.Set{}) && !slices.ContainsFunc(candidates(all), matches) {
			return false
		}
	}
	return true
}

// candidates has a value that meets all the requirements on one key, if any value does: one that
// they name, or else the lowest number that they allow, in a spelling that they do not name.
func candidates(all []labels.Requirement) []string {
	var named []string
	var lowest int64
	for _, requirement := range all {
		values := requirement.ValuesUnsorted()
		named = append(named, values...)
		if requirement.Operator() == selection.GreaterThan {
			bound, _ := strconv.ParseInt(values[0], 10, 64) // The parser has checked it.
			lowest = max(lowest, bound+1)
		}
	}
	unnamed := strconv.FormatInt(lowest, 10)
	for slices.Contains(named, unnamed) {
		unnamed = "0" + unnamed
	}
	return append(named, unnamed)
}

func requirements(selector labels.Selector) labels.Requirements {
	if selector == nil {
		return nil
	}
	all, _ := selector.Requirements()
	return all
}
