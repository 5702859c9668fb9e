package predict

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/pkg/runner"
)

// Obstacle is something that a run waits for before its first pod.
type Obstacle string

// The obstacles. With Once and Refusal a run may end with nothing done.
const (
	Approval  Obstacle = "approval"
	OtherRuns Obstacle = "other runs"
	Damage    Obstacle = "damage"
	Freeze    Obstacle = "freeze"
	Leftovers Obstacle = "leftovers"
	Once      Obstacle = "once"
	Refusal   Obstacle = "refusal"
	Lock      Obstacle = "lock"
)

func (f *forecast) block(by Obstacle, format string, args ...any) {
	f.Next.Blockers = append(f.Next.Blockers, by)
	f.warn(format, args...)
}

func (f *forecast) risk(of Obstacle, format string, args ...any) {
	f.Next.Risks = append(f.Next.Risks, of)
	f.say(format, args...)
}

func (f *forecast) findObstacles() {
	f.findDamage()
	if holder := f.freezeHolder(); holder != nil {
		f.block(Freeze, "%s", freeze.Describe(holder, "the new run"))
	}
	if status := &f.Engine.Status; status.Phase.Final() && enginestate.GaveUp(status) {
		f.risk(Leftovers, "It gets its pod once all that run %d has left is gone.", status.Run)
	}
	f.findRefusal()
	f.findOnce()
	f.findLock()
}

// findRefusal knows of one that takes a PodTemplate or the API server only from the last run.
func (f *forecast) findRefusal() {
	if spec := &f.after.Spec; spec.Template != nil {
		in := runner.InputsBesideTemplate(spec)
		in.Template = *spec.Template
		if err := runner.Check(in, spec.Retry.RepeatInit); err != nil {
			f.block(Refusal, "The new run gets no pod, because %v.", err)
			return
		}
	}
	if status := &f.Engine.Status; status.Reason == v1alpha1.ReasonInvalidSpec {
		f.risk(Refusal, "Run %d was refused, and so is the next unless the cause is gone: %s", status.Run, status.Message)
	}
}

// findDamage goes by the rule that a restart accepts only what a run has left by its end.
func (f *forecast) findDamage() {
	status := &f.after.Status
	switch mayLeave := status.Inputs.Teardown || enginestate.Forced(f.after, status) || enginestate.Unclean(status) ||
		enginestate.Settings(f.after, status).Targets || enginestate.LeftIfEndedNow(status) != ""; {
	case hasDamage(status):
		f.block(Damage, "The new run waits until someone has dealt with what run %d has left, and has acknowledged that. %s", status.Run, enginestate.LeftBehind(status))
	case !status.Phase.Final() && mayLeave:
		f.risk(Damage, "If run %d leaves something, the next waits until someone has acknowledged that.", runOf(f.Engine))
	}
}

// freezeHolder believes the status about a freeze that could not be read.
func (f *forecast) freezeHolder() *v1alpha1.FreezeHolder {
	if holder := freeze.Holder(f.Freezes, f.after, f.Now); holder != nil || len(f.Unread) == 0 {
		return holder
	}
	return enginestate.Frozen(&f.Engine.Status)
}

func (f *forecast) findOnce() {
	spec := &f.after.Spec
	switch series := enginestate.Series(f.after); {
	case !enginestate.Once(spec):
	case f.Action != Restart && f.Action != Continue:
		f.risk(Once, "Under once it does nothing if that runID has succeeded before, and waits for a person if its end was unclear.")
	case series != f.after.Name:
		f.risk(Once, "If another engine of series %s is running that runID, it waits for that one.", series)
	}
}

// findLock asks for a copy of the lock as the run will. A run that ends gives its claim back, unless it has left something.
func (f *forecast) findLock() {
	wanted, engine := f.after.Spec.Lock, f.after
	if wanted == nil || f.Lock == nil {
		return
	}
	lock := f.Lock.DeepCopy()
	switch inherits := f.Action == Restart && describe.KeepsLock(&engine.Status); {
	case !inherits:
		lockqueue.Leave(lock, engine.UID, runOf(engine))
	case len(lock.Waiters) > 0 && lockqueue.Holds(lock, engine.UID):
		f.say("The new run takes over lock %s, ahead of %s%s.", lock.Name, describe.Claim{LockClaim: lock.Waiters[0]}, text.AndMore(len(lock.Waiters)-1))
	}
	lockqueue.Ask(lock, v1alpha1.LockClaim{EngineUID: engine.UID, Run: runOf(engine) + 1, Limit: ptr.Deref(wanted.Limit, 1)}, metav1.NewTime(f.Now))
	if lockqueue.Holds(lock, engine.UID) {
		return
	}
	ahead := slices.DeleteFunc(describe.ClaimsOf(lock), func(c describe.Claim) bool { return c.EngineUID == engine.UID })
	f.block(Lock, "The new run waits for lock %s, behind %s%s.", lock.Name, ahead[0], text.AndMore(len(ahead)-1))
}
