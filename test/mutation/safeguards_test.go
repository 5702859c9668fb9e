package mutation

// safeguards are each named for what is taken out.
var safeguards = []mutant{
	{
		// A stale status overwrites the outcome before a second pod can follow from that.
		name: "the resourceVersion check", breaks: honestOutcome,
		edit: edit{lifecycle + "effect/engine.go", "client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})", "client.MergeFrom(before)"},
	},
	{
		name: "the pod finalizer", breaks: honestOutcome,
		edit: edit{"pkg/runner/build.go", "append(pod.Finalizers, v1alpha1.FinalizerOutcome)", "nil"},
	},
	{
		name: "the live read", breaks: nothingRunning,
		edit: edit{lifecycle + "effect/objects.go", "jobsOptional{p.Live,", "jobsOptional{p.Client,"},
	},
	{
		name: "the UID precondition", breaks: noTrap,
		edit: edit{"pkg/cleanup/operation.go", "client.Preconditions{UID: new(o.Object.GetUID())}", "client.Preconditions{}"},
	},
	{
		name: "the wait before a new run", breaks: runsOnce,
		edit: edit{lifecycle + "machine/machine.go", "attempt.PreviousRunGone, ", ""},
	},
	{
		name: "the teardown's controller", breaks: tearsDown, having: "teardown",
		edit: edit{features + "teardown/pod.go", "err == nil && controller != nil", "false"},
	},
	{
		name: "making room in a quota", breaks: trueDamage, having: "teardown",
		edit: edit{lifecycle + "attempt/create.go", `"count/pods"`, `"nothing"`},
	},
	{
		name: "showing a refusal", breaks: noSilentWait,
		edit: edit{lifecycle + "machine/conditions.go", "len(failed) > 0", "false"},
	},
	{
		name: "the pause in rewording", breaks: comesToRest,
		edit: edit{lifecycle + "storing/writes.go", "rewordingPeriod = 5 * time.Second", "rewordingPeriod = 0 * time.Second"},
	},
	{
		name: "asking for the lock", breaks: withinLimit, having: "lock",
		edit: edit{features + "lock/lock.go", "p.Reserves.Add(held)", ""},
	},
	{
		name: "leaving the lock", breaks: waitersServed, having: "lock",
		edit: edit{features + "lock/lock.go", "p.Closers.Add(toLeave)", ""},
	},
	{
		name: "keeping the lock when unclean", breaks: withinLimit, having: "lock",
		edit: edit{features + "lock/status.go", `enginestate.LeftBehind(d.Status) == ""`, `enginestate.LeftBehind(d.Status) != "x"`},
	},
	{
		name: "reading the marker", breaks: runsIDOnce, having: "runID",
		edit: edit{features + "once/once.go", "case marker.SuccessTime != nil:", "case false:"},
	},
	{
		name: "reading logs before a sweep", breaks: keepsRecords,
		edit: edit{features + "record/record.go", "p.BeforeSweep.Add(saveLogs)", ""},
	},
	{
		name: "sealing before the end", breaks: keepsRecords,
		edit: edit{features + "record/record.go", "p.AfterSweep.Add(finish)", ""},
	},
	{
		name: "the finalizer for a default record", breaks: keepsRecords,
		edit: edit{features + "record/record.go", "p.Holds.Add(holdOf)", ""},
	},
	{
		name: "the pod of a late record", breaks: keepsRecords,
		edit: edit{features + "record/record.go", "p.KeepsPods.Add(unrecordedPods)", ""},
	},
	{
		name: "the order of requests", breaks: oneRunPerRequest, having: "parameters",
		edit: edit{"internal/model/requestqueue/queue.go", "order, cmp.Compare(", "0*order, cmp.Compare("},
	},
	{
		name: "the digest of an approval", breaks: onlyIfApproved, having: "approval",
		edit: edit{"internal/model/requestqueue/approval.go", "json.Marshal(approved)", "json.Marshal(approved.Approval)"},
	},
	{
		name: "trying the policy", breaks: onlyIfApproved, having: "approval",
		edit: edit{features + "request/request.go", "requestqueue.Verified(request)", "true"},
	},
	{
		name: "taking a tick off the queue", breaks: oneRunPerTick, having: "schedule",
		edit: edit{features + "schedule/schedule.go", "= enginestate.QueuedTick(d.Status), nil", "= enginestate.QueuedTick(d.Status), enginestate.QueuedTick(d.Status)"},
	},
	{
		name: "the barrier for workers", breaks: startsTogether, having: "startTogether",
		edit: edit{lifecycle + "attempt/together.go", "return !runner.ReadyToStart(pod)", "return false"},
	},
	{
		name: "waiting for every worker", breaks: honestOutcome, having: "workers",
		edit: edit{lifecycle + "attempt/tally.go", "case slices.ContainsFunc(workers, unsettled), !queue.Draining && queue.Succeeded+queue.Failed < queue.Total:", "case slices.ContainsFunc(workers, unsettled) && queue.Succeeded == 0:"},
	},
	{
		name: "counting failed workers", breaks: honestOutcome, having: "workers",
		edit: edit{lifecycle + "attempt/tally.go", "case fails && queue.OnFailure == v1alpha1.OnFailureAbort:", "case false:"},
	},
	{
		name: "letting all start once one may", breaks: noSilentWait, having: "startTogether",
		edit: edit{lifecycle + "attempt/together.go", "start := !atBarriers(d.View) || ", "start := "},
	},
	{
		name: "no tolerance at the barrier", breaks: noSilentWait, having: "startTogether",
		edit: edit{lifecycle + "attempt/tally.go", " || atBarriers(d.View)", ""},
	},
	{
		name: "halting only an ended worker", breaks: honestOutcome, having: "workers",
		edit: edit{lifecycle + "attempt/workers.go", "!OutcomeStored(d.View, pod)", "len(d.Status.Workers) < 2"},
	},
	{
		name: "judging the guards", breaks: staysGuarded, having: "guards",
		edit: edit{"pkg/runner/guards.go", "trip == nil || ofWork.NeedsEvents", "true || ofWork.NeedsEvents"},
	},
	{
		name: "remembering a stop", breaks: oneRunPerRequest, having: "parameters",
		edit: edit{features + "request/request.go", "Add(noteStopped, ", "Add("},
	},
	{
		name: "knowing a restored request", breaks: oneRunPerRequest, having: "parameters",
		edit: edit{"internal/model/requestqueue/verdict.go", "if enginestate.IsCopy(request) {", "if false {"},
	},
	{
		name: "no requests under once", breaks: oneRunPerRequest, having: "parameters runID",
		edit: edit{"internal/model/enginestate/starts.go", "case Once(spec):", "case false:"},
	},
	{
		name: "the deadline of a waiting run", breaks: oneRunPerTick, having: "startingDeadlineSeconds",
		edit: edit{features + "schedule/schedule.go", "p.Deadlines.Add(tickInTime)", ""},
	},
	{
		name: "the expiry of a waiting run", breaks: onlyIfApproved, having: "approval",
		edit: edit{features + "request/request.go", "p.Deadlines.Add(approvalInTime)", ""},
	},
	{
		name: "the hold on a deletion", breaks: remembersDamage, having: "teardown",
		edit: edit{lifecycle + "hold/hold.go", "byDefault := !snapshot.Get[namespace](v.Parts).deleted", "byDefault := false"},
	},
	{
		name: "the owner of engineState", breaks: onlyWhenAsked,
		edit: edit{features + "control/control.go", "resumeAsked(d.View) && stopLiftedByTool(d.View)", "false"},
	},
	{
		name: "knowing a sync's restart", breaks: onlyWhenAsked, having: `"restart"`,
		edit: edit{features + "control/control.go", "d.RestartUnanswered() && manifestRepeatsRestart(d.View)", "false"},
	},
	{
		name: "once by default", breaks: runsIDOnce, having: "runID",
		edit: edit{"internal/model/enginestate/settings.go", "ptr.Deref(spec.Once, spec.Schedule == nil)", "ptr.Deref(spec.Once, false)"},
	},
	{
		name: "no retry of unclear work", breaks: runsIDOnce, having: `runID initContainers "retry":{"limit":2`,
		edit: edit{features + "once/once.go", "p.ForbidsRetry.Add(forbidsRetry)", ""},
	},
	{
		name: "noting finished work", breaks: runsIDOnce, having: "runID workers",
		edit: edit{"internal/model/enginestate/work.go", `attempt.FinishedWork != "" || `, ""},
	},
	{
		name: "an init container is work", breaks: runsOnce, having: "initContainers",
		edit: edit{"internal/model/enginestate/work.go", `(attempt.StartedInit == "" || repeatInit)`, "(true || repeatInit)"},
	},
	{
		name: "knowing a restored copy", breaks: onlyWhenAsked,
		edit: edit{features + "restore/restore.go", "p.DecisionBegins.Add(noteCopy)", ""},
	},
	{
		name: "a restart covers no later damage", breaks: remembersDamage, having: "teardown",
		edit: edit{features + "control/control.go", "p.RunEnds.Add(reviewNextRun)", ""},
	},
	{
		name: "refusing an unsafe teardown", breaks: runsOnce, having: "initContainers teardown",
		edit: edit{features + "safeinputs/safeinputs.go", "p.Checks.Add(inputsSafe)", ""},
	},
	{
		name: "waiting for the evidence", breaks: honestOutcome, having: "livenessProbe",
		edit: edit{lifecycle + "attempt/verdicts.go", "if verdict.Reason == v1alpha1.ReasonRunnerSucceeded {", "if false {"},
	},
	{
		name: "the settings of a run", breaks: trueDamage,
		edit: edit{lifecycle + "attempt/inputs.go", " || d.Status.MayHaveStarted || Launched(d.View)", ""},
	},
}
