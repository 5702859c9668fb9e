// Package standin fails an engine that exists only to tell of a Job which could have none.
package standin

import (
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Interruptions.Add(jobFailed)
}

// jobFailed ends the run of a stand-in before it has a pod.
func jobFailed(v decide.View) decide.Result {
	job, standsIn := enginestate.StandsInFor(v.Engine)
	if !standsIn || attempt.Launched(v) {
		return decide.Result{}
	}
	return decide.EndAs(job.Reason, "Job %s has failed. %s", job.Name, job.Message)
}
