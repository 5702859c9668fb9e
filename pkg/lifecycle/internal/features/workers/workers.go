// Package workers says which workers a run has, and which steps and workers it skips because an earlier run has done their work.
package workers

import (
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.RunBegins.Add(noteContinuation)
	p.Checks.Add(listed)
	p.Closers.Add(earlierListsToDrop)
}

// listed is asked until the attempt has a pod, and comes to the same result each time.
func listed(v decide.View) decide.Result {
	earlier, wait := earlierWork(v)
	if wait.State != decide.Done {
		return wait
	}
	if v.Status.MayHaveStarted {
		return listedForStep(v, earlier, enginestate.StepStart{})
	}
	if check := allStepsCanBeListed(v); check.State != decide.Done {
		return check
	}
	start, err := startOf(v, earlier)
	if err != nil {
		return refuse(v, err)
	}
	if check := skippedStepsHadTheseWorkers(v, earlier, start); check.State != decide.Done {
		return check
	}
	if start.AllPassed {
		return alreadyDone(v, earlier, start)
	}
	d := v.Draft()
	attempt.StartAtStep(d, start.Step, earlier.Steps)
	if !start.InTheMiddle {
		earlier = decide.Work{}
	}
	return listedForStep(d.View, earlier, start)
}

// listedForStep takes what an earlier run has done of the present step.
func listedForStep(v decide.View, earlier decide.Work, start enginestate.StepStart) decide.Result {
	values, wait := valuesOf(v)
	if wait.State != decide.Done {
		return wait
	}
	d := v.Draft()
	if len(values) > 0 {
		attempt.Resize(d, int32(len(values)))
	}
	if err := checkCounts(d.View, d.Status.Inputs.Workers, int32(enginestate.TotalWorkers(d.Status))); err != nil {
		return refuse(d.View, err)
	}
	list, skipped, err := following(d.View, earlier, values)
	if err != nil {
		return refuse(d.View, err)
	}
	enginestate.PresentStep(d.Status).WorkersDigest = enginestate.WorkersDigest(d.Status.Inputs.Workers, values)
	takeOutputs(d, earlier, list, skipped)
	if next := enginestate.NextStep(d.Status); next != "" && d.Status.Queue != nil && skipped.Len() == d.Status.Queue.Total {
		// The values that had failed have left the list.
		attempt.StartAtStep(d, next, slices.Clone(d.Status.Steps))
		return listedForStep(d.View, decide.Work{}, start)
	}
	if wait := saved(d.View, list); wait.State != decide.Done {
		return wait
	}
	skip(d, list, skipped, start)
	return somethingToDo(d.View, skipped).From(d)
}

func refuse(v decide.View, err error) decide.Result {
	if v.Status.MayHaveStarted {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "No pod was created, because %v.", err)
	}
	return decide.EndAs(v1alpha1.ReasonInvalidSpec, "Nothing was run, because %v.", err)
}

func checkCounts(v decide.View, in v1alpha1.WorkerInputs, total int32) error {
	switch {
	case total == 0:
	case in.Canary > total:
		return fmt.Errorf("workers.canary is %d, and there are only %d workers", in.Canary, total)
	case in.TolerateFailures >= total:
		return fmt.Errorf("workers.tolerateFailures is %d, and at least one of the %d workers must succeed", in.TolerateFailures, total)
	case in.StartTogether && total > enginestate.MaxParallelism:
		return fmt.Errorf("workers.startTogether is for %d workers at most, and there are %d", enginestate.MaxParallelism, total)
	case v.Spec.Files != nil && total > enginestate.ShortQueue:
		return fmt.Errorf("files are kept for %d workers at most, and there are %d", enginestate.ShortQueue, total)
	}
	return nil
}

func keyOf(v decide.View, list worklist.List) snapshot.WorklistKey {
	key := attempt.WorklistKey(v)
	key.Digest = ""
	if len(list.Values) > 0 {
		key.Digest = list.Digest()
	}
	return key
}

// saved comes before the status names the list.
func saved(v decide.View, list worklist.List) decide.Result {
	key := keyOf(v, list)
	switch stored, _ := v.Worklist(key); {
	case key.Digest == "" || stored != nil:
		return decide.Result{}
	case v.Failed(effect.SaveWorklist{}):
		return decide.WaitAs(v1alpha1.ReasonWaitingForValues, "The run starts when the workers' values are saved.")
	}
	return decide.Awaits(effect.SaveWorklist{Key: key, List: list})
}

// somethingToDo ends a run that would only skip.
func somethingToDo(v decide.View, skipped indexes.Set) decide.Result {
	switch queue := v.Status.Queue; {
	case queue == nil && skipped.Len() > 0:
		return decide.EndAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because the run that it continues has succeeded.")
	case queue == nil || queue.Succeeded+queue.Failed < queue.Total:
		return decide.Result{}
	case queue.Failed > 0:
		end := attempt.FailureOf(v)
		return decide.EndAs(end.Reason, "%s", end.Message)
	}
	return decide.EndAs(v1alpha1.ReasonAlreadyDone, "Nothing was run, because all %d workers have succeeded before.", v.Status.Queue.Total)
}

// earlierListsToDrop keeps the list that another run may yet continue.
func earlierListsToDrop(v decide.View) effect.Effect {
	drop := effect.DropWorklists{Before: v.Status.Run}
	if continues := v.Status.Continues; continues != nil && continues.Values != "" {
		drop.Before = continues.Run
	}
	ofSteps := slices.ContainsFunc(v.Status.Inputs.Steps, func(step v1alpha1.StepInputs) bool { return step.Workers.ByValue })
	if attempt.WorklistKey(v).Digest == "" && !ofSteps || drop.Before < 2 || v.Returned.DroppedWorklistsBefore == drop.Before || v.Hold() == decide.KeepInputs {
		return nil
	}
	return drop
}
