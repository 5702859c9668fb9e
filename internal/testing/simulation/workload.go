package simulation

import (
	"maps"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/runner"
)

const spawnedName = "spawned"

// workload is what really happens in a pod, whatever its status says. It outlives the pod's object.
type workload struct {
	// pod is nil once the object is gone.
	pod          *corev1.Pod
	name, inputs string
	// part is its value, or its index.
	part   string
	uid    types.UID
	engine types.UID
	// slot is zero unless the manager made the pod.
	slot runner.Slot
	// spawner is nil for those, and for a stranger's. job is the one that made it, if any.
	spawner             *workload
	job                 types.UID
	created             time.Time
	init, main, sidecar container
	hasInit, hasSidecar bool
	// hasBarrier is for a worker that waits for the others, and tripped for one whose guard has exited during its work.
	hasBarrier, reachedBarrier, tripped bool
	shutdown                            shutdown

	// bound is true once a kubelet may start it, and stopping once that kubelet never will.
	bound, stopping bool
	stopTime        metav1.Time
	killTime        time.Time
	// signalled is true if the main process got SIGTERM.
	signalled bool
	// reason is the pod's, if the kubelet ends it of its own accord.
	reason string
	// observedGeneration is the latest generation that the kubelet has worked on.
	observedGeneration int64
	// silent is true while its node is cut off, and destroyed once the node is gone.
	silent, destroyed bool

	remembered
}

// remembered is what the checks keep of a workload.
type remembered struct {
	// disturbed is true once anyone but the manager has set about ending it.
	disturbed, wentSilent bool
	// failedProbe is true once its kubelet has killed it for that.
	failedProbe bool
	// exitedFirst is true if its status showed its own exit before anything else happened.
	exitedFirst bool
	// answered is the ledger's lastAnswer when it was created, and finishedAt the version that first had its final phase.
	answered, finishedAt int
	// eventsFailedAt is when a call for events first failed after its exit, or zero.
	eventsFailedAt time.Time
	// overruled is true once a person has let its runID do that work again.
	overruled bool
	// readers are the managers that have asked for its log.
	readers []*process

	// The rest is what a status has said, and a check has found cause for.
	outcome            v1alpha1.Reason
	givenUp, tryFailed bool
}

// shutdown is how a pod takes a SIGTERM, and how its kubelet reports that.
type shutdown struct {
	code                                            int32
	ignoresSignal, sidecarIgnoresSignal, phaseFirst bool
}

type container struct {
	started, ended metav1.Time
	code           int32
}

func (c container) ran() bool   { return !c.started.IsZero() }
func (c container) alive() bool { return c.ran() && c.ended.IsZero() }

func (c container) exitedZero() bool { return !c.ended.IsZero() && c.code == 0 }

// current is the init container until that has succeeded.
func (wl *workload) current() *container {
	if wl.hasInit && !wl.init.exitedZero() {
		return &wl.init
	}
	return &wl.main
}

// canStart reports whether a container is next that the kubelet could start.
func (wl *workload) canStart() bool {
	return !wl.stopping && !wl.current().ran() && (wl.current() == &wl.init || !wl.held())
}

func (wl *workload) alive() bool      { return wl.current().alive() || wl.sidecar.alive() }
func (wl *workload) isRunner() bool   { return wl.slot.Run > 0 && wl.slot.Try == 0 }
func (wl *workload) isTeardown() bool { return wl.slot.Try > 0 }

func (wl *workload) runKey() runKey { return runKey{wl.engine, wl.slot.Run} }

// mayRun reports whether a process runs in the pod, or still could.
func (wl *workload) mayRun() bool {
	return wl.alive() || !wl.current().ran() && !wl.stopping && (wl.bound || wl.pod != nil && !deleted(wl.pod))
}

func (wl *workload) exitedNonZero() bool {
	return !wl.current().ended.IsZero() && wl.current().code != 0
}

// succeeded is true only for an exit 0 that nothing brought about.
func (wl *workload) succeeded() bool {
	return !wl.main.ended.IsZero() && wl.main.code == 0 && !wl.signalled
}

func (w *world) addWorkload(pod *corev1.Pod) {
	// Each pod shuts down in its own way, with no draw to shrink.
	c := choice(w.version() * 7)
	wl := &workload{
		pod: pod, name: pod.Name, part: partOf(pod), inputs: inputsOfPod(pod), uid: pod.UID, created: w.now, engine: types.UID(pod.Labels[v1alpha1.LabelEngineUID]),
		hasInit: len(pod.Spec.InitContainers) > 0, hasSidecar: len(pod.Spec.Containers) > 1, hasBarrier: hasBarrier(pod),
		shutdown: shutdown{code: pick[int32](&c, 0, 143), ignoresSignal: c.oneIn(3), sidecarIgnoresSignal: c.oneIn(2), phaseFirst: c.oneIn(2)},
	}
	w.workloads = append(w.workloads, wl)
	if slot, ours := runner.SlotOf(pod); ours {
		wl.slot, wl.answered = slot, w.ledger.lastAnswer
		w.checkCreate(wl)
	}
}

// workloadOf is nil for anything but a pod.
func (w *world) workloadOf(object client.Object) *workload {
	return w.workloadWith(object.GetUID())
}

func (w *world) workloadWith(uid types.UID) *workload {
	if i := slices.IndexFunc(w.workloads, func(wl *workload) bool { return wl.uid == uid }); i >= 0 {
		return w.workloads[i]
	}
	return nil
}

// choose returns one of the workloads that qualify, the newest first, or nil.
func (w *world) choose(c *choice, qualifies func(*workload) bool) *workload {
	candidates := filter(w.workloads, qualifies)
	slices.Reverse(candidates)
	return pick(c, candidates...)
}

func (w *world) processExits(c *choice) {
	if wl := w.choose(c, func(wl *workload) bool { return wl.current().alive() && wl.engine != "" }); wl != nil {
		w.exit(wl, pick[int32](c, 0, 1))
	}
}

func (w *world) exit(wl *workload, code int32) {
	w.narrate("%s%s exits with code %d", wl.ofInit(), wl.name, code)
	exits := wl.current()
	exits.ended, exits.code = w.stamp(), code
}

func (wl *workload) ofInit() string {
	if wl.current() == &wl.init {
		return "the init container of "
	}
	return ""
}

// chooseSpawner finds one that may have had its SIGTERM. One that was given up on is past any promise.
func (w *world) chooseSpawner(c *choice) *workload {
	return w.choose(c, func(wl *workload) bool { return wl.slot.Run > 0 && wl.main.alive() && !wl.silent && !wl.givenUp })
}

func plainPod(name string, labels map[string]string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner"}}}}
}

func (wl *workload) runLabel() map[string]string {
	return map[string]string{v1alpha1.LabelEngineUID: string(wl.engine)}
}

func (w *world) runnerSpawnsPod(c *choice) {
	wl := w.chooseSpawner(c)
	if wl == nil {
		return
	}
	pod := plainPod(spawnedName, wl.runLabel())
	if err := w.create(pod); err == nil {
		w.narrate("%s spawns pod %s", wl.name, spawnedName)
		w.workloadOf(pod).spawner = wl
		w.spawnedPodMayFail(w.workloadOf(pod), c)
	}
}

// spawnedPodMayFail is for failFast. By chance alone, hardly any would fail before its runner ends.
func (w *world) spawnedPodMayFail(wl *workload, c *choice) {
	if w.manifest.Spec.FailFast && c.oneIn(2) {
		w.kubeletsCatchUp()
		w.exit(wl, 1)
	}
}

func (w *world) runnerSpawnsJob(c *choice) {
	wl := w.chooseSpawner(c)
	if wl == nil {
		return
	}
	selector := map[string]string{batchv1.ControllerUidLabel: string(wl.uid)}
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: "job-of-" + wl.name, Labels: wl.runLabel()},
		Spec:       batchv1.JobSpec{Selector: &metav1.LabelSelector{MatchLabels: selector}},
	}
	job.Spec.Template.Labels = maps.Clone(selector)
	if c.oneIn(2) {
		job.Spec.Template.Labels[v1alpha1.LabelEngineUID] = string(wl.engine)
	}
	if err := w.create(job); err == nil {
		w.jobsGivenUp[job.UID] = w.runOf(wl.runKey()).jobsUnswept
		w.narrate("%s spawns a Job, whose pods have the labels %v", wl.name, job.Spec.Template.Labels)
	}
}

// strangerTakesName ends the spawned pod, and puts one that is no run's in its place.
func (w *world) strangerTakesName() {
	if wl := w.chooseOfRun(new(choice), func(wl *workload) bool { return wl.name == spawnedName }); wl != nil {
		w.destroy(wl)
		_ = w.create(plainPod(spawnedName, nil))
	}
}
