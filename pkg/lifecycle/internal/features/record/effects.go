package record

import (
	"cmp"
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// readLogs begins to read the pods' logs, which goes on after the pass.
type readLogs struct {
	Run     snapshot.Run
	Sources []logreader.Source
	// Last limits the time for all of the run's logs, also of pods that are gone or given up on.
	Last bool
}

func (e readLogs) Apply(_ context.Context, p *effect.Pass) error {
	reader := services(p.Cluster).LogReader
	reader.Read(e.Run, e.Sources)
	if e.Last {
		reader.End(e.Run)
	}
	snapshot.Edit[seen](&p.Parts).logs = reader.Progress(p.Key)
	return nil
}

// readBeginning keeps the beginnings of a running pod's logs, before its node can rotate them away.
type readBeginning struct {
	Run snapshot.Run
	Pod *corev1.Pod
}

func (e readBeginning) Apply(_ context.Context, p *effect.Pass) error {
	services(p.Cluster).LogReader.ReadFirstLines(e.Run, e.Pod)
	return nil
}

// save writes a run's record, with the logs that have been read. A sealed one stays as
// it is, so this can be repeated after any crash. It leaves a failure for the next decision to judge.
type save struct {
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

func (e save) Apply(ctx context.Context, p *effect.Pass) error {
	own, known, all := snapshot.Edit[seen](&p.Parts), snapshot.Edit[memory](&p.Remembered.Parts), services(p.Cluster)
	content, markSaved := all.LogReader.Unsaved(e.Run)
	w := write{save: e, cluster: p.Cluster, content: content}
	if known.saved.run == e.Run {
		w.storedBytes = known.saved.bytes
	}
	if known.failure.run != e.Run {
		known.failure = failure{run: e.Run}
	}
	var saved Saved
	var err error
	if e.LateUntil.IsZero() {
		saved, err = w.tryWithin(ctx, e.Timeout)
	} else {
		saved, err = all.LateWriter.Write(e.Run, w.bytes(), e.LateUntil, w.try)
		own.lateWriterAsked, known.failure.handedOver = true, true
	}
	if saved.run != e.Run {
		known.failure.Failure = p.Failure(known.failure.Failure, cmp.Or(err, known.failure.Err))
		own.failed, p.Returned.FailedQuietly = true, true
		return nil
	}
	markSaved()
	own.logs, *known = all.LogReader.Progress(p.Key), memory{saved: saved}
	return nil
}

// acknowledge copies a person's acknowledgement to the run's record, if there is one that takes it.
type acknowledge struct {
	Run             snapshot.Run
	Name            string
	Acknowledgement *v1alpha1.Acknowledgement
	Timeout         time.Duration
}

func (e acknowledge) Apply(ctx context.Context, p *effect.Pass) error {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	before := &v1alpha1.RunRecord{ObjectMeta: metav1.ObjectMeta{Namespace: e.Run.Engine.Namespace, Name: e.Name}}
	after := before.DeepCopy()
	after.Acknowledgement = e.Acknowledgement.DeepCopy()
	switch err := p.Client.Patch(ctx, after, client.MergeFrom(before)); {
	case err == nil, apierrors.IsNotFound(err):
	case snapshot.IsRefusal(err), record.NeverWritable(err):
		// The engine is not held for that.
		p.Send(p.Engine, effect.Warning(v1alpha1.EventRecordIncomplete, "Acknowledge", "The run's record lacks the acknowledgement: %v", err))
	default:
		return fmt.Errorf("noting the acknowledgement in the run's record: %w", err)
	}
	known := snapshot.Edit[memory](&p.Remembered.Parts)
	if known.saved.run != e.Run {
		known.saved = Saved{run: e.Run}
	}
	known.saved.acknowledgement = e.Acknowledgement
	return nil
}
