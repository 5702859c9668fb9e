package verbs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/printer"
)

func (p *plugin) listCommand() *cobra.Command {
	l := &lister{console: p.console, troubled: map[types.UID]describe.Object{}, spokenFor: map[types.UID][]types.UID{}}
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List engines, or only those that need you",
		Long: `List engines with the reason and the message of each.

--problems lists only what needs a person, and exits with 1 if there is any. That includes the
requests and managed Jobs whose problem no engine shows, if you may list those.`,
		Example:           "  kubectl runengine list -A --problems",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := p.connectTo(l.selection)
			if err != nil {
				return err
			}
			l.table = p.console.NewList(l.allNamespaces)
			return l.list(cmd.Context(), c)
		},
	}
	l.selection, l.output = addSelectionFlags(cmd), addEngineOutputFlags(cmd, "the engines")
	cmd.Flags().BoolVarP(&l.watch, "watch", "w", false, "Go on, with a line for each change, until interrupted")
	cmd.Flags().BoolVar(&l.onlyProblems, "problems", false, "List only the engines, requests and Jobs with a problem, and exit with 1 if there are any")
	cmd.Flags().BoolVar(&l.onlyHeld, "held", false, "List only the engines whose run a freeze holds, after the freezes that are in force")
	cmd.MarkFlagsMutuallyExclusive("problems", "held")
	return cmd
}

// listEntry is a line of the list. It keeps the object only for --output.
type listEntry struct {
	describe.Listing
	uid      types.UID
	isEngine bool
	heldBy   *v1alpha1.FreezeHolder
	object   describe.Object
}

// lister keeps little of the objects that it has read, since there can be very many.
type lister struct {
	*selection
	watch, onlyProblems, onlyHeld bool
	output                        *printer.Objects
	console                       *printer.Console
	table                         *printer.List
	// troubled has the objects with a problem, or with one that time alone would bring.
	troubled map[types.UID]describe.Object
	// spokenFor has the request and the Job of each engine.
	spokenFor map[types.UID][]types.UID
}

func (l *lister) list(ctx context.Context, c *cluster.Client) error {
	var entries []listEntry
	now := time.Now()
	add := func(object describe.Object) {
		if entry := l.entryOf(object, now); l.selects(entry) {
			entries = append(entries, entry)
		}
	}
	engines := &follow.Feed{Objects: follow.Select(c.Engines, metav1.ListOptions{LabelSelector: l.selector})}
	if err := engines.List(ctx, func(engine describe.Object) {
		add(engine)
		l.note(engine)
	}); err != nil {
		return err
	}
	others, err := l.readRequestsAndJobs(ctx, c)
	if err != nil {
		return err
	}
	for _, object := range l.unspokenFor() {
		if _, isEngine := object.(*v1alpha1.RunEngine); !isEngine {
			add(object)
		}
	}
	if l.onlyHeld {
		l.tellOfFreezes(ctx, c, entries)
	}
	switch {
	case len(entries) > 0 || l.output.Wanted():
	case l.onlyHeld:
		l.console.Note("No run " + l.describe(c) + " is held.")
	case l.onlyProblems:
		l.console.Note("No engine, request or Job " + l.describe(c) + " has a problem.")
	default:
		l.console.Note("There is no engine " + l.describe(c) + ".")
	}
	switch err := l.print(entries...); {
	case err != nil:
		return err
	case l.watch:
		return l.watchList(ctx, engines, others, entries)
	case l.onlyProblems && len(entries) > 0:
		return exitProblems
	}
	return nil
}

func (l *lister) tellOfFreezes(ctx context.Context, c *cluster.Client, held []listEntry) {
	holders := make([]*v1alpha1.FreezeHolder, len(held))
	for i, entry := range held {
		holders[i] = entry.heldBy
	}
	for _, inForce := range freezesInForce(ctx, c, holders) {
		l.console.Note(inForce.String())
	}
}

// readRequestsAndJobs returns a feed for each kind by its name. It does without one that the caller may not list, and says so.
func (l *lister) readRequestsAndJobs(ctx context.Context, c *cluster.Client) (map[string]*follow.Feed, error) {
	if !l.onlyProblems {
		return nil, nil
	}
	feeds := map[string]*follow.Feed{
		"Requests": {Objects: follow.Select(c.Requests, metav1.ListOptions{LabelSelector: l.selector, FieldSelector: cluster.UnfinishedOrFailed})},
		"Jobs":     {Objects: follow.Select(c.Batch.Jobs(c.Namespace), metav1.ListOptions{LabelSelector: l.selector})},
	}
	for _, kind := range []string{"Requests", "Jobs"} {
		switch err := feeds[kind].List(ctx, l.note); {
		case err == nil:
			continue
		case apierrors.IsForbidden(err):
			l.console.Warn(kind + " are left out, since you may not list them.")
		case !describe.UnknownResource(err):
			return nil, err
		}
		delete(feeds, kind)
	}
	return feeds, nil
}

func (l *lister) note(object describe.Object) {
	delete(l.troubled, object.GetUID())
	if len(describe.ProblemsOf(object)) > 0 {
		l.troubled[object.GetUID()] = object
	}
	if engine, isEngine := object.(*v1alpha1.RunEngine); isEngine {
		l.spokenFor[engine.UID] = problem.SpokenFor(engine)
	}
}

// unspokenFor are the troubled objects, but for the requests and Jobs whose problem an engine shows.
func (l *lister) unspokenFor() []describe.Object {
	objects := maps.Clone(l.troubled)
	for _, uids := range l.spokenFor {
		for _, uid := range uids {
			delete(objects, uid)
		}
	}
	return slices.SortedFunc(maps.Values(objects), func(a, b describe.Object) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()), cmp.Compare(a.GetUID(), b.GetUID()))
	})
}

func (l *lister) entryOf(object describe.Object, now time.Time) listEntry {
	entry := listEntry{Listing: describe.ListingOf(object, now), uid: object.GetUID()}
	if engine, isEngine := object.(*v1alpha1.RunEngine); isEngine {
		entry.isEngine, entry.heldBy = true, enginestate.Frozen(&engine.Status)
	}
	if l.output.Wanted() {
		entry.object = object
	}
	return entry
}

func (l *lister) selects(entry listEntry) bool {
	return (!l.onlyProblems || entry.Problem != "") && (!l.onlyHeld || entry.heldBy != nil)
}

func (l *lister) print(entries ...listEntry) error {
	listings, objects := make([]describe.Listing, len(entries)), make([]describe.Object, len(entries))
	for i, entry := range entries {
		listings[i], objects[i] = entry.Listing, entry.object
	}
	switch {
	case !l.output.Wanted() && l.watch:
		return l.table.PrintMore(listings)
	case !l.output.Wanted():
		return l.table.PrintAll(listings)
	case !l.watch:
		return printer.PrintList(l.output, objects)
	}
	for _, object := range objects {
		if err := l.output.Print(object); err != nil {
			return err
		}
	}
	return nil
}
