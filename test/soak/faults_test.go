//go:build e2e

package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
)

type fault struct {
	name   string
	strike func(context.Context) error
}

// faults returns one round, shuffled. Those that wait out the Lease come in the first of every three,
// and in the second the kubelet is paused for longer than a kill waits.
func (s *soak) faults(random *rand.Rand, round int) []fault {
	pause := func(program string, least time.Duration) fault {
		length := between(random, least, least+5*time.Second)
		return fault{program + " paused", func(ctx context.Context) error {
			_, pauseErr := s.Node(ctx, "pause-"+program)
			time.Sleep(length)
			_, resumeErr := s.Node(context.WithoutCancel(ctx), "resume-"+program)
			return errors.Join(pauseErr, resumeErr)
		}}
	}
	faults := append(slices.Repeat([]fault{s.toLeader("leader killed", s.killAndReplace)}, 4),
		s.toLeader("leader stepped down", s.deletePod), pause("apiserver", time.Second), pause("kubelet", time.Second))
	if round%3 == 1 {
		faults = append(faults, s.toLeader("leader killed with its Lease", s.kill), s.toLeader("leader paused", s.pauseUntilReplaced))
	}
	if round%3 == 2 {
		faults = append(faults, pause("kubelet", 20*time.Second))
	}
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	return faults
}

type leader struct {
	identity, pod, pid string
}

// toLeader strikes a leader, and waits for the next.
func (s *soak) toLeader(name string, strike func(context.Context, leader) error) fault {
	return fault{name, func(ctx context.Context) error {
		victim, err := s.awaitLeader(ctx, leader{})
		if err != nil {
			return err
		}
		if err := strike(ctx, victim); err != nil {
			return err
		}
		_, err = s.awaitLeader(ctx, victim)
		return err
	}}
}

// A pod's processes are known by its hostname.
const findManager = `for pid in $(pgrep -x manager); do grep -qzx "HOSTNAME=$0" /proc/$pid/environ && echo $pid && exit; done; exit 1`

func (s *soak) awaitLeader(ctx context.Context, except leader) (found leader, _ error) {
	err := expect.Poll(ctx, "a leader", func() (err error) {
		found.identity, found.pod, err = s.Leader(ctx, cluster.ManagerNamespace)
		if err != nil {
			return err
		}
		if found.identity == "" || found.identity == except.identity {
			return fmt.Errorf("%q holds the Lease", found.identity)
		}
		pid, err := s.Node(ctx, "exec", "sh", "-c", findManager, found.pod)
		found.pid = strings.TrimSpace(pid)
		return err
	})
	return found, err
}

func (s *soak) signal(ctx context.Context, signal string, victim leader) error {
	_, err := s.Node(ctx, "exec", "kill", "-"+signal, victim.pid)
	return err
}

func (s *soak) deletePod(ctx context.Context, victim leader) error {
	return s.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.ManagerNamespace, Name: victim.pod}})
}

// kill also deletes the pod, whose restarts the kubelet would soon delay by minutes.
func (s *soak) kill(ctx context.Context, victim leader) error {
	return errors.Join(s.signal(ctx, "KILL", victim), s.deletePod(ctx, victim))
}

// killAndReplace frees the dead leader's Lease, so that the next kill can come within seconds.
func (s *soak) killAndReplace(ctx context.Context, victim leader) error {
	if err := s.kill(ctx, victim); err != nil {
		return err
	}
	const holder = `"path": "/spec/holderIdentity"`
	free := fmt.Appendf(nil, `[{"op": "test", %s, "value": %q}, {"op": "replace", %[1]s, "value": ""}]`, holder, victim.identity)
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.ManagerNamespace, Name: cluster.ManagerName}}
	if err := s.Patch(ctx, lease, client.RawPatch(types.JSONPatchType, free)); !apierrors.IsInvalid(err) {
		return err
	}
	// Another has taken it already.
	return nil
}

func (s *soak) pauseUntilReplaced(ctx context.Context, victim leader) error {
	if err := s.signal(ctx, "STOP", victim); err != nil {
		return err
	}
	_, err := s.awaitLeader(ctx, victim)
	// The new leader gets time to finish runs that the old one had in hand.
	time.Sleep(5 * time.Second)
	return errors.Join(err, s.signal(context.WithoutCancel(ctx), "CONT", victim))
}
