package mutation

const queue, byValue = "parallelism", "values"

// queueSafeguards are those of workers that take turns, and of continue.
var queueSafeguards = []mutant{
	{
		name: "a place that is free only once its pod is dead", breaks: withinParallelism, having: queue + " sidecar",
		edit: edit{lifecycle + "attempt/queue.go", "{\n\treturn !worker.Closed\n", "{\n\treturn worker.Reason == \"\"\n"},
	},
	{
		name: "waiting for the canaries", breaks: canariesFirst, having: "canary",
		edit: edit{lifecycle + "attempt/queue.go", "; proven < canary {", "; proven < canary && queue.Pods == 0 {"},
	},
	{
		name: "draining", breaks: drains, having: queue,
		edit: edit{lifecycle + "attempt/tally.go", "queue.Draining = queue.Draining || canary || queue.OnFailure != v1alpha1.OnFailureContinue", "queue.Draining = canary"},
	},
	{
		name: "remembering a success that has left the list", breaks: runsOnce, having: queue,
		edit: edit{lifecycle + "attempt/queue.go", ".Without(indexes.Parse(queue.SucceededIndexes))", ""},
	},
	{
		name: "a retry budget for each worker", breaks: runsOnce, having: queue,
		edit: edit{lifecycle + "attempt/workerretry.go", "return affordable(v, attempt, worker.Retries)", "return affordable(v, attempt, v1alpha1.RetryStatus{}) && worker.Retry < 4"},
	},
	{
		name: "no retry of a worker whose end is unclear", breaks: runsIDOnce, having: queue + " runID init",
		edit: edit{lifecycle + "attempt/workerretry.go", "case v.RunSettings().Once && v.WorkOf(attempt) == enginestate.UnclearWork:", "case false:"},
	},
	{
		name: "skipping what has succeeded", breaks: skipsWhatIsDone, having: queue,
		edit: edit{workSoFar, "case queue != nil && queue.Succeeded > 0 &&", "case false &&"},
	},
	{
		name: "skipping by value", breaks: skipsWhatIsDone, having: byValue,
		edit: edit{features + "workers/continuation.go", "return list, skipped, nil", "_ = skipped\n\t\treturn list, earlier.Succeeded, nil"},
	},
	{
		name: "repeating what a teardown may have undone", breaks: honestOutcome, having: queue + " teardown",
		edit: edit{features + "workers/continuation.go", "undone := earlier.TornDown &&", "undone := false &&"},
	},
	{
		name: "the marker's list of successes", breaks: runsIDOnce, having: queue + " runID",
		edit: edit{features + "once/workers.go", "Succeeded: indexes.Parse(marked.SucceededIndexes),", `Succeeded: indexes.Parse(""),`},
	},
	{
		name: "the marker's list of unclear workers", breaks: runsIDOnce, having: queue + " runID",
		edit: edit{features + "once/workers.go", ` && marked.UnclearIndexes == ""`, ""},
	},
}
