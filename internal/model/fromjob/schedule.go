package fromjob

import (
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/schedule"
)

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
