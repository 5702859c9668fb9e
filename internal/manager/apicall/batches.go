package apicall

import (
	"context"
	"errors"
	"sync"
	"time"
)

// batchPatience keeps a call that hangs from holding up the next.
const batchPatience = 500 * time.Millisecond

// Batches lets the passes of a burst share their live reads. Each gets the answer of a call that began after it
// had asked, which is as current as one of its own. The zero value is usable.
type Batches[Question, Answer any] struct {
	mu sync.Mutex
	// last has each namespace's latest batch, until that is answered.
	last map[string]*batch[Question, Answer]
}

type batch[Question, Answer any] struct {
	questions []Question
	begun     bool
	answered  chan struct{}
	answer    Answer
	err       error
}

// Read calls at once unless a call for the namespace is under way. Nobody may change the answer.
func (b *Batches[Question, Answer]) Read(ctx context.Context, namespace string, question Question, call func([]Question) (Answer, error)) (none Answer, _ error) {
	own, earlier, leads := b.join(namespace, question)
	if !leads {
		select {
		case <-own.answered:
			return own.answer, own.err
		case <-ctx.Done():
			return none, ctx.Err()
		}
	}
	defer b.end(namespace, own)
	if earlier != nil {
		select {
		case <-earlier.answered:
		case <-time.After(batchPatience):
		}
	}
	own.answer, own.err = call(b.begin(own))
	return own.answer, own.err
}

func (b *Batches[Question, Answer]) join(namespace string, question Question) (own, earlier *batch[Question, Answer], leads bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	last := b.last[namespace]
	if last != nil && !last.begun {
		last.questions = append(last.questions, question)
		return last, nil, false
	}
	if b.last == nil {
		b.last = map[string]*batch[Question, Answer]{}
	}
	// The error stands if the call panics, as an empty answer would say that nothing exists.
	b.last[namespace] = &batch[Question, Answer]{questions: []Question{question}, answered: make(chan struct{}), err: errUnanswered}
	return b.last[namespace], last, true
}

var errUnanswered = errors.New("the pass that made the call for several has failed")

func (b *Batches[Question, Answer]) begin(own *batch[Question, Answer]) []Question {
	b.mu.Lock()
	defer b.mu.Unlock()
	own.begun = true
	return own.questions
}

func (b *Batches[Question, Answer]) end(namespace string, own *batch[Question, Answer]) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.last[namespace] == own {
		delete(b.last, namespace)
	}
	close(own.answered)
}
