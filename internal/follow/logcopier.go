package follow

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/avast/retry-go/v4"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// Once a container has ended, its node gets maxRefusals chances to send the rest
	// of the log, and stallTimeout for each line.
	maxRefusals  = 3
	stallTimeout = 10 * time.Second
)

var (
	errLogGone = errors.New("the node no longer has it")
	errStalled = errors.New("the node does not answer")
)

// logCopier passes on one container's log, each line once, however often the connection drops.
type logCopier struct {
	open   func(context.Context, *corev1.PodLogOptions) (io.ReadCloser, error)
	write  func(line []byte)
	follow bool
	// container is done when the container is known to write no more.
	container context.Context

	cursor   logCursor
	refusals int
	// drained is true if the last stream was read to a clean end. unfinished is then its
	// last line if that lacked a newline, held back in case the stream was merely cut.
	drained    bool
	unfinished []byte

	linesRead atomic.Int64
	writing   atomic.Bool
}

// copy returns nil when the whole log has been written.
func (c *logCopier) copy(ctx context.Context) error {
	tries := retry.Attempts(maxRefusals)
	if c.follow {
		tries = retry.UntilSucceeded()
	}
	for {
		// A clean end proves nothing unless the stream was opened after the container's.
		var final bool
		err := Reconnect(ctx, func() error {
			final = !c.follow || c.container.Err() != nil
			err := c.copyStream(ctx)
			c.countFailure(err)
			return err
		}, tries, retry.RetryIf(c.worthRetrying))

		if err == nil && final || c.drained && logGone(err) {
			if len(c.unfinished) > 0 {
				c.write(c.unfinished)
			}
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case <-c.container.Done():
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

func logGone(err error) bool {
	return apierrors.IsNotFound(err) || apierrors.IsBadRequest(err) || errors.Is(err, errLogGone)
}

func (c *logCopier) countFailure(err error) {
	if err == nil || logGone(err) {
		return
	}
	c.drained = false
	if _, refused := errors.AsType[*apierrors.StatusError](err); c.container.Err() != nil && (refused || errors.Is(err, errStalled)) {
		c.refusals++
	}
}

func (c *logCopier) worthRetrying(err error) bool {
	if logGone(err) {
		// The node says the same of a container that it is just starting.
		return c.container.Err() == nil && !apierrors.IsNotFound(err)
	}
	return IsTransient(err) && c.refusals < maxRefusals
}

// copyStream writes what is new in one stream.
func (c *logCopier) copyStream(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// Until the container's end, silence is normal.
	defer context.AfterFunc(c.container, func() { c.cancelOnStall(ctx, cancel) })()

	stream, err := c.open(ctx, &corev1.PodLogOptions{Follow: c.follow, Timestamps: true, SinceTime: c.cursor.rewind()})
	if err == nil {
		defer stream.Close()
		err = c.copyLines(bufio.NewReader(stream))
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (c *logCopier) cancelOnStall(ctx context.Context, cancel context.CancelCauseFunc) {
	for {
		before := c.linesRead.Load()
		select {
		case <-ctx.Done():
			return
		case <-time.After(stallTimeout):
		}
		// A slow reader of our own output is not the node's fault.
		if !c.writing.Load() && c.linesRead.Load() == before {
			cancel(errStalled)
		}
	}
}

func (c *logCopier) copyLines(stream *bufio.Reader) error {
	for {
		stamped, err := stream.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		stamp, line, ok := splitStamp(stamped)
		// A kubelet that has lost the container says so in place of its log, with status 200.
		if !ok && len(stamped) > 0 {
			return errLogGone
		}
		if err != nil {
			c.drained, c.unfinished = true, line
			return nil //nolint:nilerr // It is the end of the stream.
		}
		c.writing.Store(true)
		if gaps := c.cursor.gaps; c.cursor.advance(stamp) {
			if c.cursor.gaps > gaps && len(c.unfinished) > 0 {
				// No stream will repeat it.
				c.write(c.unfinished)
			}
			c.drained, c.unfinished, c.refusals = false, nil, 0
			c.write(line)
		}
		c.linesRead.Add(1)
		c.writing.Store(false)
	}
}

// logCursor is a place in a log. A stream can be reopened only at a whole second, and
// the times of stdout and stderr interleave out of order, so the place is a line:
// the last one written, known by its time and by how many in a row had that time.
type logCursor struct {
	last   time.Time
	ties   int
	newest time.Time
	// behind is how many of those ties a reopened stream has yet to repeat.
	behind int
	// gaps counts how often the place has vanished, because the node rotated the log.
	gaps int
}

// rewind prepares for a new stream, and returns the time at which to open it.
func (c *logCursor) rewind() *metav1.Time {
	if c.behind = c.ties; c.ties == 0 {
		return nil
	}
	return &metav1.Time{Time: c.last.Add(-time.Second)}
}

// advance takes the time of a stream's next line, and returns false if the line is a repeat.
func (c *logCursor) advance(stamp time.Time) bool {
	if c.behind > 0 {
		if stamp.Equal(c.last) {
			c.behind--
		}
		if !stamp.After(c.newest) {
			return false
		}
		c.behind, c.gaps = 0, c.gaps+1
	}
	if !stamp.Equal(c.last) {
		c.last, c.ties = stamp, 0
	}
	c.ties++
	if stamp.After(c.newest) {
		c.newest = stamp
	}
	return true
}

// splitStamp separates a line from the time that the kubelet put before it.
func splitStamp(stamped []byte) (stamp time.Time, line []byte, ok bool) {
	prefix, line, _ := bytes.Cut(stamped, []byte(" "))
	stamp, err := time.Parse(time.RFC3339Nano, string(prefix))
	return stamp, line, err == nil
}
