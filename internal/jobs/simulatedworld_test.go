package jobs

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
)

var simulated = types.NamespacedName{Namespace: "shop", Name: "work"}

// world is all that has one name. A stored object is never changed.
type world struct {
	// jobs and engines are each version that the name has had, and nil where it had none.
	jobs    []*batchv1.Job
	engines []*v1alpha1.RunEngine
	version int
	process
	series
	// work is by the Job's UID. running is that of the present engine, and blank if no Job made it.
	work    map[types.UID]*work
	running *work

	choices          *rand.Rand
	tally            map[string]int
	story            []string
	broken, brokenBy string
}

// work is what really became of one Job.
type work struct {
	job                       types.UID
	backoffLimit              int32
	engines, starts, failures int32
	// cutShort counts the pods that its latest engine has ended.
	cutShort int32
	// done and lost are the indexes that have ever exited 0, and failed for good. Without indexes, done is as the latest engine numbers them.
	done, lost indexes.Set
	// fewest and most are the bounds that its completions have had. An index from fewest on may have been dropped, and done anew.
	fewest, most                       int32
	alive, succeeded, unclean          bool
	suspensionAsked, suspensionStopped bool
	// suspended is true if the Job has read so since its latest engine was made.
	suspended bool
	// mayFail is set by whatever gives the Job a cause to fail.
	mayFail bool
	// forced is set when an engine is removed by force, and forgotten if the Job's status did not yet show it.
	forced, forgotten bool
	// metDamage is set if an engine of its series was unclean in its time, and workedBefore if it is a copy of a Job whose work had started.
	metDamage, workedBefore bool
	standIn                 string
	// outgrown is set once its completions have been above the workers of a run that had done them all.
	outgrown bool
	// endedByPerson is set by a stop or an acknowledgement of its engine, and runFailed when a run ends as Failed.
	endedByPerson, runFailed bool
}

func newWorld(tally map[string]int) *world {
	w := &world{jobs: []*batchv1.Job{nil}, engines: []*v1alpha1.RunEngine{nil}, work: map[types.UID]*work{}, running: &work{}, tally: tally}
	w.managerRestarts()
	return w
}

func (w *world) job() *batchv1.Job           { return w.jobs[len(w.jobs)-1] }
func (w *world) engine() *v1alpha1.RunEngine { return w.engines[len(w.engines)-1] }

func (w *world) tell(format string, args ...any) {
	if w.broken == "" {
		w.story = append(w.story, fmt.Sprintf(format, args...))
	}
}

func (w *world) reach(what string) {
	w.tally[what]++
	w.tell("  (%s)", what)
}

// serverTime is ahead of the manager's clock for some objects, and behind it for others.
func (w *world) serverTime() metav1.Time {
	return metav1.Date(pick(w, 2000, 2200), time.January, 1, 0, 0, w.version, 0, time.UTC)
}

func (w *world) admit(object client.Object) {
	object.SetNamespace(simulated.Namespace)
	object.SetName(simulated.Name)
	object.SetUID(types.UID(fmt.Sprint("uid-", w.version)))
	object.SetCreationTimestamp(w.serverTime())
	object.SetGeneration(1)
}

// store adds a version unless nothing has changed, and removes an object that nothing holds any more.
func store[T client.Object](w *world, versions *[]T, object T) {
	if reflect.DeepEqual((*versions)[len(*versions)-1], object) {
		return
	}
	w.version++
	object.SetResourceVersion(strconv.Itoa(w.version))
	var stored T
	if object.GetDeletionTimestamp() == nil || len(object.GetFinalizers()) > 0 {
		stored = object
	}
	*versions = append(*versions, stored)
}

func (w *world) editJob(edit func(*batchv1.Job)) {
	if job := w.job().DeepCopy(); job != nil {
		edit(job)
		if !reflect.DeepEqual(job.Spec, w.job().Spec) {
			job.Generation++
		}
		store(w, &w.jobs, job)
	}
}

func (w *world) editEngine(edit func(*v1alpha1.RunEngine)) {
	if engine := w.engine().DeepCopy(); engine != nil {
		edit(engine)
		if !reflect.DeepEqual(engine.Spec, w.engine().Spec) {
			engine.Generation++
		}
		store(w, &w.engines, engine)
	}
}

func (w *world) markDeleted(object client.Object) {
	if object.GetDeletionTimestamp() == nil {
		object.SetDeletionTimestamp(new(w.serverTime()))
		object.SetGeneration(object.GetGeneration() + 1)
	}
}

func (w *world) deleteEngine() {
	w.editEngine(func(engine *v1alpha1.RunEngine) { w.markDeleted(engine) })
}

func (w *world) collectGarbage() {
	job, engine := w.job(), w.engine()
	dependent := engine != nil && len(engine.OwnerReferences) > 0
	owned := dependent && job != nil && engine.OwnerReferences[0].UID == job.UID
	switch deleting := job != nil && job.DeletionTimestamp != nil; {
	case deleting && !owned:
		w.tell("the garbage collector lets the Job go")
		w.editJob(func(job *batchv1.Job) { job.Finalizers = nil })
	case deleting && job.Finalizers[0] == metav1.FinalizerOrphanDependents:
		w.reach("an orphaned engine")
		w.editEngine(func(engine *v1alpha1.RunEngine) { engine.OwnerReferences = nil })
	case dependent && (deleting || !owned) && engine.DeletionTimestamp == nil:
		w.tell("the garbage collector deletes the engine")
		w.deleteEngine()
	}
}

func (w *world) userCreatesJob() {
	if w.job() != nil {
		return
	}
	job := &batchv1.Job{Spec: batchv1.JobSpec{
		ManagedBy: new(v1alpha1.JobManager), Parallelism: new(int32(1)), Completions: new(int32(1)),
		BackoffLimit: new(pick[int32](w, 0, 1, 2, 2)), Suspend: new(w.oneIn(6)),
		Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}},
	}}
	if count := pick[int32](w, 0, 0, 1, 3, 4); count > 0 {
		job.Spec.Parallelism, job.Spec.Completions = new(pick(w, count, 2)), &count
		job.Spec.CompletionMode = new(pick(w, batchv1.IndexedCompletion, batchv1.NonIndexedCompletion))
		if indexed(job) && w.oneIn(3) {
			job.Spec.BackoffLimitPerIndex = new(int32(0))
		}
		w.tell("the next Job is %s with %d completions, %d at once; an index fails alone: %t", *job.Spec.CompletionMode, count, *job.Spec.Parallelism, job.Spec.BackoffLimitPerIndex != nil)
	}
	w.addJob(job)
}

func (w *world) addJob(job *batchv1.Job) {
	w.admit(job)
	w.work[job.UID] = &work{
		job: job.UID, backoffLimit: *job.Spec.BackoffLimit, fewest: *job.Spec.Completions, most: *job.Spec.Completions,
		mayFail: w.engine() != nil && w.running.job == "",
	}
	w.tell("a user creates Job %s with backoffLimit %d and suspend %t", job.UID, *job.Spec.BackoffLimit, *job.Spec.Suspend)
	store(w, &w.jobs, job)
	w.noteDamage()
}

func (w *world) userDeletesJob() {
	w.editJob(func(job *batchv1.Job) {
		if job.DeletionTimestamp == nil {
			job.Finalizers = pick(w, nil, []string{metav1.FinalizerOrphanDependents}, []string{metav1.FinalizerDeleteDependents})
			w.tell("a user deletes the Job %v", job.Finalizers)
			w.markDeleted(job)
		}
	})
}

func (w *world) userSuspendsOrResumes() {
	w.editJob(func(job *batchv1.Job) {
		job.Spec.Suspend = new(!*job.Spec.Suspend)
		w.work[job.UID].suspensionAsked = true
		w.tell("a user sets suspend to %t", *job.Spec.Suspend)
	})
}

func (w *world) userScalesJob() {
	w.editJob(func(job *batchv1.Job) {
		if indexed(job) && !ended(job) {
			count := pick[int32](w, 1, 2, 5)
			job.Spec.Parallelism, job.Spec.Completions = &count, &count
			w.tell("a user scales the Job to %d", count)
			truth := w.work[job.UID]
			truth.fewest, truth.most = min(truth.fewest, count), max(truth.most, count)
		}
	})
	w.noteOutgrown()
}

// noteOutgrown is for a run whose work has ended.
func (w *world) noteOutgrown() {
	job, engine := w.owner(), w.engine()
	if job == nil || engine == nil || engine.Status.Queue == nil {
		return
	}
	if queue := engine.Status.Queue; enginestate.LatestAttempt(&engine.Status).Reason != "" && queue.Succeeded == queue.Total && *job.Spec.Completions > queue.Total {
		w.running.outgrown = true
	}
}

// userEditsAnnotation writes what the translation refuses, or what the API server does.
func (w *world) userEditsAnnotation() {
	w.editJob(func(job *batchv1.Job) {
		metav1.SetMetaDataAnnotation(&job.ObjectMeta, v1alpha1.AnnotationSpec, pick(w, "typo: 1", "once: true"))
		w.work[job.UID].mayFail = true
		w.tell("a user annotates the Job with %v", job.Annotations)
	})
}

func (w *world) userStopsEngine() {
	w.editEngine(func(engine *v1alpha1.RunEngine) {
		w.tell("a user stops the engine")
		engine.Spec.EngineState, w.running.mayFail = v1alpha1.EngineStateStop, true
		w.running.endedByPerson = true
	})
}

func (w *world) userDeletesEngine() {
	w.editEngine(func(engine *v1alpha1.RunEngine) {
		w.tell("a user deletes the engine")
		w.markDeleted(engine)
		w.running.mayFail = true
		if w.oneIn(3) {
			w.tell("  and removes its finalizers")
			engine.Finalizers, w.running.alive, w.running.forced = nil, false, true
			job := w.job()
			w.running.forgotten = w.running.forgotten || job != nil && (job.Status.StartTime == nil || isTrue(job, batchv1.JobSuspended))
		}
	})
}

func (w *world) userCreatesEngine() {
	if w.engine() != nil {
		return
	}
	w.tell("a user creates an engine of their own")
	engine := &v1alpha1.RunEngine{}
	w.admit(engine)
	store(w, &w.engines, engine)
	w.running = &work{}
	if job := w.job(); job != nil {
		w.work[job.UID].mayFail = true
	}
}
