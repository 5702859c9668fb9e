package workers

import (
	"errors"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// noteContinuation takes what the last run has done, before the status forgets it. Another runID is other work.
func noteContinuation(d *decide.Draft, trigger decide.Trigger) {
	status, last := d.Status, &d.Engine.Status
	carried := ptr.Deref(status.Continues, v1alpha1.Continuation{})
	status.Continues = nil
	// A run that never got to its work leaves that wish to the one that takes its place.
	inherited := carried.Asked && !last.MayHaveStarted && (trigger.Kind == v1alpha1.TriggerCorrection || trigger.Kind == v1alpha1.TriggerResume)
	asked := inherited || trigger.Kind == v1alpha1.TriggerContinue || status.Request != nil && status.Request.Continue
	if !asked || last.Run == 0 || last.RunID != status.RunID {
		return
	}
	done := enginestate.WorkSoFar(d.Spec, last)
	done.Asked, done.TornDown = true, done.TornDown || enginestate.TornDown(last)
	status.Continues = &done
}

// earlierWork is empty for a run that begins anew.
func earlierWork(v decide.View) (decide.Work, decide.Result) {
	for _, knownTo := range v.Points.EarlierWork {
		if work := knownTo(v); work != nil {
			return *work, decide.Result{}
		}
	}
	continues := ptr.Deref(v.Status.Continues, v1alpha1.Continuation{})
	skipsAny := continues.SucceededIndexes != "" || slices.ContainsFunc(continues.Steps, enginestate.StepPassed)
	if skipsAny && !v.Status.MayHaveStarted && decide.Differ(continues.Parameters, enginestate.ParametersDigest(v.Spec, v.Status.Parameters)) {
		return decide.Work{}, refuse(v, errors.New("the run that it continues had other parameters; give it the same, or begin anew"))
	}
	switch list, wait := attempt.Worklist(v, snapshot.WorklistKey{Engine: v.Engine.UID, Run: continues.Run, Digest: continues.Values}); {
	case wait.State != decide.Done:
		return decide.Work{}, wait
	case list == nil:
		return decide.Work{}, refuse(v, errors.New("the ControllerRevision with the values of the run that it continues is gone; take those that are done off the list, and restart"))
	default:
		return decide.Work{
			Steps: continues.Steps, RemovedSteps: continues.RemovedSteps, Total: continues.Total, List: *list, Succeeded: indexes.Parse(continues.SucceededIndexes), TornDown: continues.TornDown,
		}, wait
	}
}

// following returns the run's list, and the workers that it skips.
func following(v decide.View, earlier decide.Work, values []string) (worklist.List, indexes.Set, error) {
	undone := earlier.TornDown && !enginestate.SurvivesTeardown(v.Spec, v.Status.Step)
	switch total := int32(enginestate.TotalWorkers(v.Status)); {
	case undone || earlier.Succeeded.Len()+int32(len(earlier.List.DoneBefore)) == 0:
		return worklist.List{Values: values}, indexes.Set{}, nil
	case len(values) > 0 && len(earlier.List.Values) > 0:
		list, skipped := earlier.List.Following(earlier.Succeeded, values)
		return list, skipped, nil
	case len(values) == 0 && len(earlier.List.Values) == 0 && (earlier.Total == total || v.Spec.Job != nil && v.Status.Step == ""):
		return worklist.List{}, earlier.Succeeded.Among(indexes.First(max(total, 1))), nil
	}
	return worklist.List{}, indexes.Set{}, errors.New("the run that it continues had another count or kind of workers, so nothing tells which are done; undo that edit, or restart")
}

// skip also restates the continuation in this run's terms, so that the earlier list may go.
func skip(d *decide.Draft, list worklist.List, skipped indexes.Set, start enginestate.StepStart) {
	values := keyOf(d.View, list).Digest
	if queue := d.Status.Queue; queue != nil {
		enginestate.SetEnded(queue, skipped, indexes.Parse(queue.FailedIndexes).Without(skipped))
		queue.Values, queue.Skipped = values, queue.Succeeded
	}
	before, steps := ptr.Deref(d.Status.Continues, v1alpha1.Continuation{}), enginestate.StepsWithPods(d.Status.DeepCopy())
	if d.Status.MayHaveStarted {
		steps, start.Removed = before.Steps, before.RemovedSteps
	}
	if d.Status.Continues != nil || skipped.Len() > 0 || len(list.DoneBefore)+len(start.Missing)+len(start.Removed) > 0 || slices.ContainsFunc(steps, enginestate.StepPassed) {
		if len(start.Missing) == 0 {
			start.Missing = before.MissingSteps
		}
		d.Status.Continues = &v1alpha1.Continuation{
			Asked: before.Asked, Parameters: enginestate.ParametersDigest(d.Spec, d.Status.Parameters), Steps: asContinued(steps), MissingSteps: start.Missing, RemovedSteps: start.Removed,
			Run: d.Status.Run, Total: int32(enginestate.TotalWorkers(d.Status)), Values: values, SucceededIndexes: skipped.String(),
		}
	}
}
