package request

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// own is the run's, or nil if it has none or that is gone, or else the read that it takes.
func own(v decide.View) (*v1alpha1.RunRequest, effect.Effect) {
	served := v.Status.Request
	if served == nil {
		return nil, nil
	}
	if request, known := v.Request(served.UID); known {
		return request, nil
	}
	return nil, readRequest{served.Name, served.UID}
}

// withdrawn also ends a run whose request was rejected in the instant before its claim.
func withdrawn(v decide.View) decide.Result {
	switch request, read := own(v); {
	case v.Status.Request == nil || read != nil && v.Failed(read):
	case read != nil:
		return decide.Needs(read)
	case request == nil || request.DeletionTimestamp != nil:
		return decide.EndAs(v1alpha1.ReasonStopRequested, "Request %s was deleted.", v.Status.Request.Name)
	case attempt.AwaitsFirstPod(v) && v.Status.Settings != nil && enginestate.Once(v.Spec):
		// A marker would answer for it, and its values would never have run.
		return decide.EndAs(v1alpha1.ReasonTakesNoRequests, "%s", requestqueue.Refusal(v.Engine).Message)
	case requestqueue.Claimed(request):
	case request.Status.Phase.Final():
		return decide.EndAs(v1alpha1.ReasonStopRequested, "Request %s was rejected as its run began: %s", request.Name, request.Status.Message)
	case request.Spec.Rejection != nil:
		return decide.EndAs(v1alpha1.ReasonStopRequested, "%s", requestqueue.DescribeRejection(request.Spec.Rejection))
	}
	return decide.Result{}
}

func claimed(v decide.View) decide.Result {
	switch request, _ := own(v); {
	case v.Status.Request == nil || request != nil && requestqueue.Claimed(request):
		return decide.Result{}
	case request == nil || v.Failed(noteOrigin{}) || v.Failed(effect.StoreRequestStatus{}):
		return decide.WaitAs(v1alpha1.ReasonWaitingForRequest, "The run starts when request %s can be read, annotated, and its status written.", v.Status.Request.Name)
	case !enginestate.HasOrigin(request):
		return decide.Awaits(noteOrigin{request})
	default:
		told := v.Draft()
		attempt.SetCreating(told)
		return decide.Awaits(effect.StoreRequestStatus{Request: request, Status: requestqueue.WithRun(request, v.Engine.UID, told.Status, v.Now)})
	}
}

// leftOpen is for a run that has ended with no finalizer to see to its closers. Were the next run to begin
// before an unclaimed request has its answer, that would wait again. One that a stop covers does not.
func leftOpen(v decide.View) effect.Effect {
	if enginestate.HasFinalizer(v.Engine) || enginestate.HadPod(v.Status) {
		return nil
	}
	if request, _ := own(v); request != nil && (requestqueue.Claimed(request) || requestqueue.Stopped(v.Status.StoppedRequests, request)) {
		return nil
	}
	return toClose(v)
}

func toClose(v decide.View) effect.Effect {
	request, read := own(v)
	if request == nil || request.Status.Phase.Final() {
		return read
	}
	return effect.StoreRequestStatus{Request: request, Status: requestqueue.WithRun(request, v.Engine.UID, machine.AtItsEnd(v).Status, v.Now)}
}

// noteApprovalDigest tells approvers, and the controller of requests, what an approval must be for.
func noteApprovalDigest(d *decide.Draft) {
	if d.Spec.Approval == nil || !d.Present.Assumed {
		d.Status.ApprovalDigest = d.Present.Digests.Approval
	}
}

// approvalInTime holds the expiry until the run's first pod, whatever that waits for.
func approvalInTime(v decide.View) decide.Result {
	request, _ := own(v)
	if request == nil || !enginestate.Approved(v.Status) || v.Spec.Approval == nil || !attempt.AwaitsFirstPod(v) || v.Status.Settings == nil {
		return decide.Result{}
	}
	expiry := requestqueue.Expiry(v.Spec.Approval, request)
	if !v.Reached(expiry) {
		return decide.Result{}.AskAgainAt(expiry)
	}
	return decide.EndAs(v1alpha1.ReasonExpired, "Nothing was run, because request %s expired at %s. Make another. It was still waiting: %s", request.Name, text.Time(expiry), v.Status.Message)
}

// approvalStands is asked before each pod until one may have started. However a run has come
// about, none gets past it unapproved.
func approvalStands(v decide.View) decide.Result {
	switch {
	case v.Status.MayHaveStarted:
	case enginestate.Approved(v.Status) && v.Status.Inputs.Approval != v.Present.Digests.Approval:
		return decide.EndAs(v1alpha1.ReasonApprovalVoided, "The engine or its PodTemplate was edited after the approval, and before the runner started. Make another request.")
	case !enginestate.Approved(v.Status) && v.Spec.Approval != nil:
		return decide.EndAs(v1alpha1.ReasonApprovalVoided, "The engine has needed an approval since before the runner started, and this run has none. Make a request.")
	case enginestate.Approved(v.Status):
		return approvalsStillGiven(v)
	}
	return decide.Result{}
}

// approvalsStillGiven covers the instant before the claim, until which approvers can change their answers.
func approvalsStillGiven(v decide.View) decide.Result {
	request, _ := own(v)
	if request == nil || requestqueue.Claimed(request) {
		return decide.Result{}
	}
	for _, counted := range v.Status.Request.Approvals {
		given := slices.ContainsFunc(request.Spec.Approvals, func(a v1alpha1.Approval) bool {
			return text.Line(a.By, enginestate.MaxCause) == counted.By && a.EngineUID == v.Engine.UID && a.Digest == v.Status.Inputs.Approval
		})
		switch _, read := v.Fetched.Requests[request.UID]; {
		case given:
		case !read && v.Failed(readRequest{}):
			return decide.WaitAs(v1alpha1.ReasonWaitingForApproval, "The run starts when request %s can be read.", request.Name)
		case !read:
			return decide.Needs(readRequest{request.Name, request.UID})
		default:
			return decide.EndAs(v1alpha1.ReasonApprovalVoided, "The approval of %s was taken back as the run began. Make another request.", counted.By)
		}
	}
	return decide.Result{}
}
