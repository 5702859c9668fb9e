package cli

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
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

// explain adds the cause, and what to do, to the errors that do not speak for themselves.
func explain(err error) string {
	transport, unreachable := errors.AsType[*url.Error](err)
	switch {
	case unknownResource(err):
		return "RunEngine is not installed in this cluster: it has no CRD runengines.runengine.dev. Check --context, or install RunEngine"
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), " cannot "):
		return fmt.Sprintf("a permission is missing: %v. Ask for a role that grants it", err)
	case apierrors.IsUnauthorized(err):
		return fmt.Sprintf("the cluster does not accept your credentials: %v. Log in again", err)
	case unreachable:
		return fmt.Sprintf("the cluster cannot be reached: %v. Check your kubeconfig and --context", transport.Err)
	}
	return err.Error()
}

// unknownResource tells a missing kind from a missing object, which the server names.
func unknownResource(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsNotFound(err) {
		return false
	}
	details := status.ErrStatus.Details
	return apierrors.IsUnexpectedServerError(err) || details == nil || details.Name == ""
}

func beingDeleted(engine *v1alpha1.RunEngine) error {
	return fmt.Errorf("engine %s is being deleted; '%s' says what that waits for", engine.Name, commandFor("status", engine))
}

func editHasNotRun(engine *v1alpha1.RunEngine, run int32, inputs string) error {
	if enginestate.NeedsRequest(&engine.Spec) {
		return fmt.Errorf("run %d used earlier inputs, and %s have not run. To ask for a run: %s", run, inputs, commandToRun(engine))
	}
	return fmt.Errorf("run %d used earlier inputs, and %s have not run. Give the engine a new runID, or: %s --follow", run, inputs, commandFor("restart", engine))
}
