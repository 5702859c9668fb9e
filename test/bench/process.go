package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/prometheus/procfs"
)

// collection matches a line of Go's gctrace, with the heap at its end and what of that was live, in MiB.
var collection = regexp.MustCompile(`^gc \d+ .* \d+->(\d+)->(\d+) MB`)

const chartsMemoryLimit = "RUNENGINE_MEMORY_LIMIT=536870912"

// process is a contender's controller.
type process struct {
	command *exec.Cmd
	output  strings.Builder
	exited  chan struct{}
	// allocatedMiB is up to its last collection. That is one measure for all programs, whatever metrics they serve.
	allocatedMiB atomic.Int64
}

func startProcess(ctx context.Context, command []string, kubeconfig string) (*process, error) {
	p := &process{command: exec.CommandContext(ctx, command[0], command[1:]...), exited: make(chan struct{})}
	p.command.Args, p.command.Env = append(p.command.Args, "--kubeconfig="+kubeconfig), append(os.Environ(), "GODEBUG=gctrace=1", chartsMemoryLimit)
	stderr, err := p.command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.exited)
		p.read(bufio.NewReader(stderr))
		_ = p.command.Wait()
	}()
	return p, nil
}

func (p *process) read(stderr *bufio.Reader) {
	var live int64
	for line, err := stderr.ReadString('\n'); err == nil; line, err = stderr.ReadString('\n') {
		sizes := collection.FindStringSubmatch(line)
		if sizes == nil {
			p.output.WriteString(line)
			continue
		}
		heap, _ := strconv.ParseInt(sizes[1], 10, 64) // Both are digits.
		p.allocatedMiB.Add(heap - live)
		live, _ = strconv.ParseInt(sizes[2], 10, 64)
	}
}

func (p *process) stop() {
	if p != nil {
		_ = p.command.Process.Signal(syscall.SIGTERM)
		<-p.exited
	}
}

// failure is for a process that has exited.
func (p *process) failure() error {
	return fmt.Errorf("%s: %s\n%s", p.command.Path, p.command.ProcessState, &p.output)
}

// peakMiB is the most that the process has ever had resident, its program included.
func (p *process) peakMiB() (float64, error) {
	proc, err := procfs.NewProc(p.command.Process.Pid)
	if err != nil {
		return 0, err
	}
	status, err := proc.NewStatus()
	return float64(status.VmHWM) / (1 << 20), err
}

func (p *process) cpuSeconds() (float64, error) {
	proc, err := procfs.NewProc(p.command.Process.Pid)
	if err != nil {
		return 0, err
	}
	stat, err := proc.Stat()
	return stat.CPUTime(), err
}
