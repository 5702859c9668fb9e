//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

func TestARunIsAPlaceThatOutlastsItsEngine(t *testing.T) {
	ns := parallel(t)
	const script = `printf '\033[1m%s\r\377\n' "$RUNENGINE_VALUE"; seq 300; printf '%05000d needle\n' 0; seq 300; printf needle
		echo "$RUNENGINE_RUN" >/out/run.txt; echo '{"kind":"RunReport","outputs":{"commit":"of-run-'$RUNENGINE_RUN'"}}' >/dev/termination-log`
	engine := ns.submit(ns.shellEngine("tenants", script).Files("/out").Spec(withRecord).InitContainer("setup", busyboxImage, "echo", "set up").
		Retry(v1alpha1.RetrySpec{RepeatInit: true}).Workers(v1alpha1.WorkersSpec{Values: []string{"acme", "globex"}}))
	relay := ns.startRelay()
	page, tab := ns.page("--server", relay.server), browser.Start(t)
	ns.awaitOutcome(engine, 1, completed)
	ns.edit(engine, func() {
		engine.Spec.Workers.Values, engine.Spec.EngineState = []string{"hooli"}, v1alpha1.EngineStateRestart
	})
	ns.awaitOutcome(engine, 2, completed)

	tab.Open(ns.enginePage(page, "tenants")+"&tab=runs").Shows("#comparison", "Output commit", "of-run-1", "of-run-2")
	tab.Press("[id='run/1'] a").Shows("main", "Run 1 of tenants", "has gone on to run 2", "2 of 2 ended", "of-run-1")
	wantPhoneFit(t, tab)
	first := browser.Evaluate[string](tab, "location.href")
	openTab(tab, "files").Shows("main", "Run 1 of tenants", "worker-1/run.txt")
	wantDownload(t, tab, "#files [download]", "run.txt", "1\n")
	openTab(tab, "log").Shows("#worker", "acme", "globex")
	tab.Choose("#container", "setup").Shows("run-log", "acme | set up", "globex | set up")

	ns.delete(engine)
	ns.awaitGone(engine)
	tab.Open(page+"?q=tenan").Shows("#gone", "tenants", "Deleted", "Recorded runs: 2")
	tab.Press("#top .section").Shows("#history", "Run 2 of tenants", "Restart", "Run 1 of tenants", "Creation")
	wantPhoneFit(t, tab)
	tab.Press("#history tr:last-child a").Shows("main", "Run 1 of tenants", "was deleted", "of-run-1")
	expect.Equal(t, "the run's address", browser.Evaluate[string](tab, "location.href"), first)

	openTab(tab, "log").Choose("#worker", "1").Shows("run-log .status", "Ended", "603 lines")
	const inSight = `(m => m.right <= innerWidth && m.left > 0 && m.top > 0 && m.bottom < innerHeight)(document.querySelector('.current mark').getBoundingClientRect())`
	tab.Focus("#log-search").Type("NEEDLE").Shows("run-log .status", "match 1 of 2")
	tab.Await(inSight + " && document.querySelector('.current').dataset.number === '302' && location.search.includes('find=NEEDLE')")
	tab.Open(browser.Evaluate[string](tab, "location.href")).Shows("run-log .status", "match 1 of 2")
	tab.Focus("#log-search").Type("\r").Await(inSight + " && document.querySelector('.current').dataset.number === '603'")
	tab.Focus("#log-only").Type(" ").Await("document.querySelectorAll('.line').length === 2")

	var numbers strings.Builder
	for i := range 300 {
		fmt.Fprintln(&numbers, i+1)
	}
	written := "\x1b[1mglobex\r\xff\n" + numbers.String() + strings.Repeat("0", 5000) + " needle\n" + numbers.String() + "needle"
	wantDownload(t, tab, "#download", "tenants-run-1-worker-1-globex.log", written)
	relay.outage(func() {
		tab.Shows("#outage", "Disconnected")
		tab.Shows("run-log", "needle", "603 lines")
	})
}

func TestADownloadHasWhatIsOnTheScreenWhenThePodAndTheEngineAreGone(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("fleeting", say("only here"), untilStopped).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Records = &v1alpha1.RecordsSpec{Keep: new(int32(0))} }))
	tab := browser.Start(t)
	openTab(tab.Open(ns.enginePage(ns.page(), "fleeting")), "log").Shows("run-log", "only here", "Following")
	ns.delete(engine)
	ns.awaitGone(engine)
	tab.Shows("main", "engine was deleted", "only here", "Ended")
	name, content := download(t, tab, "#download")
	expect.Contains(t, "the name", name, "fleeting-run-1")
	expect.Equal(t, "the download", strings.HasPrefix(content, readyLine+"only here\n") && !strings.Contains(content, "runengine"), true)
}

func TestAStopAndAKillSayHowLongThePodReallyHas(t *testing.T) {
	ns := parallel(t)
	slow := ns.start(ns.engine("slow", awaitTerm, say("stopping"), awaitGate("exit")).TerminationGracePeriod(endlessGrace))
	ns.plugin("stop", "slow", "--force", "--dry-run").exits(0, "gets 1 second to stop", "Nothing was changed")
	ns.plugin("stop", "slow", "--wait=false").exits(0, "gets 3600 seconds to stop")
	ns.awaitLog(slow.Status.PodName, "stopping")
	ns.plugin("stop", "slow", "--force", "--dry-run").exits(0, "is stopping already", "That leaves up to 3")
	ns.open("exit")
	ns.awaitOutcome(slow, 1, stopped)

	ns.start(ns.engine("forced", ignoreTerm).TerminationGracePeriod(endlessGrace).Cleanup(v1alpha1.CleanupSpec{Mode: v1alpha1.CleanupModeForce}))
	ns.plugin("stop", "forced").exits(0, "gets 1 second to stop")
}
