package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ScheduleSpec starts runs at fixed times, which are called ticks.
type ScheduleSpec struct {
	// cron is written as for a CronJob, such as "0 3 * * *" or "@hourly".
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:XValidation:rule="self.matches('^ *(@(yearly|annually|monthly|weekly|daily|midnight|hourly|every [0-9.a-z]+)|([-0-9*?/,]+ +){3}[-0-9*?/,a-zA-Z]+ +[-0-9*?/,a-zA-Z]+) *$')",message="write five fields (minute, hour, day, month, weekday), as in 0 3 * * *, or a name such as @daily; a zone goes in timeZone"
	// +kubebuilder:validation:XValidation:rule="!self.matches('(?i)^ *([^ ]+ +){2}(3[01] +(0?2|feb)|31 +(0?[469]|11|apr|jun|sep|nov)) +[*?] *$')",message="that month has no such day, so the schedule would never fire"
	// +required
	Cron string `json:"cron"`

	// timeZone is a name from the IANA database, such as Europe/Berlin. The default is UTC.
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^[A-Z][-+_/A-Za-z0-9]*$') && self != 'Local' && timestamp(0).getHours(self) >= 0",message="give a zone of the IANA database, such as Europe/Berlin"
	// +optional
	TimeZone string `json:"timeZone,omitempty"`

	// overlap says what a tick does during a run. "Skip" drops it, "Queue" keeps the
	// latest one until the run is over, and "Replace" ends the run.
	// +kubebuilder:default=Skip
	// +optional
	Overlap OverlapPolicy `json:"overlap,omitempty"`

	// startingDeadlineSeconds drops a tick whose run has no pod after this long, as after an
	// outage, in the queue or behind a lock. The default is no limit.
	// +kubebuilder:validation:Minimum=1
	// +optional
	StartingDeadlineSeconds *int32 `json:"startingDeadlineSeconds,omitempty"`

	// suspend skips every tick. A run under way goes on, and restart and requests still work.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// OverlapPolicy says what a tick does during a run.
// +kubebuilder:validation:Enum=Skip;Queue;Replace
type OverlapPolicy string

// The values of spec.schedule.overlap.
const (
	OverlapSkip    OverlapPolicy = "Skip"
	OverlapQueue   OverlapPolicy = "Queue"
	OverlapReplace OverlapPolicy = "Replace"
)

// SkipCause is why a tick started no run. Later releases may add causes.
type SkipCause string

const (
	// SkipOverlap means that another run was under way, or came first.
	SkipOverlap SkipCause = "Overlap"
	// SkipMissed means that no manager was running until a later tick, or that the deadline passed.
	SkipMissed SkipCause = "Missed"
	// SkipLate means that the manager was running, and too busy to see the tick before a later one.
	SkipLate SkipCause = "Late"
	// SkipUnclean means that the last cleanup had left something.
	SkipUnclean SkipCause = "Unclean"
	// SkipFrozen means that a freeze was holding an earlier run, or held the tick's own beyond its starting deadline.
	SkipFrozen SkipCause = "Frozen"
	// SkipSuspended means that the schedule was suspended.
	SkipSuspended SkipCause = "Suspended"
	// SkipStopped means that engineState was stop or kill.
	SkipStopped SkipCause = "Stopped"
)

// ScheduleStatus says what has become of the schedule's ticks.
type ScheduleStatus struct {
	// next is the next tick. It is unset while the schedule is paused or has a problem.
	// +optional
	Next *metav1.Time `json:"next,omitempty"`

	// paused is Suspended or Stopped while no tick starts a run. Those ticks are counted when that ends.
	// +optional
	Paused SkipCause `json:"paused,omitempty"`

	// problem says why the schedule cannot be followed.
	// +optional
	Problem string `json:"problem,omitempty"`

	// queued is a tick that has been accepted, and whose run has not begun.
	// +optional
	Queued *metav1.Time `json:"queued,omitempty"`

	// lastSuccess is when a run last completed and left nothing behind.
	// +optional
	LastSuccess *metav1.Time `json:"lastSuccess,omitempty"`

	// skipped counts the ticks that started no run, for each of the causes Overlap, Missed,
	// Late, Unclean, Frozen, Suspended and Stopped. One outage or pause adds about 1000 at most.
	// +listType=atomic
	// +optional
	Skipped []SkippedTicks `json:"skipped,omitempty"`

	// skippedInARow counts the latest ticks that started nothing, unless someone asked for that.
	// +optional
	SkippedInARow int32 `json:"skippedInARow,omitempty"`

	// countedUntil is the time up to which every tick has been run, queued or skipped.
	// +required
	CountedUntil metav1.Time `json:"countedUntil"`

	// digest identifies the cron and timeZone that those were ticks of.
	// +required
	Digest string `json:"digest"`
}

// SkippedTicks are those that started no run for one cause.
type SkippedTicks struct {
	// cause is why.
	// +required
	Cause SkipCause `json:"cause"`

	// count is how many.
	// +required
	Count int32 `json:"count"`

	// last is the latest of them.
	// +required
	Last metav1.Time `json:"last"`
}
