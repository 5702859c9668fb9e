package delivery

import (
	"net/http"
	"slices"
	"time"

	"github.com/runengine/runengine/internal/manager/sinks"
)

// item is one message for one sink.
type item struct {
	message
	Progress
	// since is when this process got it.
	since time.Time
}

// queue has the items that one sink has yet to take.
type queue struct {
	sink   sinks.Sink
	client *http.Client
	// items may hold some that are over, until dropFinished.
	items []*item
	// filled has a value while the sender may have missed an item.
	filled chan struct{}
}

func (q *queue) add(it *item) {
	q.items = append(q.items, it)
	select {
	case q.filled <- struct{}{}:
	default:
	}
}

func (q *queue) dropFinished() {
	q.items = slices.DeleteFunc(q.items, func(it *item) bool { return it.Over })
}

// giveWay moves the items of one engine to the end, so that a message which the sink
// chokes on holds up no other engine's. They keep their order.
func (q *queue) giveWay(failed *item) {
	sameEngine := func(it *item) bool { return it.engineUID == failed.engineUID }
	own := slices.DeleteFunc(slices.Clone(q.items), func(it *item) bool { return !sameEngine(it) })
	q.items = append(slices.DeleteFunc(q.items, sameEngine), own...)
}

// first is nil if there is none.
func (q *queue) first() *item {
	if len(q.items) == 0 {
		return nil
	}
	return q.items[0]
}
