package tools

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/report"
)

const (
	exitKilled  = -1
	exitStopped = 143
)

// A container is one process of the real program, with a folder for its root.
type container struct {
	t         *testing.T
	root      string
	env       map[string]string
	noToken   bool
	intercept interceptor

	process *exec.Cmd
	// began is closed once the process has an ID, and ended once it has an exit code.
	began, ended chan struct{}
}

type option func(*container)

func withEnv(name, value string) option {
	return func(c *container) { c.env[name] = value }
}

func withJSON[T entry | v1alpha1.TargetStatus](name string, list []T) option {
	return func(c *container) {
		encoded, err := json.Marshal(list)
		expect.NoError(c.t, err)
		c.env[name] = string(encoded)
	}
}

func asStep(name string) option { return withEnv("RUNENGINE_STEP", name) }

func inNextRun(c *container) { c.env[v1alpha1.EnvRun] = "2" }

func asGuard(c *container) { c.env["RUNENGINE_GUARD"] = "slo" }

func withoutToken(c *container) { c.noToken = true }

// An entry is one command of RUNENGINE_TOOLS.
type entry struct {
	Step  string   `json:"step,omitempty"`
	Guard string   `json:"guard,omitempty"`
	Args  []string `json:"args"`
}

func step(name, words string) entry { return entry{Step: name, Args: strings.Fields(words)} }

func guard(name, words string) entry { return entry{Guard: name, Args: strings.Fields(words)} }

func ofTools(entries ...entry) option { return withJSON("RUNENGINE_TOOLS", entries) }

// toldOf passes on what earlier containers have reported, as the manager does.
func toldOf(earlier ...*container) option {
	var changed []v1alpha1.TargetStatus
	for _, c := range earlier {
		for _, target := range c.report().Targets {
			if target.State == v1alpha1.TargetChanged {
				changed = append(changed, target)
			}
		}
	}
	return withJSON(v1alpha1.EnvChangedTargets, changed)
}

// undo starts the teardown of a run with that one step, whose node was lost with its report.
func (w *world) undo(words string, options ...option) *container {
	w.t.Helper()
	lost := []option{ofTools(step("outage", words)), withEnv(v1alpha1.EnvReason, "RunnerLost")}
	return w.start("undo", append(lost, options...)...)
}

// start runs the words as the step "outage" of run 1, unless the options say otherwise.
func (w *world) start(words string, options ...option) *container {
	w.t.Helper()
	c := &container{t: w.t, root: w.t.TempDir(), began: make(chan struct{}), ended: make(chan struct{})}
	c.env = map[string]string{
		v1alpha1.EnvUID: engineUID, v1alpha1.EnvNamespace: w.namespace, v1alpha1.EnvRun: "1", "RUNENGINE_STEP": "outage", "HOME": c.root,
	}
	for _, option := range options {
		option(c)
	}
	if !c.noToken {
		c.env["KUBECONFIG"] = c.startProxy(w.user())
	}
	expect.NoError(w.t, errors.Join(os.MkdirAll(c.path("run/runengine"), 0o755), os.MkdirAll(c.path("dev"), 0o755), os.WriteFile(c.path("dev/termination-log"), nil, 0o644)))
	log, err := os.Create(c.path("log"))
	expect.NoError(w.t, err)
	defer log.Close()

	c.process = c.command(strings.Fields(words)...)
	c.process.Stdout, c.process.Stderr = log, log
	expect.NoError(w.t, c.process.Start())
	close(c.began)
	go func() {
		defer close(c.ended)
		_ = c.process.Wait() // The exit code says how it ended.
	}()
	w.t.Cleanup(func() { <-c.ended })
	return c
}

// command returns a process in the container, which ends with the test at the latest.
func (c *container) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(c.t.Context(), program, args...)
	command.Dir = c.root
	for name, value := range c.env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

func (c *container) path(name string) string {
	return filepath.Join(c.root, name)
}

func (c *container) read(name string) string {
	c.t.Helper()
	content, err := os.ReadFile(c.path(name))
	expect.NoError(c.t, err)
	return string(content)
}

func (c *container) hasEnded() bool {
	select {
	case <-c.ended:
		return true
	default:
		return false
	}
}

func (c *container) signal(signal syscall.Signal) *container {
	c.t.Helper()
	<-c.began
	if err := c.process.Process.Signal(signal); err != nil {
		c.t.Errorf("sending %s: %v", signal, err)
	}
	return c
}

// logs waits for the text.
func (c *container) logs(text string) *container {
	c.t.Helper()
	expect.Eventually(c.t, "the log to have "+text, func() error {
		ended, log := c.hasEnded(), c.read("log")
		err := expect.That(strings.Contains(log, text), "it has:\n%s", log)
		if err != nil && ended {
			return errors.Join(err, expect.ErrPermanent)
		}
		return err
	})
	return c
}

func (c *container) exitCode() int {
	c.t.Helper()
	expect.Eventually(c.t, "the program to end", func() error { return expect.That(c.hasEnded(), "it has logged:\n%s", c.read("log")) })
	return c.process.ProcessState.ExitCode()
}

func (c *container) exits(want int) *container {
	c.t.Helper()
	if got := c.exitCode(); got != want {
		c.t.Fatalf("%q exited with %d, want %d:\n%s", c.process.Args[1:], got, want, c.read("log"))
	}
	return c
}

// fails expects a reason in plain text, which shows that nothing was reported as changed.
func (c *container) fails(parts ...string) *container {
	c.t.Helper()
	message := c.exits(1).message()
	if _, err := report.Parse(message); !errors.Is(err, report.ErrNotReport) {
		c.t.Errorf("the termination message is a report: %s", message)
	}
	expect.Contains(c.t, "the termination message", message, parts...)
	expect.Contains(c.t, "the log", c.read("log"), parts...)
	return c
}

// failsItsStep expects the reason in a report.
func (c *container) failsItsStep(parts ...string) *container {
	c.t.Helper()
	steps := c.exits(1).report().Steps
	if len(steps) != 1 || steps[0].Name != c.env["RUNENGINE_STEP"] || steps[0].State != v1alpha1.StepFailed {
		c.t.Fatalf("the report has no failed step: %s", c.message())
	}
	expect.Contains(c.t, "the step's message", steps[0].Message, parts...)
	expect.Contains(c.t, "the log", c.read("log"), parts...)
	return c
}

func (c *container) message() string {
	c.t.Helper()
	message := c.read("dev/termination-log")
	if len(message) > 1024 {
		c.t.Errorf("the termination message has %d bytes: %s", len(message), message)
	}
	return message
}

func (c *container) report() report.Report {
	c.t.Helper()
	if c.message() == "" {
		return report.Report{}
	}
	parsed, err := report.Parse(c.message())
	if err != nil {
		c.t.Fatalf("%v: %s", err, c.message())
	}
	return parsed
}

// reports expects targets in these states, in order.
func (c *container) reports(want ...v1alpha1.TargetState) *container {
	c.t.Helper()
	var got []v1alpha1.TargetState
	for _, target := range c.report().Targets {
		got = append(got, target.State)
	}
	expect.Equal(c.t, "the states in "+c.message(), got, want)
	return c
}

// leavesAlone expects one target that is still Changed, with the reason.
func (c *container) leavesAlone(reason string) {
	c.t.Helper()
	expect.Contains(c.t, "the report", c.reports(changed).message(), "left alone", reason)
}

func (c *container) outputs(key, want string) *container {
	c.t.Helper()
	expect.Equal(c.t, "the outputs", c.report().Outputs, map[string]string{key: want})
	return c
}

// hasStarted runs the guard's startup probe.
func (c *container) hasStarted() bool {
	return c.command("started").Run() == nil
}

func (c *container) starts() *container {
	c.t.Helper()
	expect.Eventually(c.t, "the startup probe", func() error { return expect.That(c.hasStarted(), "the guard has logged:\n%s", c.read("log")) })
	return c
}

const (
	changed  = v1alpha1.TargetChanged
	reverted = v1alpha1.TargetReverted
)
