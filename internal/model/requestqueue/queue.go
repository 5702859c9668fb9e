// Package requestqueue has the rules for RunRequests: their order, which may run, and what
// their status says. The machine and the controller of requests both go by them. It is pure.
package requestqueue

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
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

// WithOrigin is the request with the note by which a restored copy of it is known.
func WithOrigin(request *v1alpha1.RunRequest) *v1alpha1.RunRequest {
	noted := request.DeepCopy()
	metav1.SetMetaDataAnnotation(&noted.ObjectMeta, v1alpha1.AnnotationOrigin, enginestate.Origin(request))
	return noted
}

// MaxStoppedUIDs is how many requests of one second are told apart. Beyond that, a stop covers the whole second.
const MaxStoppedUIDs = 8

// Stopped reports whether the request waited during a stop, which may have been lifted since.
func Stopped(stopped *v1alpha1.StoppedRequests, request *v1alpha1.RunRequest) bool {
	return stopped != nil && (request.CreationTimestamp.Before(&stopped.Before) || slices.Contains(stopped.UIDs, request.UID))
}

// WithStopped also covers the request, and all from earlier seconds. It goes by the API server's clock alone.
func WithStopped(stopped *v1alpha1.StoppedRequests, request *v1alpha1.RunRequest) *v1alpha1.StoppedRequests {
	if Stopped(stopped, request) {
		return stopped
	}
	more := &v1alpha1.StoppedRequests{Before: request.CreationTimestamp}
	if stopped != nil && stopped.Before.Equal(&more.Before) {
		more.UIDs = slices.Clone(stopped.UIDs)
	}
	more.UIDs = append(more.UIDs, request.UID)
	if len(more.UIDs) > MaxStoppedUIDs {
		return &v1alpha1.StoppedRequests{Before: metav1.NewTime(more.Before.Add(time.Second))}
	}
	return more
}

// reasonRunUnderWay stands for every step of a run that moves, so that those cost the request no write.
const reasonRunUnderWay v1alpha1.Reason = "RunUnderWay"

// WithVerdict is the status of a request that has no run. engine is empty if there is none.
func WithVerdict(request *v1alpha1.RunRequest, engine types.UID, verdict Verdict, now time.Time) v1alpha1.RunRequestStatus {
	status := *request.Status.DeepCopy()
	status.Phase, status.Reason, status.Message = verdict.Phase, verdict.Reason, verdict.Message
	status.EngineUID = cmp.Or(status.EngineUID, engine)
	return completed(request, status, now)
}

// WithRun is the status of a request that the run in an engine's status serves.
func WithRun(request *v1alpha1.RunRequest, engine types.UID, of *v1alpha1.RunEngineStatus, now time.Time) v1alpha1.RunRequestStatus {
	request = request.DeepCopy()
	status := &request.Status
	status.EngineUID, status.Run, status.Record = engine, of.Run, ""
	if of.Record != nil && of.Record.State != v1alpha1.RecordFailed {
		status.Record = of.Record.Name
	}
	status.Phase, status.Reason, status.Message = v1alpha1.RequestRunning, of.Reason, of.Message
	switch waits := of.Phase == v1alpha1.PhaseInitialized && !enginestate.Starting(of.Reason); {
	case of.Phase.Final():
		run := enginestate.PresentRun(of)
		run.LeftBehind, status.Unstarted = enginestate.LeftBehind(of), !of.MayHaveStarted
		return WithEnd(request, run, now)
	case !waits && of.Reason != v1alpha1.ReasonNodeSilent && !enginestate.Unclean(of):
		status.Reason, status.Message = reasonRunUnderWay, fmt.Sprintf("Run %d of engine %s serves the request.", of.Run, request.Spec.Engine)
	}
	return completed(request, *status, now)
}

// WithEnd is the status of a request whose run is over.
func WithEnd(request *v1alpha1.RunRequest, run v1alpha1.PastRun, now time.Time) v1alpha1.RunRequestStatus {
	status := *request.Status.DeepCopy()
	status.Phase, status.Reason, status.Message = v1alpha1.RequestPhase(run.Phase), run.Reason, run.Message
	status.FinishTime, status.ExitCode, status.LeftBehind = run.FinishTime, run.ExitCode, run.LeftBehind
	return completed(request, status, now)
}

// completed adds what follows from the rest.
func completed(request *v1alpha1.RunRequest, status v1alpha1.RunRequestStatus, now time.Time) v1alpha1.RunRequestStatus {
	stamp := metav1.NewTime(now).Rfc3339Copy()
	status.ObservedGeneration, status.Arrival = request.Generation, arrival(request)
	status.Message = text.Line(status.Message, enginestate.MaxConditionMessage)
	finished := metav1.Condition{Type: v1alpha1.ConditionFinished, Status: metav1.ConditionFalse, Reason: string(status.Phase), LastTransitionTime: stamp}
	succeeded := finished
	succeeded.Type, succeeded.Status = v1alpha1.ConditionSucceeded, metav1.ConditionUnknown
	if status.Phase.Final() {
		status.FinishTime, finished.Status = cmp.Or(status.FinishTime, &stamp), metav1.ConditionTrue
		succeeded.Status, succeeded.Reason, succeeded.Message = metav1.ConditionFalse, string(status.Reason), status.Message
	}
	if status.Phase == v1alpha1.RequestCompleted && status.LeftBehind == "" {
		succeeded.Status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&status.Conditions, finished)
	meta.SetStatusCondition(&status.Conditions, succeeded)
	return status
}
