//go:build e2e

package e2e

import (
	"os"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

// leaver exits 0, and reports a target that it has not changed back.
func (ns *namespace) leaver() enginetest.EngineBuilder {
	const report = `{"kind":"RunReport","targets":[{"kind":"Deployment","name":"cart","state":"Changed"}]}`
	return ns.engine("leaver").Image(busyboxImage).Command("sh", "-c", `echo "$0" >/dev/termination-log`, report)
}

func TestAcknowledgeFreesTheLockWithOnlyGetAndPatchAndRunsNothing(t *testing.T) {
	ns := parallel(t)
	onCall := ns.userWho("oncall", "get,patch runengines")
	leaver := ns.submit(ns.leaver().RunID("v1").Spec(withDatabaseLock))
	ns.plugin("wait", "leaver").exits(125)
	next := ns.submit(ns.engine("next", exit(0)).Spec(withDatabaseLock))
	ns.awaitMessage(next, v1alpha1.ReasonWaitingForLock, "leaver")
	expect.Contains(t, "the problems", ns.plugin("list", "--problems").exits(1), "Unclean")
	expect.Contains(t, "status", ns.plugin("status", "leaver", onCall).exits(0), "kubectl runengine --as=oncall acknowledge leaver -n "+ns.name)

	ns.plugin("acknowledge", "leaver", onCall).exits(0, "Deployment", "is acknowledged", "has given up lock db")
	ns.awaitOutcome(next, 1, completed)
	ns.plugin("list", "--problems").exits(0, "No engine")
	ns.plugin("acknowledge", "leaver", onCall).exits(125, "acknowledged already", "--done")
	ns.plugin("acknowledge", "leaver", "--done", onCall).exits(0, "counts as succeeded")
	expect.Eventually(t, "the marker", func() error {
		outcome := ns.kubectl("get", "runmarkers", "-o", "jsonpath={.items[*].outcome}")
		return expect.That(outcome == string(v1alpha1.MarkerSucceeded), "it is %s", outcome)
	})
	ns.wantRunnersEver(leaver, 1)
}

func TestAcknowledgeLetsAHeldDeletionGoAndEndsTheWaitOfItsSuccessor(t *testing.T) {
	ns := parallel(t)
	leaver := ns.submit(ns.leaver().RunID("v1"))
	ns.plugin("wait", "leaver").exits(125)
	ns.delete(leaver)
	ns.awaitStatus(leaver, "to answer its deletion", func(*v1alpha1.RunEngineStatus) bool { return leaver.DeletionTimestamp != nil })
	expect.Contains(t, "the problems", ns.plugin("list", "--problems").exits(1), "deletion waits for a person")
	ns.plugin("acknowledge", "leaver").exits(0, "deletion goes on")
	ns.awaitGone(leaver)

	successor := ns.submit(ns.leaver().RunID("v1"))
	ns.awaitMessage(successor, v1alpha1.ReasonWaitingForRestart, "v1")
	ns.plugin("acknowledge", "leaver", "--done").exits(0, "It is Completed (AlreadyDone)")
	ns.wantRunnersEver(successor, 0)
}

func TestProblemsHaveARejectedRequestUntilItIsDeleted(t *testing.T) {
	ns := parallel(t)
	watching := ns.plugin("list", "--watch", "--problems").shows("MESSAGE")
	ns.create(&v1alpha1.RunRequest{ObjectMeta: named("typo"), Spec: v1alpha1.RunRequestSpec{Engine: "missing"}})
	watching.shows("EngineNotFound")
	expect.Equal(t, "the problems", ns.plugin("list", "--problems", "-o", "name").exits(1), "runrequest.runengine.dev/typo\n")
	ns.kubectl("delete", "rq", "typo")
	watching.shows("It was deleted").signal(os.Interrupt).exits(-1)
	ns.plugin("list", "--problems").exits(0, "No engine")
}

func TestPageAcknowledgesAndShowsARejectedRequest(t *testing.T) {
	ns := parallel(t)
	leaver := ns.submit(ns.leaver())
	ns.create(&v1alpha1.RunRequest{ObjectMeta: named("typo"), Spec: v1alpha1.RunRequestSpec{Engine: "missing"}})
	page, tab := ns.page(), browser.Start(t)
	tab.Open(page).Shows("#others", "typo", "Rejected", "has no engine missing")
	tab.Open(ns.enginePage(page, "leaver")).Shows("main", "Unclean", "Acknowledge")
	confirm(tab, "acknowledge", "run 1 is not repeated", "Deployment")
	tab.Shows("#toast", "has your acknowledgement")
	ns.settle(leaver)
	ns.wantRunnersEver(leaver, 1)
}
