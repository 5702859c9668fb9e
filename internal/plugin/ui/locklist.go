package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	maxLocks   = 10
	maxWaiters = 5
)

type lockList struct {
	Rows    []lockRow
	More    int
	Loading bool
	// Scope is the only namespace that is read, or empty for all.
	Scope string
	// Problem says why the locks cannot be listed.
	Problem string
}

type lockRow struct {
	Namespace, Name string
	Claims          []claimRow
	MoreWaiters     int
}

type claimRow struct {
	Place, Engine, EngineAddress, Since, Message string
	Run                                          int32
	State                                        badge
	Buttons                                      buttons
}

// listLocks has those with a wanted claim, the longest queue first.
func (s *site) listLocks(ctx context.Context, now time.Time, wanted func(v1alpha1.LockClaim) bool) lockList {
	locks, state := s.locks.all()
	switch {
	case describe.UnknownResource(state.err):
		return lockList{Problem: sentence(cluster.ErrNoLockCRD)}
	case state.err != nil && !state.complete:
		return lockList{Problem: sentence(state.err)}
	}
	locks = slices.DeleteFunc(locks, func(lock *v1alpha1.RunLock) bool {
		return !slices.ContainsFunc(lock.Holders, wanted) && !slices.ContainsFunc(lock.Waiters, wanted)
	})
	slices.SortFunc(locks, func(a, b *v1alpha1.RunLock) int {
		return cmp.Or(cmp.Compare(len(b.Waiters), len(a.Waiters)), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	list := lockList{More: max(len(locks)-maxLocks, 0), Loading: !state.complete, Scope: state.namespace}
	for _, lock := range locks[:len(locks)-list.More] {
		list.Rows = append(list.Rows, s.lockRow(ctx, lock, now, wanted))
	}
	return list
}

// lockRow has the holders and the first waiters, and then the first wanted claim if none of those is.
func (s *site) lockRow(ctx context.Context, lock *v1alpha1.RunLock, now time.Time, wanted func(v1alpha1.LockClaim) bool) lockRow {
	row, claims := lockRow{Namespace: lock.Namespace, Name: lock.Name}, cluster.ClaimsOf(lock)
	firstWanted := slices.IndexFunc(claims, func(claim cluster.Claim) bool { return wanted(claim.LockClaim) })
	for i, claim := range claims {
		if claim.Place <= maxWaiters || i == firstWanted {
			row.Claims = append(row.Claims, s.claimRow(ctx, lock, claim, now))
		} else {
			row.MoreWaiters++
		}
	}
	return row
}

var claimTones = map[cluster.ClaimState]tone{cluster.ClaimRunning: busy, cluster.ClaimUnclean: bad, cluster.ClaimGone: bad}

func (s *site) claimRow(ctx context.Context, lock *v1alpha1.RunLock, claim cluster.Claim, now time.Time) claimRow {
	key := types.NamespacedName{Namespace: claim.Namespace, Name: claim.Engine}
	engine, err := s.engine(ctx, key)
	claimant := cluster.Claimant{State: cluster.ClaimUnknown, Message: "Reading the engine."}
	if !errors.Is(err, errPending) {
		claimant = cluster.ClaimantOf(claim, engine, err)
	}
	row := claimRow{
		Place: "Holder", Engine: key.String(), EngineAddress: addressOf("engine", key), Run: claim.Run, Since: describe.Elapsed(&claim.Since, nil, now),
		State: badge{string(claimant.State), cmp.Or(claimTones[claimant.State], quiet)},
	}
	if claimant.State != cluster.ClaimRunning {
		row.Message = claimant.Message
	}
	if !claim.Holds() {
		row.Place = fmt.Sprint("Waiter ", claim.Place)
	}
	if claim.Holds() || claimant.State == cluster.ClaimGone {
		row.Buttons = s.unlockButtons(ctx, lock, claim)
	}
	return row
}
