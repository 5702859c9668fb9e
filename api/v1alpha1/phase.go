package v1alpha1

// Phase is where a run stands.
// +kubebuilder:validation:Enum=Initialized;Running;Finalizing;Completed;Failed;Stopped;Idle
type Phase string

const (
	// PhaseInitialized means that the runner container has not started.
	PhaseInitialized Phase = "Initialized"
	// PhaseRunning means that the runner container has started.
	PhaseRunning Phase = "Running"
	// PhaseFinalizing means that the attempt's outcome is fixed and cleanup is under way.
	PhaseFinalizing Phase = "Finalizing"
	// PhaseCompleted means that the runner container exited 0 of its own accord.
	PhaseCompleted Phase = "Completed"
	// PhaseFailed means that the run ended in any other way that the user did not ask for.
	PhaseFailed Phase = "Failed"
	// PhaseStopped means that the user ended the run.
	PhaseStopped Phase = "Stopped"
	// PhaseIdle means that the engine has had no run, and waits for a tick or a request.
	PhaseIdle Phase = "Idle"
)

// Final reports whether no run is under way, and nothing of the last is known to be running.
func (p Phase) Final() bool {
	return p == PhaseCompleted || p == PhaseFailed || p == PhaseStopped || p == PhaseIdle
}

// Reason is one word for why a run is in its phase. Later releases may add reasons.
type Reason string

// Reasons of an engine that is Idle.
const (
	// ReasonScheduled means that its schedule is to start its first run.
	ReasonScheduled Reason = "Scheduled"
	// ReasonOnRequest means that it runs when it is asked to.
	ReasonOnRequest Reason = "OnRequest"
	// ReasonInvalidSchedule means that its schedule cannot be followed. It is also the reason of the condition Stalled.
	ReasonInvalidSchedule Reason = "InvalidSchedule"
)

// Reasons of a run that has no outcome yet.
const (
	// ReasonAccepted means that the manager has not reported yet.
	ReasonAccepted Reason = "Accepted"
	// ReasonClearing means that the objects of an earlier run are being removed.
	ReasonClearing Reason = "Clearing"
	// ReasonBackingOff means that the next attempt waits for its delay.
	ReasonBackingOff Reason = "BackingOff"
	// ReasonFrozen means that a RunFreeze holds the run, or the rest of its queue.
	ReasonFrozen Reason = "Frozen"
	// ReasonWaitingForFreezes means that the manager cannot read the RunFreezes, and so starts nothing.
	ReasonWaitingForFreezes Reason = "WaitingForFreezes"
	// ReasonWaitingForLock means that other runs hold the lock, or come first.
	ReasonWaitingForLock Reason = "WaitingForLock"
	// ReasonWaitingForRestart means that the runID has run before with an unclear outcome, and spec.once applies.
	ReasonWaitingForRestart Reason = "WaitingForRestart"
	// ReasonRestored means that the engine is a restored copy, and nothing shows whether its work has been done.
	ReasonRestored Reason = "Restored"
	// ReasonWaitingForSeries means that another engine of the series is running the runID.
	ReasonWaitingForSeries Reason = "WaitingForSeries"
	// ReasonWaitingForMarker means that the manager cannot read or store the run's RunMarker yet.
	ReasonWaitingForMarker Reason = "WaitingForMarker"
	// ReasonWaitingForRequest means that the manager cannot read or claim the run's RunRequest yet.
	ReasonWaitingForRequest Reason = "WaitingForRequest"
	// ReasonWaitingForApproval means that the manager cannot check yet that the run's approvals still stand.
	ReasonWaitingForApproval Reason = "WaitingForApproval"
	// ReasonWaitingForFinalizer means that the manager cannot put its finalizer on the engine yet.
	ReasonWaitingForFinalizer Reason = "WaitingForFinalizer"
	// ReasonWaitingForTemplate means that the referenced PodTemplate does not exist.
	ReasonWaitingForTemplate Reason = "WaitingForTemplate"
	// ReasonWaitingForInputs means that the manager cannot save or read the copy of the run's inputs yet.
	ReasonWaitingForInputs Reason = "WaitingForInputs"
	// ReasonWaitingForValues means that the workers' values cannot be read or saved yet.
	ReasonWaitingForValues Reason = "WaitingForValues"
	// ReasonPaused means that the Job's parallelism is 0.
	ReasonPaused Reason = "Paused"
	// ReasonWaitingForResources means that the manager cannot check yet that it could sweep cleanup.resources.
	ReasonWaitingForResources Reason = "WaitingForResources"
	// ReasonPodRefused means that the runner pod cannot be created yet.
	ReasonPodRefused Reason = "PodRefused"
	// ReasonPodPending means that the runner pod exists and its runner has not started.
	// Where Kubernetes names a cause, such as ErrImagePull, that is the reason instead.
	ReasonPodPending Reason = "PodPending"
	// ReasonRunnerStarted means that the runner container is running.
	ReasonRunnerStarted Reason = "RunnerStarted"
	// ReasonRunnerExited means that the runner's node has yet to say whether it evicted the pod.
	ReasonRunnerExited Reason = "RunnerExited"
	// ReasonNodeSilent means that the runner's node has stopped reporting.
	ReasonNodeSilent Reason = "NodeSilent"
)

// Outcomes.
const (
	// ReasonRunnerSucceeded means that the runner and all work containers exited 0 of their own accord.
	ReasonRunnerSucceeded Reason = "RunnerSucceeded"
	// ReasonAlreadyDone means that nothing ran, because all of the work has succeeded before.
	ReasonAlreadyDone Reason = "AlreadyDone"

	// ReasonRunnerFailed means that the runner or a work container exited non-zero, could not be executed, or failed a probe.
	ReasonRunnerFailed Reason = "RunnerFailed"
	// ReasonOOMKilled means that a process of the runner or of a work container was killed for lack of memory.
	ReasonOOMKilled Reason = "OOMKilled"
	// ReasonInitFailed means that an init container failed.
	ReasonInitFailed Reason = "InitFailed"
	// ReasonStepFailed means that the runner exited 0 and a step was reported as Failed, or that failFast ended the attempt.
	ReasonStepFailed Reason = "StepFailed"
	// ReasonGuardTripped means that a guard exited, restarted or could not start while the runner ran.
	ReasonGuardTripped Reason = "GuardTripped"
	// ReasonInvalidReport means that the runner's termination message is a report that is not valid.
	ReasonInvalidReport Reason = "InvalidReport"
	// ReasonTimedOut means that timeoutSeconds, or the template's activeDeadlineSeconds, passed.
	ReasonTimedOut Reason = "TimedOut"
	// ReasonDisrupted means that the pod was deleted, evicted or refused by its node.
	ReasonDisrupted Reason = "Disrupted"
	// ReasonRunnerLost means that how the runner ended cannot be known.
	ReasonRunnerLost Reason = "RunnerLost"
	// ReasonPodCheckFailed means that a pod took longer to start than a pod check allows.
	ReasonPodCheckFailed Reason = "PodCheckFailed"
	// ReasonLockTimedOut means that the run waited for its lock for lock.waitSeconds.
	ReasonLockTimedOut Reason = "LockTimedOut"
	// ReasonTickMissed means that schedule.startingDeadlineSeconds passed before the run had a pod.
	ReasonTickMissed Reason = "TickMissed"
	// ReasonApprovalVoided means that the engine was edited between the approval and the runner's start,
	// or lost spec.approval while the request waited.
	ReasonApprovalVoided Reason = "ApprovalVoided"
	// ReasonInvalidSpec means that no pod can be made from the spec.
	ReasonInvalidSpec Reason = "InvalidSpec"

	// ReasonStopRequested means that engineState became stop or kill, or that the run's request was withdrawn.
	ReasonStopRequested Reason = "StopRequested"
	// ReasonAcknowledged means that a person ended the run's wait, and nothing ran.
	ReasonAcknowledged Reason = "Acknowledged"
	// ReasonSkipped means that nothing ran, because a freeze has held a later Job of the same CronJob too, or a tick beyond its starting deadline.
	ReasonSkipped Reason = "Skipped"
	// ReasonRestarted means that the run made way for a new one.
	ReasonRestarted Reason = "Restarted"
	// ReasonEngineDeleted means that the engine was deleted.
	ReasonEngineDeleted Reason = "EngineDeleted"

	// ReasonCorrected ends an attempt, never a run: the inputs were edited while its pod waited.
	ReasonCorrected Reason = "Corrected"
	// ReasonYielded ends an attempt, never a run: there was room for only some of its workers, which start together.
	ReasonYielded Reason = "Yielded"
	// ReasonScaledDown ends a worker's pod or an attempt, never a run: the Job's parallelism or completions was lowered.
	ReasonScaledDown Reason = "ScaledDown"
	// ReasonStepPassed ends an attempt, never a run: its step has succeeded, and another follows.
	ReasonStepPassed Reason = "StepPassed"
	// ReasonAborted ends a worker, never an attempt: the attempt ended first.
	ReasonAborted Reason = "Aborted"
)

// The types of an engine's conditions.
const (
	// ConditionReady is True when the run that answers the spec has completed, and its cleanup
	// left nothing. An engine that was stopped before its first run has no such condition.
	ConditionReady = "Ready"
	// ConditionFinished is True when the run is over and no other is due.
	ConditionFinished = "Finished"
	// ConditionSucceeded is Unknown until the run is finished, then True if it completed and left nothing.
	ConditionSucceeded = "Succeeded"
	// ConditionCleanedUp is False while cleanup is stuck, or when it left something.
	ConditionCleanedUp = "CleanedUp"
	// ConditionUpToDate is False when the run's inputs are not the spec's present ones.
	ConditionUpToDate = "UpToDate"
	// ConditionReconciling is True while kstatus should read InProgress.
	ConditionReconciling = "Reconciling"
	// ConditionStalled is True while kstatus should read Failed.
	ConditionStalled = "Stalled"
	// ConditionRequestFailing is there while a call of the manager keeps failing, and has the answer.
	ConditionRequestFailing = "RequestFailing"

	// ConditionNetworkingDegraded is True while a long-pending pod lacks its sandbox or network.
	ConditionNetworkingDegraded = "NetworkingDegraded"
	// ConditionContainerWaitingDegraded is True while a container of a long-pending pod waits for anything else.
	ConditionContainerWaitingDegraded = "ContainerWaitingDegraded"
	// ConditionPodPendingDegraded is True while a pod is long pending for any other cause.
	ConditionPodPendingDegraded = "PodPendingDegraded"
)

// The reasons of the events sent on an engine.
const (
	EventRunStarted        = "RunStarted"
	EventRunCompleted      = "RunCompleted"
	EventRunStopped        = "RunStopped"
	EventNothingToContinue = "NothingToContinue"
	EventWorkerFailed      = "WorkerFailed"
	EventStepPassed        = "StepPassed"
	EventRetrying          = "Retrying"
	EventDegraded          = "Degraded"
	EventRunFailed         = "RunFailed"
	EventPodRefused        = "PodRefused"
	EventCleanupStuck      = "CleanupStuck"
	EventCleanupFailed     = "CleanupFailed"
	EventTeardownFailed    = "TeardownFailed"
	EventInvalidReport     = "InvalidReport"
	EventRequestFailing    = "RequestFailing"
	EventRecordIncomplete  = "RecordIncomplete"
	EventTickSkipped       = "TickSkipped"
	EventInvalidSchedule   = "InvalidSchedule"
	EventInvalidFreeze     = "InvalidFreeze"
	EventStatusRefused     = "StatusRefused"
)
