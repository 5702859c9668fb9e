//go:build e2e

package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// useFreezes asks for each run of one engine straight after a freeze, which a manager's watch may not show yet.
func (s *soak) useFreezes(ctx, busy context.Context) (err error) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace + "-freezes"}}
	if err := s.Create(ctx, namespace); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Delete(ctx, namespace)) }()
	engine := enginetest.Engine("held").Namespace(namespace.Name).Image("busybox:1.36").
		Command("sh", "-c", `echo "start $RUNENGINE_RUN" >>/volume/freezes`).Pod(s.mountVolume).Build()
	random, want := rand.New(rand.NewPCG(*seed, users+2)), ""
	for run := int32(1); run == 1 || busy.Err() == nil; run++ {
		if err := s.useFreeze(ctx, engine, run, between(random, 0, 20*time.Second)); err != nil {
			return err
		}
		want += fmt.Sprintf("thaw %d\nstart %[1]d\n", run)
	}
	notes, err := s.Node(ctx, "exec", "cat", s.volume()+"/freezes")
	return errors.Join(err, expect.That(notes == want, "each thaw must be followed by one start, and the notes are:\n%s", notes))
}

func (s *soak) useFreeze(ctx context.Context, engine *v1alpha1.RunEngine, run int32, length time.Duration) error {
	freeze := &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: engine.Namespace, Name: "freeze"}, Spec: v1alpha1.RunFreezeSpec{Reason: "soak"}}
	ask := func() error { return s.setState(ctx, engine, v1alpha1.EngineStateRestart) }
	if run == 1 {
		ask = func() error { return s.Create(ctx, engine) }
	}
	isHeld := func(live *v1alpha1.RunEngine) bool {
		return live != nil && live.Status.Run == run && live.Status.Reason == v1alpha1.ReasonFrozen
	}
	if err := errors.Join(s.Create(ctx, freeze), ask()); err != nil {
		return err
	}
	if err := s.follow(ctx, client.ObjectKeyFromObject(engine), isHeld); err != nil {
		return err
	}
	time.Sleep(length)
	_, err := s.Node(ctx, "exec", "sh", "-c", `mkdir -p "$0" && echo "thaw $1" >>"$0/freezes"`, s.volume(), fmt.Sprint(run))
	return errors.Join(err, s.Delete(ctx, freeze), s.awaitPhase(ctx, engine, run, v1alpha1.PhaseCompleted))
}
