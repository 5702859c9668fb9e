package follow

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// maxCopies is one for each worker, so that none waits to tell its result to a reader that has left.
const maxCopies = 100

var errNotInRecord = errors.New("the record does not have the log")

// RunLog passes on the logs of a run's pods, one after the other. It follows an attempt's workers side by side.
type RunLog struct {
	// Pods is nil if only the record is to be read.
	Pods     corev1client.PodInterface
	Listener Listener
	// All selects every attempt and teardown, each under a heading. Otherwise OnlyAttempt
	// selects one runner, or if it is 0, FromAttempt selects the first of several.
	All                      bool
	OnlyAttempt, FromAttempt int32
	// Worker, unless it is nil, selects one runner of each attempt. Otherwise each line of a worker has its name.
	Worker *int32
	// Container is the one to read in each pod. It is the runner if empty.
	Container string
	// Records, unless it is nil, has the logs that the pods no longer give.
	Records RecordReader

	logs    podLogs
	records recordSource
	// headings and workerWarnings are shared by the voices of all pods.
	headings       map[podPosition]func()
	workerWarnings atomic.Int32
	// copied gets the result of each copy, for finishCopy.
	copied chan copyResult
}

type copyResult struct {
	log *podLog
	err error
}

// podsOf selects an engine's runner and teardown pods, which its status may not name yet.
func (r *RunLog) podsOf(engine *v1alpha1.RunEngine) *cache.ListWatch {
	return Select(r.Pods, metav1.ListOptions{LabelSelector: fmt.Sprintf("%s=%s,%s", v1alpha1.LabelEngineUID, engine.UID, v1alpha1.LabelRole)})
}

// ListPods finds the engine's pods as they are now.
func (r *RunLog) ListPods(ctx context.Context, engine *v1alpha1.RunEngine) error {
	_, err := List(ctx, r.podsOf(engine), ObjectsPerPage, func(pod *corev1.Pod) { r.logs.updateFromPod(pod, false, r.Container) })
	return err
}

func (r *RunLog) updateFromStatus(status *v1alpha1.RunEngineStatus) {
	r.logs.updateFromStatus(status)
	r.records.status.Store(status)
}

// AddRecord adds the pods of the run's record.
func (r *RunLog) AddRecord(record *v1alpha1.RunRecord) {
	r.logs.updateFromRecord(record)
	r.records.latest.Store(record)
}

// RecordUsed is the record in which a log was looked for, if any.
func (r *RunLog) RecordUsed() *v1alpha1.RunRecord {
	if slices.ContainsFunc(r.logs, func(l *podLog) bool { return l.askedRecord }) {
		return r.records.latest.Load()
	}
	return nil
}

// Unread reports whether an error has kept back a log which may still exist.
func (r *RunLog) Unread() bool {
	return slices.ContainsFunc(r.logs, func(l *podLog) bool { return l.err != nil && !logGone(l.err) && !l.fromRecord })
}

// Read reports whether any log has come from a pod or from the record.
func (r *RunLog) Read() bool {
	return slices.ContainsFunc(r.logs, func(l *podLog) bool { return l.fromRecord || l.copier != nil && l.err == nil || l.shown.size > 0 })
}

// CopySoFar passes on what the run has logged until now, and does not follow it.
// Without a status, the engine is gone and only the record is read.
func (r *RunLog) CopySoFar(ctx context.Context, status *v1alpha1.RunEngineStatus, run int32) {
	if status != nil {
		r.updateFromStatus(status)
	}
	r.logs.closeRun(run)
	for r.advance(ctx, run, false); r.isCopying(); r.advance(ctx, run, false) {
		r.finishCopy(<-r.copied)
	}
}

// Exists reports whether a selected pod of the run has had anything to show.
func (r *RunLog) Exists(run int32) bool {
	return slices.ContainsFunc(r.selected(run), func(l *podLog) bool {
		if r.Container != "" {
			return l.fromRecord || l.chosen != nil && l.chosen.started
		}
		return l.fromRecord || l.started || l.output != ""
	})
}

func (r *RunLog) selected(run int32) podLogs {
	return slices.DeleteFunc(slices.Clone(r.logs), func(l *podLog) bool {
		switch {
		case l.run != run, l.try == 0 && r.Worker != nil && l.worker != *r.Worker:
			return true
		case r.All:
			return false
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

func (r *RunLog) isCopying() bool {
	return slices.ContainsFunc(r.logs, func(l *podLog) bool { return l.copying })
}

// advance goes as far through the run's logs as it can without waiting.
func (r *RunLog) advance(ctx context.Context, run int32, follow bool) {
	var unfinished *podLog
	for _, l := range r.pending(run) {
		if unfinished != nil && (!follow || unfinished.podPosition != l.podPosition) {
			return
		}
		r.advanceLog(ctx, l, follow)
		if !l.done {
			unfinished = l
		}
	}
}

func (r *RunLog) advanceLog(ctx context.Context, l *podLog, follow bool) {
	switch {
	case slices.ContainsFunc(r.logs, func(other *podLog) bool { return other.copying && (other == l || other.podPosition != l.podPosition) }):
	case l.pod == "":
		l.done = l.settled
	case l.chosen != nil && !l.chosen.exists:
		l.done = true
	case l.hasLog() && l.copier == nil && !l.askedRecord && r.Pods != nil:
		r.beginCopy(ctx, l, follow)
	case !l.settled:
	case l.askedRecord || !r.mayBeInRecord(l):
		r.fallBackOnStatus(l)
	case !slices.ContainsFunc(r.logs, func(other *podLog) bool { return other.copying && other.askedRecord }):
		// One at a time, so that one read of the record serves all workers.
		r.beginCopyFromRecord(ctx, l)
	}
}

func (r *RunLog) inBackground(l *podLog, copyLog func() error) {
	if r.copied == nil {
		r.copied = make(chan copyResult, maxCopies)
	}
	l.copying = true
	go func() { r.copied <- copyResult{l, copyLog()} }()
}

func (r *RunLog) beginCopy(ctx context.Context, l *podLog, follow bool) {
	voice := r.voiceOf(l)
	voice.heading()
	l.copier = &logCopier{open: logOpener(r.Pods, l.pod, cmp.Or(r.Container, l.container)), follow: follow, container: l.lifetime}
	l.copier.write = func(line []byte) {
		l.shown.add(line)
		voice.line(line)
	}
	if r.Container == "" {
		l.copier.gaps.started, l.copier.gaps.finished = l.startTime, l.finishTime
	}
	subject := "The log of pod " + l.pod + " "
	l.copier.gaps.warn = func(gap string) { voice.Warn(subject + gap) }
	r.inBackground(l, func() error { return l.copier.copy(ctx) })
}

func (r *RunLog) finishCopy(result copyResult) {
	l, err := result.log, result.err
	l.copying = false
	if l.askedRecord {
		l.fromRecord, l.done = err == nil, err == nil
		if err != nil && !errors.Is(err, errNotInRecord) {
			r.voiceOf(l).Warn(describe.Because("The run's record cannot be read", err))
		}
		return
	}
	l.err, l.done = err, err == nil
	if l.done && r.Container == "" {
		l.copier.gaps.checkExit(l.finishTime)
	}
	if l.err != nil && !logGone(l.err) {
		r.voiceOf(l).Warn(describe.Because("The log of pod "+l.pod+" cannot be read", l.err))
	}
}

func (r *RunLog) mayBeInRecord(l *podLog) bool {
	// Another container may have run in a pod whose runner never did.
	mayHaveLog := l.hasLog() || r.Container != "" && l.chosen == nil
	return mayHaveLog && r.Records != nil && r.records.mayExist(l.run)
}

// beginCopyFromRecord passes on what the pod has not given.
func (r *RunLog) beginCopyFromRecord(ctx context.Context, l *podLog) {
	l.askedRecord = true
	// Follow goes on updating l.
	state, voice := *l, r.voiceOf(l)
	r.inBackground(l, func() error { return r.copyFromRecord(ctx, &state, voice) })
}

func (r *RunLog) copyFromRecord(ctx context.Context, l *podLog, voice logVoice) error {
	if err := r.records.refresh(ctx, r.Records, l, r.Container); err != nil {
		return err
	}
	log := recordedLogOf(r.records.latest.Load(), l.pod, r.Container)
	if log == nil {
		return errNotInRecord
	}
	whole, err := record.Read(log)
	if err != nil {
		return err
	}
	rest, found := l.shown.restOf(whole, log.Gap)
	if holdsNothing(log, whole) {
		rest, found = nil, false
	}
	voice.heading()
	for line := range bytes.Lines(rest) {
		voice.line(line)
	}
	if log.Problem != "" {
		voice.Warn("The record's log of pod " + l.pod + " is not whole: " + log.Problem)
	}
	if !found {
		return errNotInRecord
	}
	return nil
}

// fallBackOnStatus passes on what the status kept of a pod whose log could not be had.
func (r *RunLog) fallBackOnStatus(l *podLog) {
	l.done = true
	voice, cause := r.voiceOf(l), "The log of pod "+l.pod+" is gone"
	if l.err != nil && !logGone(l.err) {
		cause = "The log of pod " + l.pod + " was not read"
	}
	switch hasLines := l.copier != nil && l.copier.cursor.ties > 0; {
	case r.Container != "":
		// The status keeps only the runner's output.
		if hasLines || l.chosen == nil && l.try == 0 {
			voice.Warn("Pod " + l.pod + " is gone, and what container " + r.Container + " wrote there may be missing.")
		}
	case !l.started && l.output != "":
		voice.Note("Pod " + l.pod + " never started its runner. The output of its init container:")
		voice.Quote(l.output)
	case !l.started:
	case hasLines && l.output != "":
		voice.Warn(cause + ", and its end may be missing above. The engine's status kept this:")
		voice.Quote(l.output)
	case hasLines:
		voice.Warn(cause + ", and its end may be missing above.")
	case l.output == "":
		voice.Warn(cause + ", and the engine's status kept no output.")
	default:
		voice.Warn(cause + ". This is the last output that the engine's status kept:")
		for line := range strings.Lines(l.output) {
			voice.line([]byte(line))
		}
	}
}
