// Package simulation plays histories of edits, exits and faults against the real
// reconciler, on a model of the API server, the kubelet and the garbage collector.
// The model knows what really ran, and checks the promises against that.
package simulation

import (
	"encoding/json"
	"math/bits"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/runengine/runengine/api/v1alpha1"
)

// History is one engine's manifest and all that happens to it. It holds no state,
// so a failing one can be played again and shrunk.
type History struct {
	manifest *v1alpha1.RunEngine
	surroundings
	actions []action
}

// surroundings are what else is in the cluster, for the whole of a history.
type surroundings struct {
	// podQuota is for count/pods, or 0. It counts one engine's pods, and holds up only the manager.
	podQuota int
	// replicaSet selects the template's labels, and has all the pods that it wants.
	replicaSet bool
	// lacksPolicy lets anyone forge an approval.
	lacksPolicy bool
	// brokenTeardown goes on failing after the faults have ended.
	brokenTeardown bool
	// firstSink is how the first sink begins. With deletesInOutage, the engine is deleted if a sink is down in the end.
	firstSink       sinkState
	deletesInOutage bool
}

// GoString keeps the raw actions out of a failure, whose story tells them in words.
func (History) GoString() string { return "(see the story)" }

// action is a move, and the choices that it makes.
type action struct {
	move   move
	choice choice
}

// choice is a supply of small numbers. Shrinking drives it to 0, the plainest.
type choice int

func (c *choice) of(n int) int {
	picked := int(*c) % n
	*c /= choice(n)
	return picked
}

func (c *choice) oneIn(n int) bool { return c.of(n) == n-1 }

func pick[T any](c *choice, items ...T) (item T) {
	if len(items) > 0 {
		item = items[c.of(len(items))]
	}
	return item
}

type move func(*world, *choice)

// moves has each move as often as it should be drawn.
var moves = slices.Concat(
	times(10, func(w *world, _ *choice) { w.allCatchUp() }),
	times(9, func(w *world, _ *choice) { w.lockstep() }),
	times(6, func(w *world, _ *choice) { w.managerCatchesUp() }),
	times(6, func(w *world, _ *choice) { w.reconcile() }),
	times(6, (*world).watchMoves),
	times(2, (*world).managerCrashes),
	times(14, (*world).armFault),
	times(2, (*world).refusalChanges),
	times(4, (*world).rivalMoves),
	times(3, (*world).sinkChanges),
	times(7, (*world).wait),

	times(6, func(w *world, _ *choice) { w.kubeletsCatchUp() }),
	times(8, (*world).kubeletMoves),
	times(2, func(w *world, _ *choice) { w.controllersCatchUp() }),
	times(10, (*world).processExits),
	times(2, (*world).guardExits),
	times(3, (*world).runnerSpawnsPod),
	times(3, (*world).runnerSpawnsJob),
	times(3, (*world).podIsDeleted),
	times(2, (*world).kubeletEvicts),
	times(2, (*world).probeFails),
	times(2, (*world).nodeGoesSilent),
	times(2, (*world).silenceEnds),

	times(3, func(w *world, _ *choice) { w.userSetsState(v1alpha1.EngineStateStop) }),
	times(1, func(w *world, _ *choice) { w.userSetsState(v1alpha1.EngineStateKill) }),
	times(3, func(w *world, _ *choice) { w.userSetsState(v1alpha1.EngineStateActive) }),
	times(4, func(w *world, _ *choice) { w.userSetsState(v1alpha1.EngineStateRestart) }),
	times(3, func(w *world, _ *choice) { w.userSetsState(v1alpha1.EngineStateContinue) }),
	times(1, (*world).userReordersValues),
	times(1, (*world).toolRemovesState),
	times(3, (*world).toolSyncs),
	times(2, (*world).backUp),
	times(3, (*world).restore),
	times(2, (*world).userAcknowledges),
	times(2, (*world).userSetsRunID),
	times(2, (*world).userEdits),
	times(1, (*world).userEditsNotify),
	times(1, (*world).userGivesUp),
	times(2, (*world).userDeletes),
	times(3, (*world).userCreates),
	times(1, (*world).userSuspends),
	times(10, (*world).userRequests),
	times(3, (*world).someoneAnswers),
)

func times(n int, m move) []move { return slices.Repeat([]move{m}, n) }

// Histories generates histories of about 30 moves, for engines whose spec has each word of that text in its JSON.
func Histories(having string) *rapid.Generator[History] {
	return rapid.Custom(func(t *rapid.T) History { return drawHistory(t, having) })
}

func drawHistory(t *rapid.T, having string) History {
	c, manifest, possible := choice(uniform(t, 16)), drawManifestHaving(t, having), moves
	if len(manifest.Spec.Steps) > 0 {
		possible = slices.Concat(moves, stepMoves)
	}
	if below(t, 4) == 3 {
		possible = slices.Concat(possible, freezeMoves)
	}
	actions := rapid.Custom(func(t *rapid.T) action {
		return action{move: possible[below(t, len(possible))], choice: choice(uniform(t, 14))}
	})
	return History{
		manifest: manifest,
		surroundings: surroundings{
			podQuota: pick(&c, 0, 0, 0, 0, 0, 0, 2, 1), replicaSet: c.oneIn(4), lacksPolicy: c.oneIn(8), brokenTeardown: c.oneIn(8),
			firstSink: pick(&c, up, up, slow, down), deletesInOutage: c.oneIn(2),
		},
		actions: slices.Concat(rapid.SliceOfN(rapid.SliceOfN(actions, 1, 40), 0, 20).Draw(t, "actions")...),
	}
}

func drawManifestHaving(t *rapid.T, text string) *v1alpha1.RunEngine {
	// A failure that shrinks may come to draws that never have it.
	for range 1000 {
		manifest := drawManifest(t)
		spec, _ := json.Marshal(manifest.Spec) // An API type always encodes.
		if !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return !strings.Contains(string(spec), word) }) {
			return manifest
		}
	}
	t.Skip("no engine has " + text)
	return nil
}

// below draws again for a number that is too large. Its remainder would favour the small ones.
func below(t *rapid.T, limit int) int {
	for {
		if n := uniform(t, bits.Len(uint(limit-1))); n < limit {
			return n
		}
	}
}

// uniform draws bit by bit, because rapid's integers favour small values.
func uniform(t *rapid.T, width int) (n int) {
	for range width {
		n *= 2
		if coin.Draw(t, "bit") {
			n++
		}
	}
	return n
}

var coin = rapid.Bool()
