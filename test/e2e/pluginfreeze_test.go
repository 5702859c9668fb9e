//go:build e2e

package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

func TestAFreezeHoldsRunsHoweverTheyAreAskedForUntilThaw(t *testing.T) {
	ns := parallel(t)
	admin, editor, starter := ns.userOfRole("ada", "admin"), ns.userOfRole("eve", "edit"), ns.userOfRole("alice", "runengine-starter")
	ns.plugin("freeze", "--reason", "INC-7", editor).exits(125, "a permission is missing")
	ns.plugin("freeze", "--reason", "INC-7", "--for", "6h", "--except", "failover", admin).exits(0, "holds new runs (not those of failover) until")

	created, requested := ns.submit(ns.engine("created", exit(0))), ns.submit(ns.echoer("requested"))
	ns.create(ns.managedJob("job", "", exit(0)))
	start := ns.plugin("start", "requested", "-p", "TEXT=thawed", starter).shows("INC-7")
	ns.awaitOutcome(ns.submit(ns.engine("failover", exit(0))), 1, completed)
	ns.awaitEventAbout("Job", "job", string(v1alpha1.ReasonFrozen))
	for _, engine := range []*v1alpha1.RunEngine{created, requested, engineOfJob("job")} {
		ns.awaitMessage(engine, v1alpha1.ReasonFrozen, `"INC-7"`)
		ns.wantRunnersEver(engine, 0)
	}
	const kind = "runengine.runengine.dev/"
	expect.Equal(t, "the held", strings.Fields(ns.plugin("list", "--held", "-o", "name", starter).exits(0, `"INC-7"`)), []string{kind + "created", kind + "job", kind + "requested"})
	expect.Contains(t, "status", ns.plugin("status", "created").exits(0), "Frozen", "kubectl runengine thaw inc-7-")

	ns.plugin("thaw", editor).exits(125, "a permission is missing")
	ns.plugin("thaw", admin).exits(0, "is lifted")
	start.exits(0, "RunnerSucceeded")
	ns.awaitOutcome(created, 1, completed)
	ns.awaitJobCondition("job", batchv1.JobComplete)
	ns.plugin("list", "--held").exits(0, "is held")
}

func TestPageShowsAFreezeAndTheRunsThatItHolds(t *testing.T) {
	ns := parallel(t)
	ns.plugin("freeze", "--reason", markup).exits(0)
	tab := browser.Start(t)
	tab.Open(ns.page(ns.userOfRole("vera", "view"))).Shows(".banner.frozen", "Frozen.", "<b>bold</b>")
	ns.submit(ns.engine("held", exit(0)))
	tab.Press(".banner.frozen a").Shows("#counts [aria-current]", "1", "Held")
	tab.Shows("#engines tbody", "held", "Frozen")
	expect.Equal(t, "elements made from text", browser.Evaluate[int](tab, "document.querySelectorAll('.banner :is(img, b)').length"), 0)
	wantPhoneFit(t, tab)

	ns.plugin("thaw").exits(0)
	tab.Await("!document.querySelector('.banner.frozen')")
}

func TestHistoryNamesWhoeverAppliedTheEditThatStartedARun(t *testing.T) {
	ns := parallel(t)
	following := func(code int) string {
		return ns.file(ns.engine("work", exit(code)).RerunOn(v1alpha1.RerunOnSpecChange))
	}
	eve := ns.userOfRole("eve", "edit")
	ns.plugin("run", "-f", following(3), eve).exits(3)
	ns.plugin("run", "-f", following(0), ns.userOfRole("ada", "admin")).exits(0)
	ns.plugin("run", "-f", following(0), eve).exits(0)
	expect.Eventually(t, "the records", func() error {
		var runs []describe.ListedRun
		ns.must(json.Unmarshal([]byte(ns.plugin("history", "-o", "json").exits(0)), &runs))
		return expect.That(len(runs) == 2 && runs[0].RequestedBy == "ada" && runs[1].RequestedBy == "eve", "they are %+v", runs)
	})
}

func TestHistoryOfAllSaysWhoAskedWhoApprovedAndTheValues(t *testing.T) {
	ns := parallel(t)
	editor, starter, approver := ns.userOfRole("eve", "edit"), ns.userOfRole("alice", "runengine-starter"), ns.userOfRole("bob", "runengine-approver")
	viewer := ns.userOfRole("vera", "view")
	ns.plugin("run", "-f", ns.file(ns.engine("wrong", exit(3))), editor).exits(3)
	ns.plugin("restart", "wrong", "--follow", ns.userOfRole("ada", "admin")).exits(3)
	ns.submit(ns.echoer("purge").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Approval = &v1alpha1.ApprovalSpec{} }))
	start := ns.plugin("start", "purge", "-p", "TEXT=acme\x1b[2J", "--name", "asked", starter).shows("AwaitingApproval")
	ns.plugin("approve", "asked", "--yes", approver).exits(0)
	start.exits(0)

	callers := func(flags ...string) (found []string) {
		var runs []describe.ListedRun
		ns.must(json.Unmarshal([]byte(ns.plugin(append([]string{"history", "-o", "json"}, flags...)...).exits(0)), &runs))
		for _, run := range slices.DeleteFunc(runs, func(run describe.ListedRun) bool { return run.Namespace != ns.name }) {
			found = append(found, strings.Join(append([]string{run.Series, run.RequestedBy}, run.ApprovedBy...), " "))
		}
		slices.Sort(found)
		return found
	}
	expect.Eventually(t, "the records", func() error {
		found := callers("-A", "--since", "1h")
		return expect.That(slices.Equal(found, []string{"purge alice bob", "wrong ada", "wrong eve"}), "they are %q", found)
	})
	expect.Equal(t, "the failed", callers("--failed", viewer), []string{"wrong ada", "wrong eve"})
	expect.Equal(t, "the selected", callers("-l", "tier=none", viewer), nil)
	expect.Contains(t, "history", ns.plugin("history", viewer).exits(0), "APPROVED BY", `TEXT="acme\x1b[2J"`)
	ns.plugin("history", "-A", viewer).exits(125, "a permission is missing")
}
