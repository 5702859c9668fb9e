package lifecycle

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/testing/simulation"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
)

// simulatedDeliverer stands in for the deliverer, whose goroutines a simulation could not repeat. It serves one engine name.
type simulatedDeliverer struct {
	// owed has an item for as long as the engine asks for it, and queue all that were ever handed over.
	owed  map[delivery.Delivery]*simulatedItem
	queue []*simulatedItem
	// tried has each sink's latest.
	tried map[string]*simulatedItem
}

type simulatedItem struct {
	simulation.Post
	delivery.Progress
	sink string
}

func newSimulatedDeliverer() *simulatedDeliverer {
	return &simulatedDeliverer{tried: map[string]*simulatedItem{}}
}

func (d *simulatedDeliverer) Sync(engine *v1alpha1.RunEngine, owed []notification.News) {
	before := d.owed
	d.owed = map[delivery.Delivery]*simulatedItem{}
	for _, n := range owed {
		for _, sink := range n.To {
			key := delivery.Delivery{ID: n.ID, Sink: sink}
			item := before[key]
			if item == nil {
				item = &simulatedItem{Post: simulation.Post{Notification: n.Notification, Engine: engine.UID}, sink: sink}
				d.queue = append(d.queue, item)
			}
			d.owed[key] = item
			delete(before, key)
		}
	}
	for _, item := range before {
		item.Over = item.Over || item.Engine == engine.UID || item.Occasion == v1alpha1.OccasionAwaitingApproval
	}
}

func (d *simulatedDeliverer) Orphan(types.NamespacedName) { d.Sync(&v1alpha1.RunEngine{}, nil) }

func (d *simulatedDeliverer) Progress(types.NamespacedName) delivery.Deliveries {
	progress := delivery.Deliveries{}
	for key, item := range d.owed {
		progress[key] = item.Progress
	}
	return progress
}

func (d *simulatedDeliverer) Next(sink string) *simulation.Post {
	i := slices.IndexFunc(d.queue, func(item *simulatedItem) bool { return item.sink == sink && !item.Over })
	if i < 0 {
		return nil
	}
	d.tried[sink] = d.queue[i]
	return &d.queue[i].Post
}

func (d *simulatedDeliverer) Settle(sink string, answer simulation.Answer) bool {
	item, progress := d.tried[sink], delivery.Progress{Over: answer != simulation.Unanswered}
	if answer != simulation.Taken {
		progress.Problem = "The sink has not taken it."
	}
	changed := item.Progress != progress
	item.Progress = progress
	return changed
}
