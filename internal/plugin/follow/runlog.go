package follow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	// maxCopies is how many logs are read at once: one for each worker of a short queue.
	maxCopies = enginestate.ShortQueue
	// maxCopiesOfLongQueue leaves the rest to the workers that have failed.
	maxCopiesOfLongQueue = maxCopies / 2
	// maxAsksOfLongQueue is about as many logs of failed workers as a record has room for.
	maxAsksOfLongQueue = enginestate.ShortQueue
)

// RunLog passes on the logs of a run's pods, one after the other. It follows an attempt's workers side by side.
type RunLog struct {
	// Pods is nil if only the record is to be read.
	Pods     corev1client.PodInterface
	Listener Listener
	// Tap may be nil.
	Tap Tap
	// All selects every attempt and teardown, each under a heading. Otherwise OnlyAttempt
	// selects one runner, counted within its step. If that is 0, FromAttempt selects the first of
	// several, counted through the run, and the last of each step before it.
	All                      bool
	OnlyAttempt, FromAttempt int32
	// Step, if set, leaves out the other steps and the teardown.
	Step string
	// Worker or Value, if set, selects one worker of each attempt. Otherwise each line of a worker has its name.
	Worker *int32
	Value  string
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
	// ofForgotten sums up the logs that a long queue is done with.
	ofForgotten logResult
	// asksOfLongQueue counts the logs that were looked for in its record.
	asksOfLongQueue int
	toldOfLongQueue bool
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

// AddValues takes those of a step's workers in order, as a status has them. Neither that nor the record keeps all of a long queue's.
func (r *RunLog) AddValues(run int32, step string, values []string) {
	for worker, value := range values {
		r.logs.noteValue(workerOfStep{stepOfRun{run, step}, int32(worker)}, value)
	}
}

// AddRecord adds the pods of the run's record.
func (r *RunLog) AddRecord(record *v1alpha1.RunRecord) {
	r.logs.updateFromRecord(record)
	r.records.latest.Store(record)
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

// OfOneWorker reports whether one was selected.
func (r *RunLog) OfOneWorker() bool {
	return r.Worker != nil || r.Value != ""
}

func (r *RunLog) selects(l *podLog, run int32) bool {
	switch {
	case l.run != run, l.try == 0 && r.Worker != nil && l.worker != *r.Worker, l.try == 0 && r.Value != "" && r.logs.valueOf(l) != r.Value:
		return false
	case r.Step != "" && l.step != r.Step, r.Step == "" && r.OfOneWorker() && l.step != "" && !l.numbered:
		return false
	case r.All:
		return true
	case r.OnlyAttempt > 0:
		return l.try == 0 && r.logs.attemptInStep(l) == r.OnlyAttempt
	}
	return l.try == 0 && (l.attempt >= r.FromAttempt || r.logs.isLastOfStep(l))
}

func (r *RunLog) selected(run int32) []*podLog {
	return slices.DeleteFunc(slices.Clone(r.logs.all), func(l *podLog) bool { return !r.selects(l, run) })
}

// pending is the selected logs that are known, and not yet passed on in full.
func (r *RunLog) pending(run int32) []*podLog {
	return slices.DeleteFunc(r.selected(run), func(l *podLog) bool { return l.done })
}

// knowsAllPods reports whether the attempt or the step that was selected has had its pods, and gets no more.
func (r *RunLog) knowsAllPods(run int32) bool {
	if r.OnlyAttempt == 0 || r.stepHasPassed(run) {
		return r.stepHasPassed(run)
	}
	selected := r.selected(run)
	return len(selected) > 0 && selected[0].podPosition != r.logs.growing
}

func (r *RunLog) isCopying() bool {
	return slices.ContainsFunc(r.logs.all, func(l *podLog) bool { return l.copying })
}

// copies sums up those under way, which are all of one position.
type copies struct {
	count    int
	position podPosition
	ofRecord bool
}

func (c *copies) add(l *podLog) {
	if l.copying {
		c.count, c.position, c.ofRecord = c.count+1, l.podPosition, c.ofRecord || l.askedRecord
	}
}

// advance goes as far through the run's logs as it can without waiting.
func (r *RunLog) advance(ctx context.Context, run int32, follow bool) {
	var underWay copies
	for _, l := range r.logs.all {
		underWay.add(l)
	}
	r.explainLongQueue(stepOfRun{run, r.Step})
	var unfinished *podLog
	for _, l := range r.pending(run) {
		if unfinished != nil && (!follow || unfinished.podPosition != l.podPosition) {
			break
		}
		r.explainLongQueue(l.stepOfRun())
		if !l.copying && (unfinished == nil || !unfinished.ofSameWorker(l.podKey)) {
			r.advanceLog(ctx, l, follow, underWay)
			underWay.add(l)
		}
		if !l.done {
			unfinished = l
		}
	}
	r.forgetWhatIsOver(run)
}

func (r *RunLog) advanceLog(ctx context.Context, l *podLog, follow bool, underWay copies) {
	expendable, room := r.logs.isOfLongQueue(l) && !l.failed, maxCopies
	if expendable {
		room = maxCopiesOfLongQueue
	}
	podMayHaveIt := l.hasLog() && l.copier == nil && !l.askedRecord && r.Pods != nil && (!l.deleted || !r.logs.isOfLongQueue(l))
	switch {
	case underWay.count > 0 && underWay.position != l.podPosition:
	case l.pod == "":
		l.done = l.settled
	case l.chosen != nil && !l.chosen.exists:
		l.done = true
	case underWay.count >= room:
		l.done = expendable && l.settled
	case podMayHaveIt:
		r.beginCopy(ctx, l, follow)
	case !l.settled:
	case l.askedRecord || !r.mayBeInRecord(l):
		r.fallBackOnStatus(l)
	case !underWay.ofRecord:
		// One at a time, so that one read of the record serves all workers.
		r.beginCopyFromRecord(ctx, l)
	}
}

// explainLongQueue takes the place of a warning for each log that is missed.
func (r *RunLog) explainLongQueue(of stepOfRun) {
	if of.run > 0 && r.logs.long.Has(of) && !r.toldOfLongQueue && !r.OfOneWorker() {
		r.toldOfLongQueue = true
		why := fmt.Sprintf("With over %d workers, those that succeed do not keep their pods, so not every log is shown.", enginestate.ShortQueue)
		r.Listener.Note(why)
		if r.Tap != nil {
			r.Tap.LacksPods(why)
		}
	}
}

func (r *RunLog) forgetWhatIsOver(run int32) {
	r.logs.forget(func(l *podLog) bool {
		if l.done {
			r.ofForgotten = r.ofForgotten.or(r.resultOf(l))
		}
		// Until its number is known, any run may be the one.
		return l.done || run > 0 && l.settled && !r.selects(l, run)
	})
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
		voice.tap.wrote(line)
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
	defer func() {
		if l.done {
			r.tapOf(l).ended()
		}
	}()
	if l.askedRecord {
		l.fromRecord, l.done = err == nil, err == nil
		if err != nil && !errors.Is(err, errNotInRecord) {
			r.voiceOf(l).Warn(describe.Because("The run's record cannot be read", err))
		}
		return
	}
	if err != nil && r.logs.isOfLongQueue(l) && l.settled && !l.failed && IsTransient(err) {
		// A node refuses in several ways while a pod is being removed.
		err = errLogGone
	}
	l.err, l.done = err, err == nil
	if l.done && r.Container == "" {
		l.copier.gaps.checkExit(l.finishTime)
	}
	if l.err != nil && !logGone(l.err) {
		r.voiceOf(l).Warn(describe.Because("The log of pod "+l.pod+" cannot be read", l.err))
	}
}
