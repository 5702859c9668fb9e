// Package latewriter goes on trying to write the records that a pass could not. It does so outside
// the passes, so a write that hangs holds up no engine, and a record can still come when its engine is gone.
package latewriter

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v4"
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

// Writer must be started before its first use. T is what a try returns.
type Writer[T any] struct {
	mu     sync.Mutex
	ctx    context.Context
	wake   func(types.NamespacedName)
	writes map[snapshot.Run]*answer[T]
	bytes  int
	// bytesIn is by namespace.
	bytesIn map[string]int
}

// answer is that to the latest try.
type answer[T any] struct {
	saved T
	err   error
}

// Start gives the writer its lifetime, and a way to tell an engine that its record's tries are over.
func (w *Writer[T]) Start(ctx context.Context, wake func(types.NamespacedName)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ctx, w.wake, w.writes, w.bytesIn = ctx, wake, map[snapshot.Run]*answer[T]{}, map[string]int{}
}

// Write begins to try, unless it has for this run. It returns the record, or the latest error, or neither before the first answer.
func (w *Writer[T]) Write(run snapshot.Run, bytes int, until time.Time, try func(context.Context) (T, error)) (T, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if latest := w.writes[run]; latest != nil {
		return latest.saved, latest.err
	}
	var none T
	namespace := run.Engine.Namespace
	// The logs of many workers can be more than a namespace's share until they are cut to fit.
	bytes = min(bytes, namespaceBytes)
	if w.bytes+bytes > maxBytes || w.bytesIn[namespace]+bytes > namespaceBytes {
		return none, errFull
	}
	w.writes[run], w.bytes, w.bytesIn[namespace] = &answer[T]{}, w.bytes+bytes, w.bytesIn[namespace]+bytes
	go func() {
		w.keepTrying(run, until, try)
		w.finish(run, bytes)
	}()
	return none, nil
}

func (w *Writer[T]) keepTrying(run snapshot.Run, until time.Time, try func(context.Context) (T, error)) {
	ctx, cancel := context.WithDeadline(w.ctx, until)
	defer cancel()
	_ = backoff.Retry(func() error { // Each answer has been noted.
		limited, cancel := context.WithTimeout(ctx, tryTimeout)
		defer cancel()
		saved, err := try(limited)
		w.note(run, answer[T]{saved, err})
		if record.NeverWritable(err) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.WithContext(timing.Creation.Series(), ctx))
}

func (w *Writer[T]) note(run snapshot.Run, latest answer[T]) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.writes[run] = &latest
}

func (w *Writer[T]) finish(run snapshot.Run, bytes int) {
	defer w.wake(run.Engine)
	w.mu.Lock()
	defer w.mu.Unlock()
	namespace := run.Engine.Namespace
	w.bytes, w.bytesIn[namespace] = w.bytes-bytes, w.bytesIn[namespace]-bytes
	if w.bytesIn[namespace] == 0 {
		delete(w.bytesIn, namespace)
	}
	time.AfterFunc(answerLifetime, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.writes, run)
	})
}
