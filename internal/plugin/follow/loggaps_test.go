package follow

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

var containerStart = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // Where synctest's clock begins.

// logFile has lines of that size, named as in a1 and a2, which begin that long after the container's start.
func logFile(name string, after time.Duration, count, size int) (lines []logLine) {
	for i := range count {
		stamp := containerStart.Add(after + time.Duration(i)*time.Millisecond)
		lines = append(lines, logLine{stamp, fmt.Sprint(name, i+1) + strings.Repeat(" ", size) + "\n"})
	}
	return lines
}

func namesOf(lines ...[]logLine) (names []string) {
	for _, line := range slices.Concat(lines...) {
		names = append(names, strings.TrimSpace(line.text))
	}
	return names
}

// rotatingNode sends the first stream as the test has it, and serves its newest file to any other.
type rotatingNode struct {
	firstStream, newest []logLine
	// gone is true if the pod is deleted after the first stream.
	gone bool
	// runs is how long the container goes on. A stream that follows it stays open till then.
	runs time.Duration

	streams atomic.Int32
}

func (n *rotatingNode) open(ctx context.Context, options *corev1.PodLogOptions) (io.ReadCloser, error) {
	lines := n.newest
	if n.streams.Add(1) == 1 {
		lines = n.firstStream
	} else if n.gone {
		return nil, apierrors.NewNotFound(corev1.Resource("pods"), "p")
	}
	reader, writer := io.Pipe()
	go func() {
		_, err := io.WriteString(writer, serve(lines, options))
		if err == nil && options.Follow {
			select {
			case <-time.After(time.Until(containerStart.Add(n.runs))):
			case <-ctx.Done():
				err = ctx.Err()
			}
		}
		writer.CloseWithError(err)
	}()
	return reader, nil
}

func TestARotationNeverCostsLinesInSilence(t *testing.T) {
	const mebibyte, second = 1 << 20, time.Second
	var (
		a, b, c = logFile("a", 0, 3, mebibyte), logFile("b", 20*second, 3, 1), logFile("c", 30*second, 3, 1)
		full    = logFile("a", 0, 11, mebibyte)
		flood   = logFile("a", 900*time.Millisecond, 3, mebibyte)
		slow    = logFile("a", 4*second, 3, 1)
	)
	for name, tc := range map[string]struct {
		node *rotatingNode
		// opens is when the first stream does, and by is when all must have been printed, if that matters.
		opens, by time.Duration
		printed   []string
		gaps      []string
	}{
		"no rotation": {node: &rotatingNode{firstStream: full, newest: full, runs: time.Minute}, printed: namesOf(full)},
		"the stream skips the end of the old file": {
			node:    &rotatingNode{firstStream: slices.Concat(a[:2], b), newest: b, runs: time.Minute},
			printed: namesOf(a[:2], b), gaps: []string{`before the line "b1" of 2000-01-01T00:00:20.000Z`},
		},
		"it does so just before the container's end": {
			node:    &rotatingNode{firstStream: slices.Concat(a[:2], b), newest: b, runs: second},
			printed: namesOf(a[:2], b), gaps: []string{`before the line "b1"`},
		},
		"it stays on the old file": {
			node: &rotatingNode{firstStream: a, newest: b, runs: time.Hour}, by: 9 * second,
			printed: namesOf(a, b), gaps: []string{`before the line "b1"`},
		},
		"it ends with the old file, and a whole file lies between": {
			node:    &rotatingNode{firstStream: a, newest: c, runs: second},
			printed: namesOf(a, c), gaps: []string{`before the line "c1"`},
		},
		"it ends with the old file, and the newest is empty": {
			node:    &rotatingNode{firstStream: a, runs: second},
			printed: namesOf(a), gaps: []string{`after the line "a3"`},
		},
		"it sends a file twice": {
			node:    &rotatingNode{firstStream: slices.Concat(a[:2], a), newest: a, runs: second},
			printed: namesOf(a),
		},
		"the pod goes before a full file can be checked": {
			node:    &rotatingNode{firstStream: full, gone: true, runs: second},
			printed: namesOf(full), gaps: []string{`around the line "a11"`},
		},
		"the pod goes with a log too short to rotate": {node: &rotatingNode{firstStream: a, gone: true, runs: second}, printed: namesOf(a)},
		"the reader comes late": {
			node: &rotatingNode{firstStream: b, newest: b}, opens: time.Minute,
			printed: namesOf(b), gaps: []string{`nothing before the line "b1"`},
		},
		"the reader comes late to an empty file": {node: &rotatingNode{}, opens: time.Minute, gaps: []string{"is empty on the node"}},
		"the reader comes late to a whole log":   {node: &rotatingNode{firstStream: a, newest: a}, opens: time.Minute, printed: namesOf(a)},
		"a flood has begun before the first stream": {
			node: &rotatingNode{firstStream: flood, newest: flood}, opens: second,
			printed: namesOf(flood), gaps: []string{`nothing before the line "a1"`},
		},
		"a runner that is slow to speak": {node: &rotatingNode{firstStream: slow, newest: slow, runs: time.Minute}, opens: 3 * second, printed: namesOf(slow)},
		"a runner that never speaks":     {node: &rotatingNode{runs: time.Minute}, opens: 3 * second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(tc.opens)
				container, end := context.WithDeadline(t.Context(), containerStart.Add(tc.node.runs))
				defer end()
				var printed, gaps []string
				log := &logCopier{open: tc.node.open, follow: true, container: container, write: func(line []byte) {
					printed = append(printed, strings.TrimSpace(string(line)))
					if tc.by > 0 && time.Since(containerStart) > tc.by {
						t.Errorf("%.5s came after %s", line, time.Since(containerStart))
					}
				}}
				log.gaps.started, log.gaps.warn = containerStart, func(gap string) { gaps = append(gaps, gap) }
				if err := log.copy(t.Context()); err != nil || !slices.Equal(printed, tc.printed) {
					t.Errorf("printed %q with the error %v, want %q", printed, err, tc.printed)
				}
				if !slices.EqualFunc(gaps, tc.gaps, strings.Contains) {
					t.Errorf("warned of %q, want %q", gaps, tc.gaps)
				}
			})
		})
	}
}

func TestABurstThatLastsUntilTheExitMayBeCutShort(t *testing.T) {
	const kibibyte = 1 << 10
	burst := logFile("a", 950*time.Millisecond, 100, kibibyte)
	for name, tc := range map[string]struct {
		lines    []logLine
		finished time.Duration
		want     string
	}{
		"a burst until the exit":  {burst, time.Second, `after the line "a100"`},
		"a pause before the exit": {burst, 2 * time.Second, ""},
		"a line after a pause":    {slices.Concat(burst, logFile("b", 3*time.Second, 1, 1)), 3 * time.Second, ""},
		"less than a pipe holds":  {burst[40:], time.Second, ""},
	} {
		t.Run(name, func(t *testing.T) {
			var got string
			gaps := &gapFinder{warn: func(gap string) { got += gap }}
			for _, line := range tc.lines {
				gaps.add(stampedLine{line.stamp, []byte(line.text)}, false)
			}
			gaps.checkExit(containerStart.Add(tc.finished))
			if (got == "") != (tc.want == "") || !strings.Contains(got, tc.want) {
				t.Errorf("warned %q, want %q", got, tc.want)
			}
		})
	}
}
