package enginestate

import "github.com/runengine/runengine/api/v1alpha1"

// EditHasNotRun reports whether a finished engine has inputs that nothing is about to run. Its message then says how to run them.
func EditHasNotRun(engine *v1alpha1.RunEngine) bool {
	return Finished(engine) && RunOutdated(&engine.Status) && engine.DeletionTimestamp == nil && !RunsOnDemand(&engine.Spec) && !NewRunID(&engine.Spec, &engine.Status)
}
