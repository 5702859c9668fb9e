package reportmerge

import (
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// Two steps may change one object, each with its own data for the undo. So each step's change has an entry, and the tools' have one together.

func identity(target v1alpha1.TargetStatus) v1alpha1.TargetStatus {
	target.State, target.Data = "", ""
	return target
}

func sameObject(a, b v1alpha1.TargetStatus) bool {
	return a.Name == b.Name && a.Kind == b.Kind && a.Namespace == b.Namespace && a.Group == b.Group
}

// answersFor is false between a tool and a user's container, as neither knows what the other has changed.
func answersFor(a, b v1alpha1.TargetStatus) bool {
	return sameObject(a, b) && a.ByTool == b.ByTool
}

// Mentions reports whether the batch says anything about that change.
func (b *Batch) Mentions(target v1alpha1.TargetStatus) bool {
	return slices.ContainsFunc(b.targets.values, func(t v1alpha1.TargetStatus) bool { return answersFor(t, target) })
}

// entryFor is its reporter's own, or else one for the object that holds no change, or else -1.
func entryFor(targets []v1alpha1.TargetStatus, target v1alpha1.TargetStatus) (i int, own bool) {
	i = slices.IndexFunc(targets, func(t v1alpha1.TargetStatus) bool {
		return answersFor(target, t) && (target.Step == "" || t.Step == target.Step)
	})
	if i >= 0 {
		return i, true
	}
	return slices.IndexFunc(targets, func(t v1alpha1.TargetStatus) bool { return sameObject(t, target) && t.State != v1alpha1.TargetChanged }), false
}

// mergeTarget returns the room that is left. Only a Changed target pushes others out.
func mergeTarget(status *v1alpha1.RunEngineStatus, target v1alpha1.TargetStatus, overwrite bool, room int) int {
	entries := 0
	for i, t := range status.Targets {
		if !answersFor(target, t) {
			continue
		}
		entries++
		if overwrite && target.State == v1alpha1.TargetReverted {
			status.Targets[i].State = target.State
		}
	}
	// A teardown cannot say which step's data it means to replace.
	if entries > 1 && target.Step == "" && slices.ContainsFunc(status.Targets, func(t v1alpha1.TargetStatus) bool { return answersFor(target, t) && t.State == target.State }) {
		return room
	}
	need := TargetBytes(target)
	if i, own := entryFor(status.Targets, target); i >= 0 {
		if own && !overwrite && status.Targets[i].State != v1alpha1.TargetTargeted {
			return room
		}
		need -= TargetBytes(status.Targets[i])
	}
	changed := target.State == v1alpha1.TargetChanged
	if need > room {
		note(status, fmt.Sprintf("Targets past the limit of %d KiB were dropped, unchanged ones first.", maxTargetBytes>>10), false)
	}
	for i := len(status.Targets) - 1; i >= 0 && changed && need > room; i-- {
		if other := status.Targets[i]; other.State != v1alpha1.TargetChanged && !sameObject(other, target) {
			status.Targets, room = slices.Delete(status.Targets, i, i+1), room+TargetBytes(other)
		}
	}
	if need > room {
		status.Report.ChangesLost = status.Report.ChangesLost || changed
		return room
	}
	if i, _ := entryFor(status.Targets, target); i >= 0 {
		status.Targets[i] = target
	} else {
		status.Targets = append(status.Targets, target)
	}
	return room - need
}

// TargetBytes is at least the size of the targets in a status, whatever their states.
func TargetBytes(targets ...v1alpha1.TargetStatus) int {
	const frame = len(`{"group":"","kind":"","namespace":"","name":"","state":"Targeted","data":""},`)
	total := 0
	for _, t := range targets {
		total += frame + text.Size(t.Group) + text.Size(t.Kind) + text.Size(t.Namespace) + text.Size(t.Name) + text.Size(t.Data)
		if t.ByTool || t.Step != "" {
			total += len(`,"byTool":true`) + len(t.Step)
		}
	}
	return total
}
