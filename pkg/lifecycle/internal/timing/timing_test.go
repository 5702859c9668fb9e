package timing

import (
	"math"
	"testing"
	"time"
)

func TestBackoff(t *testing.T) {
	const s = time.Second
	for _, row := range []struct {
		backoff Backoff
		n       int32
		want    time.Duration
	}{
		{Backoff{10 * s, 300 * s}, 0, 10 * s},
		{Backoff{10 * s, 300 * s}, 1, 10 * s},
		{Backoff{10 * s, 300 * s}, 5, 160 * s},
		{Backoff{10 * s, 300 * s}, 6, 300 * s},
		{Backoff{10 * s, 300 * s}, math.MaxInt32, 300 * s},
		{Backoff{10 * s, 3 * s}, 1, 3 * s},
		{Backoff{0, 300 * s}, math.MaxInt32, 0},
		{Backoff{Seconds(math.MaxInt32), Seconds(math.MaxInt32)}, 40, Seconds(math.MaxInt32)},
	} {
		if got := row.backoff.Nth(row.n); got != row.want {
			t.Errorf("delay %d of %v is %v, want %v", row.n, row.backoff, got, row.want)
		}
	}
}

func TestNextCheckFollowsHowLongTheWaitHasBeen(t *testing.T) {
	for waited, want := range map[int64]int64{-5: 1, 0: 1, 1: 1, 2: 2, 9: 8, 16: 16, 31: 16, 32: 30, 86400: 30} {
		now := time.Unix(waited, 0)
		if got := Creation.NextCheck(time.Unix(0, 0), now).Unix() - waited; got != want {
			t.Errorf("after %d s the next check is in %d s, want %d", waited, got, want)
		}
	}
}

func TestSoonestIgnoresWhatIsPast(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	if got := Soonest(at(5), at(9), time.Time{}, at(5), at(7)); !got.Equal(at(7)) {
		t.Errorf("got %v", got)
	}
	if got := Soonest(at(5), at(4)); !got.IsZero() {
		t.Errorf("got %v", got)
	}
}
