package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/runengine/runengine/api/v1alpha1"
)

// GiveUpCause is why a notification was not delivered.
type GiveUpCause string

const (
	// CauseRefused is an answer that another try would not change.
	CauseRefused GiveUpCause = "Refused"
	// CauseUnreachable is a sink whose every try failed.
	CauseUnreachable GiveUpCause = "Unreachable"
	// CauseUnusable is a sink that is unknown, or not for the engine's namespace.
	CauseUnusable GiveUpCause = "Unusable"
	// CauseOverflow is a queue that was full.
	CauseOverflow GiveUpCause = "Overflow"
)

// The label sink only has names from the manager's file, or none, so no engine can add a series.
var (
	deliveredNotifications = counterBy[string]("sink", "runengine_delivered_notifications_total", "Notifications that a sink has taken.")
	failedDeliveryTries    = counterBy[string]("sink", "runengine_failed_notification_tries_total", "Calls to a sink that failed.")
	givenUpNotifications   = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "runengine_given_up_notifications_total", Help: "Notifications that were not delivered, and will not be.",
	}, []string{"sink", "cause"})
)

func init() {
	AddSink("")
}

// AddSink makes a sink's series appear at 0.
func AddSink(sink string) {
	deliveredNotifications.WithLabelValues(sink)
	failedDeliveryTries.WithLabelValues(sink)
	for _, cause := range []GiveUpCause{CauseRefused, CauseUnreachable, CauseUnusable, CauseOverflow} {
		givenUpNotifications.WithLabelValues(sink, string(cause))
	}
}

// CountTry counts a call to a sink.
func CountTry(sink string, delivered bool) {
	if delivered {
		deliveredNotifications.WithLabelValues(sink).Inc()
	} else {
		failedDeliveryTries.WithLabelValues(sink).Inc()
	}
}

// CountGivenUp counts a notification. sink is empty if the manager has none of that name.
func CountGivenUp(sink string, cause GiveUpCause) {
	givenUpNotifications.WithLabelValues(sink, string(cause)).Inc()
}

func countDropped(before, after *v1alpha1.RunEngineStatus) {
	if dropped := after.Notify.Dropped - before.Notify.Dropped; dropped > 0 {
		givenUpNotifications.WithLabelValues("", string(CauseOverflow)).Add(float64(dropped))
	}
}
