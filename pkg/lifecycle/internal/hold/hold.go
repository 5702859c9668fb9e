// Package hold says whether what a run has left keeps its engine from being deleted. Several features go by that.
package hold

import (
	"cmp"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Setting is nil by default. An edit that names a value counts, and one that only removes the teardown does not.
func Setting(v decide.View) *bool {
	return cmp.Or(ptr.Deref(v.Spec.Cleanup.Teardown, v1alpha1.Teardown{}).HoldDeletion, v.RunSettings().HoldDeletion)
}

// Applies reports whether what the run leaves would keep its engine.
func Applies(v decide.View) bool {
	byDefault := !snapshot.Get[namespace](v.Parts).deleted
	dealtWith := v.Status.Acknowledged || v.Status.Phase.Final() && v.Status.NextRun == v1alpha1.NextRunRestart
	return ptr.Deref(Setting(v), byDefault) && !v.Killed() && !dealtWith && (!v.Deleted() || enginestate.HasFinalizer(v.Engine))
}

// OnDeletion is true while the teardown's tries do not run out.
func OnDeletion(v decide.View) bool {
	return v.Deleted() && Applies(v)
}

// TeardownOwed is true if a deletion would try a failed teardown again. Unasked it does not: weeks may have passed.
func TeardownOwed(v decide.View) bool {
	return ptr.Deref(Setting(v), false) && Applies(v) && !inputsGivenUp(v) && enginestate.TeardownIs(v.Status, v1alpha1.TeardownFailed)
}

// inputsGivenUp reports whether the run's inputs are neither saved any more nor in the spec.
func inputsGivenUp(v decide.View) bool {
	return !v.Status.Inputs.Saving && v.Status.Inputs.Saved == "" && !v.InputsUnchanged()
}

// ByTeardown is true once the teardown of a held engine has met any trouble, while it is still being tried.
func ByTeardown(v decide.View) bool {
	try := v.Status.Teardown
	if !OnDeletion(v) || try == nil || try.State == v1alpha1.TeardownSucceeded || try.State == v1alpha1.TeardownFailed && !TeardownOwed(v) {
		return false
	}
	refused := try.StartTime != nil && try.PodUID == ""
	return refused || try.Try > 1 || try.State != v1alpha1.TeardownRunning
}

// namespace is what a pass knows of the engine's.
type namespace struct{ checked, deleted bool }

// NamespaceRead is nil once it is known whether the namespace is being deleted. Until then it is taken not to be.
func NamespaceRead(v decide.View) effect.Effect {
	if snapshot.Get[namespace](v.Parts).checked {
		return nil
	}
	return checkNamespace{}
}
