//go:build e2e

package e2e

import (
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// A suite that runs under nohup would hand that on to the plugin. A signal that is caught is not handed on.
func init() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}

func TestClosingTheTerminalStopsTheRun(t *testing.T) {
	ns := parallel(t)
	run := ns.preparePlugin("run", "-f", ns.file(ns.engine("attended", awaitTerm, awaitGate("relent")).TerminationGracePeriod(endlessGrace)))
	run.command.Stdout, run.command.Stderr = nil, nil
	terminal, err := pty.Start(run.command)
	ns.must(err)
	var shown string
	// Not in a goroutine: a read that is under way would keep the terminal open.
	expect.Eventually(t, "the log on the terminal", func() error {
		screen := make([]byte, 4096)
		n, err := terminal.Read(screen)
		ns.must(err)
		shown += string(screen[:n])
		return expect.That(strings.Contains(shown, "ready"), "it has shown %q", shown)
	})
	ns.must(terminal.Close())

	engine := ns.stored("attended")
	ns.awaitRemaining(engine, ns.awaitPodName(engine))
	ns.awaitLog(engine.Status.PodName, "got SIGTERM")
	// A shell passes on the hangup that it got itself.
	run.signal(syscall.SIGHUP)
	ns.open("relent")
	run.exits(130)
	ns.awaitOutcome(engine, 1, stopped)
	expect.Equal(t, "engineState", engine.Spec.EngineState, v1alpha1.EngineStateStop)
}

func (ns *namespace) awaitPodName(engine *v1alpha1.RunEngine) string {
	ns.t.Helper()
	ns.await(engine, "to name its pod", func() bool { return engine.Status.PodName != "" })
	return engine.Status.PodName
}

func TestAHangupUnderNohupLeavesTheRunAlone(t *testing.T) {
	ns := parallel(t)
	run := ns.preparePlugin("run", "-f", ns.file(ns.engine("unattended", awaitGate("go"))))
	run.under("nohup").start().shows(readyLine).signal(syscall.SIGHUP)
	ns.open("go")
	run.exits(0, "Completed")
	expect.Equal(t, "engineState", ns.stored("unattended").Spec.EngineState, v1alpha1.EngineStateActive)
}

func TestASignalStopsTheRunThoughNobodyReadsTheLog(t *testing.T) {
	ns := parallel(t)
	reader, writer, err := os.Pipe()
	ns.must(err)
	defer reader.Close()
	defer writer.Close()
	engine := ns.engine("unread").Image(busyboxImage).Command("sh", "-c", "seq 1 50000; trap exit TERM; sleep 3600 & wait")
	run := ns.preparePlugin("run", "-f", ns.file(engine))
	run.command.Stdout = writer
	run.start().shows("attempt 1")
	stored := ns.stored("unread")
	ns.awaitLog(ns.awaitPodName(stored), "50000")

	run.signal(syscall.SIGHUP)
	ns.awaitOutcome(stored, 1, stopped)
	ns.must(reader.Close())
	run.exits(130, "the log cannot be written")
}
