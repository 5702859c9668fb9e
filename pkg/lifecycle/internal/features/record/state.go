package record

import (
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const (
	defaultKept = 30
	// keptUnasked is there because nobody watches scheduled runs, and approved ones are asked about later.
	keptUnasked = 10
)

// seen is what a pass knows.
type seen struct {
	logs logreader.Logs
	// lacks says what to install, if records cannot work.
	lacks string
	// failed is about any write of the record. lateWriterAsked is true once that has said how far it is.
	failed, lateWriterAsked bool
}

// memory is what passes hand on.
type memory struct {
	saved   Saved
	failure failure
}

// Saved is the answer to the latest write of a run's record.
type Saved struct {
	run    snapshot.Run
	sealed bool
	bytes  int
	// problem is about a log that the record lacks, and filesProblem about its files, of which lacking are the first.
	problem, filesProblem string
	lacking               v1alpha1.RecordedFiles
	// acknowledgement is the last that was written, or given up on.
	acknowledgement *v1alpha1.Acknowledgement
}

// failure is a run's record that cannot be written.
type failure struct {
	run snapshot.Run
	snapshot.Failure
	// handedOver is true once the late writer has it, which goes on whatever becomes of the engine.
	handedOver bool
}

func seenIn(s *snapshot.Snapshot) seen {
	return snapshot.Get[seen](s.Parts)
}

func memoryOf(s *snapshot.Snapshot) memory {
	return snapshot.Get[memory](s.Remembered.Parts)
}

// kept is 0 for an engine whose runs get no record.
func kept(s *snapshot.Snapshot) int32 {
	switch spec := &s.Engine.Spec; {
	case spec.Records != nil:
		return ptr.Deref(spec.Records.Keep, defaultKept)
	case askedFor(spec):
		return max(keptUnasked, s.Settings.DefaultRecords)
	}
	return s.Settings.DefaultRecords
}

// askedFor is false for an engine that has only the default records.
func askedFor(spec *v1alpha1.RunEngineSpec) bool {
	return spec.Records != nil || spec.Schedule != nil || spec.Approval != nil
}

// sealed reports whether this process has seen the sealed record of the run in the status.
func sealed(s *snapshot.Snapshot, status *v1alpha1.RunEngineStatus) bool {
	saved := memoryOf(s).saved
	return saved.sealed && saved.run == snapshot.RunOf(s.Engine, status)
}

// owed reports whether the record of a finished run is late, or may not have been written. A default record is
// written after the status that calls it sealed, and the engine keeps its finalizer until then.
func owed(s *snapshot.Snapshot, status *v1alpha1.RunEngineStatus) bool {
	if status.Record == nil || !status.Phase.Final() {
		return false
	}
	// A finalizer for either of these says nothing of the record, which may have been pruned since.
	heldForOtherCause := enginestate.LeftBehind(status) != "" || status.Acknowledgement != nil && status.FinishTime.Before(&status.Acknowledgement.Time)
	unconfirmed := enginestate.HasFinalizer(s.Engine) && !heldForOtherCause && !sealed(s, status)
	return status.Record.State == v1alpha1.RecordSealing || status.Record.State == v1alpha1.RecordSealed && unconfirmed
}
