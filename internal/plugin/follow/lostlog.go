package follow

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/runengine/runengine/internal/model/record"
)

var errNotInRecord = errors.New("the record does not have the log")

func (r *RunLog) mayBeInRecord(l *podLog) bool {
	// Another container may have run in a pod whose runner never did.
	mayHaveLog := l.hasLog() || r.Container != "" && l.chosen == nil
	hadRoom := !r.logs.isOfLongQueue(l) || l.recorded || l.failed && r.asksOfLongQueue < maxAsksOfLongQueue
	return mayHaveLog && hadRoom && r.Records != nil && r.records.mayExist(l.run)
}

// beginCopyFromRecord passes on what the pod has not given.
func (r *RunLog) beginCopyFromRecord(ctx context.Context, l *podLog) {
	l.askedRecord = true
	// Follow goes on updating l.
	state, voice, long := *l, r.voiceOf(l), r.logs.isOfLongQueue(l)
	if long {
		r.asksOfLongQueue++
	}
	// A long queue's pod goes only when its log is saved, if it ever will be.
	r.inBackground(l, func() error { return r.copyFromRecord(ctx, &state, voice, !long) })
}

func (r *RunLog) copyFromRecord(ctx context.Context, l *podLog, voice logVoice, mayComeLater bool) error {
	if err := r.records.refresh(ctx, r.Records, l, r.Container, mayComeLater); err != nil {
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
	voice.tap.recorded(log, whole, rest)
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
	if r.logs.isOfLongQueue(l) && !r.OfOneWorker() && (!l.failed || l.output == "") {
		return
	}
	voice, cause := r.voiceOf(l), "The log of pod "+l.pod+" is gone"
	if l.err != nil && !logGone(l.err) {
		cause = "The log of pod " + l.pod + " was not read"
	}
	if l.step != "" && l.started && r.Container == "" {
		voice.heading()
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
		voice.tap.wrote([]byte(l.output))
		for line := range strings.Lines(l.output) {
			voice.line([]byte(line))
		}
	}
}
