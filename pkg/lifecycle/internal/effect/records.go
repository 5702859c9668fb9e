package effect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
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
	// LogBytes is the room for all logs, compressed.
	LogBytes int
	// Timeout is how long the pass waits. With LateUntil it does not: the late writer tries until then.
	Timeout   time.Duration
	LateUntil time.Time
}

func (e SaveRecord) Apply(ctx context.Context, p *Pass) error {
	content, markSaved := p.LogReader.Unsaved(e.Run)
	write := recordWrite{SaveRecord: e, cluster: p.Cluster, content: content}
	if earlier := p.Remembered.Record; earlier.Run == e.Run {
		write.storedBytes = earlier.Bytes
	}
	failure := p.Remembered.RecordFailure
	if failure.Run != e.Run {
		failure = snapshot.RecordFailure{Run: e.Run}
	}

	var saved snapshot.SavedRecord
	var err error
	if e.LateUntil.IsZero() {
		ctx, cancel := context.WithTimeout(ctx, e.Timeout)
		defer cancel()
		// One lost answer or conflict is not worth a warning.
		if saved, err = write.try(ctx); err != nil && !snapshot.IsRefusal(err) && ctx.Err() == nil {
			saved, err = write.try(ctx)
		}
	} else {
		saved, err = p.LateWriter.Write(e.Run, write.bytes(), e.LateUntil, write.try)
		p.Returned.LateRecordAsked, failure.HandedOver = true, true
	}
	if saved.Run != e.Run {
		failure.Failure = p.failure(failure.Failure, cmp.Or(err, failure.Err))
		p.Returned.RecordFailed, p.Remembered.RecordFailure = true, failure
		return nil
	}
	markSaved()
	p.Logs, p.Remembered.RecordFailure, p.Remembered.Record = p.LogReader.Progress(e.Run.Engine), snapshot.RecordFailure{}, saved
	return nil
}

// AcknowledgeRecord copies a person's acknowledgement to the run's record, if there is one that takes it.
type AcknowledgeRecord struct {
	Run             snapshot.Run
	Name            string
	Acknowledgement *v1alpha1.Acknowledgement
	Timeout         time.Duration
}

func (e AcknowledgeRecord) Apply(ctx context.Context, p *Pass) error {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	before := &v1alpha1.RunRecord{ObjectMeta: metav1.ObjectMeta{Namespace: e.Run.Engine.Namespace, Name: e.Name}}
	after := before.DeepCopy()
	after.Acknowledgement = e.Acknowledgement.DeepCopy()
	switch err := p.Client.Patch(ctx, after, client.MergeFrom(before)); {
	case err == nil, apierrors.IsNotFound(err):
	case snapshot.IsRefusal(err), record.NeverWritable(err):
		// The engine is not held for that.
		p.Record(p.Engine, Event{
			Type: corev1.EventTypeWarning, Reason: v1alpha1.EventRecordIncomplete, Action: "Acknowledge",
			Note: fmt.Sprintf("The run's record lacks the acknowledgement: %v", err),
		})
	default:
		return fmt.Errorf("noting the acknowledgement in the run's record: %w", err)
	}
	if p.Remembered.Record.Run != e.Run {
		p.Remembered.Record = snapshot.SavedRecord{Run: e.Run}
	}
	p.Remembered.Record.Acknowledgement = e.Acknowledgement
	return nil
}

// ReadSeriesOutcome reads the metadata of a series' records. Without an answer, the engine goes by its own runs.
type ReadSeriesOutcome struct {
	Series  string
	Timeout time.Duration
}

func (e ReadSeriesOutcome) Apply(ctx context.Context, p *Pass) error {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	records := &metav1.PartialObjectMetadataList{}
	records.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindRunRecord + "List"))
	if err := p.Live.List(ctx, records, client.InNamespace(p.Engine.Namespace), client.MatchingLabels{v1alpha1.LabelSeries: runner.EngineLabel(e.Series)}); err != nil {
		log.FromContext(ctx).Error(err, "Cannot tell from the records whether the series has recovered")
	}
	slices.SortFunc(records.Items, func(a, b metav1.PartialObjectMetadata) int { return record.LaterFirst(&a, &b) })
	p.Fetched.SeriesOutcome = &snapshot.SeriesOutcome{}
	for _, found := range records.Items {
		if terms, _ := record.TermsOf(&found); terms.Failed || terms.Mended {
			p.Fetched.SeriesOutcome = &snapshot.SeriesOutcome{Engine: types.UID(found.Labels[v1alpha1.LabelRecordOf]), Time: terms.Written, Failed: terms.Failed}
			break
		}
	}
	return nil
}

// recordWrite is one SaveRecord with its content. It needs nothing of a pass, and can outlast one.
type recordWrite struct {
	SaveRecord
	cluster *Cluster
	content record.Content
	// storedBytes is 0 unless the record is known to exist.
	storedBytes int
}

func (w recordWrite) bytes() int {
	summary := *w.Summary
	summary.Logs, summary.WorkerFiles = w.content.Logs, w.content.Files
	total, _ := record.Size(&summary)
	return total
}

func (w recordWrite) try(ctx context.Context) (snapshot.SavedRecord, error) {
	release, err := w.cluster.RecordTurns.take(ctx, w.Run.Engine.Namespace, w.bytes()+w.storedBytes)
	if err != nil {
		return snapshot.SavedRecord{}, fmt.Errorf("waiting for other records to be written: %w", err)
	}
	defer release()
	saved, err := w.save(ctx)
	if err != nil {
		return snapshot.SavedRecord{}, err
	}
	w.cluster.Pruner.Saved(&saved.ObjectMeta)
	terms, _ := record.TermsOf(saved)
	return snapshot.SavedRecord{
		Run: w.Run, Sealed: saved.Sealed, Bytes: terms.Bytes,
		Problem: record.Problem(saved), FilesProblem: record.FilesProblem(saved), Acknowledgement: saved.Acknowledgement,
	}, nil
}

func (w recordWrite) save(ctx context.Context) (*v1alpha1.RunRecord, error) {
	create := func() (*v1alpha1.RunRecord, error) {
		created := w.merged(&v1alpha1.RunRecord{ObjectMeta: *w.Summary.ObjectMeta.DeepCopy()})
		return created, w.cluster.Client.Create(ctx, created)
	}
	// Most records are written once. A full quota refuses a create before it shows that there is one.
	var refusal error
	if w.storedBytes == 0 {
		created, err := create()
		if refusal = err; !apierrors.IsAlreadyExists(err) && !apierrors.IsForbidden(err) {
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

func (w recordWrite) merged(into *v1alpha1.RunRecord) *v1alpha1.RunRecord {
	// The client decodes the answer into what it has sent.
	summary, content := w.Summary.DeepCopy(), w.content.Clone()
	summary.Status.OmittedLogs = into.Status.OmittedLogs
	into.Labels, into.Spec, into.Status, into.Sealed = labels.Merge(into.Labels, summary.Labels), summary.Spec, summary.Status, summary.Sealed
	into.Acknowledgement = cmp.Or(into.Acknowledgement, summary.Acknowledgement)
	if record.Add(into, content); into.Sealed {
		record.MarkLostLogs(into)
	}
	record.Fit(into, w.LogBytes)
	terms := w.Terms
	terms.Sealed = into.Sealed
	terms.Bytes, terms.ContentBytes = record.Size(into)
	metav1.SetMetaDataAnnotation(&into.ObjectMeta, record.AnnotationTerms, terms.String())
	return into
}
