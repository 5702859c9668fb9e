//go:build e2e

// Package soak has users stop, kill, restart and delete real runs while the control plane
// is disturbed, and judges by what the runners themselves wrote down. Run it with "make soak".
package soak

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
)

var (
	runs = flag.Int("runs", 10, "how many runs to make, at least")
	seed = flag.Uint64("seed", 1, "decides what users do and which faults come, but not their timing; 0 for a random one")
)

const users = 6

type soak struct {
	*cluster.Cluster
	namespace string
	ledger    *ledger
	// impatient counts the users for whom the faults are held.
	impatient atomic.Int32
}

func TestPromisesHoldOnARealNodeUnderFaults(t *testing.T) {
	if *seed == 0 {
		*seed = rand.Uint64()
	}
	t.Logf("seed %d", *seed)
	ctx := t.Context()
	s, err := begin(ctx)
	expect.NoError(t, err)
	t.Cleanup(func() {
		if err := s.end(context.WithoutCancel(ctx)); err != nil {
			t.Error(err)
		}
	})

	faults, err := s.play(ctx)
	t.Logf("faults: %v", faults)
	if err := errors.Join(err, expect.Poll(ctx, "nothing to be left", func() error { return s.nothingLeft(ctx) })); err != nil {
		t.Error(err)
	}
	record, err := s.Node(ctx, "exec", "cat", s.volume()+"/record")
	expect.NoError(t, err)
	tally, problems := judge(record, s.ledger.close())
	t.Logf("runs: %v", tally)
	for _, problem := range problems {
		t.Error(problem)
	}
}

func begin(ctx context.Context) (*soak, error) {
	c, err := cluster.Connect()
	if err != nil {
		return nil, err
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "soak-"}}
	if err := c.Create(ctx, namespace); err != nil {
		return nil, err
	}
	s := &soak{Cluster: c, namespace: namespace.Name}
	s.ledger, err = openLedger(ctx, c, s.namespace)
	return s, errors.Join(err, s.ScaleManagers(ctx, 2))
}

func (s *soak) end(ctx context.Context) error {
	_, err := s.Node(ctx, "exec", "rm", "-rf", s.volume())
	return errors.Join(err, s.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}}))
}

// play deals whole rounds of faults until there have been enough runs, and then lets the users finish.
func (s *soak) play(ctx context.Context) (map[string]int, error) {
	group, ctx := errgroup.WithContext(ctx)
	busy, finish := context.WithCancel(ctx)
	defer finish()
	for user := range uint64(users) {
		group.Go(func() error {
			random := rand.New(rand.NewPCG(*seed, user))
			for i := 0; busy.Err() == nil; i++ {
				if err := s.use(ctx, random, fmt.Sprintf("user%d-%d", user, i)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() error { return s.useQueues(ctx, busy) })
	group.Go(func() error { return s.useSteps(ctx, busy) })
	group.Go(func() error { return s.useFreezes(ctx, busy) })
	dealt := map[string]int{}
	group.Go(func() error {
		defer finish()
		random := rand.New(rand.NewPCG(*seed, users))
		for round := 1; s.ledger.runs() < *runs; round++ {
			for _, fault := range s.faults(random, round) {
				time.Sleep(between(random, time.Second, 4*time.Second))
				if s.awaitPatience(ctx) {
					dealt["held for a user"]++
				}
				if err := fault.strike(ctx); err != nil {
					return fmt.Errorf("%s: %w", fault.name, err)
				}
				dealt[fault.name]++
			}
			select {
			case <-s.ledger.watcher.Done():
				return errors.New("the watch on the engines has ended")
			default:
			}
		}
		return nil
	})
	return dealt, group.Wait()
}

// nothingLeft allows for what a finished engine keeps: pods that have ended.
func (s *soak) nothingLeft(ctx context.Context) error {
	var (
		engines v1alpha1.RunEngineList
		pods    corev1.PodList
		locks   v1alpha1.RunLockList
	)
	processes, err := s.Node(ctx, "exec", "ps", "-eww", "-o", "args=")
	left := []error{err, s.List(ctx, &engines, client.InNamespace(s.namespace)), s.List(ctx, &pods, client.InNamespace(s.namespace))}
	left = append(left, s.List(ctx, &locks, client.InNamespace(s.namespace)))
	for _, lock := range locks.Items {
		left = append(left, fmt.Errorf("lock %s has the holders %v and the waiters %v", lock.Name, lock.Holders, lock.Waiters))
	}
	retained := map[string]bool{}
	for _, engine := range engines.Items {
		if len(engine.Finalizers) > 0 {
			left = append(left, fmt.Errorf("engine %s has a finalizer", engine.Name))
		}
		retained[string(engine.UID)] = engine.Status.Phase != v1alpha1.PhaseStopped && engine.Spec.Cleanup.Policy != v1alpha1.CleanupPolicyDelete
	}
	for _, pod := range pods.Items {
		ended := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
		if !ended || len(pod.Finalizers) > 0 || !retained[pod.Labels[v1alpha1.LabelEngineUID]] {
			left = append(left, fmt.Errorf("pod %s is %s, with the finalizers %v", pod.Name, pod.Status.Phase, pod.Finalizers))
		}
	}
	if n := strings.Count(processes, s.namespace+"/"); n > 0 {
		left = append(left, fmt.Errorf("the node runs %d runners or teardowns", n))
	}
	return errors.Join(left...)
}

func between(random *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)))
}

func pick[T any](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}
