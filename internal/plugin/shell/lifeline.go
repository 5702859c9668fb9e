package shell

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/remotecommand"

	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	answerPatience = 30 * time.Second
	askAgainAfter  = 100 * time.Millisecond
)

// lifeline is the input of the container's own process, which answers each line and exits when that input
// ends. So the container goes with the plugin, even if the plugin is killed.
type lifeline struct {
	// open is done once the stream is, with the cause.
	open      context.Context
	questions chan struct{}
	answers   atomic.Int64
}

// holdLifeline holds it until ctx ends.
func (s *Session) holdLifeline(ctx context.Context) *lifeline {
	open, end := context.WithCancelCause(ctx)
	l := &lifeline{open: open, questions: make(chan struct{}, 1)}
	go func() {
		err := s.stream(open, "attach", &corev1.PodAttachOptions{Container: s.Container, Stdin: true, Stdout: true}, remotecommand.StreamOptions{Stdin: l, Stdout: l})
		end(cmp.Or(err, errors.New("the stream has ended")))
	}()
	return l
}

// Read gives an empty line for each question.
func (l *lifeline) Read(line []byte) (int, error) {
	select {
	case <-l.questions:
		return copy(line, "\n"), nil
	case <-l.open.Done():
		return 0, io.EOF
	}
}

func (l *lifeline) Write(answer []byte) (int, error) {
	l.answers.Add(1)
	return len(answer), nil
}

// check returns nil once the container has answered. It keeps asking, since a runtime can connect the input before the output.
func (l *lifeline) check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	for before := l.answers.Load(); l.answers.Load() == before; {
		select {
		case l.questions <- struct{}{}:
		default:
		}
		if !follow.Pause(ctx, askAgainAfter) || l.open.Err() != nil {
			return cmp.Or(context.Cause(l.open), errors.New("the container does not answer"))
		}
	}
	return nil
}
