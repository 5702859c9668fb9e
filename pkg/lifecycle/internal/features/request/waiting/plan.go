package waiting

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const (
	// enginePatience lets a request come just before its engine, as from one folder of manifests.
	enginePatience = 5 * time.Second
	// claimPatience spares a write for a request that the machine is about to take.
	claimPatience = 3 * time.Second

	// A request's name is an idempotency key for as long as it is kept.
	keepFor = 24 * time.Hour
	maxKept = 1000
	// maxUntold is how many rejections can wait for one sink. It covers a stop of a full queue, and bounds a flood.
	maxUntold = requestqueue.MaxWaiting
)

// queue is all that the plan for one name rests on.
type queue struct {
	// engine is nil if there is none.
	engine   *v1alpha1.RunEngine
	requests []*v1alpha1.RunRequest
	now      time.Time
}

// change is a new status for a request. With verify, the admission policy is to be tried first.
type change struct {
	request *v1alpha1.RunRequest
	status  v1alpha1.RunRequestStatus
	verify  bool
}

func anyFinal(changes []change) bool {
	return slices.ContainsFunc(changes, func(c change) bool { return c.status.Phase.Final() })
}

// plan also returns when its answer may differ, or zero.
func (q queue) plan() (changes []change, wake time.Time) {
	engine := ptr.Deref(q.engine, v1alpha1.RunEngine{})
	waiting, next := 0, engine.Status.Phase.Final()
	for _, request := range requestqueue.Unserved(q.requests, &engine.Status) {
		verdict := q.judge(request, waiting)
		if verdict.Phase != v1alpha1.RequestRejected {
			waiting++
		}
		verify := engine.Spec.Approval != nil && verdict.Phase != v1alpha1.RequestRejected && !requestqueue.Verified(request)
		wake = timing.Soonest(q.now, wake, verdict.Expiry)
		if verdict.Phase == "" {
			patience, first := request.CreationTimestamp.Add(claimPatience), next
			next = false
			if first && !verify && request.Status.ObservedGeneration <= 0 && q.now.Before(patience) {
				wake = timing.Soonest(q.now, wake, patience)
				continue
			}
			verdict = requestqueue.Wait(v1alpha1.ReasonQueued, "The request waits for its turn at engine %s.", engine.Name)
		}
		changes = append(changes, change{request, requestqueue.WithVerdict(request, engine.UID, verdict, q.now), verify})
	}
	for _, request := range q.requests {
		if !request.Status.Phase.Final() && (requestqueue.Claimed(request) || requestqueue.Serves(&engine.Status, request)) {
			changes = append(changes, change{request: request, status: q.follow(request)})
		}
	}
	return slices.DeleteFunc(changes, func(c change) bool { return !c.verify && equality.Semantic.DeepEqual(c.status, c.request.Status) }), wake
}

// untold counts, by sink, the rejections that are still to be sent.
type untold map[string]int

func (q queue) untold() untold {
	counts := untold{}
	for _, request := range q.requests {
		counts.add(request.Status.ToNotify)
	}
	return counts
}

func (u untold) add(sinks []string) {
	for _, sink := range sinks {
		u[sink]++
	}
}

// toNotify are the sinks that are to hear of one more rejection.
func (q queue) toNotify(waiting untold) []string {
	if q.engine == nil {
		return nil
	}
	return slices.DeleteFunc(notification.Subscribers(&q.engine.Spec, v1alpha1.OccasionRejected), func(sink string) bool { return waiting[sink] >= maxUntold })
}

// withoutOrigin are those that a restore could bring back as new. Each has a status first, which keeps its place
// in the queue. The machine notes that of one which it takes sooner.
func (q queue) withoutOrigin() []*v1alpha1.RunRequest {
	return slices.DeleteFunc(slices.Clone(q.requests), func(r *v1alpha1.RunRequest) bool {
		reported := r.Status.Phase.Final() || r.Status.ObservedGeneration > 0
		return !reported || enginestate.HasOrigin(r) || enginestate.IsCopy(r) || r.DeletionTimestamp != nil
	})
}

// judge gives no phase to a request that only waits for its turn.
func (q queue) judge(request *v1alpha1.RunRequest, ahead int) requestqueue.Verdict {
	if q.engine == nil {
		return q.judgeWithoutEngine(request)
	}
	verdict := requestqueue.Judge(q.engine, q.engine.Status.ApprovalDigest, request, q.now)
	switch obstacle := requestqueue.Obstacle(q.engine); {
	case verdict.Phase == v1alpha1.RequestRejected:
	case ahead >= requestqueue.MaxWaiting && request.Status.EngineUID == "":
		return requestqueue.Reject(v1alpha1.ReasonQueueFull,
			"Nothing was run, because %d requests were waiting for engine %s. Make another when there are fewer.", requestqueue.MaxWaiting, q.engine.Name)
	case verdict.Phase == "" && obstacle.Phase != "":
		obstacle.Expiry = verdict.Expiry
		return obstacle
	}
	return verdict
}

func (q queue) judgeWithoutEngine(request *v1alpha1.RunRequest) requestqueue.Verdict {
	name, patience := request.Spec.Engine, request.CreationTimestamp.Add(enginePatience)
	switch {
	case request.Status.EngineUID != "":
		return requestqueue.Reject(v1alpha1.ReasonEngineNotFound, "Nothing was run, because engine %s was deleted.", name)
	case !q.now.Before(patience):
		return requestqueue.Reject(v1alpha1.ReasonEngineNotFound, "Nothing was run, because namespace %s has no engine %s.", request.Namespace, name)
	}
	verdict := requestqueue.Wait(v1alpha1.ReasonEngineNotReady, "There is no engine %s yet.", name)
	verdict.Expiry = patience
	return verdict
}

// follow is for a request that has a run. It writes the end only where the machine no longer will.
func (q queue) follow(request *v1alpha1.RunRequest) v1alpha1.RunRequestStatus {
	switch engine, claimed := q.engine, requestqueue.Claimed(request); {
	case engine == nil || claimed && engine.UID != request.Status.EngineUID:
		return q.lost(request, v1alpha1.ReasonEngineDeleted, "The engine went without a word of how run %d ended.")
	case requestqueue.Serves(&engine.Status, request):
		if final := engine.Status.Phase.Final(); final && !enginestate.HasFinalizer(engine) || !final && claimed {
			return requestqueue.WithRun(request, engine.UID, &engine.Status, q.now)
		}
	case engine.Status.Run > request.Status.Run:
		if i := slices.IndexFunc(engine.Status.History, func(run v1alpha1.PastRun) bool { return run.Run == request.Status.Run }); i >= 0 {
			return requestqueue.WithEnd(request, engine.Status.History[i], q.now)
		}
		return q.lost(request, v1alpha1.ReasonRunnerLost, "The engine no longer says how run %d ended.")
	}
	return request.Status
}

func (q queue) lost(request *v1alpha1.RunRequest, reason v1alpha1.Reason, format string) v1alpha1.RunRequestStatus {
	message := fmt.Sprintf(format, request.Status.Run) + " Check what it did before you ask again."
	return requestqueue.WithEnd(request, v1alpha1.PastRun{Phase: v1alpha1.PhaseFailed, Reason: reason, Message: message}, q.now)
}

// toPrune also returns when the next is due, or zero. Past the limit the rejected ones go first:
// a flood of those must not free the name of one that has run. One from a manifest stays, or it would be applied and run again.
func (q queue) toPrune() (expired []*v1alpha1.RunRequest, next time.Time) {
	finished := slices.DeleteFunc(slices.Clone(q.requests), func(r *v1alpha1.RunRequest) bool {
		return !r.Status.Phase.Final() || r.Status.FinishTime == nil || r.DeletionTimestamp != nil || trim.FromManifest(r)
	})
	slices.SortFunc(finished, func(a, b *v1alpha1.RunRequest) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), b.Status.FinishTime.Compare(a.Status.FinishTime.Time))
	})
	counted := 0
	for _, request := range finished {
		expiry := request.Status.FinishTime.Add(keptFor(request, counted))
		if !requestqueue.ForEvent(request) {
			counted++
		}
		next = timing.Soonest(q.now, next, expiry)
		if !q.now.Before(expiry) {
			expired = append(expired, request)
		}
	}
	return expired, next
}

// keptFor never cuts short the time of a request for an event, whose sender may repeat it for weeks.
// The relay bounds those by making only so many in a day.
func keptFor(request *v1alpha1.RunRequest, ahead int) time.Duration {
	switch {
	case requestqueue.ForEvent(request):
		return requestqueue.KeepEventsFor
	case ahead >= maxKept && len(request.Status.ToNotify) == 0:
		// Whoever made it gets the time to read the answer.
		return time.Minute
	}
	return keepFor
}

func rank(request *v1alpha1.RunRequest) int {
	if request.Status.Phase == v1alpha1.RequestRejected {
		return 1
	}
	return 0
}
