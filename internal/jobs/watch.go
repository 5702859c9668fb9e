package jobs

import (
	"context"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
)

// batchPeriod is how long a run's progress may take to show in its Job. A write of
// the counts that is under way would hold up that of an ending which follows at once.
const batchPeriod = 250 * time.Millisecond

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

var engineHandler = handler.TypedFuncs[*v1alpha1.RunEngine, reconcile.Request]{
	CreateFunc: func(_ context.Context, e event.TypedCreateEvent[*v1alpha1.RunEngine], q queue) {
		enqueueChange(q, e.Object, e.Object)
	},
	UpdateFunc: func(_ context.Context, e event.TypedUpdateEvent[*v1alpha1.RunEngine], q queue) {
		enqueueChange(q, e.ObjectOld, e.ObjectNew)
	},
	// A Job may be waiting for any engine to give up its name.
	DeleteFunc: func(_ context.Context, e event.TypedDeleteEvent[*v1alpha1.RunEngine], q queue) {
		q.Add(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(e.Object)})
	},
}

func enqueueChange(q queue, before, after *v1alpha1.RunEngine) {
	switch pass := (reconcile.Request{NamespacedName: client.ObjectKeyFromObject(after)}); {
	case before.UID != after.UID:
		// A watch that was broken shows a deletion and a creation as one change.
		q.Add(pass)
	case awaitsOwner(after), mustOutliveJob(after):
		q.Add(pass)
	case jobOf(before) == "" && jobOf(after) == "" && !heldForJob(after):
	case over(after):
		q.Add(pass)
	default:
		q.AddAfter(pass, batchPeriod)
	}
}
