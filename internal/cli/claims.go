package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
)

// parallelEngineReads is how many engines of a lock are read at once.
const parallelEngineReads = 8

var errNoLockCRD = errors.New("this cluster has no CRD runlocks.runengine.dev. Check --context, or install or upgrade RunEngine")

// claimState is what has become of the run behind a claim.
type claimState string

const (
	claimRunning claimState = "Running"
	claimWaiting claimState = "Waiting"
	claimUnclean claimState = "Unclean"
	// claimEnded lasts until the manager takes the claim back.
	claimEnded   claimState = "Ended"
	claimGone    claimState = "Gone"
	claimUnknown claimState = "Unknown"
)

// claim is a holder or a waiter of a lock.
type claim struct {
	v1alpha1.LockClaim
	// place counts the waiters from 1. It is 0 for a holder.
	place int
}

func claimsOf(lock *v1alpha1.RunLock) []claim {
	var claims []claim
	for _, holder := range lock.Holders {
		claims = append(claims, claim{holder, 0})
	}
	for i, waiter := range lock.Waiters {
		claims = append(claims, claim{waiter, i + 1})
	}
	return claims
}

func (c claim) holds() bool { return c.place == 0 }

func (c claim) engineKey() string { return c.Namespace + "/" + c.Engine }

func (c claim) String() string { return fmt.Sprintf("run %d of engine %s", c.Run, c.engineKey()) }

// command is a verb for the claim's engine.
func (c claim) command(verb string) string {
	return commandFor(verb, &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: c.Engine}})
}

// claimant is what a claim's engine says of it.
type claimant struct {
	state   claimState
	message string
}

func (c *cluster) readClaimant(ctx context.Context, of claim) claimant {
	engine, err := c.in(of.Namespace).engines.Get(ctx, of.Engine, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return claimant{claimGone, "The engine was deleted."}
	case apierrors.IsForbidden(err):
		return claimant{claimUnknown, "You may not read the engine."}
	case err != nil:
		return claimant{claimUnknown, "The engine cannot be read: " + explain(err) + "."}
	}
	return claimantOf(of, engine)
}

func claimantOf(of claim, engine *v1alpha1.RunEngine) claimant {
	switch status := &engine.Status; {
	case engine.UID != of.EngineUID:
		return claimant{claimGone, "The engine was deleted, and another has its name."}
	case !of.holds() && !enginestate.RunEnded(status, of.Run):
		return claimant{state: claimWaiting}
	// A restart passes the claim on, so a later run counts too.
	case !status.Phase.Final() || status.Run < of.Run:
		return claimant{claimRunning, status.Message}
	case enginestate.RestartPending(engine):
		return claimant{claimRunning, "A restart is about to take the lock over."}
	case enginestate.Unclean(status):
		return claimant{claimUnclean, enginestate.PresentRun(status).LeftBehind}
	}
	return claimant{claimEnded, "The manager has yet to take the claim back."}
}

func (c *cluster) readClaimants(ctx context.Context, claims []claim) []claimant {
	claimants := make([]claimant, len(claims))
	var reads errgroup.Group
	reads.SetLimit(parallelEngineReads)
	for i, of := range claims {
		reads.Go(func() error {
			claimants[i] = c.readClaimant(ctx, of)
			return nil
		})
	}
	_ = reads.Wait() // A failed read is a claimant too.
	return claimants
}

// wasUnlocked reports whether the lock that an ended run's status says it keeps has been freed.
// It is false if the lock cannot be read.
func (c *cluster) wasUnlocked(ctx context.Context, engine *v1alpha1.RunEngine) bool {
	if !keepsLock(&engine.Status) {
		return false
	}
	lock, err := c.in(engine.Status.Lock.Namespace).locks.Get(ctx, engine.Status.Lock.Name, metav1.GetOptions{})
	if err != nil {
		return apierrors.IsNotFound(err)
	}
	return !slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return holder.EngineUID == engine.UID })
}

func keepsLock(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase.Final() && status.Lock != nil && status.Lock.State == v1alpha1.LockHeld
}
