package mutation

// badNews lose, invent, repeat or wait for notifications.
var badNews = []mutant{
	{
		name: "a failure is not told", breaks: newsArrives, having: "notify",
		edit: edit{features + "notify/occasions.go", "addIf(after.Phase == v1alpha1.PhaseFailed,", "addIf(false,"},
	},
	{
		name: "a stop is told as a failure", breaks: newsIsTrue, having: "notify",
		edit: edit{features + "notify/occasions.go", "addIf(after.Phase == v1alpha1.PhaseFailed,", "addIf(after.Phase != v1alpha1.PhaseCompleted,"},
	},
	{
		name: "an unclean run is told as Completed", breaks: newsIsTrue, having: "notify teardown",
		edit: edit{features + "notify/occasions.go", "addIf(enginestate.CompletedCleanly(after),", "addIf(after.Phase == v1alpha1.PhaseCompleted,"},
	},
	{
		name: "each success is a recovery", breaks: newsIsTrue, having: "notify",
		edit: edit{features + "notify/occasions.go", " && after.Notify.RecoveryDue", ""},
	},
	{
		name: "a recovery is forgotten", breaks: newsArrives, having: "notify",
		edit: edit{features + "notify/outbox.go", "outbox.RecoveryDue = notification.RecoveryDue(d.Engine, d.Status)", "outbox.RecoveryDue = false"},
	},
	{
		name: "two runs share an ID", breaks: newsArrives, having: "notify",
		edit: edit{features + "notify/occasions.go", "v.Status.Run, occasion})", "0, occasion})"},
	},
	{
		name: "a problem is told again and again", breaks: newsIsTrue, having: "notify",
		edit: edit{features + "notify/outbox.go", "case told(d.View, p.Cause):", "case told(d.View, p.Cause) && d.Status.ObservedGeneration == d.Engine.Status.ObservedGeneration:"},
	},
	{
		name: "a problem is not told", breaks: newsArrives, having: "notify",
		edit: edit{features + "notify/outbox.go", "case !d.Reached(p.Due()):", "case !d.Reached(p.Due()) || p.Cause == problem.WaitingForRestart:"},
	},
	{
		name: "a try that fails is the last", breaks: newsArrives, having: "notify",
		edit: edit{features + "notify/outbox.go", "return progressOf(d.View, n, sink).Over })", `return progressOf(d.View, n, sink).Over || progressOf(d.View, n, sink).Problem != "" })`},
	},
	{
		name: "the latest goes first", breaks: newsInOrder, having: "notify",
		edit: edit{features + "notify/outbox.go", "outbox.Pending = append(outbox.Pending, newsOfEnd(d.View)...)", "outbox.Pending = append(newsOfEnd(d.View), outbox.Pending...)"},
	},
	{
		name: "an engine does not wait for its sinks", breaks: newsArrives, having: "notify",
		edit: edit{features + "notify/notify.go", "p.Holds.Add(holdOf)", ""},
	},
	{
		name: "a deletion waits for an hour", breaks: sinksHoldNothing, having: "notify",
		edit: edit{features + "notify/notify.go", "sinkPatience = time.Minute", "sinkPatience = time.Hour"},
	},
	{
		name: "a sink that is added hears nothing", breaks: newsArrives, having: "audit",
		edit: edit{features + "notify/outbox.go", "\t\t\ttellAddedSinks(d, p)\n", ""},
	},
	{
		name: "a rejection is not told", breaks: newsArrives, having: "notify parameters",
		edit: edit{features + "request/waiting/reconcile.go", "c.status.ToNotify = q.toNotify(waiting)", ""},
	},
	{
		name: "a request for approval is not told", breaks: newsArrives, having: "notify approval",
		edit: edit{"internal/model/notification/notification.go", "OfRequests(engine, requests), ", ""},
	},
}
