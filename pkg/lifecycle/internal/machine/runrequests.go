package machine

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// A RunRequest is read live, named in the status, claimed before the first pod, and given
// the outcome before another run begins. Its claim is checked by resourceVersion, so a
// request is either rejected or run, and never run twice.

// runRequests are the engine's open ones, with what the pass has read or written in place of the cache's.
func (v view) runRequests() (requests []*v1alpha1.RunRequest) {
	for _, cached := range v.Requests {
		if request, _ := v.runRequest(cached.UID); request != nil {
			requests = append(requests, request)
		}
	}
	return requests
}

// runRequest is nil if it is gone. It is not known while the cache lacks it and it has not been read.
func (v view) runRequest(uid types.UID) (request *v1alpha1.RunRequest, known bool) {
	if request, read := v.Fetched.Requests[uid]; read {
		return request, true
	}
	if i := slices.IndexFunc(v.Requests, func(r *v1alpha1.RunRequest) bool { return r.UID == uid }); i >= 0 {
		return v.Requests[i], true
	}
	return nil, false
}

func (v view) judge(request *v1alpha1.RunRequest) requestqueue.Verdict {
	return requestqueue.Judge(v.Engine, v.Present.Digests.Approval, request, v.now)
}

// nextRequest is the first that may run now, or nil.
func (v view) nextRequest() *v1alpha1.RunRequest {
	if !v.status.Phase.Final() || enginestate.NeedsRestart(v.status) {
		return nil
	}
	waiting := requestqueue.Unserved(v.runRequests(), v.status)
	for _, request := range waiting[:min(len(waiting), requestqueue.MaxWaiting)] {
		if v.judge(request).Phase == "" && (v.spec.Approval == nil || requestqueue.Verified(request)) {
			return request
		}
	}
	return nil
}

func requestWaiting(v view) request {
	next := v.nextRequest()
	if next == nil {
		return request{}
	}
	return request{v1alpha1.TriggerRequest, fmt.Sprintf("request %s waits", next.Name)}
}

// requestReads keep a stale cache from beginning a run for a request that has had one.
func (v view) requestReads(trigger v1alpha1.Trigger) []effect.Effect {
	if trigger != v1alpha1.TriggerRequest {
		return nil
	}
	next := v.nextRequest()
	if _, read := v.Fetched.Requests[next.UID]; read {
		return nil
	}
	return []effect.Effect{effect.ReadRequest{Name: next.Name, UID: next.UID}}
}

// servedRequest describes the request for a run that is about to begin, or is nil.
func (v view) servedRequest(trigger v1alpha1.Trigger) *v1alpha1.ServedRequest {
	if trigger != v1alpha1.TriggerRequest {
		return nil
	}
	next := v.nextRequest()
	line := func(s string) string { return text.Line(s, enginestate.MaxCause) }
	served := &v1alpha1.ServedRequest{Name: next.Name, UID: next.UID, RequestedBy: line(next.Spec.RequestedBy), Reason: line(next.Spec.Reason)}
	for _, approval := range v.judge(next).Approvals {
		served.Approvals = append(served.Approvals, v1alpha1.Answer{By: line(approval.By), Comment: line(approval.Comment)})
	}
	return served
}

// ownRequest is the run's, or nil if it has none or that is gone, or else the read that it takes.
func (v view) ownRequest() (*v1alpha1.RunRequest, effect.Effect) {
	served := v.status.Request
	if served == nil {
		return nil, nil
	}
	if request, known := v.runRequest(served.UID); known {
		return request, nil
	}
	return nil, effect.ReadRequest{Name: served.Name, UID: served.UID}
}

// requestWithdrawn also ends a run whose request was rejected in the instant before its claim.
func requestWithdrawn(v view) result {
	switch request, read := v.ownRequest(); {
	case v.status.Request == nil || read != nil && v.failed(read):
	case read != nil:
		return needs(read)
	case request == nil || request.DeletionTimestamp != nil:
		return endAs(v1alpha1.ReasonStopRequested, "Request %s was deleted.", v.status.Request.Name)
	case v.awaitsFirstPod() && v.status.Settings != nil && enginestate.Once(v.spec):
		// A marker would answer for it, and its values would never have run.
		return endAs(v1alpha1.ReasonTakesNoRequests, "%s", requestqueue.Refusal(v.Engine).Message)
	case requestqueue.Claimed(request):
	case request.Status.Phase.Final():
		return endAs(v1alpha1.ReasonStopRequested, "Request %s was rejected as its run began: %s", request.Name, request.Status.Message)
	case request.Spec.Rejection != nil:
		return endAs(v1alpha1.ReasonStopRequested, "%s", requestqueue.DescribeRejection(request.Spec.Rejection))
	}
	return result{}
}

func requestClaimed(v view) result {
	switch request, _ := v.ownRequest(); {
	case v.status.Request == nil || request != nil && requestqueue.Claimed(request):
		return result{}
	case request == nil || v.failed(effect.NoteRequestOrigin{}) || v.failed(effect.StoreRequestStatus{}):
		return waitAs(v1alpha1.ReasonWaitingForRequest, "The run starts when request %s can be read, annotated, and its status written.", v.status.Request.Name)
	case !enginestate.HasOrigin(request):
		d := v.draft()
		d.write(effect.NoteRequestOrigin{Request: request})
		return result{state: waiting}.from(d)
	default:
		d, told := v.draft(), v.draft()
		told.setCreating()
		d.write(effect.StoreRequestStatus{Request: request, Status: requestqueue.WithRun(request, v.Engine.UID, told.status, v.now)})
		return result{state: waiting}.from(d)
	}
}

// requestLeftOpen is for a run that has ended with no finalizer to see to its closers. Were the next run to begin
// before an unclaimed request has its answer, that would wait again. One that a stop covers does not.
func (v view) requestLeftOpen() effect.Effect {
	if enginestate.HasFinalizer(v.Engine) || hadPod(v.status) {
		return nil
	}
	if request, _ := v.ownRequest(); request != nil && (requestqueue.Claimed(request) || requestqueue.Stopped(v.status.StoppedRequests, request)) {
		return nil
	}
	return requestToClose(v)
}

func requestToClose(v view) effect.Effect {
	request, read := v.ownRequest()
	if request == nil || request.Status.Phase.Final() {
		return read
	}
	told := v.draft()
	told.explainOutcome()
	return effect.StoreRequestStatus{Request: request, Status: requestqueue.WithRun(request, v.Engine.UID, told.status, v.now)}
}
