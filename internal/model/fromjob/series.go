package fromjob

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

var cronJobKind = batchv1.SchemeGroupVersion.WithKind("CronJob")

// JobOf is a Job as the CronJob would make it.
func JobOf(cronJob *batchv1.CronJob) batchv1.JobTemplateSpec {
	job := *cronJob.Spec.JobTemplate.DeepCopy()
	job.Name, job.GenerateName, job.OwnerReferences = "", "", []metav1.OwnerReference{*metav1.NewControllerRef(cronJob, cronJobKind)}
	return job
}

// CronJobOf is empty for a Job that no CronJob owns. One from kubectl create job --from has that owner too.
func CronJobOf(job batchv1.JobTemplateSpec) string {
	for _, owner := range job.OwnerReferences {
		if owner.Kind == cronJobKind.Kind && owner.APIVersion == cronJobKind.GroupVersion().String() {
			return owner.Name
		}
	}
	return ""
}

// joinCronJobSeries makes a CronJob's Jobs one task, whose runID runs at every tick unless it asks for once.
func joinCronJobSeries(job batchv1.JobTemplateSpec, spec *v1alpha1.RunEngineSpec) {
	cronJob := CronJobOf(job)
	if cronJob == "" {
		return
	}
	spec.Series = cmp.Or(spec.Series, cronJob)
	if spec.RunID != "" && spec.Once == nil {
		spec.Once = new(false)
	}
}

// JoinSeries puts an engine into the series of the Job that its spec is from, whatever its own name is.
func JoinSeries(engine *v1alpha1.RunEngine, job batchv1.JobTemplateSpec) {
	switch {
	case engine.Spec.Series != "":
	case job.GenerateName != "":
		// Unlike spec.series, this tells that two different tasks may share the series.
		engine.GenerateName = job.GenerateName
	case job.Name != engine.Name:
		engine.Spec.Series = job.Name
	}
}
