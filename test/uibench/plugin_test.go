// Package uibench times the plugin's page in a real browser. Run it with "make bench-ui".
package uibench

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

// plugin is the built program, which can find no cluster but the benchmark's.
type plugin struct {
	b                   *testing.B
	program, kubeconfig string
}

func buildPlugin(b *testing.B, kubeconfig string) plugin {
	b.Helper()
	p := plugin{b, filepath.Join(b.TempDir(), "kubectl-runengine"), kubeconfig}
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-ldflags=-s -w", "-o", p.program, "../../cmd/kubectl-runengine").CombinedOutput(); err != nil {
		b.Fatalf("building the plugin: %v\n%s", err, output)
	}
	return p
}

func (p plugin) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(p.b.Context(), p.program, append([]string{"--kubeconfig", p.kubeconfig}, args...)...)
	command.Stderr = &strings.Builder{}
	return command
}

func (p plugin) serve() (address string, end func()) {
	p.b.Helper()
	command := p.command("ui")
	output, err := command.StdoutPipe()
	expect.NoError(p.b, err)
	expect.NoError(p.b, command.Start())
	address, err = bufio.NewReader(output).ReadString('\n')
	expect.NoError(p.b, err)
	return strings.TrimSpace(address), func() {
		expect.NoError(p.b, command.Process.Signal(os.Interrupt))
		expect.NoError(p.b, command.Wait())
	}
}

// timings has milliseconds by what was timed.
type timings map[string][]float64

func (t timings) add(name string, milliseconds float64) { t[name] = append(t[name], milliseconds) }

func (t timings) report(b *testing.B) {
	for name, samples := range t {
		slices.Sort(samples)
		b.ReportMetric(samples[len(samples)/2], name+"-median-ms")
		b.ReportMetric(samples[len(samples)-1], name+"-worst-ms")
	}
	b.ReportMetric(0, "ns/op")
}
