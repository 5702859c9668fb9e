package relay

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/relay/event"
	"github.com/runengine/runengine/internal/testing/expect"
)

func alertSince(t *testing.T, start string) event.Event {
	t.Helper()
	events, err := event.Alertmanager.Read(nil, []byte(`{"alerts": [{"status": "firing", "fingerprint": "f1", "startsAt": "`+start+`"}]}`), nil)
	expect.NoError(t, err)
	return events[0]
}

// If these change, an upgrade runs each firing alert again.
func TestNamesAndLabelsNeverChange(t *testing.T) {
	alert := alertSince(t, "2027-01-02T03:04:05.678Z")
	cloudEvents, err := event.CloudEvents.Read(map[string][]string{"Ce-Specversion": {"1.0"}, "Ce-Source": {"/search"}, "Ce-Id": {"41"}, "Ce-Type": {"any"}}, nil, nil)
	expect.NoError(t, err)
	expect.Equal(t, "the names", []string{requestName("reindex", alert, 1), requestName("reindex", cloudEvents[0], 2)}, []string{"reindex-a74491af3d408065e57b3be4", "reindex-e93db62e74823b0f785a4786-2"})
	expect.Equal(t, "the labels", newRequest("reindex", "ann", alert, time.Unix(1800000000, 0)).Labels, map[string]string{
		"runengine.dev/event": "fc58393ad49985ce0c5bd0e7", "runengine.dev/firing-since": "1798859045678", "runengine.dev/received": "1800000000",
	})
	expect.Equal(t, "the name in another zone", requestName("reindex", alertSince(t, "2027-01-02T04:04:05.678999+01:00"), 1), requestName("reindex", alert, 1))
}

func TestLongEnginesGetShortNamesOfTheirOwn(t *testing.T) {
	alert, prefix := alertSince(t, "2027-01-02T03:04:05Z"), strings.Repeat("a", maxNamePrefix-1)+"."
	one, other := requestName(prefix+"one", alert, maxTries), requestName(prefix+"other", alert, maxTries)
	if problems := validation.IsDNS1123Label(one); len(problems) > 0 || one == other {
		t.Errorf("the names are %s and %s: %v", one, other, problems)
	}
}

func TestOnlyALaterStartIsANewFiring(t *testing.T) {
	for _, row := range []struct {
		storedStart, start string
		same               bool
	}{
		{"11:00:00", "11:00:00", true},
		{"11:00:00", "10:59:30", true},
		{"11:00:00", "11:00:00.001", false},
		{"23:00:00", "23:00:00", true},
		// A clock that was far ahead must not hide the firings that follow.
		{"23:00:00", "13:00:00", false},
	} {
		stored := newRequest("work", "ann", alertSince(t, "2027-01-02T"+row.storedStart+"Z"), time.Time{})
		stored.CreationTimestamp = metav1.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)
		expect.Equal(t, row.start+" after "+row.storedStart, sameFiring(stored, alertSince(t, "2027-01-02T"+row.start+"Z")), row.same)
	}
}

func TestARejectionLeavesAnEventOpenOnlyIfItIsForTheEnginesState(t *testing.T) {
	for reason, want := range map[v1alpha1.Reason]bool{
		"EngineStopped": false, "QueueFull": false, "EngineNotFound": false, "TakesNoRequests": false, "InvalidParameter": false,
		"Denied": true, "Expired": true, "Restored": true, "ApprovalVoided": true, "Unverifiable": true,
	} {
		expect.Equal(t, "Rejected/"+string(reason), stands(&v1alpha1.RunRequest{Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestRejected, Reason: reason}}), want)
		expect.Equal(t, "Failed/"+string(reason), stands(&v1alpha1.RunRequest{Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestFailed, Reason: reason}}), true)
	}
}

func TestAStopLeavesAnEventOpenOnlyIfNothingHadStarted(t *testing.T) {
	for _, unstarted := range []bool{false, true} {
		stopped := &v1alpha1.RunRequest{Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestStopped, Run: 1, Unstarted: unstarted}}
		expect.Equal(t, "whether it stands", stands(stopped), !unstarted)
	}
}
