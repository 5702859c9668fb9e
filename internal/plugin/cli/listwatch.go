package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// lookAgainPeriod is for the problems that come with time alone, such as a manager that does not answer.
const lookAgainPeriod = time.Second

// listWatch prints an object whenever its listing changes. One that has been
// shown for a problem is shown once more when that is over.
type listWatch struct {
	*listOptions
	*inventory
	shown map[types.UID]listing
	// lines keeps the columns as wide as they have been.
	lines interface {
		Write([]byte) (int, error)
		Flush() error
	}
}

// watchList ends only with an error.
func (p *plugin) watchList(ctx context.Context, o *listOptions, seen *inventory, first []listEntry) error {
	w := &listWatch{listOptions: o, inventory: seen, shown: map[types.UID]listing{}, lines: printers.GetNewTabWriter(o.cmd.OutOrStdout())}
	if err := w.printFirst(first); err != nil {
		return err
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
		cancel(seen.engines.watch(ctx, onEvent, func() { p.console.Warn("The connection to the cluster is lost. Reconnecting.") }))
	}()
	for _, other := range seen.others {
		go func() {
			if err := other.watch(ctx, onEvent, func() {}); ctx.Err() == nil {
				p.console.WarnOf(other.kind+" are not followed", err)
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

func (w *listWatch) printFirst(first []listEntry) error {
	for _, entry := range first {
		w.shown[entry.uid] = entry.listing
	}
	if !w.output.requested() {
		return w.printRows(w.rows(first)...)
	}
	for _, entry := range first {
		if err := w.output.printListed(entry.object); err != nil {
			return err
		}
	}
	return nil
}

func (w *listWatch) see(event watch.Event) error {
	object, exists := event.Object.(listable)
	if !exists {
		return nil
	}
	if event.Type == watch.Deleted {
		w.forget(object)
		return w.printIfNew(object, w.goneListing(object), true)
	}
	w.note(object)
	// A request or a Job waits for the clock, by when its engine's watch has most likely caught up.
	if _, isEngine := object.(*v1alpha1.RunEngine); !isEngine && w.troubled[object.GetUID()] != nil {
		return nil
	}
	return w.printIfNew(object, listingOf(object, time.Now()), false)
}

func (w *listWatch) lookAgain() error {
	now := time.Now()
	for _, object := range w.unspokenFor() {
		if err := w.printIfNew(object, listingOf(object, now), false); err != nil {
			return err
		}
	}
	return nil
}

func (w *listWatch) goneListing(object listable) listing {
	l := listingOf(object, time.Now())
	l.phase, l.reason, l.problem, l.next, l.message = "Gone", "", "", "", "It was deleted"
	if _, isEngine := object.(*v1alpha1.RunEngine); isEngine {
		l.message = "The engine was deleted"
	}
	if w.selector != "" {
		l.message += ", or its labels no longer match"
	}
	l.message += "."
	return l
}

func (w *listWatch) printIfNew(object listable, l listing, gone bool) error {
	before, wasShown := w.shown[object.GetUID()]
	if l == before || !wasShown && !w.selects(l) {
		return nil
	}
	w.shown[object.GetUID()] = l
	if gone || !w.selects(l) {
		delete(w.shown, object.GetUID())
	}
	if w.output.requested() {
		return w.output.printListed(object)
	}
	return w.printRows(w.cells(l, ageOf(object, time.Now())))
}

// usualWidths leave room for lines that are yet to come.
var usualWidths = map[string]int{"NAMESPACE": 16, "NAME": 20, "PHASE": 11, "REASON": 16, "AGE": 5}

func (w *listWatch) printRows(rows ...[]string) error {
	for _, row := range rows {
		cells := slices.Clone(row)
		for i, heading := range w.headings() {
			cells[i] = fmt.Sprintf("%-*s", usualWidths[heading], cmp.Or(describe.OneLine(cells[i]), "-"))
		}
		fmt.Fprintln(w.lines, strings.Join(cells, "\t"))
	}
	return w.lines.Flush()
}
