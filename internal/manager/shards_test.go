package manager

import (
	"errors"
	"strings"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/kubernetes/typed/coordination/v1/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/runengine/runengine/internal/manager/shard"
)

// election is one namespace's Leases, and a clock.
type election struct {
	*fake.FakeCoordinationV1
	t   *testing.T
	now time.Time
}

func newElection(t *testing.T) *election {
	leases := &clienttesting.Fake{}
	leases.AddReactor("*", "*", clienttesting.ObjectReaction(clienttesting.NewObjectTracker(clientgoscheme.Scheme, clientgoscheme.Codecs.UniversalDecoder())))
	return &election{FakeCoordinationV1: &fake.FakeCoordinationV1{Fake: leases}, t: t, now: time.Now()}
}

func (e *election) lock(text string) *exclusiveLock {
	selector, err := shard.Parse(text)
	if err != nil {
		e.t.Fatal(err)
	}
	lock := newExclusiveLock(&resourcelock.LeaseLock{
		LeaseMeta: metav1.ObjectMeta{Namespace: "ops", Name: LeaseName(selector)}, Client: e, LockConfig: resourcelock.ResourceLockConfig{Identity: "host_1"},
	}, selector)
	lock.now = func() time.Time { return e.now }
	return lock
}

func (e *election) expectTaken(lock *exclusiveLock, want bool) {
	e.t.Helper()
	err := lock.Create(e.t.Context(), resourcelock.LeaderElectionRecord{HolderIdentity: lock.Identity(), RenewTime: metav1.NewTime(e.now)})
	if (err == nil) != want || err != nil && !strings.Contains(err.Error(), "standing by") {
		e.t.Fatalf("%s: got %v, want taken to be %v", lock.Identity(), err, want)
	}
}

// renew stands in for the API server too, as the fake gives no versions.
func (e *election) renew(lock *exclusiveLock) {
	e.t.Helper()
	lease := &coordinationv1.Lease{ObjectMeta: lock.LeaseMeta, Spec: coordinationv1.LeaseSpec{HolderIdentity: new(lock.Identity()), RenewTime: new(metav1.NewMicroTime(e.now))}}
	lease.ResourceVersion = e.now.String()
	if _, err := e.Leases("ops").Update(e.t.Context(), lease, metav1.UpdateOptions{}); err != nil {
		e.t.Fatal(err)
	}
}

func (e *election) lead(text string) *exclusiveLock {
	e.t.Helper()
	lock := e.lock(text)
	e.expectTaken(lock, true)
	e.renew(lock)
	return lock
}

func (e *election) expectFree(lock *exclusiveLock) {
	e.t.Helper()
	if holder, _, err := lock.Get(e.t.Context()); err != nil || holder.HolderIdentity != "" {
		e.t.Errorf("got %+v and %v, want a free Lease", holder, err)
	}
}

func TestOnlyDisjointSelectorsLeadTogether(t *testing.T) {
	e := newElection(t)
	e.lead("shard=a")
	e.lead("shard notin (a,b)")
	for _, overlapping := range []string{"", "team=x", "shard in (b,c)"} {
		e.expectTaken(e.lock(overlapping), false)
	}
	e.lead("shard=b")
}

func TestRivalIsOutlastedOnceItStopsRenewing(t *testing.T) {
	e := newElection(t)
	rival, lock := e.lead(""), e.lock("shard=a")
	e.expectTaken(lock, false)
	e.now = e.now.Add(leaseDuration)
	e.renew(rival)
	e.expectTaken(lock, false)
	e.now = e.now.Add(leaseDuration - time.Second)
	e.expectTaken(lock, false)
	e.now = e.now.Add(time.Second)
	e.expectTaken(lock, true)
	e.expectFree(rival)
}

func TestAbandonedLeaseCostsNoWait(t *testing.T) {
	e := newElection(t)
	e.lead("shard=a")
	e.now = e.now.Add(2 * abandonedAfter)
	e.lead("")
}

func TestRivalThatCameBetweenTheLookAndTheWriteIsGivenWay(t *testing.T) {
	e := newElection(t)
	e.lead("shard=a")
	looks := 0
	e.PrependReactor("list", "leases", func(clienttesting.Action) (bool, runtime.Object, error) {
		looks++
		return looks == 1, &coordinationv1.LeaseList{}, nil
	})
	lock := e.lock("team=x")
	e.expectTaken(lock, false)
	e.expectFree(lock)
}

func TestNoManagerLeadsThatCannotLookForRivals(t *testing.T) {
	e := newElection(t)
	e.PrependReactor("list", "leases", func(clienttesting.Action) (bool, runtime.Object, error) {
		return true, nil, apierrors.NewForbidden(coordinationv1.Resource("leases"), "", errors.New("no"))
	})
	for _, selector := range []string{"shard=a", ""} {
		if err := e.lock(selector).Create(t.Context(), resourcelock.LeaderElectionRecord{}); !apierrors.IsForbidden(err) {
			t.Errorf("with the selector %q: got %v", selector, err)
		}
	}
}
