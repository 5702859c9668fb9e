package ttl_test

import (
	"testing"

	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func TestTimeToLiveCountsFromTheEnd(t *testing.T) {
	sc := st.Started(t, func(s *st.Spec) { s.TTLSecondsAfterFinished = new(int32(30)) })
	sc.At(10).Exit(0).Pass()
	sc.WakesAt(40)
	sc.At(40).Expect("delete engine")
}
