package simulation

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// ClusterNamespace is for the manager's option ClusterLockNamespace.
const ClusterNamespace = "cluster"

// freezeMoves are drawn besides the others, in the histories that have freezes.
var freezeMoves = slices.Concat(times(12, (*world).adminFreezes), times(7, (*world).adminThaws), times(2, (*world).freezeWatchChanges), times(4, (*world).queueIsFrozen))

// adminFreezes makes one for the engine's namespace or for all, which may end by itself, have a window, or leave the engine out.
func (w *world) adminFreezes(c *choice) {
	freeze := &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: pick(c, namespace, namespace, ClusterNamespace, elsewhere)}}
	freeze.Name = "of-" + freeze.Namespace
	switch spec := &freeze.Spec; c.of(8) {
	case 3, 4:
		spec.Until = new(metav1.NewTime(w.stamp().Add(pick(c, 45*time.Second, 5*time.Second))))
	case 5:
		spec.Window = &v1alpha1.FreezeWindow{Cron: everyMinute, DurationSeconds: 40}
	case 6:
		spec.Except = []string{engineName}
	case 7:
		spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"tier": "prod"}}
	}
	if w.create(freeze) == nil {
		w.narrate("an admin makes freeze %s: %+v", freeze.Name, freeze.Spec)
	}
}

// queueIsFrozen comes between two of its workers. By chance alone, few freezes would.
func (w *world) queueIsFrozen(c *choice) {
	w.allCatchUp()
	w.adminFreezes(c)
	w.stepSucceeds(c)
	w.allCatchUp()
}

func (w *world) adminThaws(c *choice) {
	if freeze := pick(c, freezesAmong(w.objects)...); freeze != nil {
		w.thaw(freeze)
	}
}

func (w *world) thaw(freeze client.Object) {
	w.narrate("an admin lifts freeze %s", freeze.GetName())
	w.remove(freeze, nil, "")
}

// freezeWatchChanges breaks the manager's watch on freezes, or mends it. A real one gives every run a pass when it breaks.
func (w *world) freezeWatchChanges(*choice) {
	w.manager.blindToFreezes = !w.manager.blindToFreezes
	w.narrate("the manager's watch on freezes is broken: %v", w.manager.blindToFreezes)
	w.manager.engines.Add(engineKey)
}

func (p *process) cachedFreezes(namespace string) (freezes []v1alpha1.RunFreeze, watched bool) {
	for _, object := range p.cache[kindFreeze] {
		if object.GetNamespace() == namespace && !p.blindToFreezes {
			freezes = append(freezes, *object.(*v1alpha1.RunFreeze))
		}
	}
	return freezes, !p.blindToFreezes
}

func freezesAmong(objects []client.Object) []client.Object {
	return filter(objects, func(object client.Object) bool { return kindOf(object) == kindFreeze })
}

// holdsAt reports whether the freeze covers the engine at that time.
func holdsAt(object client.Object, at time.Time) bool {
	spec := &object.(*v1alpha1.RunFreeze).Spec
	return object.GetNamespace() != elsewhere && len(spec.Except) == 0 && spec.Selector == nil &&
		(spec.Until == nil || at.Before(spec.Until.Time)) && (spec.Window == nil || at.Second() < int(spec.Window.DurationSeconds))
}

// heldThroughout has the freezes that were stored before the present pass began, and have held the engine ever since.
func (w *world) heldThroughout() []client.Object {
	return filter(freezesAmong(w.log[w.pass.version].objects), func(freeze client.Object) bool {
		sameWindow := freeze.(*v1alpha1.RunFreeze).Spec.Window == nil || minutesBetween(w.pass.began, w.now) == 0
		return slices.Contains(w.objects, freeze) && holdsAt(freeze, w.pass.began) && holdsAt(freeze, w.now) && sameWindow
	})
}

// checkFreeze is for each runner's pod that the manager creates. A run is asked for before the pass that starts it, so this covers all that was stored by then.
func (w *world) checkFreeze(created *workload) {
	r, spec := w.runOf(created.runKey()), w.workersSpec("")
	others := filter(w.podsOf(r), func(wl *workload) bool { return wl != created })
	firstOfAttempt := !slices.ContainsFunc(others, func(wl *workload) bool { return wl.slot.Attempt == created.slot.Attempt })
	firstOfWorker := !slices.ContainsFunc(others, func(wl *workload) bool { return wl.slot.Worker == created.slot.Worker })
	isQueue := (spec.Parallelism > 0 && spec.Parallelism < spec.Count || spec.Canary > 0) && !w.hasSteps() && w.manifest.Spec.Cleanup.Teardown == nil
	for _, freeze := range w.heldThroughout() {
		seen := slices.Contains(w.pass.cache[kindFreeze], freeze) || w.pass.blindToFreezes || r.heldBy == freeze.GetUID()
		switch {
		case len(others) == 0, firstOfAttempt && !r.mayHaveStarted && !w.hasWorked(r):
			w.breaks(staysFrozen, "%s is created under freeze %s", created.name, freeze.GetName())
		case isQueue && firstOfWorker && seen:
			w.breaks(staysFrozen, "%s gets its turn, and the manager knows of freeze %s", created.name, freeze.GetName())
		}
	}
	if len(others) == 0 && slices.ContainsFunc(w.pass.failed, func(c call) bool { return c.kind == kindFreeze }) {
		w.breaks(staysFrozen, "%s is created, and the freezes could not be read", created.name)
	}
	if r.wasHeld && len(others) == 0 {
		w.tally["a run that starts after a thaw"]++
	}
}

// checkHold is for each status.
func (w *world) checkHold(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	r, status := w.run(), &engine.Status
	r.mayHaveStarted = r.mayHaveStarted || status.MayHaveStarted
	r.noteStandstill(status.Reason == v1alpha1.ReasonFrozen, w.pass.began, w.now)
	holder := holderIn(status)
	if holder == "" {
		r.heldBy = ""
		if status.Reason == v1alpha1.ReasonFrozen {
			w.breaks(heldOnlyByFreeze, "run %d is Frozen, and names no freeze", r.number)
		}
		return
	}
	r.wasHeld = true
	if holder != holderIn(before) || before.Run != status.Run {
		w.checkNewHold(engine, holder)
	}
}

func holderIn(status *v1alpha1.RunEngineStatus) string {
	if status.Freeze == nil || status.Freeze.Holder == nil {
		return ""
	}
	return status.Freeze.Holder.Name
}

func (w *world) checkNewHold(engine *v1alpha1.RunEngine, holder string) {
	r := w.run()
	causes := filter(slices.Concat(w.sightingsOf(kindFreeze, holder, nil), freezesAmong(w.pass.cache[kindFreeze])), func(freeze client.Object) bool {
		return freeze.GetName() == holder && (holdsAt(freeze, w.pass.began) || holdsAt(freeze, w.now) || freeze.(*v1alpha1.RunFreeze).Spec.Window != nil && w.now != w.pass.began)
	})
	switch {
	case len(causes) == 0:
		w.breaks(heldOnlyByFreeze, "run %d is held by %s, which holds nothing", r.number, holder)
	case !engine.Status.MayHaveStarted:
		w.tally["a run that is held"]++
	case w.hasSteps() || w.manifest.Spec.Workers == nil || w.manifest.Spec.Workers.StartTogether || w.manifest.Spec.Cleanup.Teardown != nil:
		w.breaks(heldOnlyByFreeze, "run %d is held, and has started", r.number)
	default:
		w.tally["a queue that is held"]++
	}
	if len(causes) == 1 {
		r.heldBy = causes[0].GetUID()
	}
}

// noteStandstill counts no more time than the run has certainly stood still. The status was decided between the two times.
func (r *run) noteStandstill(standsStill bool, earliest, latest time.Time) {
	switch {
	case standsStill && r.stillSince.IsZero():
		r.stillSince = latest
	case !standsStill && !r.stillSince.IsZero():
		r.stoodStill, r.stillSince = r.stoodStill+max(earliest.Sub(r.stillSince)-time.Second, 0), time.Time{}
	}
}

// sitOutFreezes lets the freezes that a history leaves in place stand for a while, and then lifts them.
func (w *world) sitOutFreezes() {
	if w.manager.blindToFreezes {
		w.freezeWatchChanges(nil)
	}
	if len(freezesAmong(w.objects)) == 0 {
		return
	}
	w.allCatchUp()
	w.advance(w.now.Add(time.Minute))
	w.allCatchUp()
	w.checkHeldRunAtRest()
	for _, freeze := range freezesAmong(w.objects) {
		w.thaw(freeze)
	}
}

func (w *world) checkHeldRunAtRest() {
	engine := w.engine
	if engine == nil || holderIn(&engine.Status) == "" || len(w.refusing) > 0 || w.now.Sub(w.lastFailure) < time.Minute {
		return
	}
	lock, launched := w.lock(), len(w.runnersOf(w.run(), engine.Status.Attempt)) > 0
	switch claims := slices.ContainsFunc(slices.Concat(lock.Holders, lock.Waiters), isClaimOf(engine.UID)); {
	case stops(engine) || deleted(engine):
		w.breaks(heldOnlyByFreeze, "a freeze holds up the end of run %d", engine.Status.Run)
	case claims && !launched && engine.Status.Lock != nil && !w.runOf(runKey{engine.UID, engine.Status.Run - 1}).left():
		w.breaks(heldOnlyByFreeze, "run %d is held, and keeps others from its lock", engine.Status.Run)
	case !claims && launched && engine.Spec.Lock != nil:
		w.breaks(withinLimit, "the queue of run %d is held, and has given up its lock", engine.Status.Run)
	}
}
