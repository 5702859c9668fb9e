package delivery

import (
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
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

// message is all that a sink is told.
type message struct {
	notification.News
	engine    types.NamespacedName
	engineUID types.UID
}

// Delivery is one notification on its way to one sink.
type Delivery struct {
	ID, Sink string
}

// Deliveries has those of an engine that this process has something to say about.
type Deliveries map[Delivery]Progress

// Progress is zero while nothing has gone wrong or right.
type Progress struct {
	// Over is true once no try follows: the sink has taken it, unless there is a problem.
	Over    bool
	Problem string
}
