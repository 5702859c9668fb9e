package lock

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestOnlyTheWaitersWithNewsAreWoken(t *testing.T) {
	// The waiters are named for the places that they once had.
	wakes := func(queue []int, shown map[int]v1alpha1.LockStatus) (names []string) {
		lock := &v1alpha1.RunLock{Holders: []v1alpha1.LockClaim{{Limit: 1}}}
		for _, name := range queue {
			lock.Waiters = append(lock.Waiters, v1alpha1.LockClaim{EngineUID: types.UID(fmt.Sprint(name)), Limit: 1})
		}
		var waiting []v1alpha1.RunEngine
		for _, name := range slices.Sorted(maps.Keys(shown)) {
			waiting = append(waiting, v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{UID: types.UID(fmt.Sprint(name))}, Status: v1alpha1.RunEngineStatus{Lock: new(shown[name])}})
		}
		for _, engine := range toWake(lock, waiting) {
			names = append(names, string(engine.UID))
		}
		return names
	}
	type statuses = map[int]v1alpha1.LockStatus
	expect.Equal(t, "after a handover", wakes([]int{2, 3, 4, 16, 17}, statuses{2: {Place: 2}, 3: {Place: 3}, 4: {Place: 4}, 16: {Place: 16}, 17: {Place: 17}}), []string{"2", "3", "16"})
	expect.Equal(t, "behind another manager's", wakes([]int{1, 2, 3, 4}, statuses{3: {Place: 3}, 4: {Place: 4}}), []string{"3"})
	expect.Equal(t, "with a kept lock", wakes([]int{1, 2, 3, 4}, statuses{3: {Place: 3, Kept: true}, 4: {Place: 4}}), []string{"3", "4"})
	expect.Equal(t, "after a deletion", wakes(nil, statuses{3: {Place: 3}, 4: {Place: 4}}), []string{"3", "4"})
	expect.Equal(t, "with room for one", wakes(make([]int, lockqueue.MaxWaiters-1), statuses{1: {}, 2: {}, 3: {Inherited: true}}), []string{"1", "3"})
}

func TestAnEngineThatIsReplacedIsNewsForTheLockThatItHad(t *testing.T) {
	waiter := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{UID: "old"}, Status: v1alpha1.RunEngineStatus{Lock: &v1alpha1.LockStatus{Namespace: "shop", Name: "db"}}}
	expect.Equal(t, "for a namesake with no lock", locksChanged(waiter, &v1alpha1.RunEngine{}), []types.NamespacedName{{Namespace: "shop", Name: "db"}})
	expect.Equal(t, "for no change", len(locksChanged(waiter, waiter)), 0)
}
