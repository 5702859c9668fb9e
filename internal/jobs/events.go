package jobs

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// maxNote is the most that an event holds.
	maxNote = 1024
	// reminderPeriod is half the life of an event.
	reminderPeriod = 30 * time.Minute
)

// wait is what a Job was last said to wait for.
type wait struct {
	key      string
	reminder time.Time
}

// announcer sends events on Jobs.
type announcer struct {
	sender events.EventRecorder
	// waits has a wait for each Job that has one. Losing it repeats an event.
	waits sync.Map
}

func (a *announcer) announce(job *batchv1.Job, eventType, reason, message string) {
	a.sender.Eventf(job, nil, eventType, reason, "Run", "%s", text.Line(message, maxNote))
}

// announceWait says it once in a reminderPeriod, however often the message changes, as a place in a lock's queue does.
func (a *announcer) announceWait(job *batchv1.Job, eventType, reason, message string) {
	name, key := client.ObjectKeyFromObject(job), fmt.Sprint(job.UID, job.Status.Failed, eventType, reason)
	if told := a.waitOf(name); told.key != key || !time.Now().Before(told.reminder) {
		a.waits.Store(name, wait{key, time.Now().Add(reminderPeriod)})
		a.announce(job, eventType, reason, message)
	}
}

func (a *announcer) waitOf(job types.NamespacedName) wait {
	stored, _ := a.waits.Load(job)
	told, _ := stored.(wait)
	return told
}

// untilReminder is 0 for a Job that does not wait.
func (a *announcer) untilReminder(job types.NamespacedName) time.Duration {
	return max(0, time.Until(a.waitOf(job).reminder))
}

func (a *announcer) forgetWait(job types.NamespacedName) {
	a.waits.Delete(job)
}

// announceEngineWait passes on why a run does not move.
func (a *announcer) announceEngineWait(job *batchv1.Job, engine *v1alpha1.RunEngine) {
	status := &engine.Status
	switch cleanup := enginestate.Condition(status, v1alpha1.ConditionCleanedUp); {
	case enginestate.Unclean(status):
		a.announceWait(job, corev1.EventTypeWarning, cleanup.Reason, cleanup.Message)
	case meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionRequestFailing):
		a.announceWait(job, corev1.EventTypeWarning, v1alpha1.EventRequestFailing, status.Message)
	case enginestate.WaitsForUnlock(status):
		a.announceWait(job, corev1.EventTypeWarning, string(status.Reason), status.Message)
	case status.Phase == v1alpha1.PhaseInitialized && enginestate.HasStatus(engine), status.Reason == v1alpha1.ReasonNodeSilent, status.Reason == v1alpha1.ReasonFrozen:
		a.announceWait(job, eventTypeOfWait(status.Reason), string(status.Reason), status.Message)
	default:
		a.forgetWait(client.ObjectKeyFromObject(job))
	}
}

func eventTypeOfWait(reason v1alpha1.Reason) string {
	expected := []v1alpha1.Reason{v1alpha1.ReasonAccepted, v1alpha1.ReasonFrozen, v1alpha1.ReasonWaitingForLock, v1alpha1.ReasonWaitingForSeries}
	if enginestate.Starting(reason) || slices.Contains(expected, reason) {
		return corev1.EventTypeNormal
	}
	return corev1.EventTypeWarning
}

// announceChange follows a status write.
func (a *announcer) announceChange(before, after *batchv1.Job) {
	for _, c := range after.Status.Conditions {
		switch {
		case c.Status != corev1.ConditionTrue || has(before, c.Type):
		case c.Type == batchv1.JobComplete:
			a.announce(after, corev1.EventTypeNormal, "Completed", c.Message)
		case c.Type == batchv1.JobFailed:
			a.announce(after, corev1.EventTypeWarning, c.Reason, c.Message)
		case c.Type == v1alpha1.JobConditionRestarted:
			a.announce(after, corev1.EventTypeWarning, v1alpha1.JobConditionRestarted, c.Message)
		case c.Type == batchv1.JobSuspended:
			a.announce(after, corev1.EventTypeNormal, v1alpha1.EventSuspended, c.Message)
		}
	}
}
