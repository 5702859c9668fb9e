package integration

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/podtest"
)

// This file plays the other parties of a cluster: its controllers, and a runner that makes things.

const foreignFinalizer = "example.com/hold"

// changeStatus is one write to the newest version of a pod, which it leaves in its argument.
func (w *world) changeStatus(pod *corev1.Pod, changes ...podtest.Change) {
	w.t.Helper()
	w.updateStatus(pod, func() { *pod = *podtest.With(pod, changes...) })
}

func disruptionTarget(reason string, at time.Time) podtest.Change {
	return podtest.Transition(corev1.DisruptionTarget, corev1.ConditionTrue, reason, "", metav1.NewTime(at))
}

// leaveUnschedulable is the scheduler finding no node.
func (w *world) leaveUnschedulable(pod *corev1.Pod, message string) {
	w.t.Helper()
	w.changeStatus(pod, podtest.Transition(corev1.PodScheduled, corev1.ConditionFalse, corev1.PodReasonUnschedulable, message, metav1.Now()))
}

// evict is the eviction API, at a time of the test's choice.
func (w *world) evict(pod *corev1.Pod, at time.Time) {
	w.t.Helper()
	w.changeStatus(pod, podtest.Transition(corev1.DisruptionTarget, corev1.ConditionTrue, "EvictionByEvictionAPI", "Eviction API: evicting", metav1.NewTime(at)))
	w.delete(pod)
}

// loseNodeOf is the node controller noticing that a kubelet is silent.
func (w *world) loseNodeOf(pod *corev1.Pod) {
	w.t.Helper()
	w.changeStatus(pod, podtest.Transition(corev1.PodReady, corev1.ConditionFalse, "", "", metav1.Now()))
}

// collect is the pod garbage collector after a node's deletion. It leaves the container statuses stale.
func (w *world) collect(pod *corev1.Pod) {
	w.t.Helper()
	w.changeStatus(pod, podtest.Phase(corev1.PodFailed, pod.Status.Reason), podtest.Seen, disruptionTarget("DeletionByPodGC", time.Now()))
	w.must(client.IgnoreNotFound(admin.Delete(w.ctx, pod, client.GracePeriodSeconds(0))))
}

func (w *world) addFinalizer(object client.Object, finalizer string) {
	w.t.Helper()
	w.update(object, func() { controllerutil.AddFinalizer(object, finalizer) })
}

func (w *world) removeFinalizer(object client.Object, finalizer string) {
	w.t.Helper()
	w.update(object, func() { controllerutil.RemoveFinalizer(object, finalizer) })
}

func podSpec() corev1.PodSpec {
	return corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main", Image: image}}}
}

func (e *engine) runLabel() map[string]string {
	return map[string]string{v1alpha1.LabelEngineUID: string(e.UID)}
}

// startPod creates a pod and starts it.
func (w *world) startPod(meta metav1.ObjectMeta) *corev1.Pod {
	w.t.Helper()
	pod := &corev1.Pod{ObjectMeta: meta, Spec: podSpec()}
	w.create(pod)
	w.node.start(pod)
	return pod
}

// spawnPod returns a running pod that belongs to the run.
func (e *engine) spawnPod(name string) *corev1.Pod {
	e.w.t.Helper()
	return e.w.startPod(metav1.ObjectMeta{Name: name, Labels: e.runLabel()})
}

// spawnJob returns a Job that belongs to the run, and its running pod, which lacks the run's label.
func (e *engine) spawnJob(name string) (*batchv1.Job, *corev1.Pod) {
	e.w.t.Helper()
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: e.runLabel()},
		Spec:       batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: podSpec()}},
	}
	e.w.create(job)
	owner := metav1.NewControllerRef(job, batchv1.SchemeGroupVersion.WithKind("Job"))
	return job, e.w.startPod(metav1.ObjectMeta{Name: name + "-pod", Labels: job.Spec.Template.Labels, OwnerReferences: []metav1.OwnerReference{*owner}})
}

// completeJob is the Job controller seeing its pod succeed.
func (w *world) completeJob(job *batchv1.Job, pod *corev1.Pod) {
	w.t.Helper()
	w.node.exit(pod, exit{})
	w.updateStatus(job, func() {
		now := metav1.Now()
		job.Status = batchv1.JobStatus{StartTime: &now, CompletionTime: &now, Succeeded: 1, Conditions: []batchv1.JobCondition{
			{Type: batchv1.JobSuccessCriteriaMet, Status: corev1.ConditionTrue},
			{Type: batchv1.JobComplete, Status: corev1.ConditionTrue},
		}}
	})
}

// collectJob is the garbage collector ending a Job's foreground deletion, once its pod is gone.
func (w *world) collectJob(job *batchv1.Job, pod *corev1.Pod) {
	w.t.Helper()
	w.awaitDeleting(job)
	w.awaitGone(pod)
	w.removeFinalizer(job, metav1.FinalizerDeleteDependents)
}

// annotate is a pod giving a live report.
func (w *world) annotate(pod *corev1.Pod, report string) {
	w.t.Helper()
	w.update(pod, func() { metav1.SetMetaDataAnnotation(&pod.ObjectMeta, v1alpha1.AnnotationReport, report) })
}

// collectOwner is the garbage collector ending the foreground deletion of an object that owns nothing.
func (w *world) collectOwner(object client.Object) {
	w.t.Helper()
	w.awaitDeleting(object)
	w.removeFinalizer(object, metav1.FinalizerDeleteDependents)
}
