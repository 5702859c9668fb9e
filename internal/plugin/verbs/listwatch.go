package verbs

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// lookAgainPeriod is for the problems that come with time alone, such as a manager that does not answer.
const lookAgainPeriod = time.Second

// listWatch prints an object whenever its listing changes. One that has been
// shown for a problem is shown once more when that is over.
type listWatch struct {
	*lister
	shown map[types.UID]listEntry
}

// watchList ends only with an error.
func (l *lister) watchList(ctx context.Context, engines *follow.Feed, others map[string]*follow.Feed, first []listEntry) error {
	w := &listWatch{l, map[types.UID]listEntry{}}
	for _, entry := range first {
		w.shown[entry.uid] = entry
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	events := make(chan watch.Event)
	onEvent := func(event watch.Event) {
		select {
		case events <- event:
		case <-ctx.Done():
		}
	}
	go func() {
		cancel(engines.Watch(ctx, onEvent, func() { l.console.Warn("The connection to the cluster is lost. Reconnecting.") }))
	}()
	for kind, other := range others {
		go func() {
			if err := other.Watch(ctx, onEvent, func() {}); ctx.Err() == nil {
				l.console.Warn(describe.Because(kind+" are not followed", err))
			}
		}()
	}
	clock := time.NewTicker(lookAgainPeriod)
	defer clock.Stop()
	for {
		var err error
		select {
		case event := <-events:
			err = w.see(event)
		case <-clock.C:
			err = w.lookAgain()
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
		if err != nil {
			return err
		}
	}
}

func (w *listWatch) see(event watch.Event) error {
	object := event.Object.(describe.Object)
	entry := w.entryOf(object, time.Now())
	if event.Type == watch.Deleted {
		delete(w.troubled, entry.uid)
		delete(w.spokenFor, entry.uid)
		return w.printGone(entry, object)
	}
	w.note(object)
	// A request or a Job waits for the clock, by when its engine's watch has most likely caught up.
	if !entry.isEngine && w.troubled[entry.uid] != nil {
		return nil
	}
	return w.printIfNew(entry)
}

func (w *listWatch) lookAgain() error {
	now := time.Now()
	for _, object := range w.unspokenFor() {
		if err := w.printIfNew(w.entryOf(object, now)); err != nil {
			return err
		}
	}
	return nil
}

// printGone goes by what was last shown of an object whose deletion no watch saw.
func (w *listWatch) printGone(entry listEntry, last describe.Object) error {
	shown, wasShown := w.shown[entry.uid]
	if !wasShown {
		return nil
	}
	if _, unseen := last.(*metav1.PartialObjectMetadata); unseen {
		entry = shown
	}
	entry.Phase, entry.Reason, entry.Step, entry.Problem, entry.Next, entry.Message = "Gone", "", "", "", "", "It was deleted"
	if entry.isEngine {
		entry.Message = "The engine was deleted"
	}
	if w.selector != "" {
		entry.Message += ", or its labels no longer match"
	}
	entry.Message += "."
	delete(w.shown, entry.uid)
	return w.print(entry)
}

func (w *listWatch) printIfNew(entry listEntry) error {
	before, wasShown := w.shown[entry.uid]
	if entry.Listing == before.Listing || !wasShown && !w.selects(entry) {
		return nil
	}
	w.shown[entry.uid] = entry
	if !w.selects(entry) {
		delete(w.shown, entry.uid)
	}
	return w.print(entry)
}
