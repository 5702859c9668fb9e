//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/test/internal/browser"
)

const patchOfEngine = "PATCH runengines"

func TestPageTakesEachActionOnARunOnceThoughAnswersAreLostAndTokensExpire(t *testing.T) {
	ns := parallel(t)
	g, tab := ns.startGate(), browser.Start(t)
	page := ns.page("--kubeconfig", g.kubeconfig)
	engine := ns.submit(ns.engine("service", untilStopped).Spec(withDatabaseLock).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RunOnCreate = new(false) }))

	g.confirm(tab.Open(ns.enginePage(page, "service")), "start", "is created", "POST runrequests")
	ns.awaitRunning(engine, 1)
	g.confirm(tab, "restart", "is set to restart", patchOfEngine)
	ns.awaitRunning(engine, 2)
	tab.Shows("#locks", "run 2")
	tab.Press(buttonTo("unlock")).Focus("[name=force]").Type(" ")
	g.submit(tab, "no longer has the claim", "PUT runlocks", patchOfEngine)
	g.confirm(tab, "kill", "is set to kill", patchOfEngine)
	ns.awaitOutcome(engine, 2, stopped)
	g.confirm(tab, "lift-stop", "is active again", patchOfEngine)

	tab.Open(page).Press(buttonTo("freeze")).Focus("[name=reason]").Type("INC-7").Focus("[name=for]").Type("2h")
	g.submit(tab, "holds new runs until", "POST runfreezes")
	ns.plugin("restart", "service").exits(0, "Run 3 starts", "INC-7")
	tab.Shows(".banner.frozen", "Held now: 1")
	ask(tab, "thaw", "1 held run go on at once", "service")
	g.submit(tab, "is lifted", "DELETE runfreezes")
	ns.awaitRunning(engine, 3)
	g.confirm(tab.Open(ns.enginePage(page, "service")), "stop", "is set to stop", patchOfEngine)
	ns.awaitOutcome(engine, 3, stopped)
	ns.wantRunnersEver(engine, 3)
}

func TestPageTakesEachActionAfterARunOnceThoughAnswersAreLostAndTokensExpire(t *testing.T) {
	ns := parallel(t)
	g, tab := ns.startGate(), browser.Start(t)
	page, alice := ns.page("--kubeconfig", g.kubeconfig), ns.userOfRole("alice", "runengine-starter")
	halfDone := func(name string) enginetest.EngineBuilder {
		return ns.shellEngine(name, `[ "$RUNENGINE_VALUE$RUNENGINE_RUN" != b1 ]`).Workers(v1alpha1.WorkersSpec{Values: []string{"a", "b"}, Parallelism: 1})
	}
	leaver, queue := ns.submit(ns.leaver().RunID("v1")), ns.submit(halfDone("queue"))
	guarded := ns.submit(halfDone("guarded").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Approval = &v1alpha1.ApprovalSpec{} }))

	ns.plugin("start", "guarded", "--name", "first", "--detach", alice).exits(0, "It first needs 1 approval")
	ask(tab.Open(page+"request?namespace="+ns.name+"&name=first"), "approve", "Run 1 starts for request first")
	g.submit(tab, "has the approval", "PATCH runrequests")
	tab.Press("#its-run").Shows("#heading", "Run 1 of guarded", "Failed")
	g.confirm(tab, "continue-by-request", "is created", "POST runrequests")
	g.confirm(tab.Press("#toast a"), "reject", "is rejected", "PATCH runrequests")
	ns.awaitOutcome(guarded, 1, failed(v1alpha1.ReasonRunnerFailed))

	ask(tab.Open(ns.enginePage(page, "queue")), "continue", "Run 2 starts, and continues run 1", "skips the 1 worker that succeeded: a")
	g.submit(tab, "is set to continue", patchOfEngine)
	ns.awaitOutcome(queue, 2, completed)

	g.confirm(tab.Open(ns.enginePage(page, "leaver")), "acknowledge", "has your acknowledgement", patchOfEngine)
	tab.Await(fmt.Sprintf("!document.querySelector(%q)", buttonTo("acknowledge")))
	g.confirm(tab, "done", "the work is done", patchOfEngine)
	ns.awaitStatus(leaver, "to count as done", enginestate.SaidToBeDone)
}
