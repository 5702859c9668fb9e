package follow

import (
	"bytes"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// RecordTimeout outlasts the manager's tries to save a log.
	RecordTimeout = 35 * time.Second
	// RecordPollPeriod is how often a record that is being written is read again.
	RecordPollPeriod = 500 * time.Millisecond
)

// RecordReader returns a run's record, or nil if there is none.
type RecordReader func(ctx context.Context, run int32) (*v1alpha1.RunRecord, error)

// recordSource reads a run's record when a log is wanted from it.
type recordSource struct {
	latest atomic.Pointer[v1alpha1.RunRecord]
	// status is the engine's latest.
	status atomic.Pointer[v1alpha1.RunEngineStatus]
}

// mayExist is false if the status says that the run has no record.
func (s *recordSource) mayExist(run int32) bool {
	status := s.status.Load()
	return status == nil || status.Run != run || status.Record != nil
}

// RecordIsBeingWritten is true while the manager may yet save the log of a pod that has just gone.
func RecordIsBeingWritten(status *v1alpha1.RunEngineStatus) bool {
	record := status.Record
	return record != nil && record.Message == "" && (record.State == v1alpha1.RecordOpen || record.State == v1alpha1.RecordSealing)
}

// isBeingWritten is false once the attempt is over, since its logs are saved before the next begins.
func (s *recordSource) isBeingWritten(l *podLog) bool {
	status := s.status.Load()
	return status != nil && status.Run == l.run && status.Attempt == l.attempt && RecordIsBeingWritten(status)
}

// settles reports whether the latest record says all that it ever will of a log.
func (s *recordSource) settles(pod, container string) bool {
	record := s.latest.Load()
	return record != nil && (record.Sealed || recordedLogOf(record, pod, container) != nil)
}

// refresh reads the record until it has a log, or is not going to.
func (s *recordSource) refresh(ctx context.Context, read RecordReader, l *podLog, container string, mayComeLater bool) error {
	if s.settles(l.pod, container) {
		return nil
	}
	deadline := time.Now().Add(RecordTimeout)
	return wait.PollUntilContextCancel(ctx, RecordPollPeriod, true, func(ctx context.Context) (bool, error) {
		last := !mayComeLater || !logGone(l.err) || !s.isBeingWritten(l) || time.Now().After(deadline)
		record, err := read(ctx, l.run)
		if err != nil && (last || !IsTransient(err)) {
			return false, err
		}
		if record != nil {
			s.latest.Store(record)
		}
		return last || s.settles(l.pod, container), nil
	})
}

// placeBytes is enough of the text before a place to tell it from others.
const placeBytes = 256

// shownText is how far a log has been passed on.
type shownText struct {
	size int64
	end  []byte
}

func (s *shownText) add(line []byte) {
	s.size += int64(len(line))
	s.end = append(s.end[:0], line[max(len(line)-placeBytes, 0):]...)
}

// restOf is the part of a recorded log that has not been shown. It reports false if the place cannot be found in it.
func (s shownText) restOf(whole []byte, gap *v1alpha1.LogGap) ([]byte, bool) {
	place := s.size
	if gap != nil && place > int64(gap.Offset) {
		if gap.Offset < 0 || int(gap.Offset) >= len(whole) {
			return nil, false
		}
		intoTail := place - int64(gap.Offset) - gap.Bytes
		if intoTail <= 0 {
			return whole[gap.Offset:], true
		}
		// The line that marks the gap may begin with a line break of its own.
		_, tail, _ := bytes.Cut(whole[gap.Offset+1:], []byte("\n"))
		whole, place = tail, intoTail
	}
	if place > int64(len(whole)) || !bytes.HasSuffix(whole[:place], s.end[max(int64(len(s.end))-place, 0):]) {
		return nil, false
	}
	return whole[place:], true
}

// holdsNothing is true of a log that could not be read, and has at most the line that marks its gap.
func holdsNothing(log *v1alpha1.RecordedLog, whole []byte) bool {
	_, tail, _ := bytes.Cut(whole, []byte("\n"))
	return log.Problem != "" && (len(whole) == 0 || log.Gap != nil && log.Gap.Offset == 0 && len(tail) == 0)
}

// recordedLogOf finds the log of a pod's container, or of its runner if none is named. If the pod
// went before any was read, it finds the entry that says so.
func recordedLogOf(record *v1alpha1.RunRecord, pod, container string) *v1alpha1.RecordedLog {
	if record == nil {
		return nil
	}
	i := slices.IndexFunc(record.Logs, func(log v1alpha1.RecordedLog) bool {
		return log.Pod == pod && (log.Container == container || log.Container == "" || container == "" && log.Main)
	})
	if i < 0 {
		return nil
	}
	return &record.Logs[i]
}
