//go:build e2e

package soak

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/verbs"
	"github.com/runengine/runengine/internal/testing/expect"
)

var lockLimits = map[string]int32{"single": 1, "pair": 2}

// leaveLock waits until an engine at rest has no claim. It unlocks only a run that was given
// up on, as its user would have to. Any other claim is for the manager to take back.
func (s *soak) leaveLock(ctx context.Context, engine *v1alpha1.RunEngine) error {
	if engine.Spec.Lock == nil {
		return nil
	}
	return s.poll(ctx, engine.Name+" to leave its lock", func() error {
		var lock v1alpha1.RunLock
		if err := s.Get(ctx, client.ObjectKey{Namespace: s.namespace, Name: engine.Spec.Lock.Name}, &lock); err != nil {
			return client.IgnoreNotFound(err)
		}
		claims := slices.Concat(lock.Holders, lock.Waiters)
		i := slices.IndexFunc(claims, func(c v1alpha1.LockClaim) bool { return c.EngineUID == engine.UID })
		if i < 0 {
			return nil
		}
		if i >= len(lock.Holders) || !s.ledger.gaveUpOn(engine.Name, claims[i].Run) {
			return fmt.Errorf("lock %s has the holders %v and the waiters %v", lock.Name, lock.Holders, lock.Waiters)
		}
		streams, _, _, said := genericiooptions.NewTestIOStreams()
		if verbs.Main(ctx, []string{"plugin", "--kubeconfig", s.Path, "-n", s.namespace, "unlock", lock.Name, "--holder", engine.Name}, streams, "") != 0 {
			return fmt.Errorf("unlock: %s", said)
		}
		s.ledger.note(engine.Name, func(a *account) { a.unlocked = true })
		return nil
	})
}

// judgeLocks takes a run to hold its lock from its first note to its last, which is the least
// that it did. A run that was given up on does not count: its process may outlive an unlock.
func judgeLocks(record string, accounts map[string]account) (problems []error) {
	type holder struct {
		engine string
		run    int32
	}
	var noted []holder
	lastNote := map[holder]int{}
	for line := range strings.Lines(record) {
		var h holder
		if _, err := fmt.Sscan(line, &h.engine, &h.run); err == nil && accounts[h.engine].lock != "" && !slices.Contains(accounts[h.engine].givenUp, h.run) {
			lastNote[h], noted = len(noted), append(noted, h)
		}
	}
	holders := map[string][]holder{}
	for i, h := range noted {
		lock := accounts[h.engine].lock
		if !slices.Contains(holders[lock], h) {
			holders[lock] = append(holders[lock], h)
			if len(holders[lock]) > int(lockLimits[lock]) {
				problems = append(problems, fmt.Errorf("lock %s had more holders than its limit: %v", lock, holders[lock]))
			}
		}
		if i == lastNote[h] {
			holders[lock] = slices.DeleteFunc(holders[lock], func(other holder) bool { return other == h })
		}
	}
	return problems
}

func TestTheJudgeSeesTooManyHolders(t *testing.T) {
	accounts := map[string]account{
		"a": {lock: "single"}, "b": {lock: "single"}, "lost": {lock: "single", givenUp: []int32{1}},
		"x": {lock: "pair"}, "y": {lock: "pair"}, "z": {lock: "pair"}, "free": {},
	}
	for notes, want := range map[string]int{
		"a 1 start,a 1 exit-0,b 1 start,b 1 exit-0,a 2 start":      0,
		"a 1 start,x 1 start,free 1 start,a 1 exit-0":              0,
		"a 1 start,b 1 start,a 1 exit-0":                           1,
		"a 1 start,a 1 exit-0,b 1 start,a 1 teardown":              1,
		"lost 1 start,b 1 start,lost 1 interrupted":                0,
		"lost 2 start,b 1 start,lost 2 interrupted":                1,
		"x 1 start,y 1 start,x 1 exit-0,z 1 start,y 1 exit-0":      0,
		"x 1 start,y 1 start,z 1 start,x 1 exit-0,y 1 interrupted": 1,
	} {
		if problems := judgeLocks(strings.ReplaceAll(notes, ",", "\n"), accounts); len(problems) != want {
			t.Errorf("%s gives %v, want %d problems", notes, problems, want)
		}
	}
}

func TestTheJudgeSeesAWaiterThatWasNotServed(t *testing.T) {
	waiter := account{lock: "single", waited: []int32{1}}
	_, problems := judge("", map[string]account{"e": waiter})
	expect.Contains(t, "problems", fmt.Sprint(problems), "waited for its lock and was never served")
}
