package fromjob

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestAnAnnotationThatIsCostlyToDecodeIsRefused(t *testing.T) {
	divisor := func(value string) string {
		return "env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: " + value + "}}}]"
	}
	long := "runID: &a " + strings.Repeat("x", 100_000) + "\n"
	for name, tc := range map[string]struct{ annotation, says string }{
		"a long text, many times":    {long + "workContainers: [" + strings.Repeat("*a,", 50) + "]", "its aliases make it longer than 512 KiB"},
		"so in a second document":    {"once: true\n---\n" + long + "b: [" + strings.Repeat("*a,", 50) + "]", "its aliases"},
		"an alias that holds itself": {"env: &a [*a]", "its aliases"},
		"a huge exponent":            {divisor(`"1e-999"`), "a divisor has"},
		"one through an alias":       {"runID: &a \"1e-999\"\n" + divisor("*a"), "a divisor has"},
		"many digits":                {divisor(`"` + strings.Repeat("9", 65) + `"`), "a divisor has"},
		"a plain alias":              {"env: &a [{name: A, value: b}]\ncleanup: {teardown: {args: [undo], env: *a}}", "<nil>"},
		"a plain divisor":            {divisor("1m"), "<nil>"},
	} {
		job := storedJob()
		job.Annotations[v1alpha1.AnnotationSpec] = tc.annotation
		if _, _, err := Managed(job); !strings.Contains(fmt.Sprint(err), tc.says) {
			t.Errorf("%s: got %.200v, want %q", name, err, tc.says)
		}
	}
}
