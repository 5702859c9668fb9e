// Package pruning removes records by count, by age and for a budget in bytes. The manager is
// their only writer, so it needs no watch: it lists their metadata now and then, and hears of each write.
package pruning

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const (
	// listPeriod finds what others have restored or deleted. Before anything goes for the budget, the
	// list is at most budgetListPeriod old, so that deleted records cost no other its logs.
	listPeriod       = 6 * time.Hour
	budgetListPeriod = 10 * time.Minute
	// failedListPeriod applies while any engine uses records.
	failedListPeriod = 5 * time.Second
	retryDelay       = time.Minute
	requestTimeout   = 35 * time.Second
	// listPage bounds the API server's memory, which reads the whole records.
	listPage = 250
)

// Pruner is a runnable of the manager's.
type Pruner struct {
	// Shared is true if other managers write records too. Only lists show those. Set it before Start.
	Shared bool

	writer client.Writer
	reader client.Reader
	// namespaces has one empty name to mean all.
	namespaces []string
	budget     int64

	// Only Start's goroutine uses these.
	entries map[types.NamespacedName]*entry
	listed  time.Time

	mu    sync.Mutex
	saved []*entry
	// listErrs are those of the last list, by namespace.
	listErrs map[string]error
	poked    chan struct{}
}

// New returns a pruner for the namespaces, or for all if there are none.
func New(writer client.Writer, reader client.Reader, namespaces []string, budget int64) *Pruner {
	if len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	return &Pruner{writer: writer, reader: reader, namespaces: namespaces, budget: budget, entries: map[types.NamespacedName]*entry{}, poked: make(chan struct{}, 1)}
}

// Saved tells of a write to a record.
func (p *Pruner) Saved(written *metav1.ObjectMeta) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if e := entryOf(written); e != nil {
		p.saved = append(p.saved, e)
		p.poke()
	}
}

// WhatToInstall is empty unless the last list has shown that records cannot work in the namespace. It has that checked again.
func (p *Pruner) WhatToInstall(namespace string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	err := cmp.Or(p.listErrs[namespace], p.listErrs[metav1.NamespaceAll])
	if err != nil {
		p.poke()
	}
	return record.WhatToInstall(err)
}

func (p *Pruner) poke() {
	select {
	case p.poked <- struct{}{}:
	default:
	}
}

// Start prunes until ctx ends.
func (p *Pruner) Start(ctx context.Context) error {
	for {
		next := timing.Soonest(time.Now(), p.prune(ctx), time.Now().Add(listPeriod))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(next)):
		case <-p.poked:
			// A burst of records costs one plan a second.
			select {
			case <-ctx.Done():
			case <-time.After(timing.BatchPeriod):
			}
		}
	}
}

// prune returns when to do so again, if nothing is saved before.
func (p *Pruner) prune(ctx context.Context) time.Time {
	failing := p.lastListError() != nil
	if age := time.Since(p.listed); age >= listPeriod || p.Shared && age >= budgetListPeriod || failing && age >= failedListPeriod {
		p.list(ctx)
	}
	todo := p.plan()
	if todo.overBudget && time.Since(p.listed) >= budgetListPeriod {
		p.list(ctx)
		todo = p.plan()
	} else if len(todo.overCount) > 0 {
		for crowded := range todo.overCount {
			p.forgetDeleted(ctx, crowded)
		}
		todo = p.plan()
	}
	if p.Shared {
		p.rereadUnsealed(ctx, todo.remove)
		todo = p.plan()
	}
	next := todo.next
	for _, e := range todo.remove {
		next = timing.Soonest(time.Now(), next, p.try(ctx, e, p.remove))
	}
	for _, e := range todo.dropContent {
		next = timing.Soonest(time.Now(), next, p.try(ctx, e, p.dropContent))
	}
	var bytes int
	for _, e := range p.entries {
		bytes += e.Bytes
	}
	metrics.SetRecords(len(p.entries), bytes)
	// Without the CRD or the rights there is nothing to prune, and an engine that asks has that checked.
	if err := p.lastListError(); err != nil && record.WhatToInstall(err) == "" {
		next = timing.Soonest(time.Now(), next, time.Now().Add(retryDelay))
	}
	return next
}

func (p *Pruner) lastListError() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(slices.Collect(maps.Values(p.listErrs))...)
}

func (p *Pruner) plan() plan {
	p.mu.Lock()
	for _, e := range p.saved {
		p.entries[e.key] = e
	}
	p.saved = nil
	p.mu.Unlock()
	return planFor(p.entries, p.budget, time.Now())
}

func (p *Pruner) list(ctx context.Context) {
	entries := map[types.NamespacedName]*entry{}
	failures := map[string]error{}
	for _, namespace := range p.namespaces {
		if err := p.listNamespace(ctx, entries, namespace); err != nil {
			failures[namespace] = err
		}
	}
	if err := cmp.Or(slices.Collect(maps.Values(failures))...); err != nil {
		if p.lastListError() == nil && ctx.Err() == nil {
			log.FromContext(ctx).Info("Cannot list records: only new ones are pruned, and without the CRD or the role runs have no default record", "cause", cmp.Or(record.WhatToInstall(err), err.Error()))
		}
		maps.Copy(p.entries, entries)
	} else {
		p.entries = entries
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.listed, p.listErrs = time.Now(), failures
}

// listNamespace also asks which runs failed if there are records from before their terms said so.
func (p *Pruner) listNamespace(ctx context.Context, entries map[types.NamespacedName]*entry, namespace string) error {
	all, failed := map[types.NamespacedName]*entry{}, map[types.NamespacedName]*entry{}
	if err := p.listInto(ctx, all, client.InNamespace(namespace)); err != nil {
		return err
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(all)), func(e *entry) bool { return e.Sealed && e.series == "" && !e.Unshared }) {
		if err := p.listInto(ctx, failed, client.InNamespace(namespace), client.MatchingFields{record.FieldPhase: string(v1alpha1.PhaseFailed)}); err != nil {
			return err
		}
	}
	for key, e := range all {
		e.Failed, entries[key] = e.Failed || failed[key] != nil, e
	}
	return nil
}

// forgetDeleted keeps records that someone has deleted from counting against those that are left.
func (p *Pruner) forgetDeleted(ctx context.Context, of group) {
	labels, present := map[string]bool{}, map[types.NamespacedName]*entry{}
	for _, e := range p.entries {
		if e.group() == of {
			labels[e.groupLabel()] = true
		}
	}
	for label := range labels {
		if p.listInto(ctx, present, client.InNamespace(of.namespace), client.MatchingLabels{label: of.name}) != nil {
			// What the manager itself has written is then the best that is known.
			return
		}
	}
	maps.DeleteFunc(p.entries, func(key types.NamespacedName, e *entry) bool { return e.group() == of && present[key] == nil })
}

// rereadUnsealed keeps a record from going by an expiry that another manager's write has since put off.
func (p *Pruner) rereadUnsealed(ctx context.Context, doomed []*entry) {
	for _, e := range doomed {
		if !e.Sealed && p.listInto(ctx, p.entries, client.InNamespace(e.key.Namespace), client.MatchingFields{metav1.ObjectNameField: e.key.Name}) != nil {
			e.retry = time.Now().Add(retryDelay)
		}
	}
}

func (p *Pruner) listInto(ctx context.Context, entries map[types.NamespacedName]*entry, which ...client.ListOption) error {
	pages := pager.ListPager{PageSize: listPage, PageFn: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		page := &metav1.PartialObjectMetadataList{}
		page.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindRunRecord + "List"))
		return page, p.reader.List(ctx, page, append([]client.ListOption{client.Limit(opts.Limit), client.Continue(opts.Continue)}, which...)...)
	}}
	return pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		if e := entryOf(&item.(*metav1.PartialObjectMetadata).ObjectMeta); e != nil {
			entries[e.key] = e
		}
		return nil
	})
}

// try returns when to try again, if it fails.
func (p *Pruner) try(ctx context.Context, e *entry, request func(context.Context, *entry, client.Object) error) time.Time {
	object := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: e.key.Namespace, Name: e.key.Name}}
	object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindRunRecord))
	limited, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	switch err := request(limited, e, object); {
	case apierrors.IsNotFound(err):
		delete(p.entries, e.key)
	case err != nil && ctx.Err() == nil:
		log.FromContext(ctx).Error(err, "Cannot prune a record", "record", e.key)
		e.retry = time.Now().Add(retryDelay)
	}
	return e.retry
}

func (p *Pruner) remove(ctx context.Context, e *entry, object client.Object) error {
	if err := p.writer.Delete(ctx, object); err != nil {
		return err
	}
	delete(p.entries, e.key)
	return nil
}

func (p *Pruner) dropContent(ctx context.Context, e *entry, object client.Object) error {
	terms := e.Terms
	terms.Bytes, terms.ContentBytes = terms.Bytes-terms.ContentBytes, 0
	annotations, _ := json.Marshal(map[string]string{record.AnnotationTerms: terms.String()}) // Strings always encode.
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":%s},"pruned":true,"logs":null,"files":null,"workerFiles":null}`, annotations)
	if err := p.writer.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch)); err != nil {
		return err
	}
	e.Terms = terms
	return nil
}
