// Package tools is the program that a step or a guard with a tool runs. It lists the tools, and has
// the three commands that the manager adds around them: check, started and undo.
package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/deletepods"
	"github.com/runengine/runengine/internal/tools/isolate"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/scale"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/watchhttp"
	"github.com/runengine/runengine/internal/tools/watchprometheus"
	"github.com/runengine/runengine/internal/tools/watchready"
)

// all is the list of tools.
var all = []tool.Definition{
	deletepods.Tool,
	scale.Tool,
	isolate.Tool,
	watchhttp.Tool,
	watchready.Tool,
	watchprometheus.Tool,
}

const (
	exitFailed = 1
	// exitStopped is what a shell gives for SIGTERM. An exit 0 would read as a success.
	exitStopped = 143

	// startedFile is in the emptyDir that the manager gives each guard.
	startedFile = "/run/runengine/started"
)

// Container is all that the program takes from its surroundings, but its credentials.
type Container struct {
	// Root is the folder under which the termination log and a guard's emptyDir are.
	Root           string
	LookupEnv      func(name string) (string, bool)
	Stdout, Stderr io.Writer
}

func (c Container) getenv(name string) string {
	value, _ := c.LookupEnv(name)
	return value
}

// Main runs the command in args, and returns the exit code. The end of ctx tells it to stop.
func Main(ctx context.Context, c Container, args []string) int {
	env := tool.Env{
		UID:       c.getenv(v1alpha1.EnvUID),
		Namespace: c.getenv(v1alpha1.EnvNamespace),
		Run:       c.getenv(v1alpha1.EnvRun),
		Worker:    c.getenv(v1alpha1.EnvWorker),
		API:       kube.NewClient(),
		Report:    tool.NewReport(filepath.Join(c.Root, corev1.TerminationMessagePathDefault)),
		Started:   tool.Started(filepath.Join(c.Root, startedFile)),
		Log:       c.Stdout,
	}

	var err error
	switch {
	case len(args) == 0:
		err = fmt.Errorf("name a tool: %s", names())
	case args[0] == "--help" || args[0] == "-h" || args[0] == "help":
		printOverview(c.Stdout)
	case len(args) == 1 && args[0] == "started":
		// A probe shares the guard's termination log, so it must not write there.
		if !env.Started.IsSet() {
			fmt.Fprintln(c.Stderr, "No check of the guard has passed yet. Its log says why.")
			return exitFailed
		}
	case len(args) == 1 && args[0] == "check":
		err = check(ctx, c, env)
	case len(args) == 1 && args[0] == "undo":
		err = undo(ctx, c, env)
	default:
		env.Step, env.Guard = c.getenv(v1alpha1.EnvStep), c.getenv(v1alpha1.EnvGuard)
		env.Resumes = c.getenv(v1alpha1.EnvGuardResumes) == "true"
		err = run(ctx, c, env, args)
	}
	return conclude(ctx, c, env, err)
}

// run runs a tool, as a step or as a guard.
func run(ctx context.Context, c Container, env tool.Env, args []string) error {
	cmd, err := parse(args, env, c.variablesOfOwnPod())
	switch {
	case errors.Is(err, cmdline.ErrHelp):
		printHelp(c.Stdout, cmd)
		return nil
	case err != nil:
		return err
	case len(cmd.line.Pending()) > 0:
		return fmt.Errorf("the variable %s is not set: no earlier step has given that output", cmd.line.Pending()[0])
	case env.UID == "" && !cmd.tool.Watches && !cmd.env.DryRun:
		return fmt.Errorf("%s is not set: outside a run, %s works only with --dry-run", v1alpha1.EnvUID, cmd.tool.Name)
	}
	// A guard keeps trying until a check passes, whatever is in the way.
	if env.Guard == "" {
		if err := cmd.checkRights(ctx); err != nil {
			return err
		}
	}
	return cmd.Run(ctx)
}

// conclude tells of a failure, and returns the exit code.
func conclude(ctx context.Context, c Container, env tool.Env, err error) int {
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		// The step has not failed, and the manager knows why it was stopped.
		fmt.Fprintln(c.Stderr, "Stopped by a signal.")
		return exitStopped
	}
	fmt.Fprintln(c.Stderr, text.Printable(err.Error()))
	if err := env.Report.Fail(env.Step, err); err != nil {
		fmt.Fprintln(c.Stderr, "The termination message is not written:", err)
	}
	return exitFailed
}
