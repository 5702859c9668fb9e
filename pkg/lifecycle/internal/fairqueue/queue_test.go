package fairqueue

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type testQueue struct {
	priorityqueue.PriorityQueue[reconcile.Request]
}

func newQueue() testQueue {
	return testQueue{New("", workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](time.Second, time.Minute), 10).(priorityqueue.PriorityQueue[reconcile.Request])}
}

// engine takes the name's first letter for its namespace.
func engine(name string) reconcile.Request {
	return reconcile.Request{NamespacedName: types.NamespacedName{Namespace: name[:1], Name: name}}
}

func (q testQueue) add(priority int, delay time.Duration, names string) {
	for name := range strings.FieldsSeq(names) {
		q.AddWithOpts(priorityqueue.AddOpts{Priority: &priority, After: delay}, engine(name))
	}
}

func (q testQueue) expect(t *testing.T, want string) {
	t.Helper()
	var served []string
	for q.Len() > 0 {
		next, _ := q.Get()
		served = append(served, next.Name)
		q.Done(next)
	}
	if got := strings.Join(served, " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamespacesTakeTurnsAndEachGoesByPriority(t *testing.T) {
	q := newQueue()
	q.add(Low, 0, "c1 c2")
	q.add(Normal, 0, "a1 a2 a3 a4 b1 b2 c2 a1")
	q.add(Urgent, 0, "a3 a5")
	q.add(Low, 0, "a2")
	q.expect(t, "c2 a3 b1 c1 a5 b2 a1 a2 a4")

	q.add(Low, 0, "a1")
	if _, priority, _ := q.GetWithPriority(); priority != Low {
		t.Errorf("a pass of low priority is said to have %d", priority)
	}
}

func TestWishesForOneEngineGiveOnePassAtTheSoonestTimeAndTheHighestPriority(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue()
		q.add(Urgent, time.Hour, "a2")
		q.add(Low, time.Second, "a2")
		q.add(Normal, time.Minute, "a2")
		q.AddRateLimited(engine("a3"))
		q.expect(t, "")
		q.add(Normal, 0, "a1")
		time.Sleep(2 * time.Second)
		q.expect(t, "a2 a1 a3")
		time.Sleep(2 * time.Hour)
		q.expect(t, "")
	})
}

func TestEveryWishIsFollowedByAPassAndNoEngineHasTwoAtOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q, wished, passing := newQueue(), map[string]bool{}, map[string]bool{}
		names := rapid.SampledFrom(strings.Fields("a1 a2 a3 b1 b2 c1"))
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				name := names.Draw(t, "name")
				q.add(rapid.SampledFrom([]int{Low, Normal, Urgent}).Draw(t, "priority"), 0, name)
				wished[name] = true
			},
			"begin a pass": func(t *rapid.T) {
				if q.Len() > 0 {
					next, _ := q.Get()
					if passing[next.Name] || !wished[next.Name] {
						t.Fatalf("got %q, with %v wished and %v in a pass", next.Name, wished, passing)
					}
					wished[next.Name], passing[next.Name] = false, true
				}
			},
			"end a pass": func(t *rapid.T) {
				if name := names.Draw(t, "name"); passing[name] {
					q.Done(engine(name))
					passing[name] = false
				}
			},
			"": func(t *rapid.T) {
				want := 0
				for name := range wished {
					if wished[name] && !passing[name] {
						want++
					}
				}
				if q.Len() != want {
					t.Fatalf("%d wait, with %v wished and %v in a pass", q.Len(), wished, passing)
				}
			},
		})
	})
}
