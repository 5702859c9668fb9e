package record

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/runengine/runengine/internal/model/record"
)

const (
	namespaceRecordBytes = record.MaxBytes
	allRecordBytes       = 4 * namespaceRecordBytes
	// smallRecordBytes is the least that a write counts as. Only its namespace's share limits one that is no larger.
	smallRecordBytes = 32 << 10
)

// turns bounds the bytes of records that are being written, as each write holds several copies.
// A namespace whose writes hang uses up only its own share.
type turns struct {
	all *semaphore.Weighted

	mu         sync.Mutex
	namespaces map[string]*namespaceShare
}

type namespaceShare struct {
	*semaphore.Weighted
	users int
}

func newTurns() turns {
	return turns{all: semaphore.NewWeighted(allRecordBytes), namespaces: map[string]*namespaceShare{}}
}

func (t *turns) take(ctx context.Context, namespace string, bytes int) (release func(), _ error) {
	own := int64(min(max(bytes, smallRecordBytes), namespaceRecordBytes))
	shared, share := own-smallRecordBytes, t.join(namespace)
	if err := share.Acquire(ctx, own); err != nil {
		t.leave(namespace)
		return nil, err
	}
	// Even a weight of 0 would queue behind those that wait.
	if shared > 0 {
		if err := t.all.Acquire(ctx, shared); err != nil {
			share.Release(own)
			t.leave(namespace)
			return nil, err
		}
	}
	return func() {
		t.all.Release(shared)
		share.Release(own)
		t.leave(namespace)
	}, nil
}

func (t *turns) join(namespace string) *namespaceShare {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.namespaces[namespace] == nil {
		t.namespaces[namespace] = &namespaceShare{Weighted: semaphore.NewWeighted(namespaceRecordBytes)}
	}
	t.namespaces[namespace].users++
	return t.namespaces[namespace]
}

func (t *turns) leave(namespace string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.namespaces[namespace].users--
	if t.namespaces[namespace].users == 0 {
		delete(t.namespaces, namespace)
	}
}
