package simulation

import (
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

// This file works out which sink is owed which notification, and compares that with what the sinks hear.

const (
	sinkPatience = time.Minute
	// longestBackoff is how long after its last failure the manager may still wait to try a call again.
	longestBackoff  = 2 * time.Minute
	maxPendingBytes = 3 << 10
	degradedAfter   = 5 * time.Minute
)

// subject is what a notification tells of: a run, or else a request.
type subject struct {
	run      runKey
	request  string
	occasion v1alpha1.Occasion
	reason   v1alpha1.Reason
}

func subjectOf(post Post) subject {
	if post.Occasion == v1alpha1.OccasionRejected || post.Occasion == v1alpha1.OccasionAwaitingApproval {
		return subject{request: post.Request, occasion: post.Occasion, reason: post.Reason}
	}
	return subject{run: runKey{post.Engine, post.Run}, occasion: post.Occasion, reason: post.Reason}
}

// news is something that has happened, and that one sink may hear of once.
type news struct {
	subject
	sink string
	// id tells apart the times that one problem has come. It is empty for other news.
	id string
	// version is the store's when it happened, and teller the manager that stored it.
	version int
	teller  *process
	// owed is true while the sink must hear of it.
	owed, heard bool
	// unheld is true if its engine had no finalizer then, and had cause to get none.
	unheld bool
	// onlyInMemory is true once its engine has had cause to go without it.
	onlyInMemory bool
}

func (n *news) isDue() bool { return n.owed && !n.heard }

func subscribes(engine *v1alpha1.RunEngine, sink string, occasion v1alpha1.Occasion) bool {
	return engine != nil && slices.ContainsFunc(engine.Spec.Notify, func(s v1alpha1.Subscription) bool {
		return s.To == sink && (slices.Contains(s.When, occasion) || len(s.When) == 0 && occasion != v1alpha1.OccasionCompleted)
	})
}

func (w *world) addNews(about subject, sink string, owed bool) {
	n := &news{subject: about, sink: sink, version: w.version(), teller: w.pass.process, owed: owed}
	if e := w.engine; e != nil && !hasFinalizer(e) {
		n.unheld = deleted(e) || w.pass.hasFailed(callKind{patches, kindEngine}) || about.occasion == v1alpha1.OccasionStuck && e.Status.Phase.Final()
	}
	w.news = append(w.news, n)
}

func (w *world) awaitsSink(engine types.UID) bool {
	return slices.ContainsFunc(w.news, func(n *news) bool { return n.run.engine == engine && n.isDue() })
}

// release leaves it open whether the sinks hear of some news.
func (w *world) release(which func(*news) bool) {
	for _, n := range filter(w.news, which) {
		n.owed = false
	}
}

// userEditsNotify takes the last sink out, or puts all back.
func (w *world) userEditsNotify(*choice) {
	if w.engine == nil || len(w.manifest.Spec.Notify) == 0 {
		return
	}
	notify := w.manifest.Spec.Notify
	if len(w.engine.Spec.Notify) == len(notify) {
		notify = notify[:len(notify)-1]
	}
	w.edit("other sinks", func(spec *v1alpha1.RunEngineSpec) { spec.Notify = notify })
	w.ledger.notifyEdited, w.ledger.notifyGeneration = w.version(), w.engine.Generation
	w.release(func(n *news) bool {
		return (n.request != "" || n.run.engine == w.engine.UID) && !subscribes(w.engine, n.sink, n.occasion)
	})
}

// oweNewsOfEnd is for a run's first final phase.
func (w *world) oweNewsOfEnd(engine *v1alpha1.RunEngine) {
	r := w.run()
	add := func(happened, owed bool, occasion v1alpha1.Occasion) {
		for _, sink := range Sinks {
			if happened && subscribes(engine, sink, occasion) {
				w.addNews(subject{run: r.runKey, occasion: occasion, reason: r.reason}, sink, owed)
			}
		}
	}
	add(r.phase == v1alpha1.PhaseFailed, true, v1alpha1.OccasionFailed)
	add(r.left(), true, v1alpha1.OccasionCleanupFailed)
	add(r.completedCleanly(), true, v1alpha1.OccasionCompleted)
	may, must := w.recovers(r)
	add(may, must, v1alpha1.OccasionRecovered)
}

func (r *run) endedBadly() bool { return r.phase == v1alpha1.PhaseFailed || r.phase != "" && r.left() }

func (r *run) provedGood() bool {
	return r.completedCleanly() && (r.reason != v1alpha1.ReasonAlreadyDone || r.onWord)
}

// recovers goes by the engine's last run that counts. Of an earlier engine's runs only records tell, which may
// be missing. And while no sink wants to hear, the engine does not keep a failure in mind.
func (w *world) recovers(r *run) (may, must bool) {
	if !r.provedGood() {
		return false, false
	}
	for _, earlier := range slices.Backward(w.runs) {
		switch own := earlier.engine == r.engine; {
		case earlier == r:
		case earlier.endedBadly():
			return true, own && w.ledger.notifyEdited < earlier.endedAt
		case earlier.provedGood() && (own || !earlier.recordFailed):
			return false, false
		}
	}
	return false, false
}

// oweNewsOfRequest is for a request whose phase has changed. An engine that has changed during the pass may have had other sinks.
func (w *world) oweNewsOfRequest(request *v1alpha1.RunRequest) {
	about := subject{request: request.Name, occasion: v1alpha1.OccasionRejected, reason: request.Status.Reason}
	if request.Status.Phase == v1alpha1.RequestAwaitingApproval {
		about.occasion = v1alpha1.OccasionAwaitingApproval
	} else if request.Status.Phase != v1alpha1.RequestRejected {
		return
	}
	seen, _ := get(w.log[w.pass.version].objects, kindEngine, engineName, "", "")
	unchanged := seen != nil && w.engine != nil && seen.GetUID() == w.engine.UID && w.ledger.notifyEdited <= w.pass.version
	for _, sink := range Sinks {
		w.addNews(about, sink, about.occasion == v1alpha1.OccasionRejected && unchanged && subscribes(w.engine, sink, about.occasion))
	}
}

// checkStoredNews is for each status.
func (w *world) checkStoredNews(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	status := &engine.Status
	added, removed := missingFrom(before, status), missingFrom(status, before)
	for _, n := range added {
		if n.Occasion == v1alpha1.OccasionStuck {
			w.checkProblem(before, engine, n)
		}
	}
	for _, reason := range w.problemsIn(engine, status) {
		about := subject{run: runKey{engine.UID, status.Run}, occasion: v1alpha1.OccasionStuck, reason: reason}
		for _, sink := range Sinks {
			known := slices.ContainsFunc(w.news, func(n *news) bool { return n.subject == about && n.sink == sink })
			// A sink that the status has yet to answer is owed nothing.
			if subscribes(engine, sink, about.occasion) && !known && status.ObservedGeneration >= w.ledger.notifyGeneration {
				w.breaks(newsArrives, "sink %s is not to hear of %s", sink, reason)
			}
		}
	}
	if dropped := int(status.Notify.Dropped - before.Notify.Dropped); dropped > 0 {
		w.tally["a full outbox"]++
		all, _ := json.Marshal(slices.Concat(removed, status.Notify.Pending)) // An API type always encodes.
		if len(all) <= maxPendingBytes {
			w.breaks(newsArrives, "notifications are dropped, and there is room for them")
		}
		for _, gone := range removed {
			w.release(func(n *news) bool { return n.subject == subjectOf(Post{gone, engine.UID}) })
		}
	}
}

// missingFrom are the notifications that are pending in the other status only.
func missingFrom(status, other *v1alpha1.RunEngineStatus) []v1alpha1.Notification {
	return filter(other.Notify.Pending, func(n v1alpha1.Notification) bool {
		return !slices.ContainsFunc(status.Notify.Pending, func(known v1alpha1.Notification) bool { return known.ID == n.ID })
	})
}

// problemsIn are those that a sink must hear of at once. Other checks have found their causes.
func (w *world) problemsIn(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) (reasons []v1alpha1.Reason) {
	if waitsForPerson(status) {
		reasons = append(reasons, status.Reason)
	}
	if cleanupOf(status).Stuck && !status.Phase.Final() {
		reasons = append(reasons, "CleanupStuck")
	}
	if recordOf(status).State == v1alpha1.RecordFailed {
		reasons = append(reasons, "RecordFailed")
	}
	r, answered := w.run(), status.ObservedGeneration == engine.Generation
	if answered && deleted(engine) && hasFinalizer(engine) && status.Phase.Final() && w.mayKeepFinalizer(engine, r) && !r.letGo {
		reasons = append(reasons, "DeletionHeld")
	}
	return reasons
}

// checkProblem is for a Stuck notification that is stored. If it is true, its sinks are owed it.
func (w *world) checkProblem(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine, stuck v1alpha1.Notification) {
	about := subjectOf(Post{stuck, engine.UID})
	w.tally["a notification of a problem"]++
	if !w.hasProblem(engine, stuck.Reason) {
		w.breaks(newsIsTrue, "a sink is to hear of %s, which has no cause", stuck.Reason)
	}
	stillThere := before.Run == stuck.Run && slices.Contains(w.problemsIn(engine, before), stuck.Reason)
	for _, sink := range stuck.To {
		told := slices.ContainsFunc(w.news, func(n *news) bool { return n.subject == about && n.sink == sink && n.version > w.ledger.notifyEdited })
		if stillThere && told || !subscribes(engine, sink, about.occasion) {
			w.breaks(newsIsTrue, "sink %s is to hear of %s again, or unasked", sink, stuck.Reason)
		}
		w.addNews(about, sink, true)
		w.news[len(w.news)-1].id = stuck.ID
	}
}

// hasProblem reports whether the model has seen what the reason of a Stuck notification stands for.
func (w *world) hasProblem(engine *v1alpha1.RunEngine, reason v1alpha1.Reason) bool {
	r, status := w.run(), &engine.Status
	switch reason {
	case v1alpha1.ReasonWaitingForRestart, v1alpha1.ReasonRestored:
		return waitsForPerson(status) && status.Reason == reason
	case "CleanupStuck":
		return cleanupOf(status).Stuck
	case "RecordFailed":
		return r.recordFailed
	case "DeletionHeld":
		return r.deleted && saysUnclean(status)
	case "RunBlocked":
		return r.left()
	case "RunIDHeldBack":
		return stops(engine) && engine.Spec.RunID != r.id
	case "LeftUnrun":
		return r.stopped && !stops(engine)
	case "InputsChanged":
		return r.reordered || !slices.ContainsFunc(w.podsOf(r), func(wl *workload) bool { return wl.slot.Attempt == status.Attempt && wl.inputs == inputsOf(engine) })
	case "WaitingForUnlock":
		return w.lockWasKept()
	case "SinkGivenUp":
		return slices.ContainsFunc(status.Notify.Problems, func(p v1alpha1.SinkProblem) bool { return p.State == v1alpha1.SinkGivenUp })
	}
	return w.hasLastingProblem(engine, reason)
}

// hasLastingProblem is for those that only time makes one.
func (w *world) hasLastingProblem(engine *v1alpha1.RunEngine, reason v1alpha1.Reason) bool {
	r, status := w.run(), &engine.Status
	switch reason {
	case "TicksSkipped", "RunsReplaced":
		return engine.Spec.Schedule != nil && w.hasLasted(w.ledger.ticksFrom, 2*time.Minute)
	case v1alpha1.ReasonNodeSilent:
		return slices.ContainsFunc(w.podsOf(r), func(wl *workload) bool {
			// A kubelet is late with its first word on a pod, or evicts it first and says nothing until that is over.
			unmentioned := wl.pod != nil && wl.pod.Status.StartTime == nil && w.hasLasted(wl.created, 30*time.Second)
			return wl.wentSilent || wl.bound && unmentioned
		})
	case "PodPending", "PodPendingDegraded", "ContainerWaitingDegraded", "Yielding", "LongWait":
		return !status.Phase.Final() && w.hasLasted(r.began, degradedAfter)
	case v1alpha1.ReasonEngineNotReady, v1alpha1.ReasonUnverifiable:
		return slices.ContainsFunc(requestsAmong(w.pass.cache[kindRequest]), func(request *v1alpha1.RunRequest) bool {
			return request.Status.Reason == reason && w.hasLasted(request.CreationTimestamp.Time, degradedAfter)
		})
	case "RequestFailing":
		return isTrue(status, v1alpha1.ConditionRequestFailing) && len(r.firstFailure)+len(w.pass.failed) > 0
	}
	// The run waits for something that the cluster refuses.
	return status.Reason == reason && len(r.firstFailure) > 0 && w.hasLasted(r.began, degradedAfter)
}

// hear is for each post that reaches a sink, which drops one whose ID it has seen.
func (w *world) hear(sink string, post Post) {
	about, seen := subjectOf(post), w.sinks[sink].seen
	if earlier, repeated := seen[post.ID]; repeated {
		w.tally["a notification that arrives again"]++
		if subjectOf(earlier) != about {
			w.breaks(newsArrives, "%s has the ID of %s", post.Occasion, earlier.Occasion)
		}
		return
	}
	seen[post.ID] = post
	matches := filter(w.news, func(n *news) bool {
		return n.subject == about && n.sink == sink && !n.heard && (n.id == "" || n.id == post.ID)
	})
	if len(matches) == 0 {
		w.breaks(newsIsTrue, "sink %s hears of %s/%s, which has not happened, or a second time", sink, post.Occasion, post.Reason)
		return
	}
	heard := matches[max(0, slices.IndexFunc(matches, (*news).isDue))]
	heard.heard = true
	w.tally["a sink that hears of "+string(post.Occasion)]++
	for _, n := range w.news {
		if n.sink == sink && n.request == "" && n.run.engine == about.run.engine && n.heard && n.version > heard.version {
			w.breaks(newsInOrder, "sink %s hears of %s of run %d after %s of run %d", sink, post.Occasion, post.Run, n.occasion, n.run.number)
		}
	}
}

// newsDeadline is when a deleted engine has waited for its sinks long enough.
func newsDeadline(engine *v1alpha1.RunEngine, r *run) time.Time {
	return slices.MaxFunc([]time.Time{engine.DeletionTimestamp.Time, r.ended.Truncate(time.Second)}, time.Time.Compare).Add(sinkPatience)
}

// checkNewsOutlivesEngine is for one that is gone. No engine is left to tell of its requests.
func (w *world) checkNewsOutlivesEngine(engine *v1alpha1.RunEngine, r *run) {
	w.release(func(n *news) bool { return n.request != "" })
	for _, n := range filter(w.news, func(n *news) bool { return n.run.engine == engine.UID && n.isDue() }) {
		w.tally["an engine that goes before its notification"]++
		n.onlyInMemory = true
		waited := deleted(engine) && !w.now.Before(newsDeadline(engine, r).Add(-time.Second))
		if !waited && !r.killed && !n.unheld {
			w.breaks(newsArrives, "the engine goes, and sink %s has not heard of %s/%s", n.sink, n.occasion, n.reason)
		}
	}
}

// checkNewsAtRest is for a cluster without faults, in which nothing will happen before that time.
func (w *world) checkNewsAtRest(until time.Time) {
	engine := w.engine
	if engine == nil || until.Sub(w.lastFailure) < longestBackoff+sinkPatience {
		return
	}
	r := w.run()
	if deleted(engine) {
		onlyForNews := engine.Status.Phase.Final() && !w.mayKeepFinalizer(engine, r) && w.awaitsSink(engine.UID)
		if onlyForNews && until.After(newsDeadline(engine, r).Add(time.Second)) && until.Sub(w.now) > slowAnswer {
			w.breaks(sinksHoldNothing, "the deleted engine waits for over a minute")
		}
		return
	}
	for _, request := range w.requestObjects() {
		for _, sink := range Sinks {
			heard := slices.ContainsFunc(w.news, func(n *news) bool { return n.request == request.Name && n.sink == sink && n.heard })
			waits := request.Status.Phase == v1alpha1.RequestAwaitingApproval && until.Sub(w.now) > sinkPatience
			if waits && !heard && w.sinks[sink].state != down && subscribes(engine, sink, v1alpha1.OccasionAwaitingApproval) {
				w.breaks(newsArrives, "sink %s does not hear that %s awaits approval", sink, request.Name)
			}
		}
	}
}

// checkNewsArrived is for a cluster in which nothing more will happen.
func (w *world) checkNewsArrived() {
	for _, n := range w.news {
		lostWithManager := n.onlyInMemory && (n.teller != w.manager || !w.runOf(n.run).firstFailure[callKind{stores, kindEngine}].IsZero())
		if n.isDue() && !lostWithManager {
			w.breaks(newsArrives, "sink %s never hears of %s/%s of run %d %s", n.sink, n.occasion, n.reason, n.run.number, n.request)
		}
	}
}
