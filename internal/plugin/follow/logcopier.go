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
	// rotationCheckPeriod fits twice into the 10 seconds that a kubelet leaves between rotations.
	rotationCheckPeriod = 3 * time.Second
	// firstLineBytes is enough of a line to quote it.
	firstLineBytes = 256
)

var (
	errLogGone = errors.New("the node no longer has it")
	errStalled = errors.New("the node does not answer")
	errOldFile = errors.New("the stream has stayed on a file that the node has rotated")
)

// logCopier passes on one container's log, each line once, however often the connection drops.
type logCopier struct {
	open   func(context.Context, *corev1.PodLogOptions) (io.ReadCloser, error)
	write  func(line []byte)
	follow bool
	// container is done when the container is known to write no more.
	container context.Context

	cursor   logCursor
	gaps     gapFinder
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
			confirmed := err == nil && c.lookAtNewestFile(ctx) == nil
			c.gaps.finish(err == nil && c.cursor.behind > 0, confirmed)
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
	if c.cursor.ties == 0 {
		c.gaps.opened = time.Time{}
	}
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
		if c.gaps.opened.IsZero() {
			c.gaps.opened = time.Now()
		}
		go c.watchRotation(ctx, cancel)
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
		if !Pause(ctx, stallTimeout) {
			return
		}
		// A slow reader of our own output is not the node's fault.
		if !c.writing.Load() && c.linesRead.Load() == before {
			cancel(errStalled)
		}
	}
}

// watchRotation ends a stream that stays silent although the node has lines in a newer file.
func (c *logCopier) watchRotation(ctx context.Context, cancel context.CancelCauseFunc) {
	for {
		before, wasBehind := c.linesRead.Load(), c.gaps.newerFile() != nil
		if !Pause(ctx, rotationCheckPeriod) {
			return
		}
		// Once the container has ended the stream ends by itself, and its silence may be the node's search for the place.
		if wasBehind && c.container.Err() == nil && !c.writing.Load() && c.linesRead.Load() == before {
			cancel(errOldFile)
		}
		_ = c.lookAtNewestFile(ctx) // The next look makes up for one that fails.
	}
}

// lookAtNewestFile reads the first line that the node still serves.
func (c *logCopier) lookAtNewestFile(ctx context.Context) error {
	if !c.gaps.mayRotate() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, stallTimeout)
	defer cancel()
	stream, err := c.open(ctx, &corev1.PodLogOptions{Timestamps: true, LimitBytes: new(int64(firstLineBytes))})
	if err != nil {
		return err
	}
	defer stream.Close()
	stamped, err := bufio.NewReader(io.LimitReader(stream, firstLineBytes)).ReadBytes('\n')
	switch stamp, line, ok := splitStamp(stamped); {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case ok:
		c.gaps.newestFile.Store(&stampedLine{stamp, line})
	case len(stamped) > 0:
		return errLogGone
	}
	return nil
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
		c.copyLine(stampedLine{stamp, line})
		c.linesRead.Add(1)
		c.writing.Store(false)
	}
}

func (c *logCopier) copyLine(line stampedLine) {
	c.gaps.catchUp()
	if c.cursor.behind == 0 && c.gaps.startsOver(line) {
		c.cursor.rewind()
	}
	isNew, placeLost := c.cursor.advance(line.stamp)
	if !isNew {
		return
	}
	if placeLost && len(c.unfinished) > 0 {
		// No stream will repeat it.
		c.write(c.unfinished)
	}
	c.drained, c.unfinished, c.refusals = false, nil, 0
	c.gaps.add(line, placeLost)
	c.write(line.text)
}

// splitStamp separates a line from the time that the kubelet put before it.
func splitStamp(stamped []byte) (stamp time.Time, line []byte, ok bool) {
	prefix, line, _ := bytes.Cut(stamped, []byte(" "))
	stamp, err := time.Parse(time.RFC3339Nano, string(prefix))
	return stamp, line, err == nil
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
}

// rewind prepares for a new stream, and returns the time at which to open it.
func (c *logCursor) rewind() *metav1.Time {
	c.behind = c.ties
	if c.ties == 0 {
		return nil
	}
	return &metav1.Time{Time: c.last.Add(-time.Second)}
}

// advance takes the time of a stream's next line, and says whether that is new and not a repeat.
// placeLost is true if the place has vanished, because the node rotated the log.
func (c *logCursor) advance(stamp time.Time) (isNew, placeLost bool) {
	if c.behind > 0 {
		if stamp.Equal(c.last) {
			c.behind--
		}
		if !stamp.After(c.newest) {
			return false, false
		}
		c.behind, placeLost = 0, true
	}
	if !stamp.Equal(c.last) {
		c.last, c.ties = stamp, 0
	}
	c.ties++
	if stamp.After(c.newest) {
		c.newest = stamp
	}
	return true, placeLost
}
