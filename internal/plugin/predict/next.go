package predict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// Run is one that an action leads to.
type Run struct {
	// Number is 0 for a request's run that others may get ahead of.
	Number int32
	// Request is empty unless the run is one's.
	Request string
	Values  map[string]string
	// Continuation is nil unless it skips what has succeeded.
	Continuation *describe.Continuation
	// Blockers keep it from its first pod, in the order in which it meets them. Risks may.
	Blockers, Risks []Obstacle
}

// foreseeNextRun goes through what can ask for a run in the manager's order.
func (f *forecast) foreseeNextRun() {
	spec, status := &f.after.Spec, &f.after.Status
	f.sayDropped()
	if f.after.DeletionTimestamp != nil || enginestate.Stops(spec.EngineState) {
		return
	}
	switch why := f.editThatIsDue(); {
	case f.Action == Restart && enginestate.NeedsRequest(spec):
		f.say("The restart itself starts no run, as only a request does.")
		f.foreseeWaitingRequest()
	case f.Action == Restart:
		f.beginRun("", f.repeatedValues())
	case f.Action == Continue:
		f.beginRun(", and continues run "+fmt.Sprint(runOf(f.Engine)), f.repeatedValues())
	case why != "":
		f.beginRun(", "+why, nil)
	case status.Phase.Final() && len(spec.RerunOn) > 0 && enginestate.RunOutdated(status) && !enginestate.NeedsRequest(spec):
		f.warn("A run starts if a ConfigMap or Secret that rerunOn watches has been edited since run %d.", status.Run)
	default:
		f.foreseeWaitingRequest()
	}
}

// sayDropped is for a run that was asked for before the action.
func (f *forecast) sayDropped() {
	before, status := f.Engine, &f.Engine.Status
	switch asked := status.NextRun != "" || enginestate.AsksForRun(before.Spec.EngineState); {
	case !asked || enginestate.NeedsRequest(&before.Spec) || enginestate.AsksForRun(f.after.Spec.EngineState):
	case status.NextRun == v1alpha1.NextRunContinue:
		f.say("The continue that was waiting is dropped.")
	default:
		f.say("The restart that was waiting is dropped.")
	}
	if enginestate.RunIDHeldBack(&f.after.Spec, status) && enginestate.HasStatus(before) && before.DeletionTimestamp == nil {
		f.say("The stop holds back runID %q, which has not had its run.", before.Spec.RunID)
	}
}

// editThatIsDue completes "Run 2 starts,". It is empty unless an edit asks for a run.
func (f *forecast) editThatIsDue() string {
	switch spec, status := &f.after.Spec, &f.after.Status; {
	case enginestate.NeedsRequest(spec):
		return ""
	case enginestate.NewRunID(spec, status):
		return fmt.Sprintf("for the new runID %q", spec.RunID)
	case slices.Contains(spec.RerunOn, v1alpha1.RerunOnSpecChange) && enginestate.RunOutdated(status):
		return "for the edit that rerunOn covers"
	}
	return ""
}

// repeatedValues are those of the request that the last run had its own from, as far as the engine still has their parameters.
func (f *forecast) repeatedValues() map[string]v1alpha1.ParameterValue {
	if enginestate.ValuesFrom(&f.Engine.Status) == "" {
		return nil
	}
	return describe.LastValues(f.Engine)
}

// beginRun is for a run that is no request's.
func (f *forecast) beginRun(cause string, given map[string]v1alpha1.ParameterValue) {
	values, err := parameters.Values(f.after.Spec.Parameters, given)
	f.Next = &Run{Number: runOf(f.Engine) + 1, Values: values}
	if !enginestate.HasStatus(f.Engine) {
		f.Next.Number = enginestate.RunNumberAfterRestart(f.Engine)
	}
	f.say("%s %d starts%s.", f.thenRun(), f.Next.Number, cause)
	switch {
	case err != nil:
		f.warn("It fails before it has a pod, because %v.", err)
	case len(given) > 0:
		f.say("It repeats the values of run %d: %s.", f.Engine.Status.Run, listValues(values))
	case len(values) > 0:
		f.say("It has the default values: %s.", listValues(values))
	}
	switch f.Action {
	case Restart:
		f.sayWhatIsRepeated()
	case Continue:
		f.continueWork(nil)
	}
	f.findObstacles()
}

func (f *forecast) thenRun() string {
	if f.Engine.Status.Phase.Final() {
		return "Run"
	}
	return "Then run"
}

func listValues(values map[string]string) string {
	return strings.Join(describe.ValueRows(values), " ")
}

func (f *forecast) sayWhatIsRepeated() {
	if spec := &f.Engine.Spec; enginestate.Once(spec) {
		f.warn("A restart overrules once: runID %q runs, even if its work has been done.", spec.RunID)
	}
	if skipped := describe.SkippedByContinue(f.Engine); skipped != "" {
		f.say("A restart begins anew: unlike continue, it repeats %s.", skipped)
	}
	if enginestate.RunOutdated(&f.Engine.Status) {
		f.say("It has the engine's present spec, which has been edited since run %d.", f.Engine.Status.Run)
	}
}

// continueWork takes the values of a request that continues, or nil.
func (f *forecast) continueWork(given map[string]v1alpha1.ParameterValue) {
	plan := describe.ContinuationOf(f.Engine, given)
	f.Next.Continuation = &plan
	f.Sentences, f.Warnings = append(f.Sentences, plan.Notes...), append(f.Warnings, plan.Warnings...)
}
