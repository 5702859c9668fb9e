// Package series keeps a Job that has waited, as under a freeze, from starting over what its series has left meanwhile.
// A Job that comes after the damage gets no engine at all.
package series

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Indexes.Add(indexOfBlockers)
	p.Observers.Add(observe)
	p.Reserves.Add(isClean)
}

// blocker is another engine of the series, which has left something that nobody has acknowledged.
type blocker struct {
	engine *v1alpha1.RunEngine
	// confirmed is false while only the cache says so.
	confirmed bool
}

func isClean(v decide.View) decide.Result {
	switch by := snapshot.Get[blocker](v.Parts); {
	case by.engine == nil || attempt.Job(v) == nil || v.Status.Run > 1 || !attempt.AwaitsFirstPod(v):
		return decide.Result{}
	case !by.confirmed:
		return decide.Needs(confirmBlocker{})
	default:
		return decide.EndAs(v1alpha1.ReasonSeriesUnclean, "%s", enginestate.WhyJobIsBlocked(by.engine))
	}
}
