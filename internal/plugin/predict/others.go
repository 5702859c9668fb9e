package predict

import (
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// This file is about the actions that are not on one engine.

const maxNamedRuns = 5

// OfRejection is for a request that still takes an answer.
func OfRejection(request *v1alpha1.RunRequest) (w Words) {
	w.say("Request %s ends for good, and nothing runs for it.", request.Name)
	return w
}

// OfUnlock is for taking one claim off a lock.
func OfUnlock(lock *v1alpha1.RunLock, claim describe.Claim) (w Words) {
	rest := lock.DeepCopy()
	lockqueue.Leave(rest, claim.EngineUID, claim.Run)
	if claim.Holds() {
		w.say("This takes %s off lock %s, and neither ends that run nor cleans up after it.", claim, lock.Name)
	} else {
		w.say("This takes %s out of the queue of lock %s.", claim, lock.Name)
	}
	var admitted []string
	for _, waiter := range rest.Waiters[:lockqueue.Admitted(rest)] {
		admitted = append(admitted, describe.Claim{LockClaim: waiter}.String())
	}
	switch {
	case len(admitted) > 0:
		w.say("The lock goes to %s.", text.List(admitted, maxNamedRuns))
	case len(rest.Waiters) > 0:
		w.say("It still has %s, so its waiters go on waiting.", describe.Count(len(rest.Holders), "holder"))
	default:
		w.say("No run waits for it.")
	}
	return w
}

// OfThaw is for deleting freezes. freezesFor has all that can cover an engine of that namespace.
func OfThaw(lifted []v1alpha1.RunFreeze, engines []*v1alpha1.RunEngine, freezesFor func(namespace string) []v1alpha1.RunFreeze, now time.Time) (w Words) {
	goes := func(namespace, name string) bool {
		return slices.ContainsFunc(lifted, func(f v1alpha1.RunFreeze) bool { return f.Namespace == namespace && f.Name == name })
	}
	for _, f := range lifted {
		w.say("This deletes freeze %s/%s.", f.Namespace, f.Name)
		if f.Spec.Window != nil {
			w.warn("That also ends all later windows of %s.", f.Name)
		}
	}
	staying := func(namespace string) []v1alpha1.RunFreeze {
		return slices.DeleteFunc(slices.Clone(freezesFor(namespace)), func(f v1alpha1.RunFreeze) bool { return goes(f.Namespace, f.Name) })
	}
	var freed, stillHeld []string
	for _, engine := range engines {
		switch holder, name := enginestate.Frozen(&engine.Status), engine.Namespace+"/"+engine.Name; {
		case holder == nil || !goes(holder.Namespace, holder.Name):
		case freeze.Holder(staying(engine.Namespace), engine, now) != nil:
			stillHeld = append(stillHeld, name)
		default:
			freed = append(freed, name)
		}
	}
	slices.Sort(freed)
	slices.Sort(stillHeld)
	if len(freed) > 0 {
		w.say("That lets %s go on at once: %s.", describe.Count(len(freed), "held run"), text.List(freed, maxNamedRuns))
	}
	if len(stillHeld) > 0 {
		w.warn("Another freeze goes on holding %s.", text.List(stillHeld, maxNamedRuns))
	}
	return w
}
