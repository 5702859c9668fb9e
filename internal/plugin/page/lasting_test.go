package page

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestASlowReadHoldsUpNoPageAndIsNotRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var kept lasting[string, int]
		reads := 0
		wantAnswer := func(basis string, want int, wantErr error) {
			t.Helper()
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			got, err := kept.get(ctx, basis, time.Minute, func(ctx context.Context) (int, error) {
				reads++
				time.Sleep(time.Second)
				return reads, ctx.Err()
			})
			if got != want || !errors.Is(err, wantErr) {
				t.Errorf("got %d and %v, want %d and %v", got, err, want, wantErr)
			}
		}
		wantAnswer("a", 0, errPending)
		wantAnswer("a", 0, errPending)
		time.Sleep(time.Second)
		wantAnswer("a", 1, nil)

		t.Log("The answer before stands in until the next is there.")
		wantAnswer("b", 1, nil)
		time.Sleep(time.Second)
		wantAnswer("b", 2, nil)
		time.Sleep(time.Minute)
		wantAnswer("b", 2, nil)
		time.Sleep(time.Second)
		wantAnswer("b", 3, nil)
	})
}

func TestAnAnswerOutlastsAnOutageAndNoRefusal(t *testing.T) {
	var l lasting[int, string]
	for i, tc := range []struct {
		err  error
		want string
	}{{nil, "first"}, {apierrors.NewServiceUnavailable("down"), "first"}, {apierrors.NewBadRequest("no"), ""}} {
		got, _ := l.get(t.Context(), i+1, time.Hour, func(context.Context) (string, error) { return text.OnlyIf(tc.err == nil, "first"), tc.err })
		expect.Equal(t, fmt.Sprint("the answer after ", tc.err), got, tc.want)
	}
}
