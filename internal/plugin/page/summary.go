package page

import (
	"context"
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// summary is the screen of the verb status, with a timeline in place of its attempts, workers and steps.
type summary struct {
	Why      []string
	Next     []describe.Advice
	Progress *progressView
	Changed  *table
	Timeline timeline
	Requests shortList[requestRow]
	Locks    shortList[lockRow]
	Facts    []fact
	Outputs  map[string]string
	// OfOutputs are remarks on them.
	OfOutputs []string
	Pods      *table
	Skipped   *table
}

type fact struct {
	Label string
	Lines []string
	// Verbatim is true for values and output.
	Verbatim bool
}

func (s *Server) summarize(ctx context.Context, engine *v1alpha1.RunEngine, tails describe.LogTails, now time.Time) *summary {
	engine = s.withPresentLock(engine)
	status := &engine.Status
	isOwn := func(r *v1alpha1.RunRequest) bool {
		return r.Namespace == engine.Namespace && r.Spec.Engine == engine.Name
	}
	waiting, _ := s.waitingRequests(isOwn) // The list of requests says why there are none.
	sum := &summary{
		Why: describe.Causes(engine, s.Connection), Changed: tableOf(describe.TargetRows(enginestate.ChangedTargets(status))), Timeline: timelineOf(status, now),
		Progress: progressViewOf(status), Requests: s.listRequests(ctx, now, isOwn), Facts: factsOf(engine, tails, now),
		Next: describe.Advise(engine, waiting, s.Connection, now), Outputs: status.Outputs, OfOutputs: describe.RemarkOnOutputs(status),
		Pods: tableOf(describe.PodRows(status, now)), Skipped: tableOf(describe.SkippedRows(status, now)),
	}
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

func factsOf(engine *v1alpha1.RunEngine, tails describe.LogTails, now time.Time) []fact {
	status := &engine.Status
	return slices.DeleteFunc([]fact{
		{"Last output", tails.WorkRows(status), true},
		{"Log", describe.Tail(tails.Problem), false},
		{"Guard", tails.GuardRows(status), true},
		{"Teardown", tails.TeardownRows(status), true},
		{"Tick", describe.TickRows(status), false},
		{"Request", describe.RequestRows(status.Request), false},
		{"Parameters", describe.ValueRows(status.Parameters), true},
		{"Lock", describe.LockRows(status, now), false},
		{"Cleanup", describe.CleanupRows(status), false},
		{"Record", describe.RecordRows(status.Record), false},
		{"Notify", describe.NotifyRows(status.Notify, now), false},
		{"Schedule", describe.ScheduleRows(engine, now), false},
	}, func(f fact) bool { return len(f.Lines) == 0 })
}
