package describe

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/podtest"
)

func TestStatusShowsOnlyTheNotificationsThatWereNotDelivered(t *testing.T) {
	if rows := NotifyRows(v1alpha1.NotifyStatus{RecoveryDue: true}, podtest.At(0).Time); rows != nil {
		t.Errorf("got %q with nothing pending", rows)
	}
	got := NotifyRows(v1alpha1.NotifyStatus{
		Problems: []v1alpha1.SinkProblem{{Sink: "ops", State: v1alpha1.SinkRetrying, Message: "The sink refuses connections."}},
		Pending:  []v1alpha1.Notification{{To: []string{"ops", "audit"}, Occasion: v1alpha1.OccasionFailed, Run: 7, Time: podtest.At(0)}},
		Dropped:  2,
	}, podtest.At(30).Time)
	want := []string{"Sink ops, Retrying: The sink refuses connections.", "Pending for 30s: run 7 Failed, to ops, audit", "Dropped because too many were pending: 2"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
