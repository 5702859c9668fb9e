package relay

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/relay/event"
)

const (
	day = 24 * time.Hour
	// maxAge is within the time for which a request is kept, by a day for clocks that differ.
	maxAge = requestqueue.KeepEventsFor - day
	// maxTries bounds the requests for one event.
	maxTries = 10
	// labelsPerList keeps a list's URL short.
	labelsPerList = 100
)

// A delivery stores the events of one call.
type delivery struct {
	api          session
	engine       *v1alpha1.RunEngine
	user         string
	now          time.Time
	eventsPerDay int
	patience     time.Duration

	// room is nil until an event needs some, so a call with only repeats does not count.
	room *room
}

// stored is the request that an event has.
type stored struct {
	request *v1alpha1.RunRequest
	isNew   bool
}

// deliver has an answer for each event, in their order. It stores them all before it waits for any.
func (d *delivery) deliver(ctx context.Context, events []event.Event) ([]answer, error) {
	earlier, err := d.findEarlier(ctx, events)
	if err != nil {
		return nil, err
	}
	answers, requests := make([]answer, len(events)), make([]stored, len(events))
	for i, e := range events {
		requests[i], err = d.store(ctx, e, earlier[i])
		if err != nil {
			answers[i] = answerTo(err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, d.patience)
	defer cancel()
	for i, e := range events {
		if requests[i].request != nil {
			answers[i] = confirm(ctx, d.api, requests[i])
		}
		answers[i].text = e.Description + ": " + answers[i].text
	}
	return answers, nil
}

// findEarlier returns each event's requests. It goes by label, since a name shows neither a later try nor a start that has moved.
func (d *delivery) findEarlier(ctx context.Context, events []event.Event) ([][]*v1alpha1.RunRequest, error) {
	var labels []string
	places := map[string][]int{}
	for i, e := range events {
		if e.Problem == nil {
			label := eventLabel(d.engine.Name, e)
			labels, places[label] = append(labels, label), append(places[label], i)
		}
	}
	earlier := make([][]*v1alpha1.RunRequest, len(events))
	for some := range slices.Chunk(labels, labelsPerList) {
		err := d.api.eachRequest(ctx, fmt.Sprintf("%s in (%s)", v1alpha1.LabelEvent, strings.Join(some, ",")), nil, func(request *v1alpha1.RunRequest) {
			for _, i := range places[request.Labels[v1alpha1.LabelEvent]] {
				if sameFiring(request, events[i]) {
					earlier[i] = append(earlier[i], request)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return earlier, nil
}

// store knows a repeat before it looks at the engine, so that one succeeds whatever state that is in.
func (d *delivery) store(ctx context.Context, e event.Event, earlier []*v1alpha1.RunRequest) (stored, error) {
	if e.Problem != nil {
		return stored{}, refused("Nothing was run, because %v.", e.Problem)
	}
	if i := slices.IndexFunc(earlier, stands); i >= 0 {
		return stored{request: earlier[i]}, nil
	}
	request := newRequest(d.engine.Name, d.user, e, d.now)
	if err := d.objection(e, request); err != nil {
		return stored{}, err
	}
	if d.room == nil {
		d.room = measureRoom(ctx, d.api, d.engine, d.eventsPerDay, d.now)
	}
	if err := d.room.lack(); err != nil {
		return stored{}, err
	}
	for try := 1; try <= maxTries; try++ {
		request.Name = requestName(d.engine.Name, e, try)
		if slices.ContainsFunc(earlier, func(r *v1alpha1.RunRequest) bool { return r.Name == request.Name }) {
			continue
		}
		if result, err := d.create(ctx, request); err != nil || result.request != nil {
			return result, err
		}
	}
	return stored{}, refused("Nothing was run, because all %d names for its request are taken, as by requests that the manager has rejected. Ask for the run yourself.", maxTries)
}

// objection puts what will not pass first, so that the sender does not keep trying that through a stop.
func (d *delivery) objection(e event.Event, request *v1alpha1.RunRequest) error {
	_, badValue := parameters.Values(d.engine.Spec.Parameters, request.Spec.Parameters)
	switch why := enginestate.WhyNoRequests(d.engine); {
	case d.engine.DeletionTimestamp != nil:
		return refused("Nothing was run, because engine %s is being deleted.", d.engine.Name)
	case why != "":
		return refused("Nothing was run, because engine %s takes no requests. %s", d.engine.Name, why)
	case badValue != nil:
		return refused("Nothing was run, because %v.", badValue)
	case !e.Time.IsZero() && d.now.Sub(e.Time) > maxAge:
		return refused("Nothing was run, because it is over %d days old, and may have had a run whose request is no longer kept. If it needs one, ask for that yourself.", maxAge/day)
	case enginestate.Stops(d.engine.Spec.EngineState):
		return tryAgain("Engine %s has engineState %s.", d.engine.Name, d.engine.Spec.EngineState)
	}
	return nil
}

// create returns no request if the name belongs to one that does not settle the event.
func (d *delivery) create(ctx context.Context, request *v1alpha1.RunRequest) (stored, error) {
	created, err := d.api.createRequest(ctx, request)
	if err == nil {
		d.room.take()
		return stored{request: created, isNew: true}, nil
	}
	if !apierrors.IsAlreadyExists(err) {
		return stored{}, err
	}
	switch other, err := d.api.getRequest(ctx, request.Name); {
	case apierrors.IsNotFound(err):
		return stored{}, tryAgain("Request %s was being deleted.", request.Name)
	case err != nil:
		return stored{}, err
	case other.Spec.Engine == d.engine.Name && stands(other):
		return stored{request: other}, nil
	}
	return stored{}, nil
}
