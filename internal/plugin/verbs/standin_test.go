package verbs

import (
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

func failedJob(reason v1alpha1.Reason) archive {
	const why = "The cause of it."
	job := &batchv1.Job{
		TypeMeta:   metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
		ObjectMeta: metav1.ObjectMeta{Name: "nightly", UID: "job"},
		Spec:       batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager)},
		Status:     batchv1.JobStatus{Conditions: []batchv1.JobCondition{{Type: batchv1.JobFailed, Status: corev1.ConditionTrue, Reason: string(reason), Message: why}}},
	}
	standIn := nightly(9)
	standIn.Name = enginestate.StandInName(job.Name, job.UID)
	standIn.Annotations = enginestate.FailedJob{Name: job.Name, UID: job.UID, Reason: reason, Message: why}.Annotations()
	standIn.Status = v1alpha1.RunEngineStatus{Run: 1, Phase: v1alpha1.PhaseFailed, Reason: reason, Message: why}
	return archive{job: job, standIn: standIn}
}

func TestVerbsThatReadFindTheFailureOfAJobWithNoEngine(t *testing.T) {
	for _, verb := range []string{"status", "logs", "history"} {
		cluster := failedJob(v1alpha1.ReasonSeriesUnclean)
		stdout, stderr, _ := cluster.run(t, verb+" nightly")
		if !strings.Contains(stderr, cluster.standIn.Name+" stands in") || !strings.Contains(stdout+stderr, "SeriesUnclean") {
			t.Errorf("%s prints %q and says %q, want the stand-in and its reason", verb, stdout, stderr)
		}
		cluster.standIn = nil
		if _, stderr, code := cluster.run(t, verb+" nightly"); code == 0 || !strings.Contains(stderr, "has failed as SeriesUnclean: The cause of it.") {
			t.Errorf("with no stand-in, %s exits %d and says %q, want the Job's condition", verb, code, stderr)
		}
	}
}

func TestVerbsThatChangeDoNotTakeAJobsStandIn(t *testing.T) {
	cluster := failedJob(v1alpha1.ReasonSeriesUnclean)
	for _, verb := range []string{"stop", "restart", "acknowledge"} {
		if _, stderr, code := cluster.run(t, verb+" nightly"); code == 0 || !strings.Contains(stderr, "there is no engine nightly") {
			t.Errorf("%s exits %d and says %q", verb, code, stderr)
		}
	}
}

func TestStatusOfACompletedEngineSaysThatItsJobHasFailed(t *testing.T) {
	cluster := failedJob(v1alpha1.ReasonUnsupportedField)
	cluster.engine = nightly(1)
	cluster.engine.Status.Phase = v1alpha1.PhaseCompleted
	cluster.engine.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(cluster.job, cluster.job.GroupVersionKind())}
	if _, stderr, _ := cluster.run(t, "status nightly"); !strings.Contains(stderr, "Job nightly has failed") {
		t.Errorf("status says %q", stderr)
	}
}

func TestAnEngineThatHasTakenAJobsNameDoesNotPassForThatJob(t *testing.T) {
	cluster := failedJob(v1alpha1.ReasonNameTaken)
	cluster.engine = nightly(1)
	cluster.engine.Status.Phase = v1alpha1.PhaseCompleted
	for _, verb := range []string{"status nightly", "wait nightly --timeout 1ms"} {
		if _, stderr, _ := cluster.run(t, verb); !strings.Contains(stderr, "Job nightly has failed") {
			t.Errorf("%s says %q", verb, stderr)
		}
	}
}
