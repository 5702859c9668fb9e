package parameters

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestMatchingARequestIsBounded(t *testing.T) {
	for _, tc := range []struct {
		pattern string
		length  int
		says    string
	}{
		{strings.Repeat("(a?){1000}", 25), 4096, "parameter A has a pattern that is too complex: use smaller repeat counts"},
		{"(a?){500}a*", 4096, "parameter A is too long for a pattern that complex"},
		{"(a?){500}a*", 200, "parameter B is too long for a pattern that complex"},
		{"[a-z]{1,253}", 253, "<nil>"},
		{"[a-z]([-a-z0-9]*[a-z0-9])?", 4096, "<nil>"},
	} {
		value := v1alpha1.ParameterValue(strings.Repeat("a", tc.length))
		declared := []v1alpha1.Parameter{{Name: "A", Pattern: tc.pattern, MaxLength: new(int32(4096))}, {Name: "B", Pattern: tc.pattern, MaxLength: new(int32(4096))}}
		if _, err := Values(declared, given{"A": value, "B": value}); !strings.Contains(fmt.Sprint(err), tc.says) {
			t.Errorf("%.20s with %d characters: got %v, want %q", tc.pattern, tc.length, err, tc.says)
		}
	}
}
