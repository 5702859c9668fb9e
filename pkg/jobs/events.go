package jobs

import (
	"fmt"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
)

// maxNote is the most that an event holds.
const maxNote = 1024

// announcer records events on Jobs.
type announcer struct {
	recorder events.EventRecorder
	// waits has what each Job was last said to wait for. Losing it repeats an event.
	waits sync.Map
}

func (a *announcer) announce(job *batchv1.Job, eventType, reason, message string) {
	a.recorder.Eventf(job, nil, eventType, reason, "Run", "%s", text.Line(message, maxNote))
}

// announceWait says it once, however often the message changes, as a place in a lock's queue does.
func (a *announcer) announceWait(job *batchv1.Job, eventType, reason, message string) {
	wait := fmt.Sprint(job.UID, job.Status.Failed, eventType, reason)
	if before, _ := a.waits.Swap(client.ObjectKeyFromObject(job), wait); before != wait {
		a.announce(job, eventType, reason, message)
	}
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
	case status.Phase == v1alpha1.PhaseInitialized && enginestate.HasStatus(engine), status.Reason == v1alpha1.ReasonNodeSilent:
		a.announceWait(job, eventTypeOfWait(status.Reason), string(status.Reason), status.Message)
	}
}

func eventTypeOfWait(reason v1alpha1.Reason) string {
	switch reason {
	case v1alpha1.ReasonAccepted, v1alpha1.ReasonClearing, v1alpha1.ReasonPodPending, v1alpha1.ReasonWaitingForLock, "ContainerCreating", "PodInitializing":
		return corev1.EventTypeNormal
	default:
		return corev1.EventTypeWarning
	}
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
		case c.Type == batchv1.JobSuspended:
			a.announce(after, corev1.EventTypeNormal, v1alpha1.EventSuspended, c.Message)
		}
	}
}
