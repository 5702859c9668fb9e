package mutation

// lies each put something into a status that is not so.
var lies = []mutant{
	{
		name: "a pod that has its time is Unconfirmed", breaks: trueDamage, having: "Force",
		edit: edit{lifecycle + "sweep/leftovers.go", "s.graceEnd(operation.Object, start).Add(enginestate.StuckAfter(s.Engine, s.Status))", "s.graceEnd(operation.Object, start).Add(-time.Minute)"},
	},
	{
		name: "a killed pod is Unconfirmed at once", breaks: trueDamage,
		edit: edit{"internal/model/enginestate/grace.go", "return min(patience, killStuckAfter)", "return -killStuckAfter"},
	},
	{
		name: "a Graceful cleanup gives up", breaks: trueDamage,
		edit: edit{lifecycle + "sweep/sweep.go", " && r.Forced() && ", " && "},
	},
	{
		name: "a pod that only the manager holds is Unconfirmed", breaks: trueDamage, having: "Force",
		edit: edit{lifecycle + "sweep/sweep.go", "r.onlyAwaitsRelease(pending[i].Object)", "false"},
	},
	{
		name: "a teardown fails after one try", breaks: trueDamage, having: "teardown",
		edit: edit{features + "teardown/hold.go", "Try >= enginestate.TeardownTries", "Try >= 1"},
	},
	{
		name: "a teardown that succeeded has failed", breaks: trueDamage, having: "teardown",
		edit: edit{features + "teardown/teardown.go", "endTry(d, v1alpha1.TeardownSucceeded,", "endTry(d, v1alpha1.TeardownFailed,"},
	},
	{
		name: "a teardown that was refused once has failed", breaks: trueDamage, having: "teardown",
		edit: edit{features + "teardown/pod.go", "|| late ||", "|| late || true ||"},
	},
	{
		name: "a teardown that failed has succeeded", breaks: tearsDown, having: "teardown",
		edit: edit{features + "teardown/teardown.go", "case verdict.Reason != v1alpha1.ReasonRunnerSucceeded:", "case false:"},
	},
	{
		name: "a record that was never tried has failed", breaks: keepsRecords,
		edit: edit{features + "record/finish.go", "d.Status.Record.State = v1alpha1.RecordSealed\n\t\treturn", "d.Status.Record.State, d.Status.Record.Message = v1alpha1.RecordFailed, \"No.\"\n\t\treturn"},
	},
	{
		name: "a record that is late has failed", breaks: keepsRecords,
		edit: edit{features + "record/close.go", "lateLimit = 10 * time.Minute", "lateLimit = 10 * time.Second"},
	},
	{
		name: "a record that is late is sealed", breaks: keepsRecords,
		edit: edit{features + "record/close.go", `settle(d, movesOn, giveUp("The run's record could not be written in time, and may still come"))`, "settle(d, movesOn, noteSeal)"},
	},
	{
		name: "a run that failed has Succeeded", breaks: honestOutcome,
		edit: edit{lifecycle + "machine/conditions.go", "conditionStatus(enginestate.CompletedCleanly(d.Status) && !h.heldBack)", "conditionStatus(!h.heldBack)"},
	},
	{
		name: "a run that left something has Succeeded", breaks: honestOutcome, having: "teardown",
		edit: edit{lifecycle + "machine/conditions.go", "v1alpha1.ConditionSucceeded, metav1.ConditionFalse, reasonCleanupFailed", "v1alpha1.ConditionSucceeded, metav1.ConditionTrue, reasonCleanupFailed"},
	},
	{
		name: "a run that left something is Ready", breaks: honestOutcome, having: "teardown",
		edit: edit{lifecycle + "machine/conditions.go", `h.finished && left != "" && !d.Status.Acknowledged`, "false"},
	},
	{
		name: "a run that left something is CleanedUp", breaks: remembersDamage,
		edit: edit{lifecycle + "machine/conditions.go", "v1alpha1.ConditionCleanedUp, metav1.ConditionFalse, reasonCleanupFailed", "v1alpha1.ConditionCleanedUp, metav1.ConditionTrue, reasonCleanupFailed"},
	},
	{
		name: "a run under way is CleanedUp", breaks: nothingRunning,
		edit: edit{lifecycle + "machine/conditions.go", "metav1.ConditionUnknown, reasonRunInProgress", "metav1.ConditionTrue, reasonRunInProgress"},
	},
	{
		name: "a clean run is not CleanedUp", breaks: trueDamage,
		edit: edit{lifecycle + "machine/conditions.go", "metav1.ConditionTrue, reasonSwept", "metav1.ConditionFalse, reasonSwept"},
	},
	{
		name: "a run acknowledges itself", breaks: remembersDamage,
		edit: edit{features + "damage/damage.go", "d.Status.Acknowledged, d.Status.Acknowledgement = false, nil", "d.Status.Acknowledged, d.Status.Acknowledgement = true, nil"},
	},
	{
		name: "a run that has time is TimedOut", breaks: honestOutcome, having: "timeoutSeconds",
		edit: edit{features + "timeout/timeout.go", "timing.Seconds(*limit) + pause.Past", "timing.Seconds(*limit)/3 + pause.Past"},
	},
	{
		name: "a run that was restarted was stopped", breaks: honestOutcome,
		edit: edit{lifecycle + "attempt/attempt.go", `ReasonRestarted, "A restart`, `ReasonStopRequested, "A restart`},
	},
	{
		name: "a runID that has succeeded is in doubt", breaks: trueDamage, having: "runID",
		edit: edit{features + "once/once.go", "marker.Outcome == v1alpha1.MarkerUnclear:", "marker.Outcome != v1alpha1.MarkerFailed:"},
	},
	{
		name: "a tick that was late met damage", breaks: oneRunPerTick, having: "schedule",
		edit: edit{features + "schedule/ticks.go", "return v1alpha1.SkipLate", "return v1alpha1.SkipUnclean"},
	},
	{
		name: "a request that left something has Succeeded", breaks: honestOutcome, having: "parameters teardown",
		edit: edit{"internal/model/requestqueue/queue.go", ` && status.LeftBehind == ""`, ""},
	},
	{
		name: "a request with a mistake was denied", breaks: oneRunPerRequest, having: "parameters",
		edit: edit{"internal/model/requestqueue/verdict.go", "Reject(v1alpha1.ReasonInvalidParameter,", "Reject(v1alpha1.ReasonDenied,"},
	},
}
