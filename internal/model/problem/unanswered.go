package problem

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
)

// ManagerPatience is how long a manager may take to answer. It outlasts a failover.
const ManagerPatience = 30 * time.Second

func engineUnanswered(engine *v1alpha1.RunEngine) Problems {
	unanswered := func(since time.Time, message string) Problems {
		return Problems{{Cause: NoManager, Message: message, From: since.Add(ManagerPatience)}}
	}
	switch ticks := engine.Status.Schedule; {
	case !enginestate.HasStatus(engine) && !enginestate.HasFinalizer(engine):
		return unanswered(engine.CreationTimestamp.Time, "No manager has picked this engine up.")
	case !enginestate.AnswersSpec(engine) && len(engine.ManagedFields) > 0:
		return unanswered(lastWritten(engine), "No manager has answered the engine's last change.")
	case ticks != nil && ticks.Next != nil:
		return unanswered(ticks.Next.Time, "No manager has answered the tick at "+text.Time(ticks.Next.Time)+".")
	}
	return nil
}

// lastWritten knows of edits only if the object has its managedFields.
func lastWritten(object metav1.Object) time.Time {
	last := object.GetCreationTimestamp().Time
	if deleted := object.GetDeletionTimestamp(); deleted != nil {
		last = deleted.Time
	}
	for _, entry := range object.GetManagedFields() {
		if entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}
