package integration

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/pkg/runner"
)

// An invariant holds after every write of every test. The checks read a status as any client does,
// but keep their own account of which runs are owed and which pods are alive.
type invariant string

const (
	conditionsMatchPhase invariant = "the conditions agree with the phase"
	readyMeansSuccess    invariant = "Ready is True just when the present inputs have run, and nothing is left to do"
	conditionsAreCurrent invariant = "a status answers the generation it was written to"
	outcomeIsFixed       invariant = "an outcome never changes"
	dueRunIsNotFinished  invariant = "an engine is not finished while a run is due"
	oneRunnerAtATime     invariant = "an engine has the live runners of one attempt at a time"
	onePodPerAttempt     invariant = "an attempt has one pod for each worker"
	claimedBeforePods    invariant = "an engine has its finalizer before it has a pod"
	storedBeforeReleased invariant = "an outcome is stored before its pod is released"
	finishedMeansDead    invariant = "nothing runs when a run reaches its final phase"
	teardownRunsAlone    invariant = "a teardown has one pod for each try, and runs beside nothing else of its run"
	teardownIsNotSkipped invariant = "a teardown follows each runner that has started"
)

// Each check returns what is wrong, or nothing.
var (
	engineChecks = map[invariant]func(*replay, *v1alpha1.RunEngine) string{
		conditionsMatchPhase: (*replay).conditionsMatchPhase,
		readyMeansSuccess:    (*replay).readyMeansSuccess,
		conditionsAreCurrent: (*replay).conditionsAreCurrent,
		outcomeIsFixed:       (*replay).outcomeIsFixed,
		dueRunIsNotFinished:  (*replay).dueRunIsNotFinished,
		finishedMeansDead:    (*replay).finishedMeansDead,
		teardownIsNotSkipped: (*replay).teardownBeforeTheEnd,
	}
	runnerChecks = map[invariant]func(*replay, watch.EventType, *corev1.Pod) string{
		oneRunnerAtATime:     (*replay).oneRunnerAtATime,
		onePodPerAttempt:     (*replay).onePodPerAttempt,
		claimedBeforePods:    (*replay).claimedBeforePods,
		storedBeforeReleased: (*replay).storedBeforeReleased,
		teardownIsNotSkipped: (*replay).teardownBeforeTheNextRunner,
		teardownRunsAlone:    (*replay).runnerWaitsForTeardown,
	}
)

// replay is the namespace just before the write that is being checked.
type replay struct {
	engines map[types.UID]*v1alpha1.RunEngine
	// manifests has the engineState that syncTool has last written.
	manifests map[types.UID]v1alpha1.EngineState
	pods      map[types.UID]*corev1.Pod
	// owed is the run that a user's trigger is waiting for, by engine.
	owed map[types.UID]int32
	// firsts has the first value seen of each thing that must not change.
	firsts map[string]string
	// guarded has the runners that were made from a spec with a teardown.
	guarded map[types.UID]bool
	// notTornDown names the started runner that waits for its teardown, by engine.
	notTornDown map[types.UID]string
}

// waive is for a test that breaks an invariant itself.
func (w *world) waive(broken invariant) {
	w.waived[broken] = true
}

func (w *world) checkInvariants() {
	w.journal.catchUp()
	r := &replay{
		engines: map[types.UID]*v1alpha1.RunEngine{}, manifests: map[types.UID]v1alpha1.EngineState{}, pods: map[types.UID]*corev1.Pod{},
		owed: map[types.UID]int32{}, firsts: map[string]string{},
		guarded: map[types.UID]bool{}, notTornDown: map[types.UID]string{},
	}
	for _, e := range w.journal.all() {
		report := func(broken invariant, problem string) {
			if problem != "" && !w.waived[broken] {
				w.t.Errorf("broken invariant %q: %s\nat %s", broken, problem, e)
			}
		}
		switch object := e.object.(type) {
		case *v1alpha1.RunEngine:
			r.noteRequest(object)
			for name, check := range engineChecks {
				report(name, check(r, object))
			}
			keep(r.engines, e.change, object)
		case *corev1.Pod:
			for name, check := range runnerChecks {
				if engineOfRunner(object) != "" {
					report(name, check(r, e.change, object))
				}
			}
			if e.change == watch.Added && engineOfTeardown(object) != "" {
				report(teardownRunsAlone, r.teardownBegins(object))
			}
			keep(r.pods, e.change, object)
		}
	}
}

func keep[T metav1.Object](objects map[types.UID]T, change watch.EventType, object T) {
	objects[object.GetUID()] = object
	if change == watch.Deleted {
		delete(objects, object.GetUID())
	}
}

// awaitNoTraps waits until no finished engine, and none of its pods, has a finalizer of ours.
func (w *world) awaitNoTraps() {
	w.journal.catchUp()
	for _, e := range w.journal.all() {
		if e.change != watch.Added {
			continue
		}
		engineUID, finalizer := e.object.GetUID(), v1alpha1.FinalizerCleanup
		if pod, ok := e.object.(*corev1.Pod); ok {
			engineUID, finalizer = cmp.Or(engineOfRunner(pod), engineOfTeardown(pod)), v1alpha1.FinalizerOutcome
		}
		w.eventually(e.object.GetName()+" to lose "+finalizer+", as its engine is finished", func() bool {
			engine, ok := w.journal.latest(engineUID).(*v1alpha1.RunEngine)
			latest := w.journal.latest(e.object.GetUID())
			held := ok && finalizer == v1alpha1.FinalizerCleanup && mayKeepFinalizer(engine)
			return !ok || held || !engine.Status.Phase.Final() || !slices.Contains(latest.GetFinalizers(), finalizer) || w.journal.gone(latest.GetUID())
		})
	}
}

// mayKeepFinalizer is for a finished engine.
func mayKeepFinalizer(engine *v1alpha1.RunEngine) bool {
	return heldByDamage(engine) || len(engine.Status.Notify.Pending) > 0 && engine.Spec.EngineState != v1alpha1.EngineStateKill
}

// heldByDamage reports whether what its run has left keeps a finished engine.
func heldByDamage(engine *v1alpha1.RunEngine) bool {
	s := &engine.Status
	holds := s.Settings != nil && ptr.Deref(s.Settings.HoldDeletion, true) && engine.Spec.EngineState != v1alpha1.EngineStateKill
	return holds && s.Phase.Final() && enginestate.Unclean(s) && !s.Acknowledged
}

// answered is stricter than enginestate.AnswersSpec: a restored status can be ahead of its engine.
func answered(engine *v1alpha1.RunEngine) bool {
	return engine.Status.ObservedGeneration == engine.Generation
}

func alive(pod *corev1.Pod) bool {
	finished := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
	return !finished && (pod.DeletionTimestamp == nil || pod.Spec.NodeName != "")
}

func (r *replay) noteRequest(engine *v1alpha1.RunEngine) {
	before := r.engines[engine.UID]
	if before != nil && before.Generation == engine.Generation && engine.Status.Acknowledgement == nil {
		return
	}
	switch repeated := r.repeatsManifest(engine); {
	case enginestate.Stops(engine.Spec.EngineState) || engine.DeletionTimestamp != nil || enginestate.NeedsRequest(&engine.Spec),
		engine.Status.Acknowledgement != nil && answered(engine), repeated:
		delete(r.owed, engine.UID)
	case engine.Spec.EngineState == v1alpha1.EngineStateRestart,
		before != nil && enginestate.Stops(before.Spec.EngineState) && answered(before) && engine.Spec.RunID == "" && !enginestate.RunsOnDemand(&engine.Spec) && before.Status.Request == nil:
		r.owed[engine.UID] = engine.Status.Run + 1
	}
}

// repeatsManifest reports whether the test's tool has just written an engineState that it has written before.
func (r *replay) repeatsManifest(engine *v1alpha1.RunEngine) bool {
	synced := slices.ContainsFunc(engine.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == syncTool && strings.Contains(string(entry.FieldsV1.GetRawBytes()), "f:engineState")
	})
	if !synced {
		return false
	}
	before, known := r.manifests[engine.UID]
	r.manifests[engine.UID] = engine.Spec.EngineState
	return known && before == engine.Spec.EngineState
}

func (r *replay) runIsDue(engine *v1alpha1.RunEngine) bool {
	if enginestate.NeedsRequest(&engine.Spec) {
		return false
	}
	newID := enginestate.NewRunID(&engine.Spec, &engine.Status)
	return engine.DeletionTimestamp == nil && !enginestate.Stops(engine.Spec.EngineState) && (newID || engine.Status.NextRun != "" || engine.Status.Run < r.owed[engine.UID])
}

func (r *replay) dueRunIsNotFinished(engine *v1alpha1.RunEngine) string {
	for _, name := range []string{v1alpha1.ConditionFinished, v1alpha1.ConditionSucceeded} {
		c := enginestate.Condition(&engine.Status, name)
		if c.Status == metav1.ConditionTrue && c.ObservedGeneration == engine.Generation && r.runIsDue(engine) {
			return name + " is True"
		}
	}
	return ""
}

func (r *replay) conditionsMatchPhase(engine *v1alpha1.RunEngine) string {
	if !answered(engine) {
		return ""
	}
	s := engine.Status
	is := func(name string) metav1.ConditionStatus { return enginestate.Condition(&s, name).Status }
	got := fmt.Sprint(is(v1alpha1.ConditionFinished), " ", is(v1alpha1.ConditionSucceeded), " ", is(v1alpha1.ConditionReconciling), " ", is(v1alpha1.ConditionStalled))
	const (
		inProgress = "False Unknown True False"
		blocked    = "False Unknown False True"
	)
	var allowed []string
	switch dirty := enginestate.Unclean(&s); {
	case enginestate.WaitsForPerson(&s):
		allowed = []string{blocked}
	case !s.Phase.Final():
		allowed = []string{inProgress}
	case r.runIsDue(engine) && dirty:
		allowed = []string{inProgress, blocked}
	case r.runIsDue(engine):
		allowed = []string{inProgress}
	default:
		allowed = []string{conditionsAtRest(engine)}
	}
	// A correction makes a run due, and only the manager's digests show one.
	if s.Phase == v1alpha1.PhaseFailed && !s.MayHaveStarted && engine.Generation > 1 {
		allowed = append(allowed, inProgress, blocked)
	}
	// So does a change that rerunOn covers.
	if s.Phase.Final() && len(engine.Spec.RerunOn) > 0 {
		allowed = append(allowed, inProgress, blocked)
	}
	if len(engine.Spec.Parameters) > 0 && s.Phase.Final() {
		// So does a request.
		allowed = append(allowed, inProgress)
	}
	if enginestate.RunsOnDemand(&engine.Spec) && (engine.Spec.RunID == "" || s.Run == 0) {
		allowed = conditionsOnDemand(&s)
	}
	if !slices.Contains(allowed, got) {
		return fmt.Sprintf("Finished, Succeeded, Reconciling and Stalled are %q, want one of %q", got, allowed)
	}
	return ""
}

func conditionsAtRest(engine *v1alpha1.RunEngine) string {
	s := &engine.Status
	switch succeeded := s.Phase == v1alpha1.PhaseCompleted && !enginestate.Unclean(s); {
	case s.Run > 0 && enginestate.RunIDHeldBack(&engine.Spec, s):
	case succeeded && editHasNotRun(engine):
		return "True True False True"
	case succeeded:
		return "True True False False"
	case s.Run == 0, acceptedAsDone(s) && !editHasNotRun(engine):
		return "True False False False"
	}
	return "True False False True"
}

func editHasNotRun(engine *v1alpha1.RunEngine) bool {
	edited := strings.HasPrefix(enginestate.Condition(&engine.Status, v1alpha1.ConditionUpToDate).Message, "The inputs were edited")
	return edited && engine.Spec.RunID == "" && !enginestate.RunsOnDemand(&engine.Spec)
}

// acceptedAsDone reports whether a person has dealt with what a completed run left, or has said that a run's work is done.
func acceptedAsDone(s *v1alpha1.RunEngineStatus) bool {
	return s.Acknowledged && s.Phase == v1alpha1.PhaseCompleted || s.Acknowledgement != nil && s.Acknowledgement.Done
}

// conditionsOnDemand are for an engine whose runs no sync waits for. A request, which the journal lacks, may make a run due.
func conditionsOnDemand(s *v1alpha1.RunEngineStatus) []string {
	const underWayOrDue = "False Unknown False False"
	succeeded := map[bool]string{true: "True", false: "False"}[s.Phase == v1alpha1.PhaseCompleted && !enginestate.Unclean(s)]
	switch {
	case !s.Phase.Final():
		return []string{underWayOrDue}
	case s.Reason == v1alpha1.ReasonInvalidSchedule:
		return []string{"True Unknown False True"}
	case s.Phase == v1alpha1.PhaseIdle:
		return []string{underWayOrDue, "True Unknown False False"}
	case enginestate.Unclean(s) && !s.Acknowledged:
		return []string{underWayOrDue, "False Unknown False True", "True " + succeeded + " False True"}
	}
	return []string{underWayOrDue, "True " + succeeded + " False False"}
}

func (*replay) readyMeansSuccess(engine *v1alpha1.RunEngine) string {
	is := func(name string) bool {
		return enginestate.Condition(&engine.Status, name).Status == metav1.ConditionTrue
	}
	// A restored status may be older than the condition.
	older := engine.Status.Inputs.EmptyFields == ""
	if !answered(engine) {
		return ""
	}
	done := is(v1alpha1.ConditionSucceeded) && is(v1alpha1.ConditionCleanedUp) || is(v1alpha1.ConditionFinished) && acceptedAsDone(&engine.Status)
	if !older && is(v1alpha1.ConditionReady) != (done && !editHasNotRun(engine)) {
		return "it is not"
	}
	return ""
}

func (r *replay) conditionsAreCurrent(engine *v1alpha1.RunEngine) string {
	if before := r.engines[engine.UID]; before == nil || equality.Semantic.DeepEqual(before.Status, engine.Status) {
		return ""
	}
	if !answered(engine) {
		return "status.observedGeneration is behind"
	}
	for _, c := range engine.Status.Conditions {
		if c.ObservedGeneration != engine.Generation {
			return c.Type + " has another observedGeneration"
		}
	}
	return ""
}

func (r *replay) outcomeIsFixed(engine *v1alpha1.RunEngine) string {
	s := engine.Status
	if before := r.engines[engine.UID]; before != nil && s.Run < before.Status.Run {
		return "the run number went back"
	}
	var problems string
	note := func(key, value string, settled bool) {
		if _, seen := r.firsts[key]; seen || settled {
			problems += r.unchanged(key, value)
		}
	}
	run := func(number int32) string { return fmt.Sprintf("run %d of %s", number, engine.UID) }
	note(run(s.Run), fmt.Sprint(s.Phase, "/", s.Reason), s.Run > 0 && s.Phase.Final())
	for _, past := range s.History {
		note(run(past.Run), fmt.Sprint(past.Phase, "/", past.Reason), true)
	}
	for _, attempt := range s.Attempts {
		note(fmt.Sprintf("attempt %d of %s", attempt.Number, run(s.Run)), string(attempt.Reason), attempt.Reason != "")
	}
	for _, worker := range s.Workers {
		note(fmt.Sprintf("pod %d of worker %d of attempt %d of %s", worker.Retry, worker.Index, s.Attempt, run(s.Run)), string(worker.Reason), worker.Reason != "")
	}
	return problems
}

func (r *replay) unchanged(key, value string) string {
	if first, seen := r.firsts[key]; seen && first != value {
		return fmt.Sprintf("%s was %s and is %s. ", key, first, value)
	}
	r.firsts[key] = value
	return ""
}

func (r *replay) finishedMeansDead(engine *v1alpha1.RunEngine) string {
	s := engine.Status
	if before := r.engines[engine.UID]; !s.Phase.Final() || before != nil && before.Status.Phase.Final() && before.Status.Run == s.Run {
		return ""
	}
	for _, pod := range r.pods {
		ofRun := engineOfRunner(pod) == engine.UID || pod.Labels[v1alpha1.LabelEngineUID] == string(engine.UID)
		if ofRun && alive(pod) && !slices.Contains(unconfirmed(s), "Pod "+pod.Name) {
			return "pod " + pod.Name + " is alive"
		}
	}
	return ""
}

// unconfirmed lists what a cleanup gave up on, as "kind name".
func unconfirmed(status v1alpha1.RunEngineStatus) []string {
	var names []string
	if status.Cleanup != nil {
		for _, left := range status.Cleanup.Unconfirmed {
			names = append(names, left.Kind+" "+left.Name)
		}
	}
	return names
}

func (r *replay) oneRunnerAtATime(change watch.EventType, pod *corev1.Pod) string {
	for _, other := range r.pods {
		if change == watch.Added && engineOfRunner(other) == engineOfRunner(pod) && alive(other) && attemptOf(other) != attemptOf(pod) {
			return "pod " + other.Name + " is alive"
		}
	}
	return ""
}

func (r *replay) onePodPerAttempt(_ watch.EventType, pod *corev1.Pod) string {
	return r.unchanged(fmt.Sprintf("pod %q of worker %q of attempt %s of %s", pod.Labels[v1alpha1.LabelRetry], pod.Labels[v1alpha1.LabelWorker], attemptOf(pod), engineOfRunner(pod)), string(pod.UID))
}

func (r *replay) claimedBeforePods(change watch.EventType, pod *corev1.Pod) string {
	// Only a restored pod can have ended when it is added.
	created := change == watch.Added && pod.Status.Phase == corev1.PodPending
	if engine := r.engines[engineOfRunner(pod)]; created && (engine == nil || !enginestate.HasFinalizer(engine)) {
		return "the engine has none"
	}
	return ""
}

func (r *replay) storedBeforeReleased(change watch.EventType, pod *corev1.Pod) string {
	held := func(pod *corev1.Pod) bool { return slices.Contains(pod.Finalizers, v1alpha1.FinalizerOutcome) }
	before, engine := r.pods[pod.UID], r.engines[engineOfRunner(pod)]
	if before == nil || engine == nil || !held(before) || held(pod) && change != watch.Deleted {
		return ""
	}
	slot, _ := runner.SlotOf(pod)
	ended := func(w v1alpha1.WorkerStatus) bool {
		return w.PodUID == pod.UID && w.Reason != "" || w.Index == slot.Worker && w.Retry > slot.Retry
	}
	if queue := engine.Status.Queue; slices.ContainsFunc(engine.Status.Workers, ended) || queue != nil && indexes.Parse(queue.SucceededIndexes).Has(slot.Worker) {
		return ""
	}
	if _, stored := r.firsts[fmt.Sprintf("attempt %s of run %s of %s", pod.Labels[v1alpha1.LabelAttempt], pod.Labels[v1alpha1.LabelRun], engine.UID)]; !stored {
		return "no status has had the attempt's reason"
	}
	return ""
}
