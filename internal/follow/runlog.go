package follow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// RunLog passes on the logs of a run's pods, one after the other.
type RunLog struct {
	Pods     corev1client.PodInterface
	Listener Listener
	// All selects every attempt and teardown, each under a heading. Otherwise OnlyAttempt
	// selects one runner, or if it is 0, FromAttempt selects the first of several.
	All                      bool
	OnlyAttempt, FromAttempt int32
	// Err is the last error that kept back a log which may still exist.
	Err error

	logs podLogs
	// copying is the log under way. Its result arrives on copied, for finishCopy.
	copying *podLog
	copied  chan error
}

// ownPods selects an engine's runner and teardown pods, which its status may not name yet.
func ownPods(engine *v1alpha1.RunEngine) metav1.ListOptions {
	return metav1.ListOptions{LabelSelector: fmt.Sprintf("%s=%s,%s", v1alpha1.LabelEngineUID, engine.UID, v1alpha1.LabelRole)}
}

// ListPods finds the engine's pods as they are now.
func (r *RunLog) ListPods(ctx context.Context, engine *v1alpha1.RunEngine) error {
	_, err := list(ctx, r.Pods, ownPods(engine), r.logs.updateFromPod)
	return err
}

// CopySoFar passes on what the run has logged until now, and does not follow it.
func (r *RunLog) CopySoFar(ctx context.Context, status *v1alpha1.RunEngineStatus, run int32) {
	r.logs.updateFromStatus(status)
	r.logs.closeRun(run)
	for r.advance(ctx, run, false); r.copying != nil; r.advance(ctx, run, false) {
		r.finishCopy(<-r.copied)
	}
}

// Exists reports whether a selected pod of the run has had anything to show.
func (r *RunLog) Exists(run int32) bool {
	return slices.ContainsFunc(r.selected(run), func(l *podLog) bool { return l.started || l.output != "" })
}

func (r *RunLog) selected(run int32) podLogs {
	return slices.DeleteFunc(slices.Clone(r.logs), func(l *podLog) bool {
		switch {
		case l.run != run || r.All:
			return l.run != run
		case r.OnlyAttempt > 0:
			return l.try > 0 || l.attempt != r.OnlyAttempt
		}
		return l.try > 0 || l.attempt < r.FromAttempt
	})
}

// pending is the selected logs that are known, and not yet passed on in full.
func (r *RunLog) pending(run int32) podLogs {
	return slices.DeleteFunc(r.selected(run), func(l *podLog) bool { return l.done })
}

// advance goes as far through the run's logs as it can without waiting.
func (r *RunLog) advance(ctx context.Context, run int32, follow bool) {
	for _, l := range r.pending(run) {
		switch {
		case r.copying != nil:
			return
		case l.started && l.copier == nil:
			r.beginCopy(ctx, l, follow)
		case !l.recorded:
			return
		default:
			r.fallBackOnStatus(l)
		}
	}
}

func (r *RunLog) beginCopy(ctx context.Context, l *podLog, follow bool) {
	if r.All {
		r.Listener.News(l.heading())
	}
	l.copier = &logCopier{open: logOpener(r.Pods, l.pod, l.container), write: r.writerFor(l), follow: follow, container: l.lifetime}
	l.copier.gaps.started, l.copier.gaps.finished = l.startTime, l.finishTime
	subject := "The log of pod " + l.pod + " "
	l.copier.gaps.warn = func(gap string) { r.Listener.Warn(subject + gap) }
	r.copying, r.copied = l, make(chan error, 1)
	go func() { r.copied <- l.copier.copy(ctx) }()
}

func (r *RunLog) finishCopy(err error) {
	l := r.copying
	r.copying = nil
	l.err, l.done = err, err == nil
	if l.done {
		l.copier.gaps.checkExit(l.finishTime)
	}
	if l.err != nil && !logGone(l.err) {
		r.Err = l.err
		r.Listener.WarnOf("The log of pod "+l.pod+" cannot be read", l.err)
	}
}

// fallBackOnStatus passes on what the status kept of a pod whose log could not be had.
func (r *RunLog) fallBackOnStatus(l *podLog) {
	l.done = true
	cause := "The log of pod " + l.pod + " is gone"
	if !logGone(l.err) {
		cause = "The log of pod " + l.pod + " was not read"
	}
	switch hasLines := l.copier != nil && l.copier.cursor.ties > 0; {
	case !l.started && l.output != "":
		r.Listener.Note("Pod " + l.pod + " never started its runner. The output of its init container:")
		r.Listener.Quote(l.output)
	case !l.started:
	case hasLines && l.output != "":
		r.Listener.Warn(cause + ", and its end may be missing above. The engine's status kept this:")
		r.Listener.Quote(l.output)
	case hasLines:
		r.Listener.Warn(cause + ", and its end may be missing above.")
	case l.output == "":
		r.Listener.Warn(cause + ", and the engine's status kept no output.")
	default:
		r.Listener.Warn(cause + ". This is the last output that the engine's status kept:")
		for line := range strings.Lines(l.output) {
			r.writerFor(l)([]byte(line))
		}
	}
}

func (r *RunLog) writerFor(l *podLog) func(line []byte) {
	if l.try > 0 {
		return r.Listener.TeardownLine
	}
	return r.Listener.RunnerLine
}
