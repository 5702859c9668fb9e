package jobs

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// statusAfterEnd is that of a Job that has ended. Kubernetes lets nobody take an ending back, so
// where a later run of the engine belies it, a condition says so.
func statusAfterEnd(job *batchv1.Job, engine *v1alpha1.RunEngine, now metav1.Time) batchv1.JobStatus {
	status := *job.Status.DeepCopy()
	// A version of the engine that is still held may be from before the ending.
	if heldForJob(engine) || engine.Status.Run < 2 {
		return status
	}
	end := outcomeOf(engine)
	if end != nil && end.complete == has(job, batchv1.JobComplete) && !has(job, v1alpha1.JobConditionRestarted) {
		return status
	}
	reason := string(engine.Status.Phase)
	message := fmt.Sprintf("The Job's ending cannot change, but its engine was restarted, and run %d is %s. See \"kubectl runengine status %s\".",
		engine.Status.Run, reason, engine.Name)
	status.Conditions = slices.DeleteFunc(status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == v1alpha1.JobConditionRestarted && c.Message != message
	})
	setCondition(&status, v1alpha1.JobConditionRestarted, corev1.ConditionTrue, reason, message, now)
	return status
}
