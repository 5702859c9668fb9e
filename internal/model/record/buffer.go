package record

import (
	"bytes"

	"golang.org/x/sync/semaphore"
)

// freeBytes is what each buffer may hold without drawing on the pool.
const freeBytes = 32 << 10

// Buffer keeps the beginning and the end of all that is written to it. How much that is
// depends on what its pool has left, so any number of logs fit in bounded memory.
type Buffer struct {
	pool *semaphore.Weighted
	text Text
	// limit is the size that has been granted, and full is true once the log has outgrown it.
	limit int
	full  bool
}

// NewBuffer returns one that must be released.
func NewBuffer(pool *semaphore.Weighted) *Buffer {
	return &Buffer{pool: pool, limit: freeBytes}
}

func (b *Buffer) Write(data []byte) (int, error) {
	t := &b.text
	if b.full {
		t.Tail = append(t.Tail, data...)
	} else {
		t.Head = append(t.Head, data...)
		for len(t.Head) > b.limit && b.limit < MaxLogBytes && b.pool.TryAcquire(int64(b.limit)) {
			b.limit *= 2
		}
		b.full = len(t.Head) > b.limit
		if b.full {
			t.Head, t.Tail = bytes.Clone(t.Head[:b.limit/4]), append(make([]byte, 0, b.limit+len(data)), t.Head[b.limit/4:]...)
		}
	}
	// Moving the tail down only now and then keeps that cheap.
	if len(t.Tail) > b.limit {
		excess := t.Size() - b.limit
		t.Tail, t.Missing = t.Tail[:copy(t.Tail, t.Tail[excess:])], t.Missing+int64(excess)
	}
	return len(data), nil
}

// Skip says that what is written next does not follow on what was.
func (b *Buffer) Skip() {
	b.text.Missing += int64(len(b.text.Tail))
	b.text.Tail, b.text.AtLeast, b.full = b.text.Tail[:0], true, true
}

// Text is valid until the next write.
func (b *Buffer) Text() Text {
	return b.text.Cut(b.limit).AtLineBreaks()
}

// Drop lets go of the text, and keeps the share of the pool for what was made of it.
func (b *Buffer) Drop() {
	b.text = Text{}
}

// Release gives the buffer's share back to the pool.
func (b *Buffer) Release() {
	b.pool.Release(int64(b.limit - freeBytes))
	*b = Buffer{pool: b.pool, limit: freeBytes}
}
