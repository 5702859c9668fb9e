//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// shellEngine begins an engine whose runner is a shell script.
func (ns *namespace) shellEngine(name, script string) enginetest.EngineBuilder {
	return ns.engine(name).Image(busyboxImage).Command("sh", "-c", script)
}

var deleteAtOnce = v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}

func TestLogsOfAStoppedRunOfADeletedEngineHasEveryLine(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.shellEngine("nightly", `trap 'echo 501; exit 143' TERM; seq 500; while :; do sleep 0.2; done`).Spec(withRecord))
	ns.awaitLog(ns.awaitPodName(engine), "500\n")
	ns.plugin("stop", "nightly").exits(0, "Stopped")
	expect.Contains(t, "status", ns.plugin("status", "nightly").exits(0), "Record", "trigger Creation")
	ns.delete(engine)
	ns.awaitGone(engine)

	var want strings.Builder
	for line := range 501 {
		fmt.Fprintln(&want, line+1)
	}
	expect.Equal(t, "logs", ns.plugin("logs", "nightly", "--run", "1").exits(0, "is gone"), want.String())
	expect.Contains(t, "history", ns.plugin("history", "nightly").exits(0), "StopRequested", "Creation")

	ns.plugin("run", "-f", ns.file(ns.shellEngine("nightly", "echo new").Spec(withRecord))).exits(0)
	expect.Equal(t, "logs of the namesake", ns.plugin("logs", "nightly", "--run", "1").exits(0), "new\n")
}

func TestRecordsHaveTheAttemptsAndRunsWhosePodsAreGone(t *testing.T) {
	ns := parallel(t)
	engine := ns.shellEngine("flaky", `echo "run $RUNENGINE_RUN, attempt $RUNENGINE_ATTEMPT"; [ "$RUNENGINE_ATTEMPT" = 2 ]`).
		InitContainer("prepare", busyboxImage, "echo", "prepared").Cleanup(deleteAtOnce).Spec(withRecord).
		Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(1)), RepeatInit: true}).Teardown(v1alpha1.Teardown{Command: []string{"echo", "tidied"}}).
		Spec(func(spec *v1alpha1.RunEngineSpec) { spec.HistoryLimit = new(int32(0)) })
	const first, second = "run 1, attempt 1\nrun 1, attempt 2\n", "run 2, attempt 1\nrun 2, attempt 2\n"

	expect.Equal(t, "run", ns.plugin("run", "-f", ns.file(engine)).exits(0, "teardown | tidied"), first)
	expect.Equal(t, "logs", ns.plugin("logs", "flaky").exits(0), "run 1, attempt 2\n")
	expect.Equal(t, "logs -f", ns.plugin("logs", "flaky", "--all", "-f").exits(0, "Teardown of attempt 1", "Teardown of attempt 2"), first)
	ns.plugin("restart", "flaky").exits(0)
	expect.Equal(t, "logs -f -c", ns.plugin("logs", "flaky", "-f", "-c", "prepare").exits(0), "prepared\nprepared\n")
	expect.Equal(t, "logs --run 1", ns.plugin("logs", "flaky", "--run", "1").exits(0, "teardown | tidied"), first)
	expect.Equal(t, "logs --run 2", ns.plugin("logs", "flaky", "--run", "2").exits(0), second)
	expect.Contains(t, "history", ns.plugin("history", "flaky").exits(0), "Creation", "Restart", "runengine-cli")
}
