package latewriter

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

var errSlow = errors.New("no answer")

func runIn(namespace string, number int32) snapshot.Run {
	return snapshot.Run{Engine: types.NamespacedName{Namespace: namespace, Name: "e"}, Number: number}
}

func TestRecordIsTriedUntilItIsWrittenOrItsTimeIsOver(t *testing.T) {
	for outage, written := range map[time.Duration]bool{9 * time.Minute: true, 11 * time.Minute: false} {
		synctest.Test(t, func(t *testing.T) {
			w, woken, run, began := &Writer[saved]{}, make(chan types.NamespacedName, 1), runIn("shop", 1), time.Now()
			w.Start(t.Context(), func(engine types.NamespacedName) { woken <- engine })
			var tries atomic.Int32
			write := func() (saved, error) {
				return w.Write(run, 1, began.Add(10*time.Minute), func(context.Context) (saved, error) {
					tries.Add(1)
					if time.Since(began) < outage {
						return saved{}, errSlow
					}
					return saved{Run: run}, nil
				})
			}
			if _, err := write(); err != nil {
				t.Fatal(err)
			}
			<-woken
			if saved, err := write(); (saved.Run == run) != written || errors.Is(err, errSlow) == written || tries.Load() > 30 {
				t.Errorf("after an outage of %s: %v and %v, in %d tries", outage, saved, err, tries.Load())
			}
		})
	}
}

func TestOneNamespaceCannotFillTheWriter(t *testing.T) {
	w := &Writer[saved]{}
	w.Start(t.Context(), func(types.NamespacedName) {})
	write := func(run snapshot.Run) error {
		_, err := w.Write(run, namespaceBytes, time.Now().Add(time.Hour), func(ctx context.Context) (saved, error) {
			<-ctx.Done()
			return saved{}, ctx.Err()
		})
		return err
	}
	if first, second, other := write(runIn("a", 1)), write(runIn("a", 2)), write(runIn("b", 1)); first != nil || !errors.Is(second, errFull) || other != nil {
		t.Errorf("got %v, %v and %v", first, second, other)
	}
}

type saved struct{ Run snapshot.Run }
