package mutation

const freeze = features + "freeze/"

var freezeSafeguards = []mutant{
	{
		name: "asking the API server for freezes", breaks: staysFrozen,
		edit: edit{freeze + "freeze.go", "case !knownTo(v).read:", "case !knownTo(v).read && !knownTo(v).watched:"},
	},
	{
		name: "waiting while freezes cannot be read", breaks: staysFrozen,
		edit: edit{freeze + "freeze.go", "case v.Failed(readFreezes{}):\n", "case v.Failed(readFreezes{}):\nreturn decide.Result{}\n"},
	},
	{
		name: "the freezes for all namespaces", breaks: staysFrozen,
		edit: edit{freeze + "effects.go", `cluster != "" &&`, `cluster == "" &&`},
	},
	{
		name: "holding a queue", breaks: staysFrozen, having: queue,
		edit: edit{freeze + "freeze.go", "p.HoldsQueue.Add(queueHeld)", "_ = queueHeld"},
	},
	{
		name: "letting a queue with a teardown go on", breaks: heldOnlyByFreeze, having: queue + " teardown",
		edit: edit{freeze + "freeze.go", " && !in.Teardown", ""},
	},
	{
		name: "giving back a held run's lock", breaks: heldOnlyByFreeze, having: "lock",
		edit: edit{freeze + "freeze.go", "d.Consult(d.Points.Unreserves...)", "d.Consult()"},
	},
	{
		name: "stopping a held run's clock", breaks: honestOutcome, having: "timeoutSeconds",
		edit: edit{freeze + "freeze.go", "p.Pauses.Add(pause)", "_ = pause"},
	},
	{
		name: "waking a held run", breaks: noSilentWait,
		edit: edit{freeze + "effects.go", "status.Phase == v1alpha1.PhaseInitialized || ", ""},
	},
}
