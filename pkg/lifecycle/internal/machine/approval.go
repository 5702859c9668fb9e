package machine

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// recordApprovalDigest tells approvers, and the controller of requests, what an approval must be for.
func (d *decision) recordApprovalDigest() {
	if d.spec.Approval == nil || !d.inputsAssumed {
		d.status.ApprovalDigest = d.Present.Digests.Approval
	}
}

// approvalInTime holds the expiry until the run's first pod, whatever that waits for.
func approvalInTime(v view) result {
	request, _ := v.ownRequest()
	if request == nil || !v.approved() || v.spec.Approval == nil || !v.awaitsFirstPod() || v.status.Settings == nil {
		return result{}
	}
	expiry := requestqueue.Expiry(v.spec.Approval, request)
	if !v.reached(expiry) {
		return result{}.askAgainAt(expiry)
	}
	return endAs(v1alpha1.ReasonExpired, "Nothing was run, because request %s expired at %s. Make another. It was still waiting: %s", request.Name, text.Time(expiry), v.status.Message)
}

// approvalStands is asked before each pod until one may have started. However a run has come
// about, none gets past it unapproved.
func approvalStands(v view) result {
	switch {
	case v.status.MayHaveStarted:
	case v.approved() && v.status.Inputs.Approval != v.Present.Digests.Approval:
		return endAs(v1alpha1.ReasonApprovalVoided, "The engine or its PodTemplate was edited after the approval, and before the runner started. Make another request.")
	case !v.approved() && v.spec.Approval != nil:
		return endAs(v1alpha1.ReasonApprovalVoided, "The engine has needed an approval since before the runner started, and this run has none. Make a request.")
	case v.approved():
		return v.approvalsStillGiven()
	}
	return result{}
}

// approvalsStillGiven covers the instant before the claim, until which approvers can change their answers.
func (v view) approvalsStillGiven() result {
	request, _ := v.ownRequest()
	if request == nil || requestqueue.Claimed(request) {
		return result{}
	}
	for _, counted := range v.status.Request.Approvals {
		given := slices.ContainsFunc(request.Spec.Approvals, func(a v1alpha1.Approval) bool {
			return text.Line(a.By, enginestate.MaxCause) == counted.By && a.EngineUID == v.Engine.UID && a.Digest == v.status.Inputs.Approval
		})
		switch _, read := v.Fetched.Requests[request.UID]; {
		case given:
		case !read && v.failed(effect.ReadRequest{}):
			return waitAs(v1alpha1.ReasonWaitingForApproval, "The run starts when request %s can be read.", request.Name)
		case !read:
			return needs(effect.ReadRequest{Name: request.Name, UID: request.UID})
		default:
			return endAs(v1alpha1.ReasonApprovalVoided, "The approval of %s was taken back as the run began. Make another request.", counted.By)
		}
	}
	return result{}
}

// answerWithoutRun is what a restart does to a finished engine that only requests can start.
func (d *decision) answerWithoutRun() {
	if !enginestate.NeedsRequest(d.spec) || d.restartUnanswered() {
		return
	}
	if d.status.NextRun == v1alpha1.NextRunRestart && enginestate.LeftBehind(d.status) != "" {
		d.status.Acknowledged = true
	}
	d.status.NextRun = ""
}
