package lifecycle

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/testing/simulation"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/freeze"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/lock"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/recordtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/request"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/request/waiting"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

var (
	histories = flag.Int("histories", 10_000, "how many histories to simulate")
	seed      = flag.Uint64("seed", 1, "the first history's seed, or 0 for a random one")
	having    = flag.String("having", "", "simulate only engines whose spec has each word of this `text` in its JSON")
	promise   = flag.String("promise", "", "fail only if the promise with this `name` is broken")
)

// mustReach guards against a model that drifts into testing nothing. A random seed may miss the rarest.
var mustReach = []string{
	"Completed/RunnerSucceeded", "Failed/RunnerFailed", "Failed/Disrupted", "Failed/RunnerLost", "Failed/TimedOut",
	"Stopped/StopRequested", "Stopped/Restarted", "Stopped/EngineDeleted", "Initialized/BackingOff",
	"a crash before it", "a crash after it", "it happens, but the answer is lost", "the leader is paused and replaced",
	"Completed/AlreadyDone", "a lock that is shared", "a wait for a restart", "a sealed record", "a record that failed", "a late record", "a full quota", "a refusal to create Pod", "a refusal to delete Pod", "a refusal to patch RunEngine", "a refusal to store RunEngine", "a refusal to read Event",
	"a run for a tick", "a tick skipped as Overlap", "a tick skipped as Missed", "a tick skipped as Unclean", "a tick skipped as Suspended", "a tick skipped as Stopped",
	"a request that is Completed", "a request that is Stopped", "a request that is Rejected", "an approved run", "Failed/ApprovalVoided",
	"Failed/InitFailed", "a kill by a probe", "a verdict without its evidence", "a sync of active", "a sync of restart", "a restored copy", "an acknowledgement", "a deletion that damage holds", "an edit of a setting during a run",
	"an unconfirmed Pod", "a teardown that failed", "a deletion that a teardown holds",
	"a sink that hears of Failed", "a sink that hears of CleanupFailed", "a sink that hears of Stuck", "a sink that hears of Completed", "a sink that hears of Recovered",
	"a sink that hears of AwaitingApproval", "a sink that hears of Rejected", "a notification that arrives again", "an engine that goes before its notification",
	"a notification to a sink that is down", "a notification to a sink that is slow", "a notification to a sink that is refusing",
	"Failed/GuardTripped", "Failed/StepFailed", "Finalizing/Yielded", "a start together", "a failure that was tolerated",
	"a worker that is retried alone", "a queue that drains", "a long queue that completes", "a run that continues", "a run that skips",
	"a step that passes", "a run that ends between two steps", "a run that skips a step", "a run that skips a step unasked", "a run that skips a step after a teardown",
	"a run that repeats a step after a teardown", "a run that skips some workers of a step", "a run that skips a step after an edit of the steps",
	"a run that is held", "a queue that is held", "a run that starts after a thaw", "a tick skipped as Frozen", "a refusal to read RunFreeze",
}

func TestPromisesHoldUnderFaults(t *testing.T) {
	explore(t, *histories, simulation.Play, mustReach)
}

func explore(t *testing.T, count int, play func(simulation.History, func(simulation.Env) simulation.Manager, simulation.Tally) error, required []string) {
	for name, value := range map[string]string{"rapid.checks": fmt.Sprint(count), "rapid.seed": fmt.Sprint(*seed), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	// The heap is tiny and short-lived, so the collector would run all the time.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	start, tally := simulatedManager(t), simulation.Tally{}
	rapid.Check(t, func(t *rapid.T) {
		if err := play(simulation.Histories(*having).Draw(t, "history"), start, tally); err != nil && (*promise == "" || errors.Is(err, simulation.Promise(*promise))) {
			t.Fatal(err)
		}
	})
	for _, what := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%8d  %s", tally[what], what)
	}
	for _, what := range required {
		if tally[what] == 0 && *having == "" && *seed != 0 {
			t.Errorf("no history reached %q", what)
		}
	}
}

func simulatedManager(t *testing.T) func(simulation.Env) simulation.Manager {
	options := Options{ShortQueue: simulation.ShortQueue, ClusterLockNamespace: simulation.ClusterNamespace}
	for _, name := range simulation.Sinks {
		options.Sinks = append(options.Sinks, sinks.Sink{Name: name, Namespaces: []string{"*"}})
	}
	return func(env simulation.Env) simulation.Manager {
		sender, locks := newSimulatedDeliverer(), &lock.Services{Cached: env.Locks}
		r, err := NewReconciler(options, effect.Cluster{
			Client: env.Client, Live: env.Live, Recorder: env.Recorder, Now: env.Now, Parallelism: 1, Wake: func(types.NamespacedName) {},
			Services: snapshot.Parts{recordtest.Services(env.FollowLog, env.Now), &notify.Services{Deliverer: sender}, &freeze.Services{Cached: env.Freezes}, locks},
		})
		if err := errors.Join(err, r.AddIndexes(t.Context(), env.Indexer)); err != nil {
			t.Fatal(err)
		}
		ofRequests := &waiting.Reconciler{Client: env.Client, Live: env.Live, Recorder: env.Recorder, Now: env.Now}
		return simulation.Manager{
			Reconciler: r, Engines: r.engineHandler(), RunObjects: r.runObjectHandler(), Requests: request.Handler(), Freezes: freeze.Handler(env.Client, simulation.ClusterNamespace),
			Locks: lock.Handler(env.Client, locks), RequestReconciler: ofRequests, ForRequests: ofRequests.Handler(), Sender: sender,
		}
	}
}
