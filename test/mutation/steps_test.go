package mutation

const (
	steps     = "steps"
	stepStart = "internal/model/enginestate/stepstart.go"
)

// stepSafeguards are those of steps with pods of their own, and of continuing at one.
var stepSafeguards = []mutant{
	{
		name: "only the last step completes a run", breaks: honestOutcome, having: steps,
		edit: edit{lifecycle + "attempt/steps.go", `&& enginestate.NextStep(v.Status) != "":`, "&& false:"},
	},
	{
		name: "turning to the next step", breaks: stepsInOrder, having: steps,
		edit: edit{lifecycle + "attempt/steps.go", "turnTo(d, enginestate.NextStep(status))", "turnTo(d, status.Inputs.Steps[len(status.Inputs.Steps)-1].Name)"},
	},
	{
		name: "sweeping what a step has spawned", breaks: runsOnce, having: steps,
		edit: edit{lifecycle + "sweep/operations.go", " && (jobKept || !ofJob && s.ofDeclaredKind(pod)):", ":"},
	},
	{
		name: "no step on top of what the last has left", breaks: remembersDamage, having: steps + " Force",
		edit: edit{features + "steps/steps.go", "p.Deadlines.Add(earlierStepsSound)", ""},
	},
	{
		name: "the retry limit of a step", breaks: runsOnce, having: steps + ` {"limit":0} {"limit":2}`,
		edit: edit{lifecycle + "attempt/retry.go", "return step.Retry", "return &v.Spec.Retry"},
	},
	{
		name: "the clock of a step", breaks: honestOutcome, having: steps + ` "timeoutSeconds":20`,
		edit: edit{features + "steps/steps.go", "launched.Add(", "v.Status.StartTime.Add("},
	},
	{
		name: "no teardown between steps", breaks: oneTeardown, having: steps + " teardown",
		edit: edit{lifecycle + "attempt/steps.go", ` && (v.Status.Step == "" || !GoesOn(v))`, ""},
	},
	{
		name: "no retry of a step after the teardown", breaks: oneTeardown, having: steps + ` teardown runID {"limit":2}`,
		edit: edit{lifecycle + "attempt/retry.go", ` || v.Status.Step != "" && v.Status.Teardown != nil`, ""},
	},
	{
		name: "the teardown of a run that ends between steps", breaks: tearsDown, having: steps + " teardown",
		edit: edit{"internal/model/enginestate/cleanup.go", `worked = worked || status.Step != "" && status.MayHaveStarted`, ""},
	},
	{
		name: "sealing only after the last step", breaks: keepsRecords, having: steps + " records",
		edit: edit{features + "record/finish.go", "!attempt.GoesOn(v)", "!attempt.TriesAgain(v)"},
	},
	{
		name: "ignoring continue between steps", breaks: onlyWhenAsked, having: steps,
		edit: edit{"internal/model/enginestate/run.go", " && status.Reason != v1alpha1.ReasonStepPassed", ""},
	},
	{
		name: "skipping the steps that have passed", breaks: skipsWhatIsDone, having: steps,
		edit: edit{workSoFar, `case status.Step != "" && status.MayHaveStarted:`, ""},
	},
	{
		name: "remembering a step that was removed", breaks: skipsWhatIsDone, having: "steps",
		edit: edit{"internal/model/enginestate/stepstart.go", "case back >= 0:", "case back >= len(present):"},
	},
	{
		name: "repeating the steps that a teardown may have undone", breaks: skipsWhatIsDone, having: steps + " teardown",
		edit: edit{stepStart, "return (e.TornDown ||", "return (false ||"},
	},
	{
		name: "refusing a renamed step", breaks: skipsWhatIsDone, having: steps,
		edit: edit{stepStart, "case place < 0 && added >= 0:", "case false:"},
	},
	{
		name: "refusing a step before one that has passed", breaks: skipsWhatIsDone, having: steps,
		edit: edit{stepStart, "case place > first && !undone(name):", "case false:"},
	},
	{
		name: "skipping workers only in the step that is continued", breaks: honestOutcome, having: steps + " workers",
		edit: edit{lifecycle + "attempt/steps.go", "continues := status.Continues; continues != nil {", "continues := status.Continues; false {"},
	},
	{
		name: "the outputs of a skipped step", breaks: handsOnOutputs, having: steps,
		edit: edit{lifecycle + "attempt/steps.go", "step = *step.DeepCopy()", "step.Outputs = nil"},
	},
	{
		name: "the outputs of the skipped workers of a step", breaks: handsOnOutputs, having: steps + " workers",
		edit: edit{features + "workers/workers.go", "takeOutputs(d, earlier, list, skipped)", ""},
	},
	{
		name: "storing each step in the marker", breaks: skipsWhatIsDone, having: steps + " runID",
		edit: edit{features + "once/once.go", "Add(markerFollowsSteps, ", "Add("},
	},
	{
		name: "a marker that foresees the teardown of steps", breaks: skipsWhatIsDone, having: steps + " runID teardown",
		edit: edit{features + "once/steps.go", "enginestate.TornDownOrDue(v.Status)", "enginestate.TornDown(v.Status)"},
	},
	{
		name: "waiting for a person after the teardown of steps", breaks: runsIDOnce, having: steps + " runID teardown",
		edit: edit{features + "once/run.go", "case stepsMayBeUndone(steps):", "case false:"},
	},
}
