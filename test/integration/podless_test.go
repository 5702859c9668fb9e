package integration

import (
	"fmt"
	"net/http"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func (w *world) submitHook(name string, runID int, more string) *engine {
	w.t.Helper()
	return w.submit(name, fmt.Sprintf(`{series: hook, runID: "%d", %s}`, runID, more)).engine()
}

func (e *engine) awaitAlreadyDone() {
	e.w.t.Helper()
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone)
}

func TestRunsWithNoPodPushOutNoLog(t *testing.T) {
	const keepTwo = "records: {keep: 2}"
	w := newWorld(t).servingJobs()
	w.submitHook("good", 41, keepTwo).complete(1)
	w.submitHook("bad", 42, keepTwo).fail()
	for i := range 3 {
		w.submitHook(fmt.Sprint("again-", i+1), 41, keepTwo).awaitAlreadyDone()
	}
	w.awaitRecords("again-3 1", "again-2 1", "bad 1", "good 1")

	typo := w.submit("typo", "{series: hook, records: {keep: 2}, runId: 43}")
	typo.awaitCondition(batchv1.JobFailed, v1alpha1.ReasonInvalidSpec)
	standIn := typo.standIn(v1alpha1.ReasonInvalidSpec)
	w.manager.restart()
	for id := 43; id <= 44; id++ {
		w.submitHook(fmt.Sprint("fix-", id), id, keepTwo).complete(1)
	}
	w.awaitRecords("fix-44 1", "fix-43 1", standIn.Name+" 1", "again-3 1", "bad 1")
}

func TestRollbackToADoneRunIDIsNoRecovery(t *testing.T) {
	const telling = "notify: [{to: ops, when: [Recovered]}]"
	w := newWorld(t).servingJobs()
	ops := w.addSink("ops", http.StatusOK)
	w.submitHook("good", 41, telling).complete(1)
	w.submitHook("bad", 42, telling).fail()
	rollback := w.submitHook("rollback", 41, telling)
	rollback.awaitAlreadyDone()
	rollback.awaitNothingPending()
	expect.Equal(t, "notifications after the rollback", len(ops.events(http.StatusOK)), 0)

	w.submitHook("fix", 43, telling).complete(1)
	sent := ops.awaitFirst(http.StatusOK)
	expect.Contains(t, "the notification", sent.Type+sent.Data.Message, "Recovered", "fix-")
}
