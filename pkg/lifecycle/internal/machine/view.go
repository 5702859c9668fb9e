package machine

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// view is the snapshot, with the status as it has been decided so far.
type view struct {
	*snapshot.Snapshot
	spec   *v1alpha1.RunEngineSpec
	status *v1alpha1.RunEngineStatus
	now    time.Time
	// inputsAssumed is true if the present inputs cannot be read, and are taken to be the run's.
	inputsAssumed bool
}

func (v view) deleted() bool {
	return v.Engine.DeletionTimestamp != nil
}

func (v view) stopped() bool {
	return enginestate.Stops(v.spec.EngineState)
}

func (v view) killed() bool {
	return v.spec.EngineState == v1alpha1.EngineStateKill
}

func (v view) settings() v1alpha1.RunSettings {
	return enginestate.Settings(v.Engine, v.status)
}

func (v view) workOf(attempt *v1alpha1.Attempt) enginestate.Work {
	return enginestate.WorkOf(attempt, v.settings().RepeatInit)
}

func (v view) mayHaveWorked() bool {
	return enginestate.RunMayHaveWorked(v.Engine, v.status)
}

// inputsEdited reports whether the run's inputs are known not to be the present ones.
func (v view) inputsEdited() bool {
	return !v.Present.TemplateMissing() && !v.inputsUnchanged()
}

// inputsUnchanged reports whether the run's inputs are known to be the present ones.
func (v view) inputsUnchanged() bool {
	return v.Present.Digests.Run == v.status.Inputs.Run && !v.emptyFieldsEdited()
}

func (v view) emptyFieldsEdited() bool {
	return differ(v.status.Inputs.EmptyFields, v.Present.Digests.EmptyFields)
}

// differ is false if either digest is not known.
func differ(a, b string) bool {
	return a != "" && b != "" && a != b
}

// approved reports whether the run began with an approval. Then it takes no corrections.
func (v view) approved() bool {
	return v.status.Request != nil && len(v.status.Request.Approvals) > 0
}

// retrySpec follows edits, except that one leaves an approved run no retries.
func (v view) retrySpec() *v1alpha1.RetrySpec {
	if v.approved() && v.status.Retries.Approved != digest.Of(v.spec.Retry) {
		return &v1alpha1.RetrySpec{StartLimit: new(int32(0))}
	}
	return &v.spec.Retry
}

// sealing is true while nothing but its record keeps the run from its final phase.
func (v view) sealing() bool {
	return v.status.Record != nil && v.status.Record.State == v1alpha1.RecordSealing && v.status.FinishTime == nil
}

func (v view) queuedTick() *metav1.Time {
	return ptr.Deref(v.status.Schedule, v1alpha1.ScheduleStatus{}).Queued
}

func scheduleProblem(status *v1alpha1.RunEngineStatus) string {
	return ptr.Deref(status.Schedule, v1alpha1.ScheduleStatus{}).Problem
}

func (v view) reached(t time.Time) bool {
	return !v.now.Before(t)
}

// timestamp is now as the API server will store it.
func (v view) timestamp() *metav1.Time {
	return new(metav1.NewTime(v.now).Rfc3339Copy())
}

func (v view) attempt() *v1alpha1.Attempt {
	return enginestate.LatestAttempt(v.status)
}

// origin is that of the attempt's first runner pod.
func (v view) origin() runner.Origin {
	return runner.Origin{
		Engine:      types.NamespacedName{Namespace: v.Engine.Namespace, Name: v.Engine.Name},
		UID:         v.Engine.UID,
		Run:         v.status.Run,
		Attempt:     v.status.Attempt,
		RunID:       v.status.RunID,
		Digest:      v.status.Inputs.Run,
		HasTeardown: v.status.Inputs.Teardown,
	}
}

func (v view) occasion() runner.Occasion {
	return runner.Occasion{ScheduledTime: v.status.ScheduledTime, Request: ptr.Deref(v.status.Request, v1alpha1.ServedRequest{}).Name, Parameters: v.status.Parameters}
}

// teardownOrigin is that of the latest try's pod.
func (v view) teardownOrigin() runner.Origin {
	origin := v.origin()
	origin.Try = ptr.Deref(v.status.Teardown, v1alpha1.TeardownStatus{}).Try
	return origin
}

// teardownPod is the latest try's, or nil.
func (v view) teardownPod() *corev1.Pod {
	if try := v.status.Teardown; try != nil {
		return v.ownPod(v.teardownOrigin(), try.PodUID, try.FinishTime)
	}
	return nil
}

// ownPod goes by name only while the status has no UID and is still open for one.
func (v view) ownPod(origin runner.Origin, uid types.UID, finished *metav1.Time) *corev1.Pod {
	if uid == "" && finished == nil {
		return v.Pod(origin.PodName())
	}
	if i := slices.IndexFunc(v.Objects.Pods, func(pod *corev1.Pod) bool { return pod.UID == uid }); i >= 0 {
		return v.Objects.Pods[i]
	}
	return nil
}

func (v view) labelled(pod *corev1.Pod) bool {
	return pod.Labels[v1alpha1.LabelEngineUID] == string(v.Engine.UID)
}

func completedCleanly(status *v1alpha1.RunEngineStatus) bool {
	return status.Phase == v1alpha1.PhaseCompleted && enginestate.LeftBehind(status) == ""
}
