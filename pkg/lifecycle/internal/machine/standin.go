package machine

import "github.com/runengine/runengine/internal/model/enginestate"

// jobFailed ends the run of a stand-in before it has a pod.
func jobFailed(v view) result {
	job, standsIn := enginestate.StandsInFor(v.Engine)
	if !standsIn || v.launched() {
		return result{}
	}
	return endAs(job.Reason, "Job %s has failed. %s", job.Name, job.Message)
}
