package page

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/cache"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// longLifetime is for an answer whose basis changes with it, apart from what pruning does.
const longLifetime = 5 * time.Minute

var errPending = errors.New("the cluster has yet to answer")

// lasting keeps the answer of one read, which it makes in the background so that a slow cluster holds up no page.
type lasting[Basis comparable, Answer any] struct {
	mu      sync.Mutex
	basis   Basis
	answer  Answer
	err     error
	expires time.Time
	// reading is nil unless a read is under way, and is closed at its end.
	reading chan struct{}
}

// get reads again once the basis has changed or the answer is old. If the context ends
// first, it returns the answer before, or else errPending. read must limit its own time.
func (l *lasting[Basis, Answer]) get(ctx context.Context, basis Basis, lifetime time.Duration, read func(context.Context) (Answer, error)) (Answer, error) {
	l.mu.Lock()
	if l.reading == nil && (basis != l.basis || time.Now().After(l.expires)) {
		l.basis, l.reading = basis, make(chan struct{})
		go l.refresh(context.WithoutCancel(ctx), lifetime, read)
	}
	reading := l.reading
	l.mu.Unlock()
	if reading != nil {
		select {
		case <-reading:
		case <-ctx.Done():
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.expires.IsZero() {
		return l.answer, errPending
	}
	return l.answer, l.err
}

func (l *lasting[Basis, Answer]) refresh(ctx context.Context, lifetime time.Duration, read func(context.Context) (Answer, error)) {
	answer, err := read(ctx)
	if err != nil {
		lifetime = min(lifetime, refusalDelay)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.reading)
	// Through an outage the page shows what it last knew.
	if l.expires.IsZero() || cluster.MayPass(l.err) || !cluster.MayPass(err) {
		l.answer, l.err = answer, err
	}
	l.expires, l.reading = time.Now().Add(lifetime), nil
}

// last is the answer that get has given, or none.
func (l *lasting[Basis, Answer]) last() Answer {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.answer
}

// readFor is get for a read that takes the time that any may.
func (l *lasting[Basis, Answer]) readFor(ctx context.Context, basis Basis, lifetime time.Duration, read func(context.Context) (Answer, error)) (Answer, error) {
	return l.get(ctx, basis, lifetime, func(ctx context.Context) (Answer, error) {
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		return read(ctx)
	})
}

// answers has a lasting answer for each small question of one kind that some page still asks.
type answers[Question comparable, Answer any] struct {
	lifetime time.Duration
	ask      func(context.Context, Question) (Answer, error)
	known    *cache.Expiring
}

func newAnswers[Question comparable, Answer any](lifetime time.Duration, ask func(context.Context, Question) (Answer, error)) answers[Question, Answer] {
	return answers[Question, Answer]{lifetime, ask, cache.NewExpiring()}
}

func (a answers[Question, Answer]) get(ctx context.Context, question Question) (Answer, error) {
	known := &lasting[Question, Answer]{}
	if earlier, found := a.known.Get(question); found {
		known = earlier.(*lasting[Question, Answer])
	}
	a.known.Set(question, known, a.lifetime+callTimeout)
	return known.get(ctx, question, a.lifetime, func(ctx context.Context) (Answer, error) {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		return a.ask(ctx, question)
	})
}
