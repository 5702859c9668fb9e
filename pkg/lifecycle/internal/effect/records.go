package effect

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// ReadLogs begins to read the pods' logs, which goes on after the pass.
type ReadLogs struct {
	Run     snapshot.Run
	Sources []snapshot.LogSource
	// Last limits the time for all of the run's logs, also of pods that are gone or given up on.
	Last bool
}

func (e ReadLogs) Apply(_ context.Context, p *Pass) error {
	if p.LogReader.Read(e.Run, e.Sources); e.Last {
		p.LogReader.End(e.Run)
	}
	p.Logs = p.LogReader.Progress(e.Run.Engine)
	return nil
}

// ReadFirstLines keeps the beginnings of a running pod's logs, before its node can rotate them away.
type ReadFirstLines struct {
	Run snapshot.Run
	Pod *corev1.Pod
}

func (e ReadFirstLines) Apply(_ context.Context, p *Pass) error {
	p.LogReader.ReadFirstLines(e.Run, e.Pod)
	return nil
}

// SaveRecord writes a run's record, with the logs that have been read. A sealed one stays as
// it is, so this can be repeated after any crash. It leaves a failure for the next decision to judge.
type SaveRecord struct {
	Run snapshot.Run
	// Summary is the record without its logs and files.
	Summary *v1alpha1.RunRecord
	Terms   record.Terms
	Timeout time.Duration
}

func (e SaveRecord) Apply(ctx context.Context, p *Pass) error {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	content, markSaved := p.LogReader.Unsaved(e.Run)
	saved, err := e.saveInTurn(ctx, p, content)
	if err != nil {
		earlier := p.Remembered.RecordFailure
		if earlier.Run != e.Run {
			earlier = snapshot.RecordFailure{}
		}
		p.Returned.RecordFailed, p.Remembered.RecordFailure = true, snapshot.RecordFailure{Run: e.Run, Failure: p.failure(earlier.Failure, err)}
		return nil
	}
	markSaved()
	p.Remembered.RecordBytes, _ = record.Size(saved)
	p.Pruner.Saved(&saved.ObjectMeta)
	p.Logs, p.Remembered.RecordFailure, p.Remembered.RecordExists = p.LogReader.Progress(e.Run.Engine), snapshot.RecordFailure{}, e.Run
	p.Returned.Record = snapshot.SavedRecord{Run: e.Run.Number, Sealed: saved.Sealed, Problem: record.Problem(saved)}
	p.Returned.Record.FilesProblem = record.FilesProblem(saved)
	return nil
}

// saving bounds the bytes of logs that are being written. Each write holds several copies.
var saving = semaphore.NewWeighted(2 * record.MaxBytes)

func (e SaveRecord) saveInTurn(ctx context.Context, p *Pass, content record.Content) (*v1alpha1.RunRecord, error) {
	_, size := record.Size(&v1alpha1.RunRecord{Logs: content.Logs, WorkerFiles: content.Files})
	if p.Remembered.RecordExists == e.Run {
		size += p.Remembered.RecordBytes
	}
	weight := int64(min(size, record.MaxBytes))
	if err := saving.Acquire(ctx, weight); err != nil {
		return nil, fmt.Errorf("waiting for other records to be written: %w", err)
	}
	defer saving.Release(weight)
	return e.save(ctx, p, content)
}

func (e SaveRecord) save(ctx context.Context, p *Pass, content record.Content) (*v1alpha1.RunRecord, error) {
	create := func() (*v1alpha1.RunRecord, error) {
		created := e.merged(&v1alpha1.RunRecord{ObjectMeta: *e.Summary.ObjectMeta.DeepCopy()}, content)
		return created, p.Client.Create(ctx, created)
	}
	// Most records are written once. A full quota refuses a create before it shows that there is one.
	var refusal error
	if p.Remembered.RecordExists != e.Run {
		created, err := create()
		if refusal = err; !apierrors.IsAlreadyExists(err) && !apierrors.IsForbidden(err) {
			return created, err
		}
	}
	stored := &v1alpha1.RunRecord{}
	switch err := p.Live.Get(ctx, client.ObjectKeyFromObject(e.Summary), stored); {
	case err != nil && apierrors.IsForbidden(refusal):
		return nil, refusal
	case apierrors.IsNotFound(err):
		return create()
	case err != nil || stored.Sealed:
		return stored, err
	}
	stored = e.merged(stored, content)
	return stored, p.Client.Update(ctx, stored)
}

func (e SaveRecord) merged(into *v1alpha1.RunRecord, content record.Content) *v1alpha1.RunRecord {
	omitted := into.Status.OmittedLogs
	into.Spec, into.Status, into.Sealed = e.Summary.Spec, e.Summary.Status, e.Summary.Sealed
	into.Status.OmittedLogs = omitted
	if record.Add(into, content); into.Sealed {
		record.MarkLostLogs(into)
	}
	record.Fit(into)
	terms := e.Terms
	terms.Sealed = into.Sealed
	terms.Bytes, terms.ContentBytes = record.Size(into)
	metav1.SetMetaDataAnnotation(&into.ObjectMeta, record.AnnotationTerms, terms.String())
	return into
}
