package relay

import (
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
)

const confirmPeriod = 200 * time.Millisecond

// confirm accepts an event only once the manager has accepted its request. A stop or a full queue may have
// come after the relay looked, and a sender that has heard of success does not send the event again.
func confirm(ctx context.Context, api session, s stored) answer {
	request := s.request
	if !reported(request) {
		var err error
		request, err = awaitReport(ctx, api, request.Name)
		switch rejected := request.Status.Phase == v1alpha1.RequestRejected; {
		case apierrors.IsNotFound(err):
			return accepted("Request %s was stored, and someone has withdrawn it.", s.request.Name)
		case err != nil && ctx.Err() != nil:
			return tryAgain("Request %s is stored, but the manager has not accepted it yet.", s.request.Name)
		case err != nil:
			return answerTo(err)
		case rejected && slices.Contains(passingCauses, request.Status.Reason):
			return tryAgain("The manager has rejected request %s as %s.", request.Name, request.Status.Reason)
		case rejected:
			return refused("The manager has rejected request %s. %s", request.Name, request.Status.Message)
		}
	}
	if s.isNew {
		return accepted("Request %s created.", request.Name)
	}
	return accepted("This is a repeat. Request %s is %s/%s.", request.Name, request.Status.Phase, request.Status.Reason)
}

func reported(request *v1alpha1.RunRequest) bool {
	return request.Status.ObservedGeneration > 0 || request.Status.Phase.Final()
}

// awaitReport polls, since a watch would take one more right. It also ends when a run has begun
// for the request, which may wait for long before it writes the request's status.
func awaitReport(ctx context.Context, api session, name string) (request *v1alpha1.RunRequest, _ error) {
	request = &v1alpha1.RunRequest{}
	err := wait.PollUntilContextCancel(ctx, confirmPeriod, true, func(ctx context.Context) (done bool, err error) {
		request, err = api.getRequest(ctx, name)
		if err != nil || request.Status.Phase.Final() || requestqueue.Claimed(request) {
			return true, err
		}
		engine, err := api.getEngine(ctx)
		if apierrors.IsNotFound(err) {
			// The manager will reject the request for that.
			return false, nil
		}
		// The manager may have queued it before its cache showed a stop, and will reject it next.
		queued := reported(request) && !enginestate.Stops(engine.Spec.EngineState)
		return queued || requestqueue.Serves(&engine.Status, request), err
	})
	return request, err
}
