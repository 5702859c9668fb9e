package requestqueue

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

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
		run.LeftBehind = enginestate.LeftBehind(of)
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
