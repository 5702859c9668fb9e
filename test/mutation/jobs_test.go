package mutation

// jobSafeguards are taken out of the controller of managed Jobs.
var jobSafeguards = []mutant{
	{
		name: "the finalizer of a Job's engine", breaks: jobIsHonest,
		edit: edit{"internal/jobs/engine.go", "[]string{v1alpha1.FinalizerJob}", "nil"},
	},
	{
		name: "live reads during a suspension", breaks: jobFailureTold,
		edit: edit{"internal/jobs/reconcile.go", " && !suspensionUnderWay(job, engine)", ""},
	},
	{
		name: "noting a Job's origin", breaks: jobStartsOnce,
		edit: edit{"internal/jobs/calls.go", "enginestate.HasOrigin(job) ||", "true ||"},
	},
	{
		name: "a restored Job's engine", breaks: jobStartsOnce,
		edit: edit{"internal/jobs/engine.go", "if enginestate.IsCopy(job) {", "if false && enginestate.IsCopy(job) {"},
	},
	{
		name: "an unclean series", breaks: damageBlocksJob,
		edit: edit{"internal/jobs/series.go", "engine != nil && !owns(job, engine)", "false && !owns(job, engine)"},
	},
	{
		name: "outliving the Job", breaks: jobSettles,
		edit: edit{"internal/jobs/engine.go", "&& ownerJob(engine) != nil", "&& false"},
	},
	{
		name: "a teardown's ordinary tries", breaks: ownEngineOnly,
		edit: edit{laterJobs, "(!hasTries ||", "(true || !hasTries ||"},
	},
	{
		name: "what a resumed Job had done", breaks: jobStartsOnce,
		edit: edit{"internal/jobs/engine.go", "= progressOf(job)", "= v1alpha1.JobProgress{Failed: job.Status.Failed}"},
	},
	{
		name: "holding back the last success", breaks: jobIsHonest,
		edit: edit{"internal/jobs/counts.go", "case succeeded.Len() == all.Len():", "case false:"},
	},
	{
		name: "an active pod during the cleanup", breaks: jobIsReadRight,
		edit: edit{"internal/jobs/counts.go", "active = max(active, 1)", "active = max(active, 0)"},
	},
	{
		name: "an active pod before the engine", breaks: jobIsReadRight,
		edit: edit{"internal/jobs/status.go", "status.Active = 1", "status.Active = 0"},
	},
	{
		name: "a Job's stand-in", breaks: jobFailureTold,
		edit: edit{"internal/jobs/standin.go", "{asWritten, bare} {", "{asWritten, bare}[:0] {"},
	},
	{
		name: "a failure that no engine tells", breaks: jobFailureTold,
		edit: edit{"internal/jobs/standin.go", "if end == nil {", "if true {"},
	},
	{
		name: "a failure that was told", breaks: jobFailureTold,
		edit: edit{"internal/jobs/standin.go", "standsIn && failed.UID == job.UID", "standsIn && false"},
	},
}
