package predict

import (
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/schedule"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// This file is about ticks and requests.

const maxNamedRequests = 5

func (f *forecast) judge(request *v1alpha1.RunRequest) requestqueue.Verdict {
	return requestqueue.Judge(f.after, f.after.Status.ApprovalDigest, request, f.Now)
}

// waiting has those that will not be rejected whatever the action, in their order.
func (f *forecast) waiting() []*v1alpha1.RunRequest {
	return slices.DeleteFunc(requestqueue.Unserved(f.Requests, &f.Engine.Status), func(r *v1alpha1.RunRequest) bool {
		return requestqueue.Judge(f.Engine, f.Engine.Status.ApprovalDigest, r, f.Now).Phase == v1alpha1.RequestRejected
	})
}

// ready has those of the requests that wait only for their turn.
func (f *forecast) ready(requests []*v1alpha1.RunRequest) []*v1alpha1.RunRequest {
	return slices.DeleteFunc(slices.Clone(requests), func(r *v1alpha1.RunRequest) bool { return f.judge(r).Phase != "" })
}

// foreseeRequest is for the wish's own.
func (f *forecast) foreseeRequest() error {
	request, ahead := f.Request.DeepCopy(), f.waiting()
	ready := f.ready(ahead)
	if request == nil {
		request = &v1alpha1.RunRequest{Spec: v1alpha1.RunRequestSpec{RequestedBy: "the caller"}}
		f.after.Spec.Parameters, f.after.Spec.RunOnCreate = nil, new(!enginestate.TakesRequests(f.Engine))
	}
	if i := slices.IndexFunc(ahead, func(r *v1alpha1.RunRequest) bool { return r.UID == request.UID }); i >= 0 {
		ahead = ahead[:i]
	}
	if f.Action == Start {
		// It is made after whatever stop there was, and the caller's clock may be behind.
		f.after.Status.StoppedRequests, request.CreationTimestamp = nil, metav1.NewTime(f.Now)
	}
	verdict := f.judge(request)
	switch {
	case verdict.Phase == v1alpha1.RequestRejected:
		return errors.New(verdict.Message)
	case f.Action == Start && len(ahead) >= requestqueue.MaxWaiting:
		return fmt.Errorf("%d requests are waiting for engine %s, and it takes no more until there are fewer", len(ahead), f.Engine.Name)
	}
	f.serve(request, verdict, len(slices.DeleteFunc(ready, func(r *v1alpha1.RunRequest) bool { return !slices.Contains(ahead, r) })))
	return nil
}

// foreseeWaitingRequest is for an action that may clear the way for one.
func (f *forecast) foreseeWaitingRequest() {
	if ready := f.ready(f.waiting()); len(ready) > 0 {
		f.serve(ready[0], f.judge(ready[0]), 0)
	} else if !f.RequestsRead && enginestate.TakesRequests(f.after) && f.Action != LiftStop {
		f.say("A request that is waiting can then have its run.")
	}
}

// serve takes the number of requests that are ready before this one.
func (f *forecast) serve(request *v1alpha1.RunRequest, verdict requestqueue.Verdict, ahead int) {
	values, _ := parameters.Values(f.after.Spec.Parameters, request.Spec.Parameters) // Its verdict has passed them.
	f.Next = &Run{Request: request.Name, Values: values}
	before := f.runsBefore(ahead)
	switch whose := text.OnlyIf(f.Action != Start, " for request "+request.Name); {
	case verdict.Phase != "" || len(before) > 0 || !f.RequestsRead:
		f.say("A run follows%s, when it is its turn.", whose)
	default:
		f.Next.Number = runOf(f.Engine) + 1
		f.say("%s %d starts%s.", f.thenRun(), f.Next.Number, whose)
	}
	if len(values) > 0 {
		f.say("It has the values %s.", listValues(values))
	}
	if request.Spec.Continue {
		f.continueWork(request.Spec.Parameters)
	}
	if verdict.Phase != "" {
		missing := max(requestqueue.ApprovalsNeeded(&f.after.Spec)-len(verdict.Approvals), 1)
		f.Next.Blockers = append(f.Next.Blockers, Approval)
		f.say("It first needs %s from someone else, and expires at %s.", describe.Count(missing, "approval"), text.Time(verdict.Expiry))
	}
	if len(before) > 0 {
		f.Next.Blockers = append(f.Next.Blockers, OtherRuns)
		f.say("Ahead of it: %s.", text.List(before, len(before)))
	}
	f.findObstacles()
}

func (f *forecast) runsBefore(requests int) (before []string) {
	spec, status := &f.after.Spec, &f.after.Status
	if !status.Phase.Final() && f.Ends == nil {
		before = append(before, fmt.Sprintf("run %d, which is under way", runOf(f.Engine)))
	}
	if !enginestate.NeedsRequest(spec) && (enginestate.RestartPending(f.after) || f.editThatIsDue() != "") {
		before = append(before, "a run that has been asked for")
	}
	if enginestate.QueuedTick(status) != nil {
		before = append(before, "a tick")
	}
	if requests > 0 {
		before = append(before, describe.Count(requests, "request"))
	}
	return before
}

// foreseeDemands says what becomes of later ticks and requests.
func (f *forecast) foreseeDemands() {
	spec := &f.after.Spec
	switch stopped := enginestate.Stops(spec.EngineState); {
	case f.after.DeletionTimestamp != nil:
	case stopped:
		f.rejectWaiting()
		if enginestate.RunsOnDemand(spec) {
			f.say("No tick or request starts a run until the stop is lifted.")
		} else if !describe.MadeForJob(f.Engine) {
			f.say("Nothing runs again until the engine is restarted.")
		}
	default:
		if enginestate.Stops(f.Engine.Spec.EngineState) && enginestate.RunsOnDemand(spec) {
			f.say("The stop is lifted, and the engine takes requests again.")
		}
		f.foreseeTick()
	}
}

func (f *forecast) rejectWaiting() {
	for _, request := range f.waiting() {
		f.Rejects = append(f.Rejects, request.Name)
	}
	switch {
	case len(f.Rejects) > 0:
		f.warn("The requests that wait are rejected for good: %s.", text.List(f.Rejects, maxNamedRequests))
	case !f.RequestsRead && enginestate.TakesRequests(f.Engine):
		f.say("Any request that waits is rejected for good.")
	}
}

func (f *forecast) foreseeTick() {
	spec, status := f.after.Spec.Schedule, &f.after.Status
	damaged := hasDamage(status)
	if spec == nil {
		if damaged && f.Next == nil {
			f.warn("Requests wait until someone has dealt with what run %d has left, and has acknowledged that.", status.Run)
		}
		return
	}
	switch ticks, err := schedule.Parse(spec.Cron, spec.TimeZone); {
	case err != nil:
		f.warn("No tick starts a run, because %v.", err)
	case spec.Suspend:
		f.warn("The schedule is suspended, so no tick starts a run.")
	case damaged:
		f.warn("Ticks are skipped and requests wait until someone has dealt with what run %d has left, and has acknowledged that.", status.Run)
	default:
		f.NextTick = ticks.Next(f.Now)
		f.say("The schedule's next tick is at %s.", text.Time(f.NextTick))
		if holder := f.freezeHolder(); holder != nil && f.Next == nil {
			f.warn("%s", freeze.Describe(holder, "the runs of its ticks"))
		}
	}
}
