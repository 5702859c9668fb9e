package apicall

import (
	"errors"
	"io"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func TestOnlyMomentaryFailuresAreRepeated(t *testing.T) {
	for failure, want := range map[error]int{
		io.ErrUnexpectedEOF:                     3,
		apierrors.NewServiceUnavailable("busy"): 3,
		apierrors.NewBadRequest("no"):           1,
	} {
		calls := 0
		err := Idempotent(t.Context(), func() error {
			calls++
			return failure
		})
		if calls != want || !errors.Is(err, failure) {
			t.Errorf("%v: %d calls ended with %v, want %d and the same error", failure, calls, err, want)
		}
	}
}
