package record

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/avast/retry-go/v4"
	"golang.org/x/sync/semaphore"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// write is one save with its content. It needs nothing of a pass, and can outlast one.
type write struct {
	save
	cluster *effect.Cluster
	content record.Content
	// storedBytes is 0 unless the record is known to exist.
	storedBytes int
}

func (w write) bytes() int {
	summary := *w.Summary
	summary.Logs, summary.WorkerFiles = w.content.Logs, w.content.Files
	total, _ := record.Size(&summary)
	return total
}

func (w write) try(ctx context.Context) (Saved, error) {
	release, err := snapshot.Edit[turns](&w.cluster.Services).take(ctx, w.Run.Engine.Namespace, w.bytes()+w.storedBytes)
	if err != nil {
		return Saved{}, fmt.Errorf("waiting for other records to be written: %w", err)
	}
	defer release()
	saved, err := w.store(ctx)
	if err != nil {
		return Saved{}, err
	}
	services(w.cluster).Pruner.Saved(&saved.ObjectMeta)
	terms, _ := record.TermsOf(saved)
	answer := Saved{
		run: w.Run, sealed: saved.Sealed, bytes: terms.Bytes,
		problem: record.Problem(saved), filesProblem: record.FilesProblem(saved), acknowledgement: saved.Acknowledgement,
	}
	for _, files := range slices.Backward(record.Files(saved)) {
		if files.Problem != "" {
			answer.lacking = v1alpha1.RecordedFiles{Worker: files.Worker, Problem: files.Problem}
		}
	}
	return answer, nil
}

// tryWithin tries twice, as one lost answer or conflict is not worth a warning.
func (w write) tryWithin(ctx context.Context, timeout time.Duration) (Saved, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return retry.DoWithData(func() (Saved, error) { return w.try(ctx) }, retry.Attempts(2), retry.Delay(0), retry.DelayType(retry.FixedDelay), retry.LastErrorOnly(true),
		retry.RetryIf(func(err error) bool { return !snapshot.IsRefusal(err) && ctx.Err() == nil }))
}

func (w write) store(ctx context.Context) (*v1alpha1.RunRecord, error) {
	create := func() (*v1alpha1.RunRecord, error) {
		created := w.merged(&v1alpha1.RunRecord{ObjectMeta: *w.Summary.ObjectMeta.DeepCopy()})
		return created, w.cluster.Client.Create(ctx, created)
	}
	// Most records are written once. A full quota refuses a create before it shows that there is one.
	var refusal error
	if w.storedBytes == 0 {
		created, err := create()
		refusal = err
		if !apierrors.IsAlreadyExists(err) && !apierrors.IsForbidden(err) {
			return created, err
		}
	}
	stored := &v1alpha1.RunRecord{}
	switch err := w.cluster.Live.Get(ctx, client.ObjectKeyFromObject(w.Summary), stored); {
	case err != nil && apierrors.IsForbidden(refusal):
		return nil, refusal
	case apierrors.IsNotFound(err):
		return create()
	case err != nil || stored.Sealed:
		return stored, err
	}
	stored = w.merged(stored)
	return stored, w.cluster.Client.Update(ctx, stored)
}

func (w write) merged(into *v1alpha1.RunRecord) *v1alpha1.RunRecord {
	// The client decodes the answer into what it has sent.
	summary, content := w.Summary.DeepCopy(), w.content.Clone()
	summary.Status.OmittedLogs = into.Status.OmittedLogs
	into.Labels, into.Spec, into.Status, into.Sealed = labels.Merge(into.Labels, summary.Labels), summary.Spec, summary.Status, summary.Sealed
	into.Acknowledgement = cmp.Or(into.Acknowledgement, summary.Acknowledgement)
	record.Add(into, content)
	if into.Sealed {
		record.MarkLostLogs(into)
	}
	record.Fit(into, w.LogBytes)
	terms := w.Terms
	terms.Sealed = into.Sealed
	terms.Bytes, terms.ContentBytes = record.Size(into)
	metav1.SetMetaDataAnnotation(&into.ObjectMeta, record.AnnotationTerms, terms.String())
	return into
}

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
