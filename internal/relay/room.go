package relay

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
)

// room is how many more requests an engine can take. The manager prunes none of an event's early,
// so the limit for a day is what bounds those that are kept.
type room struct {
	engine              string
	waiting             int
	today, eventsPerDay int
	// unknown is why it could not be measured.
	unknown error
}

func measureRoom(ctx context.Context, api session, engine *v1alpha1.RunEngine, eventsPerDay int, now time.Time) *room {
	r := &room{engine: engine.Name, eventsPerDay: eventsPerDay}
	var unfinished []fields.Selector
	for _, phase := range []v1alpha1.RequestPhase{v1alpha1.RequestCompleted, v1alpha1.RequestFailed, v1alpha1.RequestStopped, v1alpha1.RequestRejected} {
		unfinished = append(unfinished, fields.OneTermNotEqualSelector("status.phase", string(phase)))
	}
	r.unknown = api.eachRequest(ctx, "", unfinished, func(request *v1alpha1.RunRequest) {
		r.waiting += len(requestqueue.Unserved([]*v1alpha1.RunRequest{request}, &engine.Status))
	})
	if r.lack() == nil {
		r.unknown = api.eachRequest(ctx, fmt.Sprintf("%s>%d", v1alpha1.LabelReceived, now.Add(-day).Unix()), nil, func(*v1alpha1.RunRequest) { r.today++ })
	}
	return r
}

// lack is nil if there is room for one more.
func (r *room) lack() error {
	switch {
	case r.unknown != nil:
		return r.unknown
	case r.waiting >= requestqueue.MaxWaiting:
		return tryAgain("The queue of engine %s is full, with %d requests.", r.engine, requestqueue.MaxWaiting)
	case r.today >= r.eventsPerDay:
		return tryAgain("Engine %s has had its limit of %d requests from events in 24 hours.", r.engine, r.eventsPerDay)
	}
	return nil
}

func (r *room) take() {
	r.waiting++
	r.today++
}
