package jobs

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/runengine/runengine/api/v1alpha1"
)

// process is the manager. It makes a pass only when an event or an earlier pass asks for one.
type process struct {
	reconciler *reconciler
	// jobsSeen and enginesSeen are the versions that its caches show.
	jobsSeen, enginesSeen int
	queued, crashed       bool
	// fault strikes after faultIn more calls.
	fault   fault
	faultIn int
}

type fault string

const (
	crashBefore fault = "a crash before a call"
	crashAfter  fault = "a crash after a call"
	answerLost  fault = "a call that happens, but whose answer is lost"
	callFails   fault = "a call that fails"
	overtaken   fault = "a call that is overtaken"
)

var errNoAnswer = errors.New("no answer")

func (w *world) armFault() {
	w.fault, w.faultIn = pick(w, crashBefore, crashAfter, answerLost, callFails, overtaken), w.choose(4)
}

// send is one call to the API server.
func (w *world) send(call func() error) error {
	if w.crashed {
		return errNoAnswer
	}
	w.faultIn--
	if w.fault == "" || w.faultIn >= 0 {
		return call()
	}
	struck := w.fault
	w.fault, w.crashed = "", struck == crashBefore || struck == crashAfter
	w.reach(string(struck))
	switch struck {
	case overtaken:
		pick(w, otherMoves...)(w)
		return call()
	case crashAfter, answerLost:
		_ = call()
	default:
	}
	return errNoAnswer
}

// managerRestarts may list from an API server that is behind, and so see less than the last manager did.
func (w *world) managerRestarts() {
	w.jobsSeen, w.enginesSeen = max(0, len(w.jobs)-1-pick(w, 0, 0, 1, 2, 4)), max(0, len(w.engines)-1-pick(w, 0, 0, 1, 3, 6))
	cached := connection{world: w}
	w.reconciler = &reconciler{client: cached, jobs: cached, live: connection{world: w, live: true}, announcer: announcer{sender: eventLog{w}}}
	w.queued, w.crashed = w.jobs[w.jobsSeen] != nil, false
	w.showEngine(nil, w.engines[w.enginesSeen])
	w.tell("a manager starts, %d versions of the Job and %d of the engine behind", len(w.jobs)-1-w.jobsSeen, len(w.engines)-1-w.enginesSeen)
}

// watchJobs and watchEngines skip the versions between, as a watch does that was broken.
func (w *world) watchJobs(to int) {
	to = min(to, len(w.jobs)-1)
	w.queued, w.jobsSeen = w.queued || w.jobs[to] != w.jobs[w.jobsSeen], to
}

func (w *world) watchEngines(to int) {
	to = min(to, len(w.engines)-1)
	w.showEngine(w.engines[w.enginesSeen], w.engines[to])
	w.enginesSeen = to
	if to == len(w.engines)-1 {
		w.othersSeen = w.others
	}
}

func (w *world) showEngine(before, after *v1alpha1.RunEngine) {
	switch ctx, q := context.Background(), (simulatedQueue{queued: &w.queued}); {
	case before == after:
	case before == nil:
		engineHandler.Create(ctx, event.TypedCreateEvent[*v1alpha1.RunEngine]{Object: after}, q)
	case after == nil:
		engineHandler.Delete(ctx, event.TypedDeleteEvent[*v1alpha1.RunEngine]{Object: before}, q)
	default:
		engineHandler.Update(ctx, event.TypedUpdateEvent[*v1alpha1.RunEngine]{ObjectOld: before, ObjectNew: after}, q)
	}
}

func (w *world) reconcile() {
	if !w.queued {
		return
	}
	w.tell("a pass, %d versions of the Job and %d of the engine behind", len(w.jobs)-1-w.jobsSeen, len(w.engines)-1-w.enginesSeen)
	result, err := w.reconciler.Reconcile(context.Background(), reconcile.Request{NamespacedName: simulated})
	// A reminder only repeats an event.
	w.queued = err != nil || !result.IsZero() && result.RequeueAfter <= refusedRetry
	if w.crashed {
		w.managerRestarts()
	}
}

func (w *world) managerCatchesUp() {
	w.watchJobs(len(w.jobs))
	w.watchEngines(len(w.engines))
	w.reconcile()
	if !w.queued && w.jobsSeen == len(w.jobs)-1 && w.enginesSeen == len(w.engines)-1 {
		w.checkCaughtUp()
	}
}

type simulatedQueue struct {
	queue
	queued *bool
}

func (q simulatedQueue) Add(reconcile.Request)                     { *q.queued = true }
func (q simulatedQueue) AddAfter(reconcile.Request, time.Duration) { *q.queued = true }

type eventLog struct{ *world }

func (l eventLog) Eventf(_, _ runtime.Object, _, reason, _, _ string, _ ...any) {
	l.reach("event " + reason)
}
