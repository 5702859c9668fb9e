package follow

import (
	"context"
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
func (s *recordSource) refresh(ctx context.Context, read RecordReader, l *podLog, container string) error {
	if s.settles(l.pod, container) {
		return nil
	}
	deadline := time.Now().Add(RecordTimeout)
	return wait.PollUntilContextCancel(ctx, RecordPollPeriod, true, func(ctx context.Context) (bool, error) {
		last := !logGone(l.err) || !s.isBeingWritten(l) || time.Now().After(deadline)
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
