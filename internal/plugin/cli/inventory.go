package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// inventory is what a list keeps of the objects that it has read.
type inventory struct {
	engines feed
	others  []feed
	// troubled has those with a problem, or with one that time alone would bring.
	troubled map[types.UID]listable
	// spokenFor has the request and the Job of each engine.
	spokenFor map[types.UID][]types.UID
}

// feed goes on from where the list of one kind has ended.
type feed struct {
	kind  string
	watch func(ctx context.Context, onEvent func(watch.Event), onOutage func()) error
}

func newInventory() *inventory {
	return &inventory{troubled: map[types.UID]listable{}, spokenFor: map[types.UID][]types.UID{}}
}

func (i *inventory) note(object listable) {
	i.forget(object)
	if len(problemsOf(object)) > 0 {
		i.troubled[object.GetUID()] = object
	}
	if engine, isEngine := object.(*v1alpha1.RunEngine); isEngine {
		i.spokenFor[engine.UID] = problem.SpokenFor(engine)
	}
}

func (i *inventory) forget(object listable) {
	delete(i.troubled, object.GetUID())
	delete(i.spokenFor, object.GetUID())
}

// unspokenFor are the troubled objects, but for the requests and Jobs whose problem an engine shows.
func (i *inventory) unspokenFor() []listable {
	objects := maps.Clone(i.troubled)
	for _, uids := range i.spokenFor {
		for _, uid := range uids {
			delete(objects, uid)
		}
	}
	return slices.SortedFunc(maps.Values(objects), func(a, b listable) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()), cmp.Compare(a.GetUID(), b.GetUID()))
	})
}

// readRequestsAndJobs does without a kind that the caller may not list, and says so.
func (i *inventory) readRequestsAndJobs(ctx context.Context, c *cluster.Client, selector string, console *console) error {
	add := func(read feed, err error) error {
		switch {
		case err == nil:
			i.others = append(i.others, read)
		case apierrors.IsForbidden(err):
			console.Warn(read.kind + " are left out, since you may not list them.")
		case !describe.UnknownResource(err):
			return err
		}
		return nil
	}
	if err := add(readAll(ctx, "Requests", c.Requests, metav1.ListOptions{LabelSelector: selector, FieldSelector: cluster.UnfinishedOrFailed}, i.note)); err != nil {
		return err
	}
	return add(readAll(ctx, "Jobs", c.Batch.Jobs(c.Namespace), metav1.ListOptions{LabelSelector: selector}, i.note))
}

// readAll holds one page at a time.
func readAll[List runtime.Object](ctx context.Context, kind string, client follow.ListerWatcher[List], options metav1.ListOptions, visit func(listable)) (feed, error) {
	read := feed{kind, func(ctx context.Context, onEvent func(watch.Event), onOutage func()) error {
		return follow.WatchAll(ctx, client, options, onEvent, onOutage)
	}}
	next := options
	next.Limit = enginesPerPage
	for {
		page, err := client.List(ctx, next)
		if err != nil {
			return read, err
		}
		listed, err := meta.ListAccessor(page)
		if err != nil {
			return read, err
		}
		if err := meta.EachListItemWithAlloc(page, func(item runtime.Object) error {
			visit(item.(listable))
			return nil
		}); err != nil {
			return read, err
		}
		options.ResourceVersion, next.Continue = listed.GetResourceVersion(), listed.GetContinue()
		if next.Continue == "" {
			return read, nil
		}
	}
}
