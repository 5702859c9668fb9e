//go:build e2e

package e2e

import (
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// neverRun submits an engine with a shell in its image, which has no pod.
func (ns *namespace) neverRun(name string) {
	ns.t.Helper()
	ns.submit(enginetest.Engine(name).Image(busyboxImage).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RunOnCreate = new(false) }))
}

func TestDebugHasTheValuesOfARunWhosePodIsGone(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.echoer("echo"))
	const value = "\"a\" 'b'\n$(CODE) $$"
	ns.plugin("start", "echo", "-p", "TEXT="+value, "-p", "CODE=3").exits(3)
	ns.awaitRelease(engine)
	ns.delete(ns.pod(engine.Status.PodName))

	ns.plugin("debug", "echo", ns.userOfRole("bob", "view")).exits(125, "create pods, delete pods, create pods/attach, create pods/exec")
	// With no get on the streams, the API server refuses WebSockets.
	alice := ns.userWho("alice", "create pods,pods/attach,pods/exec", "get,delete pods", "get runengines")
	debug := ns.preparePlugin("debug", "echo", alice, "--", "sh", "-c", `printf '%s|%s|' "$TEXT" "$1"; cat; echo apart >&2; exit 7`, "sh", "$(CODE)")
	debug.command.Stdin = strings.NewReader("piped")
	expect.Equal(t, "stdout", debug.start().exits(7, "run 1 of echo", "apart", "is deleted"), value+"|$(CODE)|piped")
	if said := debug.stderr.String(); strings.Contains(said, "Warning") {
		t.Errorf("nothing was edited, and yet it warns: %s", said)
	}
	ns.plugin("debug", "echo", "--image", runnerImage).exits(125, "has no sh", "--image")
	ns.awaitNothingLeft()
}

func TestDebugOnATerminalOutlastsARunAndHandsCtrlCToThePod(t *testing.T) {
	ns := parallel(t)
	ns.neverRun("idle")
	debug := ns.preparePlugin("debug", "idle", "--keep-labels")
	debug.command.Stdout, debug.command.Stderr = nil, nil
	terminal, err := pty.StartWithSize(debug.command, &pty.Winsize{Rows: 31, Cols: 101})
	ns.must(err)
	defer terminal.Close()
	// It ends with the terminal.
	go func() { _, _ = io.Copy(&debug.stdout, terminal) }()
	press := func(keys string) *invocation {
		_, err := terminal.WriteString(keys)
		ns.must(err)
		return debug
	}

	debug.shows("/ # ")
	ns.plugin("restart", "idle", "--follow").exits(0)
	press(`exec sh -c 'trap "exit 4" INT; while :; do stty size; sleep 1; done'` + "\r").shows("31 101")
	ns.must(pty.Setsize(terminal, &pty.Winsize{Rows: 41, Cols: 121}))
	debug.shows("41 121")
	press("\x03").exits(4)
	debug.shows("is deleted")
}

func TestDebugPodEndsWithThePlugin(t *testing.T) {
	ns := parallel(t)
	ns.neverRun("idle")
	relay := ns.startRelay()
	open := func() *invocation {
		return ns.plugin("debug", "idle", "--server", relay.server, "--", "sh", "-c", "echo working; sleep 3600").shows("working")
	}
	open().signal(syscall.SIGTERM).exits(130, "is deleted")
	ns.awaitNothingLeft()

	evicted := open()
	ns.delete(&ns.pods()[0])
	evicted.exits(125, "cut short: it was deleted")
	ns.awaitNothingLeft()

	cut := open()
	relay.outage(func() {})
	cut.exits(125, "the connection was lost", "is deleted")
	ns.awaitNothingLeft()

	open().signal(syscall.SIGKILL).exits(-1)
	ns.awaitPod(ns.pods()[0].Name, "to end by itself", podstatus.Finished)
	ns.delete(ns.stored("idle"))
	ns.awaitNothingLeft()
}
