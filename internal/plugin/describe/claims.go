package describe

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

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

// Command is a verb for the claim's engine.
func (c Claim) Command(verb string) string {
	return CommandFor(verb, &metav1.ObjectMeta{Namespace: c.Namespace, Name: c.Engine})
}

// Claimant is what a claim's engine says of it.
type Claimant struct {
	State   ClaimState
	Message string
}
