package waiting

import (
	"fmt"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func TestAFloodOfRejectionsDoesNotFreeTheNameOfARequestThatRan(t *testing.T) {
	finished := func(name string, phase v1alpha1.RequestPhase, second int) *v1alpha1.RunRequest {
		return &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: v1alpha1.RunRequestStatus{Phase: phase, FinishTime: new(pt.At(second))}}
	}
	q := queue{now: pt.At(maxKept + 100).Time, requests: []*v1alpha1.RunRequest{finished("ran", v1alpha1.RequestFailed, 0), {}}}
	for i := range maxKept {
		q.requests = append(q.requests, finished(fmt.Sprint("rejected-", i), v1alpha1.RequestRejected, 1+i))
	}
	expired, next := q.toPrune()
	if len(expired) != 1 || expired[0].Name != "rejected-0" || !next.Equal(pt.At(0).Add(keepFor)) {
		t.Errorf("prunes %v, and again at %s", expired, next)
	}
	q.now = next
	expired, _ = q.toPrune()
	if !slices.ContainsFunc(expired, func(r *v1alpha1.RunRequest) bool { return r.Name == "ran" }) {
		t.Errorf("after a day it prunes only %v", expired)
	}
}

func TestRequestsForEventsStayThirtyDaysAndCrowdOutNoOther(t *testing.T) {
	cached := func(name string, labels map[string]string, phase v1alpha1.RequestPhase, second int) *v1alpha1.RunRequest {
		return trim.Object(&v1alpha1.RunRequest{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels},
			Status:     v1alpha1.RunRequestStatus{Phase: phase, FinishTime: new(pt.At(second))},
		}).(*v1alpha1.RunRequest)
	}
	const day = 24 * time.Hour
	ofEvent := map[string]string{v1alpha1.LabelEvent: "digest"}
	q := queue{requests: []*v1alpha1.RunRequest{cached("by-hand", nil, v1alpha1.RequestCompleted, 0), cached("rejected", ofEvent, v1alpha1.RequestRejected, 1)}}
	for i := range maxKept + 1 {
		q.requests = append(q.requests, cached(fmt.Sprint("event-", i), ofEvent, v1alpha1.RequestCompleted, 1))
	}
	for age, want := range map[time.Duration]int{time.Hour: 0, day: 1, 30 * day: 1, 30*day + time.Second: len(q.requests)} {
		q.now = pt.At(0).Add(age)
		expired, _ := q.toPrune()
		expect.Equal(t, fmt.Sprint("pruned after ", age), len(expired), want)
	}
}

func TestAFloodOfRejectionsIsBoundedForEachSink(t *testing.T) {
	q := queue{engine: &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Notify: []v1alpha1.Subscription{{To: "down"}, {To: "up"}}}}}
	for range maxUntold {
		q.requests = append(q.requests, &v1alpha1.RunRequest{Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestRejected, ToNotify: []string{"down"}}})
	}
	if got := q.toNotify(q.untold()); !slices.Equal(got, []string{"up"}) {
		t.Errorf("one more is for %v", got)
	}
}
