package ui

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// summary is the screen of the verb status, with a timeline in place of its attempts, workers and steps.
type summary struct {
	Why      []string
	Next     []advice
	Changed  *table
	Timeline timeline
	Requests requestList
	Locks    lockList
	Facts    []fact
	Outputs  [][2]string
	// OfOutputs are remarks on them.
	OfOutputs []string
	Pods      *table
	Skipped   *table
}

// advice has its command apart, so that it can be copied.
type advice struct{ Text, Command string }

type fact struct {
	Label string
	Lines []string
	// Verbatim is true for values and output.
	Verbatim bool
}

func (s *site) summarize(ctx context.Context, engine *v1alpha1.RunEngine, tails describe.LogTails, now time.Time) *summary {
	engine = s.withPresentLock(engine)
	status := &engine.Status
	isOwn := func(r *v1alpha1.RunRequest) bool {
		return r.Namespace == engine.Namespace && r.Spec.Engine == engine.Name
	}
	waiting, _ := s.waitingRequests(isOwn) // The list of requests says why there are none.
	sum := &summary{
		Why: s.Connection.InAll(describe.Causes(engine)), Changed: tableOf(describe.TargetRows(enginestate.ChangedTargets(status))), Timeline: timelineOf(status, now),
		Requests: s.listRequests(ctx, now, isOwn), Facts: factsOf(tails.Into(engine), tails, now),
		Pods: tableOf(describe.PodRows(status, now)), Skipped: tableOf(describe.SkippedRows(status, now)),
	}
	if !enginestate.RunsOnDemand(&engine.Spec) {
		sum.Requests.Problem = ""
	}
	if status.Lock != nil {
		sum.Locks = s.listLocks(ctx, now, func(claim v1alpha1.LockClaim) bool { return claim.EngineUID == engine.UID })
	}
	for _, line := range append(describe.Advice(engine, now), describe.AdviceOnStarts(engine, waiting)...) {
		if words, command, found := strings.Cut(line, ": kubectl "); found {
			sum.Next = append(sum.Next, advice{words + ":", s.Connection.InCommands("kubectl " + command)})
		} else {
			sum.Next = append(sum.Next, advice{Text: line})
		}
	}
	sum.OfOutputs = describe.RemarkOnOutputs(status)
	for _, name := range slices.Sorted(maps.Keys(status.Outputs)) {
		sum.Outputs = append(sum.Outputs, [2]string{name, status.Outputs[name]})
	}
	return sum
}

// withPresentLock corrects a status that still claims a lock which someone has freed.
func (s *site) withPresentLock(engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	if !describe.KeepsLock(&engine.Status) {
		return engine
	}
	locks, state := s.locks.all()
	known := state.complete && (state.namespace == "" || state.namespace == engine.Status.Lock.Namespace)
	if !known || slices.ContainsFunc(locks, func(lock *v1alpha1.RunLock) bool {
		return slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return holder.EngineUID == engine.UID })
	}) {
		return engine
	}
	engine = engine.DeepCopy()
	engine.Status.Lock.State = v1alpha1.LockReleased
	return engine
}

func factsOf(engine *v1alpha1.RunEngine, tails describe.LogTails, now time.Time) (facts []fact) {
	status := &engine.Status
	var teardownOutput []string
	if teardown := status.Teardown; teardown != nil && teardown.State != v1alpha1.TeardownSucceeded {
		teardownOutput = describe.Tail(teardown.Output)
	}
	for _, f := range []fact{
		{"Last output", describe.OfWorker(status, describe.LastOutput(status.Attempts, tails.Work)), true},
		{"Log", describe.Tail(tails.Problem), false},
		{"Guard", describe.GuardRows(engine), true},
		{"Teardown", teardownOutput, true},
		{"Tick", describe.TickRows(status), false},
		{"Request", describe.RequestRows(status.Request), false},
		{"Parameters", describe.ValueRows(status.Parameters), true},
		{"Lock", describe.LockRows(status, now), false},
		{"Cleanup", describe.CleanupRows(status), false},
		{"Record", describe.RecordRows(status.Record), false},
		{"Notify", describe.NotifyRows(status.Notify, now), false},
		{"Schedule", describe.ScheduleRows(engine, now), false},
	} {
		if len(f.Lines) > 0 {
			facts = append(facts, f)
		}
	}
	return facts
}
