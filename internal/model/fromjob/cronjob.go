package fromjob

import (
	"cmp"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/schedule"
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

// KeepSchedule gives the copy of a CronJob's Job that CronJob's schedule.
func KeepSchedule(cronJob batchv1.CronJobSpec, spec *v1alpha1.RunEngineSpec) (d Differences, _ error) {
	// Under Forbid, a CronJob starts the latest tick that it missed once the Job before has ended.
	kept := &v1alpha1.ScheduleSpec{Overlap: v1alpha1.OverlapQueue, Suspend: ptr.Deref(cronJob.Suspend, false)}
	kept.Cron, kept.TimeZone = cronAndZone(cronJob)
	if _, err := schedule.Parse(kept.Cron, kept.TimeZone); err != nil {
		return nil, fmt.Errorf("the CronJob's schedule cannot be kept: %w", err)
	}
	policy := cronJob.ConcurrencyPolicy
	if policy == batchv1.ReplaceConcurrent {
		kept.Overlap = v1alpha1.OverlapReplace
	}
	d.addIf(policy == "" || policy == batchv1.AllowConcurrent, "concurrencyPolicy",
		"despite Allow, an engine has one run at a time, so a tick waits for the run before it (overlap: Queue)")
	if deadline := cronJob.StartingDeadlineSeconds; deadline != nil {
		kept.StartingDeadlineSeconds = WholeSeconds(*deadline)
		d.addIf(*deadline < 1, "startingDeadlineSeconds", "the least is 1")
	}
	d.addIf(spec.TTLSecondsAfterFinished != nil, "ttlSecondsAfterFinished", "a scheduled engine stays, and each run removes the pods of the one before")
	d.addIf(ptr.Deref(spec.Once, false), "metadata.annotations", "a scheduled engine runs again and again, so it has no once")
	spec.Schedule, spec.TTLSecondsAfterFinished, spec.Once = kept, nil, nil
	return d, nil
}

// cronAndZone also reads the zone that an older CronJob has in front of its schedule.
func cronAndZone(cronJob batchv1.CronJobSpec) (cron, zone string) {
	cron = strings.Join(strings.Fields(cronJob.Schedule), " ")
	first, rest, _ := strings.Cut(cron, " ")
	if zone, named := strings.CutPrefix(strings.TrimPrefix(first, "CRON_"), "TZ="); named {
		return rest, zone
	}
	return cron, ptr.Deref(cronJob.TimeZone, "")
}
