package freeze

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// heldTicks are the engines of the same CronJob that a freeze has held.
type heldTicks []v1alpha1.RunEngine

// heldFor names the CronJob of an engine whose first run a freeze has held, unless that is not going to do its work.
func heldFor(engine *v1alpha1.RunEngine) string {
	status := &engine.Status
	ended := engine.DeletionTimestamp != nil || enginestate.Stops(engine.Spec.EngineState) || enginestate.LatestAttempt(status).Reason != ""
	if status.Freeze == nil || status.Run != 1 || ended && !status.MayHaveStarted {
		return ""
	}
	return engine.Annotations[v1alpha1.AnnotationCronJob]
}

// newestOfCronJob keeps all the ticks of a weekend from starting at once. A Job that is resumed has work to finish.
func newestOfCronJob(v decide.View) decide.Result {
	resumed := v.Spec.Job != nil && !equality.Semantic.DeepEqual(v.Spec.Job.Before, v1alpha1.JobProgress{})
	if enginestate.Frozen(v.Status) == nil || !attempt.AwaitsFirstPod(v) || resumed {
		return decide.Result{}
	}
	ticks := snapshot.Get[heldTicks](v.Parts)
	for i := range ticks {
		if later := &ticks[i]; cmp.Or(cmp.Compare(jobCreated(later), jobCreated(v.Engine)), cmp.Compare(later.Name, v.Engine.Name)) > 0 {
			return decide.EndAs(v1alpha1.ReasonSkipped, "Nothing was run, because a freeze has also held the later Job %s of CronJob %s, and only the newest waits.", later.Name, heldFor(later))
		}
	}
	return decide.Result{}
}

func jobCreated(engine *v1alpha1.RunEngine) string {
	return engine.Annotations[v1alpha1.AnnotationJobCreated]
}
