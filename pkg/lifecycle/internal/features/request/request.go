// Package request runs an engine for each RunRequest, with its values and after its approval.
//
// A request is read live, named in the status, claimed before the first pod, and given
// the outcome before another run begins. Its claim is checked by resourceVersion, so a
// request is either rejected or run, and never run twice.
package request

import (
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/request/waiting"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// Register adds the feature.
func Register(p *decide.Points) {
	p.Indexes.Add(indexOfOpen, waiting.Index)
	p.Setups.Add(setUp)
	p.Observers.Add(observe)
	p.DecisionBegins.Add(noteStopped, noteApprovalDigest)
	p.WhileFinished.Add(describeIdle, answerWithoutRun, prepareNextRun)
	p.DecisionEnds.Add(explain)
	p.Demands.Add(due)
	p.Allows.Add(allows)
	p.RunBegins.Add(serve)
	p.Deadlines.Add(approvalInTime)
	p.Permits.Add(approvalStands, claimed, parametersValid)
	p.Interruptions.Add(withdrawn)
	p.Closers.Add(toClose)
}

func judge(v decide.View, request *v1alpha1.RunRequest) requestqueue.Verdict {
	return requestqueue.Judge(v.Engine, v.Present.Digests.Approval, request, v.Now)
}

// nextToServe is the first that may run now, or nil.
func nextToServe(v decide.View) *v1alpha1.RunRequest {
	if !v.Status.Phase.Final() || enginestate.NeedsRestart(v.Status) {
		return nil
	}
	waiting := requestqueue.Unserved(v.OpenRequests(), v.Status)
	for _, request := range waiting[:min(len(waiting), requestqueue.MaxWaiting)] {
		if judge(v, request).Phase == "" && (v.Spec.Approval == nil || requestqueue.Verified(request)) {
			return request
		}
	}
	return nil
}

func due(v decide.View) decide.Trigger {
	next := nextToServe(v)
	if next == nil {
		return decide.Trigger{}
	}
	return decide.Trigger{Kind: v1alpha1.TriggerRequest, Cause: fmt.Sprintf("request %s waits", next.Name), Object: next.UID, Since: &next.CreationTimestamp}
}

// allows lets nothing else start an engine that needs an approval or a value.
func allows(v decide.View, kind v1alpha1.Trigger) bool {
	return kind == v1alpha1.TriggerRequest || !enginestate.NeedsRequest(v.Spec)
}

// prepareNextRun answers the last run's request, and keeps a stale cache from beginning a run for a request that has had one.
func prepareNextRun(d *decide.Draft) {
	if d.Unsettled || d.Next.Cause == "" || d.Next.Obstacle != "" {
		return
	}
	switch _, read := d.Fetched.Requests[d.Next.Object]; {
	case leftOpen(d.View) != nil:
		d.Unsettled = true
		d.Write(leftOpen(d.View))
	case d.Next.Kind == v1alpha1.TriggerRequest && !read:
		next, _ := d.Request(d.Next.Object)
		d.Unsettled = true
		d.Read(readRequest{next.Name, next.UID})
	}
}

// serve names the request of a run that begins, and takes its values. A run that repeats another keeps the values of that.
func serve(d *decide.Draft, trigger decide.Trigger) {
	from := enginestate.ValuesFrom(d.Status)
	d.Status.Request = nil
	switch {
	case trigger.Kind == v1alpha1.TriggerRequest:
		next, _ := d.Request(trigger.Object)
		values, _ := parameters.Values(d.Spec.Parameters, next.Spec.Parameters) // A request with a bad value is never next.
		d.Status.Request, d.Status.Parameters, d.Status.ValuesFrom = served(d.View, next), values, next.Name
	case from != "" && (trigger.Kind == v1alpha1.TriggerRestart || trigger.Kind == v1alpha1.TriggerResume || trigger.Kind == v1alpha1.TriggerContinue):
		d.Status.ValuesFrom = from
	default:
		d.Status.Parameters, d.Status.ValuesFrom = nil, ""
	}
	if enginestate.Approved(d.Status) {
		d.Status.Retries.Approved = attempt.RetryDigest(d.Spec)
	}
}

func served(v decide.View, next *v1alpha1.RunRequest) *v1alpha1.ServedRequest {
	line := func(s string) string { return text.Line(s, enginestate.MaxCause) }
	served := &v1alpha1.ServedRequest{Name: next.Name, UID: next.UID, RequestedBy: line(next.Spec.RequestedBy), Reason: line(next.Spec.Reason), Continue: next.Spec.Continue}
	for _, approval := range judge(v, next).Approvals {
		served.Approvals = append(served.Approvals, v1alpha1.Answer{By: line(approval.By), Comment: line(approval.Comment)})
	}
	return served
}

func describeIdle(d *decide.Draft) {
	switch {
	case d.Status.Phase != v1alpha1.PhaseIdle || d.Stopped():
	case enginestate.NeedsRequest(d.Spec):
		d.SetReason(v1alpha1.ReasonOnRequest, "Nothing has run. Each RunRequest starts a run: kubectl runengine start %s -n %s", d.Engine.Name, d.Engine.Namespace)
	case d.Status.Reason == v1alpha1.ReasonOnRequest:
		d.SetReason(v1alpha1.ReasonOnRequest, "Nothing has run. A RunRequest or a restart starts a run.")
	}
}

func explain(d *decide.Draft) {
	d.Note(text.OnlyIf(enginestate.NeedsRequest(d.Spec) && enginestate.NeedsRestart(d.Status), "Deal with that; requests wait until engineState is set to restart."))
	d.ClosesPromptly = d.ClosesPromptly || d.Status.Request != nil
}

// answerWithoutRun is what a restart does to a finished engine that only requests can start.
func answerWithoutRun(d *decide.Draft) {
	if !enginestate.NeedsRequest(d.Spec) || d.RestartUnanswered() {
		return
	}
	if d.Status.NextRun == v1alpha1.NextRunRestart && enginestate.LeftBehind(d.Status) != "" {
		d.Status.Acknowledged = true
	}
	d.Status.NextRun = ""
}

// The controller of requests rejects them. This is the engine's part in that.

// noteStopped outlasts the stop, so one that is lifted before that controller has seen it still counts.
func noteStopped(d *decide.Draft) {
	if !d.Stopped() || !enginestate.TakesRequests(d.Engine) {
		return
	}
	for _, request := range d.OpenRequests() {
		if !request.Status.Phase.Final() && !requestqueue.Claimed(request) {
			d.Status.StoppedRequests = requestqueue.WithStopped(d.Status.StoppedRequests, request)
		}
	}
}

// parametersValid gives the run its values, which follow corrections until it may have started.
func parametersValid(v decide.View) decide.Result {
	if v.Status.MayHaveStarted || len(v.Spec.Parameters)+len(v.Status.Parameters) == 0 && v.Status.Request == nil {
		return decide.Result{}
	}
	values, err := parameters.Values(v.Spec.Parameters, givenValues(v))
	if err != nil {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "No pod can be built, because %v.", err)
	}
	d := v.Draft()
	d.Status.Parameters = values
	return decide.Result{}.From(d)
}

// givenValues leaves out a repeated value whose parameter has been removed since.
func givenValues(v decide.View) map[string]v1alpha1.ParameterValue {
	if request, _ := own(v); request != nil {
		return request.Spec.Parameters
	}
	given := map[string]v1alpha1.ParameterValue{}
	for name, value := range v.Status.Parameters {
		if enginestate.ValuesFrom(v.Status) != "" && slices.ContainsFunc(v.Spec.Parameters, func(p v1alpha1.Parameter) bool { return p.Name == name }) {
			given[name] = v1alpha1.ParameterValue(value)
		}
	}
	return given
}
