package notification

import (
	"path"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Subscribers are the sinks that want to hear of the occasion.
func Subscribers(spec *v1alpha1.RunEngineSpec, occasion v1alpha1.Occasion) (sinks []string) {
	for _, subscription := range spec.Notify {
		if slices.Contains(subscription.When, occasion) || len(subscription.When) == 0 && occasion != v1alpha1.OccasionCompleted {
			sinks = append(sinks, subscription.To)
		}
	}
	return sinks
}

// Allows reports whether one of a sink's namespace patterns matches.
func Allows(patterns []string, namespace string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, namespace) // A bad pattern matches nothing.
		return matches
	})
}
