package follow

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"pgregory.net/rapid"
)

// Pass -rapid.seed=0 for a random seed, and -rapid.checks for a longer search.
func init() {
	utilruntime.Must(errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")))
}

type logLine struct {
	stamp time.Time
	text  string
}

// serve writes a log as a kubelet does, which rounds the time asked for down to a second.
func serve(lines []logLine, options *corev1.PodLogOptions) string {
	var stream strings.Builder
	for _, line := range lines {
		if options.SinceTime == nil || !line.stamp.Before(options.SinceTime.Truncate(time.Second)) {
			fmt.Fprintf(&stream, "%s %s", line.stamp.Format(time.RFC3339Nano), line.text)
		}
	}
	return stream.String()
}

func broken(stream string) io.Reader {
	return io.MultiReader(strings.NewReader(stream), iotest.ErrReader(io.ErrUnexpectedEOF))
}

// copyLog copies the log of a container that has ended. open is told which try it is, from 0.
func copyLog(ctx context.Context, open func(try int, options *corev1.PodLogOptions) (io.Reader, error)) (printed string, gap bool, err error) {
	ended, end := context.WithCancel(ctx)
	end()
	try := -1
	log := &logCopier{follow: true, container: ended, write: func(line []byte) { printed += string(line) }}
	log.gaps.warn = func(string) { gap = true }
	log.open = func(_ context.Context, options *corev1.PodLogOptions) (io.ReadCloser, error) {
		try++
		stream, err := open(try, options)
		return io.NopCloser(stream), err
	}
	err = log.copy(ctx)
	return printed, gap, err
}

func TestEachLineIsPrintedOnceWhereverTheConnectionDrops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			lines []logLine
			want  string
			clock = time.Unix(1e9, 0).UTC()
		)
		// The lines of one write share their time, and those of stdout and stderr can pass each other.
		for i, pause := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, 1, 300, 2500}), 1, 30).Draw(t, "milliseconds between lines") {
			stamp := clock.Add(time.Duration(pause) * time.Millisecond)
			clock = stamp
			if pause > 1 && rapid.Bool().Draw(t, "overtaken") {
				stamp = stamp.Add(-time.Duration(pause)*time.Millisecond - time.Duration(i+1))
			}
			lines = append(lines, logLine{stamp, fmt.Sprintln("line", i%3)})
		}
		lines[len(lines)-1].text = rapid.SampledFrom([]string{"last\n", "no newline"}).Draw(t, "last line")
		for _, line := range lines {
			want += line.text
		}
		cuts := rapid.SliceOfN(rapid.IntRange(0, 100), 0, 6).Draw(t, "percent sent")

		rapid.SyncTest(t, func(t *rapid.T) {
			got, gap, err := copyLog(t.Context(), func(try int, options *corev1.PodLogOptions) (io.Reader, error) {
				stream := serve(lines, options)
				if try < len(cuts) {
					return broken(stream[:len(stream)*cuts[try]/100]), nil
				}
				return strings.NewReader(stream), nil
			})
			if err != nil || got != want || gap {
				t.Fatalf("printed %q with gap=%t and the error %v, want %q", got, gap, err, want)
			}
		})
	})
}

func TestALogThatWasRotatedMeanwhileHasAGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lines := []logLine{{time.Unix(1, 0), "a\n"}, {time.Unix(2, 0), "b\n"}, {time.Unix(3, 0), "c\n"}}
		got, gap, err := copyLog(t.Context(), func(try int, options *corev1.PodLogOptions) (io.Reader, error) {
			if try == 0 {
				return broken(serve(lines[:1], options)), nil
			}
			return strings.NewReader(serve(lines[2:], options)), nil
		})
		if got != "a\nc\n" || !gap || err != nil {
			t.Errorf("printed %q with gap=%t and the error %v, want a and c with a gap", got, gap, err)
		}
	})
}

func TestALineThatARotationSplitsIsWhole(t *testing.T) {
	lines := []logLine{{time.Unix(1, 0), "a\n"}, {time.Unix(2, 0), "one "}, {time.Unix(3, 0), "line\n"}}
	var got string
	log := &logCopier{write: func(line []byte) { got += string(line) }}
	log.gaps.warn = func(string) {}
	for _, file := range [][]logLine{lines[:2], lines[2:]} {
		stream := serve(file, &corev1.PodLogOptions{SinceTime: log.cursor.rewind()})
		if err := log.copyLines(bufio.NewReader(strings.NewReader(stream))); err != nil {
			t.Fatal(err)
		}
	}
	if got != "a\none line\n" {
		t.Errorf("printed %q", got)
	}
}

func TestALogThatCannotBeHadEndsTheCopy(t *testing.T) {
	for name, tc := range map[string]struct {
		stream string
		err    error
		gone   bool
	}{
		"the pod is gone":             {err: apierrors.NewNotFound(corev1.Resource("pods"), "p"), gone: true},
		"the node lost the container": {stream: "unable to retrieve container logs for containerd://1", gone: true},
		"the node is down":            {err: apierrors.NewInternalError(errors.New("no route to host"))},
		"the user may not read it":    {err: apierrors.NewForbidden(corev1.Resource("pods"), "p", errors.New("no"))},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				got, _, err := copyLog(t.Context(), func(int, *corev1.PodLogOptions) (io.Reader, error) { return strings.NewReader(tc.stream), tc.err })
				if got != "" || err == nil || logGone(err) != tc.gone {
					t.Errorf("printed %q with the error %v, want nothing and gone=%t", got, err, tc.gone)
				}
			})
		})
	}
}
