// Package requestqueue has the rules for RunRequests: their order, which may run, and what
// their status says. The machine and the controller of requests both go by them. It is pure.
package requestqueue

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/parameters"
)

// MaxWaiting is how many requests can wait for one engine.
const MaxWaiting = 100

// Unserved returns the requests that have had neither a run nor a rejection, in order of arrival.
func Unserved(requests []*v1alpha1.RunRequest, status *v1alpha1.RunEngineStatus) []*v1alpha1.RunRequest {
	unserved := slices.DeleteFunc(slices.Clone(requests), func(r *v1alpha1.RunRequest) bool {
		return r.Status.Phase.Final() || Claimed(r) || Serves(status, r) || r.DeletionTimestamp != nil
	})
	slices.SortFunc(unserved, func(a, b *v1alpha1.RunRequest) int {
		order, _ := resourceversion.CompareResourceVersion(arrival(a), arrival(b)) // The name decides if they have no order.
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), order, cmp.Compare(a.Name, b.Name))
	})
	return unserved
}

// arrival is the version that the manager first saw.
func arrival(request *v1alpha1.RunRequest) string {
	return cmp.Or(request.Status.Arrival, request.ResourceVersion)
}

// Claimed reports whether a run has taken the request. From then on nothing rejects it, and no other run serves it.
func Claimed(request *v1alpha1.RunRequest) bool {
	return request.Status.Run > 0
}

// Serves reports whether the run in the status is the request's.
func Serves(status *v1alpha1.RunEngineStatus, request *v1alpha1.RunRequest) bool {
	return status.Request != nil && status.Request.UID == request.UID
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

// WithOrigin is the request with the note by which a restored copy of it is known.
func WithOrigin(request *v1alpha1.RunRequest) *v1alpha1.RunRequest {
	noted := request.DeepCopy()
	metav1.SetMetaDataAnnotation(&noted.ObjectMeta, v1alpha1.AnnotationOrigin, enginestate.Origin(request))
	return noted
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
