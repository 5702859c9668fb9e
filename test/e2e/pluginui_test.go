//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

func TestPageShowsEnginesLiveAndStopsRestartsAndUnlocks(t *testing.T) {
	ns := parallel(t)
	relay := ns.startRelay()
	served := ns.serve("kubectl", "runengine", "ui", "--namespace", ns.name, "--server", relay.server)
	page, tab := served.address(), browser.Start(t)
	tab.Open(page).Shows("#engines", "No engines in "+ns.name+" yet")

	holder := ns.submit(ns.engine("holder", say(markup), awaitGate("more"), say("second line"), untilStopped).Spec(withDatabaseLock))
	ns.awaitRunning(holder, 1)
	waiter := ns.submit(ns.engine("waiter", exit(0)).Spec(withDatabaseLock))
	ns.submit(ns.engine("wrong", exit(3)))
	tab.Shows("#engines tbody", "wrong", "Failed", "holder", "Running", "waiter", "WaitingForLock")
	tab.Shows("#locks", "db", "/holder", "Holder", "/waiter", "Waiter 1")

	// Unlike a keyboard, the driver types the slash although the page has taken it as a shortcut.
	tab.Type("/\bwaitingfor").Await("location.search === '?q=waitingfor' && document.querySelectorAll('#engines tbody tr').length === 1")
	expect.Equal(t, "the focused field", browser.Evaluate[string](tab, "document.activeElement.value"), "waitingfor")
	tab.Open(page)
	mover := ns.submit(ns.engine("zebra", awaitGate("fail"), exit(3)))
	tab.Shows("#engines tbody", "holder", "zebra")
	tab.Focus("[id$='/zebra'] a")
	ns.open("fail")
	tab.Shows("#engines tbody", "zebra", "holder")
	expect.Equal(t, "the focus after its row has moved", browser.Evaluate[string](tab, "document.activeElement.textContent"), "zebra")
	ns.delete(mover)
	ns.awaitGone(mover)
	tab.Open(page+"?show=problems").Shows("#engines tbody", "wrong")
	tab.Await("document.querySelectorAll('#engines tbody tr').length === 1")

	ask(tab, "unlock", "takes run 1 of engine "+ns.name+"/holder off lock db", "goes to run 1 of engine "+ns.name+"/waiter", "may overlap")
	tab.Focus("[name=force]").Type(" ").Press("dialog [type=submit]").Shows("#toast", "Freed lock db")
	ns.awaitOutcome(waiter, 1, completed)

	openTab(tab.Open(ns.enginePage(page, "holder")), "log").Shows("run-log", markup, "Following")
	wantNoMarkup(t, tab)
	relay.outage(func() {
		ns.open("more")
		ns.delete(waiter)
		tab.Shows("#outage", "Disconnected")
		tab.Shows("run-log", markup, "Not following")
		tab.Await(fmt.Sprintf("document.querySelector(%q).disabled", buttonTo("stop")))
	})
	expect.Equal(t, "lines before the outage", strings.Count(tab.Shows("run-log", "second line"), markup), 1)
	tab.Await("!document.querySelector('#outage')")
	tab.Focus("#log-search").Type("SECOND").Shows("run-log", "second line", "3 lines", "match 1 of 1")
	wantDownload(t, tab, "#download", "holder-run-1.log", readyLine+markup+"\nsecond line\n")

	ask(tab, "kill", "gets 1 second to stop")
	tab.Type("\x1b").Await("!document.querySelector('dialog[open]')")
	expect.Equal(t, "engineState after a cancel", ns.stored("holder").Spec.EngineState, v1alpha1.EngineStateActive)
	confirm(tab, "stop", "Run 1 ends as Stopped", "gets 10 seconds to stop")
	tab.Shows("run-log .status", "Ended")
	tab.Press("#its-engine").Shows("#summary", "Start a new run", "kubectl runengine --server="+relay.server+" restart holder", "Attempt 1", "Cleanup", "Done")
	confirm(tab, "restart", "Run 2 starts")
	tab.Shows("#heading", "Running", "run 2")
	confirm(tab, "kill", "Run 2 ends")
	tab.Shows("#heading", "Stopped", "run 2", "engineState kill")

	tab.Open(page).Shows("#counts", "2", "Engines")
	served.signal(os.Interrupt).exits(0)
	tab.Shows("#detached", "does not answer")
}

func TestPageStartsAndApprovesWithinTheCallersRights(t *testing.T) {
	ns := parallel(t)
	const script = `echo "$TEXT" | tee /out/said.html; echo '{"kind":"RunReport","steps":[{"name":"say","state":"Passed"}],"outputs":{"p99":"'${#TEXT}'ms"}}' >/dev/termination-log`
	engine := ns.submit(ns.shellEngine("purge", script).Files("/out").Spec(takingText).Spec(withRecord).Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Approval = &v1alpha1.ApprovalSpec{}
	}))
	alice, bob := ns.userOfRole("alice", "runengine-starter"), ns.userOfRole("bob", "runengine-approver")
	starters, approvers, tab := ns.page(alice), ns.page(bob), browser.Start(t)

	ask(tab.Open(ns.enginePage(starters, "purge")), "start", "1 approval", "TEXT", "What to print", "CODE")
	tab.Focus("[name='parameter.TEXT']").Paste(markup+" --\r\nWHERE 1").Shows("dialog", "2 lines")
	tab.Focus("[name='parameter.CODE']").Type("x").Press("dialog [type=submit]").Shows("dialog .failure", "CODE")
	tab.Focus("[name='parameter.CODE']").Type("\b").Focus("[name=reason]").Type("INC-204\r").Shows("#toast", "created")
	tab.Shows("#requests", "asked by alice", "INC-204", "You lack the right to approve on runengines/purge")
	tab.Await(fmt.Sprintf("document.querySelector(%q).disabled", buttonTo("approve")))

	tab.Open(approvers).Shows("#requests", "purge")
	tab.Await("!document.querySelector('#locks')")
	ask(tab, "approve", `"alice"`, `"INC-204"`, "<b>bold</b>", `CODE="0" (default)`, "image: "+busyboxImage)
	wantNoMarkup(t, tab)
	ns.must(ns.read(engine))
	ns.edit(engine, func() { engine.Spec.Env = []corev1.EnvVar{{Name: "ADDED", Value: "later"}} })
	tab.Press("dialog [type=submit]").Shows("dialog .failure", "was edited while you read")
	tab.Press("[data-close]")
	confirm(tab, "approve", "ADDED")
	tab.Shows("#engines tbody", "purge", "Completed")

	ns.plugin("start", "purge", "-p", "TEXT=refused", "--name", "refused", "--detach", alice).exits(0)
	tab.Shows("#requests", "refused")
	ask(tab, "reject", "ends for good", `TEXT="refused"`)
	tab.Focus("[name=comment]").Type("Not today\r").Shows("#toast", "rejected by bob")
	tab.Press("#toast a").Shows("main", "Request refused", "Rejected", "Not today")
	tab.Open(ns.enginePage(starters, "purge")).Shows("#summary", "refused", "Rejected", "bob rejected the request: Not today", "Why")
	ns.plugin("wait", "rq/refused").exits(125, "Denied")
	ns.plugin("start", "purge", "-p", "TEXT=again", "--name", "again", "--detach", alice).exits(0)
	ns.plugin("approve", "again", "--yes", bob).exits(0)
	ns.plugin("wait", "rq/again").exits(0)

	readOnly := ns.enginePage(ns.page("--read-only"), "purge")
	tab.Open(readOnly).Shows("main", "--read-only", "Step say", "Passed", "p99", "5ms")
	expect.Equal(t, "enabled actions", browser.Evaluate[int](tab, "document.querySelectorAll('[data-ask]:enabled').length"), 0)
	tab.Open(readOnly+"&tab=runs").Shows("#runs", "Duration", "p99", "5ms", "Parameter TEXT", "<b>bold</b>", `"again"`)
	wantNoMarkup(t, tab)
	wantPhoneFit(t, tab)
	tab.Prefer("dark")
	tab.Await("getComputedStyle(document.body).backgroundColor === 'rgb(14, 18, 24)'")

	ns.delete(engine)
	tab.Shows("#heading", "No engine")
	openTab(tab.Press("[id='run/1'] a"), "log").Shows("run-log", markup, "Ended")
	openTab(tab, "files").Shows("#files", "said.html")
	wantDownload(t, tab, "#files [download]", "said.html", markup+" --\nWHERE 1\n")

	tab.Open(ns.page("--as=nobody")).Shows("main", "You may not see the engines", "You lack the right to list runengines")
	expect.Equal(t, "what comes of text as HTML", browser.Evaluate[string](tab, "try { document.body.innerHTML = 'text'; 'allowed' } catch (e) { e.name }"), "TypeError")
	expect.Eventually(t, "the policy's report", func() error { return expect.That(len(tab.TakeFaults()) > 0, "there is none") })
}
