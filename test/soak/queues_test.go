//go:build e2e

package soak

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	atOnce = 3
	// The last worker but one fails in the first run. The file has a line "ENGINE VALUE NOTE" for each start and end.
	queueWork = `note() { echo "$RUNENGINE_NAME $RUNENGINE_VALUE $1" >>/volume/queues; }
note start
sleep 0.5
[ "$RUNENGINE_RUN $RUNENGINE_WORKER" = "1 $((RUNENGINE_WORKERS - 2))" ] && { note failure; exit 1; }
note success`
)

// useQueues has queues fail and be continued, one after the other, for as long as the faults last. Every other one is long.
func (s *soak) useQueues(ctx, busy context.Context) (err error) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace + "-queues"}}
	if err := s.Create(ctx, namespace); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Delete(ctx, namespace)) }()
	for i := 0; i == 0 || busy.Err() == nil; i++ {
		size := 6
		if i%2 == 1 && *runs > enginestate.ShortQueue {
			size += enginestate.ShortQueue
		}
		if err := s.useQueue(ctx, namespace.Name, fmt.Sprint("queue-", i), size); err != nil {
			return err
		}
	}
	return nil
}

func (s *soak) useQueue(ctx context.Context, namespace, name string, size int) error {
	workers := v1alpha1.WorkersSpec{Parallelism: atOnce, Canary: 1}
	for i := range size {
		workers.Values = append(workers.Values, fmt.Sprint("v", i))
	}
	engine := enginetest.Engine(name).Namespace(namespace).Image("busybox:1.36").Command("sh", "-c", queueWork).Pod(s.mountVolume).Workers(workers).Build()
	if err := errors.Join(s.Create(ctx, engine), s.awaitPhase(ctx, engine, 1, v1alpha1.PhaseFailed)); err != nil {
		return err
	}
	if err := s.setState(ctx, engine, v1alpha1.EngineStateContinue); err != nil {
		return err
	}
	if err := s.awaitPhase(ctx, engine, 2, v1alpha1.PhaseCompleted); err != nil {
		return err
	}
	notes, err := s.Node(ctx, "exec", "grep", "^"+name+" ", s.volume()+"/queues")
	return errors.Join(err, judgeQueue(notes, size))
}

// awaitEnd leaves the result in engine.
func (s *soak) awaitEnd(ctx context.Context, engine *v1alpha1.RunEngine, run int32) error {
	return s.follow(ctx, client.ObjectKeyFromObject(engine), func(live *v1alpha1.RunEngine) bool {
		if live != nil {
			*engine = *live
		}
		return enginestate.RunEnded(&engine.Status, run)
	})
}

func (s *soak) awaitPhase(ctx context.Context, engine *v1alpha1.RunEngine, run int32, want v1alpha1.Phase) error {
	if err := s.awaitEnd(ctx, engine, run); err != nil {
		return err
	}
	return expect.That(engine.Status.Run == run && engine.Status.Phase == want, "run %d of %s is %s: %s", engine.Status.Run, engine.Name, engine.Status.Phase, engine.Status.Message)
}

// judgeQueue goes by what the workers have written down.
func judgeQueue(notes string, size int) error {
	last, alive, successes := map[string]string{}, 0, 0
	for line := range strings.Lines(notes) {
		var engine, value, note string
		if _, err := fmt.Sscan(line, &engine, &value, &note); err != nil {
			return fmt.Errorf("the notes have the line %q", line)
		}
		switch {
		case note == "success":
			alive, successes = alive-1, successes+1
		case note == "failure":
			alive--
		case last[value] != "" && last[value] != "failure":
			return fmt.Errorf("%s: %s started again after its %s", engine, value, last[value])
		case alive >= atOnce, alive > 0 && successes == 0:
			return fmt.Errorf("%s: %s started beside %d others, after %d successes", engine, value, alive, successes)
		default:
			alive++
		}
		last[value] = note
	}
	return expect.That(successes == size, "%d of %d values succeeded", successes, size)
}

func TestTheJudgeSeesWhatAQueueMustNotDo(t *testing.T) {
	const canary = "a start,a success,"
	for notes, want := range map[string]string{
		canary + "b start,b failure,b start,b success": "<nil>",
		canary + "a start":                         "a started again after its success",
		canary + "b start,b start":                 "b started again after its start",
		canary + "b start,c start,d start,e start": "e started beside 3 others",
		"a start,b start":                          "after 0 successes",
		canary + "b start,b failure":               "1 of 2 values succeeded",
	} {
		expect.Contains(t, notes, fmt.Sprint(judgeQueue("q "+strings.ReplaceAll(notes, ",", "\nq "), 2)), want)
	}
}
