package lock_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestRunThatWaitsForAPersonHoldsNoLock(t *testing.T) {
	sc := st.New(t, st.RunID("41"), func(s *st.Spec) { s.Lock = &v1alpha1.LockSpec{Name: "db"} })
	sc.Add(&v1alpha1.RunLock{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "db"},
		Holders:    []v1alpha1.LockClaim{{Namespace: "shop", Engine: "a", EngineUID: "a", Run: 1, Limit: 1}},
	})
	sc.RestsAt(1, v1alpha1.ReasonWaitingForLock)
	lock := st.Get[v1alpha1.RunLock](sc.Stage, "db")
	lock.Holders = nil
	sc.Replace(lock)
	sc.Marked41(v1alpha1.MarkerUnclear).At(10).RestsAt(1, v1alpha1.ReasonWaitingForRestart)
	if holders := st.Get[v1alpha1.RunLock](sc.Stage, "db").Holders; len(holders) > 0 {
		t.Errorf("the lock is held by %+v", holders)
	}
}
