// Package latewriter goes on trying to write the records that a pass could not. It does so outside
// the workers, so a write that hangs holds up no engine, and a record can still come when its engine is gone.
package latewriter

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const (
	// maxBytes bounds the records that wait, and namespaceBytes leaves room for other namespaces.
	maxBytes       = 32 << 20
	namespaceBytes = maxBytes / 4

	tryTimeout = 35 * time.Second
	// answerLifetime is how long an answer waits for its engine's pass.
	answerLifetime = time.Minute
)

var errFull = errors.New("too many other records are waiting to be written")

// Writer must be started before its first use.
type Writer struct {
	mu     sync.Mutex
	ctx    context.Context
	wake   func(types.NamespacedName)
	writes map[snapshot.Run]*answer
	bytes  int
	// bytesIn is by namespace.
	bytesIn map[string]int
}

// answer is that to the latest try.
type answer struct {
	saved snapshot.SavedRecord
	err   error
}

// Start gives the writer its lifetime, and a way to tell an engine that its record's tries are over.
func (w *Writer) Start(ctx context.Context, wake func(types.NamespacedName)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ctx, w.wake, w.writes, w.bytesIn = ctx, wake, map[snapshot.Run]*answer{}, map[string]int{}
}

// Write begins to try, unless it has for this run. It returns the record, or the latest error, or neither before the first answer.
func (w *Writer) Write(run snapshot.Run, bytes int, until time.Time, try func(context.Context) (snapshot.SavedRecord, error)) (snapshot.SavedRecord, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if latest := w.writes[run]; latest != nil {
		return latest.saved, latest.err
	}
	namespace := run.Engine.Namespace
	// The logs of many workers can be more than a namespace's share until they are cut to fit.
	if bytes = min(bytes, namespaceBytes); w.bytes+bytes > maxBytes || w.bytesIn[namespace]+bytes > namespaceBytes {
		return snapshot.SavedRecord{}, errFull
	}
	w.writes[run], w.bytes, w.bytesIn[namespace] = &answer{}, w.bytes+bytes, w.bytesIn[namespace]+bytes
	go func() {
		w.keepTrying(run, until, try)
		w.finish(run, bytes)
	}()
	return snapshot.SavedRecord{}, nil
}

func (w *Writer) keepTrying(run snapshot.Run, until time.Time, try func(context.Context) (snapshot.SavedRecord, error)) {
	ctx, cancel := context.WithDeadline(w.ctx, until)
	defer cancel()
	for n := int32(1); ; n++ {
		limited, cancel := context.WithTimeout(ctx, tryTimeout)
		saved, err := try(limited)
		cancel()
		w.note(run, answer{saved, err})
		if err == nil || record.NeverWritable(err) {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(timing.Creation.Nth(n)):
		}
	}
}

func (w *Writer) note(run snapshot.Run, latest answer) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.writes[run] = &latest
}

func (w *Writer) finish(run snapshot.Run, bytes int) {
	defer w.wake(run.Engine)
	w.mu.Lock()
	defer w.mu.Unlock()
	namespace := run.Engine.Namespace
	if w.bytes, w.bytesIn[namespace] = w.bytes-bytes, w.bytesIn[namespace]-bytes; w.bytesIn[namespace] == 0 {
		delete(w.bytesIn, namespace)
	}
	time.AfterFunc(answerLifetime, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.writes, run)
	})
}
