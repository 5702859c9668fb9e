package describe

import (
	"fmt"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
)

// NotifyRows are empty while every notification has been delivered.
func NotifyRows(status v1alpha1.NotifyStatus, now time.Time) (rows []string) {
	for _, problem := range status.Problems {
		rows = append(rows, fmt.Sprintf("Sink %s, %s: %s", problem.Sink, problem.State, problem.Message))
	}
	for _, pending := range status.Pending {
		rows = append(rows, fmt.Sprintf("Pending for %s: run %d %s, to %s", Elapsed(&pending.Time, nil, now), pending.Run, pending.Occasion, strings.Join(pending.To, ", ")))
	}
	if status.Dropped > 0 {
		rows = append(rows, fmt.Sprintf("Dropped because too many were pending: %d", status.Dropped))
	}
	return rows
}
