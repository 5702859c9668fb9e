package requestqueue

import (
	"fmt"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/parameters"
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

// Judge looks at one request alone, against the engine's spec and its present approvalDigest.
func Judge(engine *v1alpha1.RunEngine, digest string, request *v1alpha1.RunRequest, now time.Time) Verdict {
	if enginestate.IsCopy(request) {
		return Reject(v1alpha1.ReasonRestored, "Nothing was run, because this is a restored copy of a request that may have had its run. If it has not, make another.")
	}
	if met := request.Status.EngineUID; engine.DeletionTimestamp != nil || met != "" && met != engine.UID {
		return Reject(v1alpha1.ReasonEngineNotFound, "Nothing was run, because engine %s was deleted.", engine.Name)
	}
	if no := request.Spec.Rejection; no != nil {
		return Reject(v1alpha1.ReasonDenied, "%s", DescribeRejection(no))
	}
	if refusal := Refusal(engine); refusal.Phase != "" {
		return refusal
	}
	if Stopped(engine.Status.StoppedRequests, request) {
		return Reject(v1alpha1.ReasonEngineStopped, "Nothing was run, because engine %s was stopped while the request waited. Make another request.", engine.Name)
	}
	if _, err := parameters.Values(engine.Spec.Parameters, request.Spec.Parameters); err != nil {
		return Reject(v1alpha1.ReasonInvalidParameter, "Nothing was run, because %v.", err)
	}
	switch {
	case engine.Spec.Approval != nil:
		return judgeApprovals(engine, digest, request, now)
	case request.Status.Phase == v1alpha1.RequestAwaitingApproval || request.Status.VerifiedGeneration > 0:
		// Whoever removes the field does not mean to say yes to all that waits.
		return Reject(v1alpha1.ReasonApprovalVoided, "Nothing was run, because approval was removed from engine %s while the request waited. Make another request.", engine.Name)
	}
	return Verdict{}
}

// Refusal is the verdict on any request for the engine as it is now. It has no phase if the engine takes them.
func Refusal(engine *v1alpha1.RunEngine) Verdict {
	switch why := enginestate.WhyNoRequests(engine); {
	case why != "":
		return Reject(v1alpha1.ReasonTakesNoRequests, "Nothing was run, because engine %s takes no requests. %s", engine.Name, why)
	case enginestate.Stops(engine.Spec.EngineState):
		return Reject(v1alpha1.ReasonEngineStopped,
			"Nothing was run, because engine %s has engineState %s. Make another request when that is active.", engine.Name, engine.Spec.EngineState)
	}
	return Verdict{}
}

// DescribeRejection says who said no, and why.
func DescribeRejection(no *v1alpha1.Answer) string {
	if no.Comment == "" {
		return fmt.Sprintf("%s rejected the request.", no.By)
	}
	return fmt.Sprintf("%s rejected the request: %s", no.By, no.Comment)
}

// Obstacle is the verdict on a request that may run, if its engine can begin none.
func Obstacle(engine *v1alpha1.RunEngine) Verdict {
	if !enginestate.NeedsRestart(&engine.Status) {
		return Verdict{}
	}
	return Wait(v1alpha1.ReasonWaitingForRestart,
		"The last cleanup of engine %s left something. The request waits until someone has dealt with that, and has run: kubectl runengine acknowledge %[1]s -n %s", engine.Name, engine.Namespace)
}
