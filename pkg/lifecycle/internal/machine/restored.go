package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// A copy has the origin of the engine that it was made from. The status first says that the engine
// is restored, and only then does the engine get an origin of its own.

// newlyRestored is true until the status says so. Applying the same saved file again does not restore the engine again.
func (v view) newlyRestored() bool {
	return enginestate.IsCopy(v.Engine) && v.Engine.Status.RestoredFrom != v.originDigest()
}

func (v view) originDigest() string {
	return digest.Of(v.Engine.Annotations[v1alpha1.AnnotationOrigin])
}

// recordCopy drops what the original was asked for, since that may have served it.
func (d *decision) recordCopy() {
	if d.newlyRestored() {
		d.status.Restored, d.status.RestoredFrom, d.status.NextRun = true, d.originDigest(), ""
	}
}

// originToNote is also for a finished engine, whose origin a replace may have dropped.
func (v view) originToNote() bool {
	// Until its status is stored, only the lack of an origin shows that a first run has no settings.
	known := enginestate.HasStatus(v.Engine) || !v.launched()
	return (v.status.Run > 0 || v.status.Restored) && known && !enginestate.HasOrigin(v.Engine) && !v.newlyRestored()
}

// staysRestored reports whether a run that begins is one that the original would have had too.
func (v view) staysRestored(trigger v1alpha1.Trigger) bool {
	unasked := trigger == v1alpha1.TriggerCreation || trigger == v1alpha1.TriggerResume || trigger == v1alpha1.TriggerCorrection
	return v.status.Restored && (unasked || v.newlyRestored())
}

// notRestored follows onceAllows, so a marker that it finds has let the run pass.
func notRestored(v view) result {
	switch {
	case !v.status.Restored:
		return result{}
	case v.newlyRestored():
		return result{state: waiting}
	case v.status.ScheduledTime != nil || v.status.Request != nil || v.needsMarker() && v.earlierMarker().EngineUID != "":
		d := v.draft()
		d.status.Restored = false
		return result{}.from(d)
	case enginestate.NewRunID(v.spec, v.status):
		return v.replacedWhileWaiting()
	}
	wait := waitAs(v1alpha1.ReasonRestored, "The engine is a restored copy, whose work may have been done already. %s", v.waysOutOfWait())
	if v.needsMarker() {
		// A restore may bring the marker later.
		return wait.askAgainAt(v.nextCreation())
	}
	return wait
}
