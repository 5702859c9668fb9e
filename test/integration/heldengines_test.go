package integration

import (
	"net/http"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestSinkHearsWhyATeardownHoldsADeletion(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", http.StatusOK)
	e, pod := w.running(notifying.Teardown(undo))
	w.delete(e.RunEngine)
	w.node.terminate(pod, exit{code: sigterm})
	w.node.exit(e.teardown(1), exit{code: 1})
	expect.Contains(t, "the notification", ops.awaitFirst(http.StatusOK).Data.Message, "Try 1 of the teardown has failed", "exited with code 1", "stays until its teardown has succeeded")

	e.teardown(2)
	s := e.await("the next try", func(s v1alpha1.RunEngineStatus) bool { return s.Teardown.Try == 2 })
	expect.Contains(t, "CleanedUp", enginestate.Condition(&s, v1alpha1.ConditionCleanedUp).Message, "Try 1 of the teardown has failed")
}

// The refusal of an uninstall gives this advice.
func TestKillFreesAFinishedEngineThatWaitsForItsSinkAndItsRecord(t *testing.T) {
	w := newWorld(t)
	ops := w.addSink("ops", http.StatusServiceUnavailable)
	w.manager.always(calls("create", "runrecords"), refuse(errQuota))
	e, pod := w.running(notifying)
	w.node.exit(pod, exit{code: 1})
	ops.awaitFirst(http.StatusServiceUnavailable)
	e.await("the hold", func(s v1alpha1.RunEngineStatus) bool {
		return len(s.Notify.Pending) > 0 && s.Record.State == v1alpha1.RecordSealing && enginestate.HasFinalizer(e.RunEngine)
	})
	e.setState(v1alpha1.EngineStateKill)
	e.await("its release", func(v1alpha1.RunEngineStatus) bool { return len(e.Finalizers) == 0 })
}
