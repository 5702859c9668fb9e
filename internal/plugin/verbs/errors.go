package verbs

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// exitCode ends the plugin once the cause has been printed.
type exitCode int

// The codes of timeout(1), and a shell's for SIGINT.
const (
	exitTimedOut exitCode = 124
	exitFailed   exitCode = 125
	exitStopped  exitCode = 130
)

// exitProblems is that of a list that has found some.
const exitProblems exitCode = 1

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// exitFor returns what the plugin exits with after run: nil, or an exitCode.
func exitFor(run v1alpha1.PastRun) error {
	runnerFailed := run.Reason == v1alpha1.ReasonRunnerFailed || run.Reason == v1alpha1.ReasonOOMKilled
	// A code that does not fit in a byte could reach the shell as 0.
	switch code := ptr.Deref(run.ExitCode, 0); {
	case runnerFailed && code > 0 && code <= 255:
		return exitCode(code)
	case run.LeftBehind != "":
		return exitFailed
	case run.Phase == v1alpha1.PhaseCompleted:
		return nil
	case run.Phase == v1alpha1.PhaseStopped:
		return exitStopped
	case run.Reason == v1alpha1.ReasonTimedOut:
		return exitTimedOut
	}
	return exitFailed
}

func editHasNotRun(engine *v1alpha1.RunEngine, run int32, inputs string) error {
	remedy := "To run them: " + describe.CommandFor("restart", engine) + " --follow"
	switch {
	case enginestate.NeedsRequest(&engine.Spec):
		remedy = "To ask for a run: " + describe.CommandToRun(engine)
	case engine.Spec.RunID != "":
		remedy = "Give the engine a new runID, or: " + describe.CommandFor("restart", engine) + " --follow"
	}
	return fmt.Errorf("run %d used earlier inputs, and %s have not run. %s", run, inputs, remedy)
}
