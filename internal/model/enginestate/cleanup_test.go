package enginestate

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestALeftoverIsNamedWithItsNodeAndCause(t *testing.T) {
	for want, left := range map[string]v1alpha1.Leftover{
		"Job load":                         {Kind: "Job", Name: "load"},
		"Pod p on node n1":                 {Kind: "Pod", Name: "p", Node: "n1"},
		"Pod p on node n1 (finalizer a/b)": {Kind: "Pod", Name: "p", Node: "n1", Cause: "finalizer a/b"},
	} {
		if got := DescribeLeftover(left); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
