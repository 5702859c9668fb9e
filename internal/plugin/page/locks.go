package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	maxLocks   = 10
	maxWaiters = 5
)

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
func (s *Server) listLocks(ctx context.Context, now time.Time, wanted func(v1alpha1.LockClaim) bool) shortList[lockRow] {
	locks, state := s.locks.all()
	switch {
	case describe.UnknownResource(state.err):
		return shortList[lockRow]{Problem: describe.Sentence(cluster.ErrNoLockCRD)}
	case apierrors.IsForbidden(state.err):
		return shortList[lockRow]{Hidden: true}
	case state.err != nil && !state.complete:
		return shortList[lockRow]{Problem: describe.Sentence(state.err)}
	}
	locks = slices.DeleteFunc(locks, func(lock *v1alpha1.RunLock) bool {
		return !slices.ContainsFunc(lock.Holders, wanted) && !slices.ContainsFunc(lock.Waiters, wanted)
	})
	slices.SortFunc(locks, func(a, b *v1alpha1.RunLock) int {
		return cmp.Or(cmp.Compare(len(b.Waiters), len(a.Waiters)), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	list := shortList[lockRow]{More: max(len(locks)-maxLocks, 0), Loading: !state.complete, Scope: state.namespace}
	for _, lock := range locks[:len(locks)-list.More] {
		list.Rows = append(list.Rows, s.lockRow(ctx, lock, now, wanted))
	}
	return list
}

// lockRow has the holders and the first waiters, and then the first wanted claim if none of those is.
func (s *Server) lockRow(ctx context.Context, lock *v1alpha1.RunLock, now time.Time, wanted func(v1alpha1.LockClaim) bool) lockRow {
	row, claims := lockRow{Namespace: lock.Namespace, Name: lock.Name}, describe.ClaimsOf(lock)
	firstWanted := slices.IndexFunc(claims, func(claim describe.Claim) bool { return wanted(claim.LockClaim) })
	for i, claim := range claims {
		if claim.Place <= maxWaiters || i == firstWanted {
			row.Claims = append(row.Claims, s.claimRow(ctx, lock, claim, now))
		} else {
			row.MoreWaiters++
		}
	}
	return row
}

var claimTones = map[describe.ClaimState]tone{describe.ClaimRunning: busy, describe.ClaimUnclean: bad, describe.ClaimGone: bad}

func (s *Server) claimRow(ctx context.Context, lock *v1alpha1.RunLock, claim describe.Claim, now time.Time) claimRow {
	key := types.NamespacedName{Namespace: claim.Namespace, Name: claim.Engine}
	engine, err := s.engine(ctx, key)
	claimant := describe.Claimant{State: describe.ClaimUnknown, Message: "Reading the engine."}
	if !errors.Is(err, errPending) {
		claimant = cluster.ClaimantOf(claim, engine, err)
	}
	row := claimRow{
		Place: "Holder", Engine: key.String(), EngineAddress: addressOf("engine", key), Run: claim.Run, Since: describe.Elapsed(&claim.Since, nil, now),
		State: badge{string(claimant.State), cmp.Or(claimTones[claimant.State], quiet)},
	}
	if claimant.State != describe.ClaimRunning {
		row.Message = claimant.Message
	}
	if !claim.Holds() {
		row.Place = fmt.Sprint("Waiter ", claim.Place)
	}
	if claim.Holds() || claimant.State == describe.ClaimGone {
		row.Buttons = s.unlockButtons(ctx, lock, claim)
	}
	return row
}
