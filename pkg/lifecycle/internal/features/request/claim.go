package request

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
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
