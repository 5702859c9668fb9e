//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestVerbsSteerADetachedEngine(t *testing.T) {
	ns := parallel(t)
	ns.plugin("run", "--detach", "-f", ns.file(ns.engine("steered", untilStopped))).exits(0, "created")
	logs := ns.plugin("logs", "steered", "--follow").shows(readyLine)
	ns.plugin("wait", "steered", "--timeout", "1s").exits(124, "It goes on")
	// Only run and restart answer for the run.
	ns.plugin("logs", "steered", "--follow").shows(readyLine).signal(os.Interrupt).exits(-1)
	expect.Contains(t, "status", ns.plugin("status", "re/steered").exits(0), "Running", "Last output  ready", "stop steered")

	waiting := ns.plugin("wait", "steered").shows("Running")
	ns.plugin("stop", "steered").exits(0, "Stopped")
	ns.wantProcesses(0)
	waiting.exits(130)
	expect.Equal(t, "logs --follow", logs.exits(0), readyLine+"got SIGTERM\n")

	ns.plugin("restart", "steered").exits(0, "restarts as run 2")
	ns.awaitRunning(ns.stored("steered"), 2)
	ns.plugin("stop", "steered", "--force").exits(0, "set to kill")

	var runs []v1alpha1.PastRun
	ns.must(json.Unmarshal([]byte(ns.plugin("history", "steered", "-o", "json").exits(0)), &runs))
	if len(runs) != 2 || runs[0].Run != 2 || runs[1].Reason != v1alpha1.ReasonStopRequested {
		t.Errorf("the history is %+v, want two stopped runs, newest first", runs)
	}
	expect.Contains(t, "history", ns.plugin("history", "steered").exits(0), "RUN   PHASE", "2     Stopped")

	completions, err := execute(ns.ctx, "kubectl", "__complete", "runengine", "status", "--namespace", ns.name, "st")
	ns.must(err)
	expect.Equal(t, "completion", strings.Fields(completions), []string{"steered", ":4"})
}

func TestPluginNamesAMissingRightOrEngine(t *testing.T) {
	ns := parallel(t)
	ns.plugin("run", "denied", "--image", busyboxImage, "--as", "nobody").exits(125, "a permission is missing", "runengines")
	ns.plugin("status", "absent").exits(125, "there is no engine absent")
	ns.plugin("run", "Bad_Name", "--image", busyboxImage, "--dry-run=server").exits(125, "metadata.name")
	ns.plugin("run", "dry", "--image", busyboxImage, "--dry-run=server").exits(0, "server dry run")
	expect.Equal(t, "engines", ns.kubectl("get", "runengines", "--output", "name"), "")
}
