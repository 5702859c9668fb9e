package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// parallelEngineReads is how many engines of a lock are read at once.
const parallelEngineReads = 8

// ErrNoLockCRD keeps a missing CRD for locks from passing for a missing RunEngine.
var ErrNoLockCRD = errors.New("this cluster has no CRD runlocks.runengine.dev. Check --context, or install or upgrade RunEngine")

// ClaimState is what has become of the run behind a claim.
type ClaimState string

// The states of a claim.
const (
	ClaimRunning ClaimState = "Running"
	ClaimWaiting ClaimState = "Waiting"
	ClaimUnclean ClaimState = "Unclean"
	// ClaimEnded lasts until the manager takes the claim back.
	ClaimEnded   ClaimState = "Ended"
	ClaimGone    ClaimState = "Gone"
	ClaimUnknown ClaimState = "Unknown"
)

// Claim is a holder or a waiter of a lock.
type Claim struct {
	v1alpha1.LockClaim
	// Place counts the waiters from 1. It is 0 for a holder.
	Place int
}

// ClaimsOf has the holders first, and then the waiters in their order.
func ClaimsOf(lock *v1alpha1.RunLock) []Claim {
	var claims []Claim
	for _, holder := range lock.Holders {
		claims = append(claims, Claim{holder, 0})
	}
	for i, waiter := range lock.Waiters {
		claims = append(claims, Claim{waiter, i + 1})
	}
	return claims
}

// Holds is false for a waiter.
func (c Claim) Holds() bool { return c.Place == 0 }

// EngineKey is NAMESPACE/NAME.
func (c Claim) EngineKey() string { return c.Namespace + "/" + c.Engine }

func (c Claim) String() string { return fmt.Sprintf("run %d of engine %s", c.Run, c.EngineKey()) }

// command is a verb for the claim's engine.
func (c Claim) command(verb string) string {
	return describe.CommandFor(verb, &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: c.Engine}})
}

// Claimant is what a claim's engine says of it.
type Claimant struct {
	State   ClaimState
	Message string
}

// ReadClaimant says what has become of a claim's run, or why that cannot be known.
func (c *Client) ReadClaimant(ctx context.Context, of Claim) Claimant {
	engine, err := c.In(of.Namespace).Engines.Get(ctx, of.Engine, metav1.GetOptions{})
	return ClaimantOf(of, engine, err)
}

// ClaimantOf takes the result of reading the claim's engine.
func ClaimantOf(of Claim, engine *v1alpha1.RunEngine, err error) Claimant {
	switch {
	case apierrors.IsNotFound(err), errors.Is(err, ErrNoEngine):
		return Claimant{ClaimGone, "The engine was deleted."}
	case apierrors.IsForbidden(err):
		return Claimant{ClaimUnknown, "You may not read the engine."}
	case err != nil:
		return Claimant{ClaimUnknown, "The engine cannot be read: " + describe.Error(err) + "."}
	}
	switch status := &engine.Status; {
	case engine.UID != of.EngineUID:
		return Claimant{ClaimGone, "The engine was deleted, and another has its name."}
	case !of.Holds() && !enginestate.RunEnded(status, of.Run):
		return Claimant{State: ClaimWaiting}
	// A restart passes the claim on, so a later run counts too.
	case !status.Phase.Final() || status.Run < of.Run:
		return Claimant{ClaimRunning, status.Message}
	case enginestate.RestartPending(engine):
		return Claimant{ClaimRunning, "A restart is about to take the lock over."}
	case enginestate.Unclean(status):
		return Claimant{ClaimUnclean, enginestate.PresentRun(status).LeftBehind}
	}
	return Claimant{ClaimEnded, "The manager has yet to take the claim back."}
}

// ReadClaimants has one for each claim, in the same order.
func (c *Client) ReadClaimants(ctx context.Context, claims []Claim) []Claimant {
	claimants := make([]Claimant, len(claims))
	var reads errgroup.Group
	reads.SetLimit(parallelEngineReads)
	for i, of := range claims {
		reads.Go(func() error {
			claimants[i] = c.ReadClaimant(ctx, of)
			return nil
		})
	}
	_ = reads.Wait() // A failed read is a claimant too.
	return claimants
}

// WasUnlocked reports whether the lock that an ended run's status says it keeps has been freed.
// It is false if the lock cannot be read.
func (c *Client) WasUnlocked(ctx context.Context, engine *v1alpha1.RunEngine) bool {
	if !describe.KeepsLock(&engine.Status) {
		return false
	}
	lock, err := c.In(engine.Status.Lock.Namespace).Locks.Get(ctx, engine.Status.Lock.Name, metav1.GetOptions{})
	if err != nil {
		return apierrors.IsNotFound(err)
	}
	return !slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return holder.EngineUID == engine.UID })
}
