package page

import (
	"cmp"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/page/action"
)

// runSummary is how one run has gone, with a timeline of its attempts, workers and steps.
type runSummary struct {
	Why      []string
	Queue    *queueView
	Changed  *table
	Timeline timeline
	Outputs  map[string]string
	// OfOutputs are remarks on them.
	OfOutputs []string
	Pods      *table
	Facts     []action.Fact
	// Request has no address unless the run was one's.
	Request link
}

func summarizeRun(run *shownRun, tails describe.LogTails, now time.Time) *runSummary {
	status := run.status
	sum := &runSummary{
		Queue: queueViewOf(run), Changed: tableOf(describe.TargetRows(enginestate.ChangedTargets(status))), Timeline: timelineOf(status, now),
		Outputs: status.Outputs, OfOutputs: describe.RemarkOnOutputs(status), Pods: tableOf(describe.PodRows(status, now)),
		Facts: []action.Fact{
			{Label: "Last output", Lines: tails.WorkRows(status), Verbatim: true},
			{Label: "Log", Lines: describe.Tail(tails.Problem)},
			{Label: "Guard", Lines: tails.GuardRows(status), Verbatim: true},
			{Label: "Teardown", Lines: tails.TeardownRows(status), Verbatim: true},
			{Label: "Tick", Lines: describe.TickRows(status)},
			{Label: "Request", Lines: describe.RequestRows(status.Request)},
			{Label: "Parameters", Lines: describe.ValueRows(status.Parameters), Verbatim: true},
			{Label: "Lock", Lines: describe.LockRows(status, now)},
			{Label: "Cleanup", Lines: describe.CleanupRows(status)},
			{Label: "Acknowledged", Lines: acknowledgementRows(status.Acknowledgement)},
			{Label: "Record", Lines: describe.RecordRows(status.Record)},
		},
	}
	if request := status.Request; request != nil {
		sum.Request = link{Label: request.Name, Address: addressOf("request", types.NamespacedName{Namespace: run.Engine.Namespace, Name: request.Name})}
	}
	return sum
}

func acknowledgementRows(given *v1alpha1.Acknowledgement) []string {
	if given == nil {
		return nil
	}
	return []string{text.Time(given.Time.Time) + text.OnlyIf(given.Done, ", as done")}
}

// HasFacts reports whether any has lines.
func (sum *runSummary) HasFacts() bool {
	return slices.ContainsFunc(sum.Facts, func(f action.Fact) bool { return len(f.Lines) > 0 })
}

// engineSummary is the screen of the verb status.
type engineSummary struct {
	*runSummary
	Next     []describe.Advice
	Requests shortList[requestRow]
	Rejected shortList[requestRow]
	// RejectedLast puts those first, so that the run before is not taken for their outcome.
	RejectedLast bool
	Locks        shortList[lockRow]
	Skipped      *table
}

func (s *Server) summarizeEngine(ctx context.Context, engine *v1alpha1.RunEngine, tails describe.LogTails, now time.Time) *engineSummary {
	engine = s.withPresentLock(engine)
	status := &engine.Status
	isOwn := func(r *v1alpha1.RunRequest) bool {
		return r.Namespace == engine.Namespace && r.Spec.Engine == engine.Name
	}
	waiting, _ := s.waitingRequests(isOwn) // The list of requests says why there are none.
	sum := &engineSummary{
		runSummary: summarizeRun(presentRun(engine), tails, now), Next: describe.Advise(engine, waiting, s.Connection, now),
		Requests: s.listRequests(ctx, now, isOwn), Skipped: tableOf(describe.SkippedRows(status, now)),
	}
	sum.Why = describe.Causes(engine, s.Connection)
	sum.Facts = append(sum.Facts, action.Fact{Label: "Notify", Lines: describe.NotifyRows(status.Notify, now)}, action.Fact{Label: "Schedule", Lines: describe.ScheduleRows(engine, now)})
	sum.Rejected, sum.RejectedLast = s.listRejections(ctx, engine, now)
	if !enginestate.RunsOnDemand(&engine.Spec) {
		sum.Requests.Problem = ""
	}
	if status.Lock != nil {
		sum.Locks = s.listLocks(ctx, now, func(claim v1alpha1.LockClaim) bool { return claim.EngineUID == engine.UID })
	}
	return sum
}

// withPresentLock corrects a status that still claims a lock which someone has freed.
func (s *Server) withPresentLock(engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	if !describe.KeepsLock(&engine.Status) {
		return engine
	}
	locks, state := s.locks.all()
	if !state.covers(engine.Status.Lock.Namespace) || slices.ContainsFunc(locks, func(lock *v1alpha1.RunLock) bool {
		return slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return holder.EngineUID == engine.UID })
	}) {
		return engine
	}
	engine = engine.DeepCopy()
	engine.Status.Lock.State = v1alpha1.LockReleased
	return engine
}

// logTails are the last lines that say how a run went.
type logTails struct {
	lasting[progress, describe.LogTails]
}

// of is empty while a first attempt goes on, whose log has a tab of its own, and until the cluster has answered.
func (t *logTails) of(ctx context.Context, s *Server, run *shownRun) describe.LogTails {
	if len(run.status.Attempts) < 2 && enginestate.LatestAttempt(run.status).Reason == "" {
		return describe.LogTails{}
	}
	lifetime := refusalDelay
	if run.status.Phase.Final() {
		lifetime = longLifetime
	}
	engine := cmp.Or(run.engine, &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: run.Engine.Namespace, Name: run.Engine.Name, UID: run.UID}})
	tails, _ := t.get(ctx, progressOf(run.engine), lifetime, func(ctx context.Context) (describe.LogTails, error) {
		return s.client.In(engine.Namespace).ReadLogTails(ctx, engine, run.Number), nil
	})
	return tails
}
