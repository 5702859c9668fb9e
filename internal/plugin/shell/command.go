package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"

	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// statusPatience is how long a kubelet may take to report why a container has ended.
const statusPatience = 10 * time.Second

// ErrDeadline ends a session whose pod has had its time.
var ErrDeadline = errors.New("it has reached its --timeout")

// runCommand runs it beside the container's own process. So no output comes before the
// connection does, and the kubelet expands no $(VAR) in it.
func (s *Session) runCommand(ctx context.Context) (int, error) {
	// client-go would log each broken stream to stderr.
	ctx, cancel := context.WithCancel(logr.NewContext(ctx, logr.Discard()))
	defer cancel()
	line := s.holdLifeline(ctx)
	if err := line.check(ctx); err != nil {
		return 0, fmt.Errorf("pod %s cannot be attached to: %w", s.Pod.Name, err)
	}
	err := s.execute(ctx)
	if ctx.Err() != nil || errors.Is(err, errOutput) {
		return 0, errors.Join(ctx.Err(), err)
	}
	// A stream that is cut can read as a success, and the container's end as the command's.
	if lost := line.check(ctx); lost != nil {
		return 0, fmt.Errorf("the session in pod %s was cut short: %w", s.Pod.Name, s.whyEnded(ctx, lost))
	}
	if exit, exited := errors.AsType[exec.CodeExitError](err); exited {
		return exit.Code, nil
	}
	if err != nil && len(s.Command) > 0 && lacksProgram(err.Error()) {
		return 0, fmt.Errorf("the image has no program %q on its PATH. For a line of shell, write: -- sh -c 'LINE'", s.Command[0])
	}
	if err != nil {
		return 0, fmt.Errorf("the command could not be run: %w", err)
	}
	return 0, nil
}

func (s *Session) execute(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	command := s.Command
	screen, onTerminal := terminalOf(s.Streams)
	if len(command) == 0 {
		command = bestShell
	}
	if len(s.Command) == 0 && onTerminal {
		s.Listener.Note("The pod is deleted when you leave this shell.")
	}
	streams := remotecommand.StreamOptions{Stdin: s.Streams.In, Stdout: watchedOutput{s.Streams.Out, cancel}, Stderr: s.Streams.ErrOut}
	if onTerminal {
		restore, err := screen.makeRaw()
		if err != nil {
			return err
		}
		defer restore()
		streams.Tty, streams.Stderr, streams.TerminalSizeQueue = true, nil, &sizes{terminal: screen, ctx: ctx}
	}
	err := s.stream(ctx, "exec", &corev1.PodExecOptions{Container: s.Container, Command: command, Stdin: true, Stdout: true, Stderr: !onTerminal, TTY: onTerminal}, streams)
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return err
}

var errOutput = errors.New("the command was ended, because its output cannot be written")

// watchedOutput ends the command when its reader has gone, as head does. client-go would discard the output for ever.
type watchedOutput struct {
	out io.Writer
	end context.CancelCauseFunc
}

func (w watchedOutput) Write(data []byte) (int, error) {
	n, err := w.out.Write(data)
	if err != nil {
		w.end(fmt.Errorf("%w: %w", errOutput, err))
	}
	return n, err
}

// whyEnded asks the pod, and else blames the connection.
func (s *Session) whyEnded(ctx context.Context, lost error) error {
	ctx, cancel := context.WithTimeout(ctx, statusPatience)
	defer cancel()
	for {
		pod, err := s.readPod(ctx)
		switch {
		case errors.Is(err, errDeleted):
			return err
		case err != nil:
		case pod.Status.Reason == "DeadlineExceeded" || s.endedAtDeadline(pod):
			return ErrDeadline
		case podstatus.Finished(pod) || s.statusOfShell(pod).State.Terminated != nil:
			if found := s.examine(ctx, pod, false); found.Troubled {
				return fmt.Errorf("%s (%s)", found.Message, found.Reason)
			}
			// The container exits 0 when the lifeline breaks.
			cancel()
		}
		if !follow.Pause(ctx, quickPoll) {
			return fmt.Errorf("the connection was lost, or the container was stopped: %w", lost)
		}
	}
}

// endedAtDeadline is for a kubelet that has reported the exit, and not yet its cause.
func (s *Session) endedAtDeadline(pod *corev1.Pod) bool {
	exit, start, limit := s.statusOfShell(pod).State.Terminated, pod.Status.StartTime, pod.Spec.ActiveDeadlineSeconds
	return exit != nil && start != nil && limit != nil && exit.FinishedAt.Sub(start.Time) >= podstatus.Seconds(*limit)
}
