//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestARunIDThatIsSkippedIsSuperseded(t *testing.T) {
	ns := parallel(t)
	file := ns.engine("migrate", awaitGate("go"))
	engine := ns.start(file.RunID("a"))
	run := ns.plugin("run", "-f", ns.file(file.RunID("b"))).shows("Run 2 starts after run 1")
	wait := ns.plugin("wait", "migrate").shows("Run 2 starts after run 1")
	ns.plugin("logs", "migrate").exits(0, "This is the log of run 1", `"b" has not begun`)
	// Nor does a signal for one run reach another.
	ns.plugin("run", "-f", ns.file(file.RunID("b"))).shows("Run 2 starts after").signal(os.Interrupt).exits(130, "stays queued")

	last := ns.plugin("run", "-f", ns.file(file.RunID("c")))
	expect.Equal(t, "stdout", run.exits(130, `runID "b" was superseded by "c"`), "")
	wait.exits(130, `runID "b" was superseded by "c"`)
	ns.open("go")
	expect.Equal(t, "stdout", last.exits(0), readyLine)
	ns.awaitOutcome(engine, 2, completed)
	ns.wantHistory(engine, completed)
}

func TestAnEditThatIsOvertakenIsSuperseded(t *testing.T) {
	ns := parallel(t)
	file := ns.engine("sync").RerunOn(v1alpha1.RerunOnSpecChange)
	ns.start(file.Command(ns.script(awaitGate("go"))...))
	queued := ns.plugin("run", "-f", ns.file(file.Command(ns.script(say("queued"))...))).shows("Run 2 starts after run 1")
	waiting := ns.plugin("run", "-f", ns.file(file.Image(unpullableImage)))
	expect.Equal(t, "stdout", queued.exits(130, "superseded by an edit"), "")

	ns.open("go")
	waiting.shows(unpullableImage)
	last := ns.plugin("run", "-f", ns.file(file.Command(ns.script(say("last"))...)))
	expect.Equal(t, "stdout", waiting.exits(130, "superseded by an edit"), "")
	expect.Equal(t, "stdout", last.exits(0), readyLine+"last\n")
}

func TestAnEditUnderTheSameRunIDGetsNoEarlierResult(t *testing.T) {
	ns := parallel(t)
	file := ns.engine("migrate", exit(4)).RunID("v1")
	ns.plugin("run", "-f", ns.file(file)).exits(4)
	ns.plugin("run", "-f", ns.file(file.Command(ns.script()...))).exits(125, "have not run", "new runID", "restart migrate")
	ns.plugin("wait", "migrate").exits(125, "have not run")
	ns.plugin("logs", "migrate").exits(0, "the edit has not run")

	ns.plugin("restart", "migrate", "--follow").exits(0)
	ns.plugin("wait", "migrate").exits(0)
	// Flux would take such a manager's fields for its own, and undo a stop.
	ns.plugin("stop", "migrate").exits(0)
	for _, entry := range ns.stored("migrate").ManagedFields {
		if strings.HasPrefix(entry.Manager, "kubectl") {
			t.Errorf("the plugin wrote as %s", entry.Manager)
		}
	}
}

func TestAnEngineOfTheSameNameDoesNotAnswerForItsPredecessor(t *testing.T) {
	ns := parallel(t)
	relay := ns.startRelay()
	engine := ns.start(ns.engine("migrate", untilStopped))
	wait := ns.plugin("wait", "migrate", "--server", relay.server).shows("Running")
	relay.outage(func() {
		ns.delete(engine)
		ns.awaitGone(engine)
		ns.awaitOutcome(ns.submit(ns.engine("migrate")), 1, completed)
	})
	wait.exits(130, "EngineDeleted")
}
