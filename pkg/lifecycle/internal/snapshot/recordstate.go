package snapshot

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// RecordsAskedFor is false for an engine that has only the default records.
func (o *Observed) RecordsAskedFor() bool {
	spec := &o.Engine.Spec
	return spec.Records != nil || spec.Schedule != nil || spec.Approval != nil
}

// RecordSealed reports whether this process has seen the sealed record of the run in the status.
func (s *Snapshot) RecordSealed(status *v1alpha1.RunEngineStatus) bool {
	return s.Remembered.Record.Sealed && s.Remembered.Record.Run == RunOf(s.Engine, status)
}

// RecordOwed reports whether the record of a finished run is late, or may not have been written. A default record is
// written after the status that calls it sealed, and the engine keeps its finalizer until then.
func (s *Snapshot) RecordOwed(status *v1alpha1.RunEngineStatus) bool {
	if status.Record == nil || !status.Phase.Final() {
		return false
	}
	// A finalizer for either of these says nothing of the record, which may have been pruned since.
	heldForOtherCause := enginestate.LeftBehind(status) != "" || status.Acknowledgement != nil && status.FinishTime.Before(&status.Acknowledgement.Time)
	unconfirmed := enginestate.HasFinalizer(s.Engine) && !heldForOtherCause && !s.RecordSealed(status)
	return status.Record.State == v1alpha1.RecordSealing || status.Record.State == v1alpha1.RecordSealed && unconfirmed
}
