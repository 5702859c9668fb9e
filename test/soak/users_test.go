//go:build e2e

package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
)

const (
	pipe = "/volume/$RUNENGINE_NAME.pipe"
	// A pipe keeps what was written for as long as any process has it open, however
	// that ends. So prologue finds a line there only beside another pod of its engine.
	prologue = `note() { echo "$RUNENGINE_NAME $RUNENGINE_RUN $1" >>/volume/record; }
[ -p ` + pipe + ` ] || mkfifo ` + pipe + `
exec 9<>` + pipe + `
read -t 0 <&9 && note ` + noteBeside + `
echo >&9
`

	// A polite runner answers SIGTERM with exit 0, which must not pass for success.
	polite = `trap 'note ` + noteInterrupted + `; exit 0' TERM` + "\n"
	// The trap goes first, so that a runner has one end.
	work = `note ` + noteStart + `
sleep "$SECONDS_OF_WORK" & wait
trap '' TERM
note "` + noteExit + `$CODE"
exit "$CODE"`
)

// volume is under /run, which the node has to itself.
func (s *soak) volume() string {
	return "/run/" + s.namespace
}

func (s *soak) mountVolume(pod *corev1.PodSpec) {
	host := &corev1.HostPathVolumeSource{Path: s.volume(), Type: new(corev1.HostPathDirectoryOrCreate)}
	pod.Volumes = []corev1.Volume{{Name: "volume", VolumeSource: corev1.VolumeSource{HostPath: host}}}
	pod.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "volume", MountPath: "/volume"}}
}

// tag shows an engine's shells in the node's process list.
func (s *soak) tag(engine string) string {
	return s.namespace + "/" + engine + "/"
}

func (s *soak) randomEngine(random *rand.Rand, name, seconds string) *v1alpha1.RunEngine {
	engine := enginetest.Engine(name).Namespace(s.namespace).Image("busybox:1.36").TerminationGracePeriod(2).
		Command("sh", "-c", prologue+pick(random, polite, polite, "")+work, s.tag(name)).
		Env("SECONDS_OF_WORK", seconds).
		Env("CODE", pick(random, "0", "0", "3")).
		Cleanup(v1alpha1.CleanupSpec{Policy: pick(random, v1alpha1.CleanupPolicyRetain, v1alpha1.CleanupPolicyDelete)}).
		Pod(s.mountVolume)
	if random.IntN(2) == 0 {
		engine = engine.Teardown(v1alpha1.Teardown{Command: []string{"sh", "-c", prologue + "note " + noteTeardown, s.tag(name)}})
	}
	if lock := pick(random, "", "", "", "single", "single", "pair", "pair", "pair"); lock != "" {
		engine = engine.Spec(func(spec *v1alpha1.RunEngineSpec) {
			spec.Lock = &v1alpha1.LockSpec{Name: lock, Limit: new(lockLimits[lock])}
		})
	}
	return engine.Build()
}

// use takes one engine from its creation to its rest or its deletion.
func (s *soak) use(ctx context.Context, random *rand.Rand, name string) error {
	const endless = "86400"
	seconds := pick(random, "0", "0", "1", "3", "8", endless)
	engine := s.randomEngine(random, name, seconds)
	s.ledger.note(name, func(a *account) {
		a.teardown, a.lock = engine.Spec.Cleanup.Teardown != nil, ptr.Deref(engine.Spec.Lock, v1alpha1.LockSpec{}).Name
	})
	if err := s.Create(ctx, engine); err != nil {
		return err
	}
	var states []v1alpha1.EngineState
	for range random.IntN(4) {
		states = append(states, pick(random, stop, stop, kill, kill, active, restart, restart, restart))
	}
	deleted := random.IntN(4) == 0
	if seconds == endless && !deleted {
		states = append(states, pick(random, stop, kill))
	}
	for _, state := range states {
		time.Sleep(between(random, 0, 5*time.Second))
		answer := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: name}}
		if err := s.Patch(ctx, answer, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"engineState":%q}}`, state))); err != nil {
			return err
		}
		made := stateEdit{state, answer.Status.Run, answer.Status.Phase.Final()}
		s.ledger.note(name, func(a *account) { a.edits = append(a.edits, made) })
	}
	if deleted {
		time.Sleep(between(random, 0, 5*time.Second))
		s.ledger.note(name, func(a *account) { a.deleted = true })
		if err := s.Delete(ctx, engine, client.PropagationPolicy(pick(random, metav1.DeletePropagationBackground, metav1.DeletePropagationForeground))); err != nil {
			return err
		}
	}
	if err := s.awaitRest(ctx, engine, deleted); err != nil {
		return err
	}
	// At once and only once: finished means that nothing is running.
	processes, err := s.Node(ctx, "exec", "ps", "-eww", "-o", "args=")
	s.ledger.note(name, func(a *account) { a.outlived = strings.Contains(processes, s.tag(name)) })
	return errors.Join(err, s.leaveLock(ctx, engine))
}

func (s *soak) awaitRest(ctx context.Context, engine *v1alpha1.RunEngine, deleted bool) error {
	return s.follow(ctx, client.ObjectKeyFromObject(engine), func(live *v1alpha1.RunEngine) bool {
		if live == nil || deleted {
			return live == nil && deleted
		}
		// After a kill has given up, a run that is due waits for a restart.
		return enginestate.Finished(live) || enginestate.AnswersSpec(live) && enginestate.RunBlocked(live) && enginestate.GaveUp(&live.Status)
	})
}
