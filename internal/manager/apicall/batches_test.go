package apicall

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestNobodyGetsTheAnswerOfACallThatBeganBeforeTheQuestion(t *testing.T) {
	for name, tc := range map[string]struct{ callTakes, secondBegins time.Duration }{
		"a quick call":      {10 * time.Millisecond, 10 * time.Millisecond},
		"a call that hangs": {time.Minute, time.Millisecond + batchPatience},
	} {
		synctest.Test(t, func(t *testing.T) {
			type answer struct {
				Began     time.Duration
				Questions []int
			}
			var batches Batches[int, answer]
			var askers sync.WaitGroup
			start, got := time.Now(), make([]answer, 4)
			for i, namespace := range []string{"shop", "shop", "shop", "other"} {
				askers.Go(func() {
					got[i], _ = batches.Read(t.Context(), namespace, i, func(questions []int) (answer, error) {
						defer time.Sleep(tc.callTakes)
						return answer{time.Since(start), questions}, nil
					})
				})
				time.Sleep(time.Millisecond)
			}
			askers.Wait()
			shared := answer{tc.secondBegins, []int{1, 2}}
			expect.Equal(t, name, got, []answer{{0, []int{0}}, shared, shared, {3 * time.Millisecond, []int{3}}})
			expect.Equal(t, "the batches that are kept", len(batches.last), 0)
		})
	}
}
