package requestqueue

import (
	"fmt"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
)

// A Verdict is on a request that has no run. With no phase, the request may run when it is its turn.
type Verdict struct {
	Phase   v1alpha1.RequestPhase
	Reason  v1alpha1.Reason
	Message string
	// Approvals are those that count.
	Approvals []v1alpha1.Answer
	// Expiry is when the request is rejected if it still waits, or zero.
	Expiry time.Time
}

// Reject is the verdict that ends a request.
func Reject(reason v1alpha1.Reason, format string, args ...any) Verdict {
	return Verdict{Phase: v1alpha1.RequestRejected, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Wait is the verdict on a request that may yet run.
func Wait(reason v1alpha1.Reason, format string, args ...any) Verdict {
	return Verdict{Phase: v1alpha1.RequestWaiting, Reason: reason, Message: fmt.Sprintf(format, args...)}
}
