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
		"a huge exponent":            {divisor(`"1e-999"`), "a quantity has"},
		"one through an alias":       {"runID: &a \"1e-999\"\n" + divisor("*a"), "a quantity has"},
		"many digits":                {divisor(`"` + strings.Repeat("9", 65) + `"`), "a quantity has"},
		"one in a step's resources":  {`steps: [{name: a, image: b, resources: {limits: {"a}\"": "1", memory: "1e-999"}}}]`, "a quantity has"},
		"a step's plain resources":   {`steps: [{name: a, resources: {limits: {cpu: 0.5}}, tool: ["1e-999"]}]`, "<nil>"},
		"a plain alias":              {"env: &a [{name: A, value: b}]\ncleanup: {teardown: {args: [undo], env: *a}}", "<nil>"},
		"a plain divisor":            {divisor("1m"), "<nil>"},
	} {
		job := storedJob()
		job.Annotations[v1alpha1.AnnotationSpec] = tc.annotation
		if _, _, err := Managed(job); !strings.Contains(fmt.Sprint(err), tc.says) {
			t.Errorf("%s: got %.200v, want %q", name, err, tc.says)
		}
		job.Annotations[v1alpha1.AnnotationSpec] += "\nnotify: [{to: ops}]"
		if _, bare := Salvage(job); len(bare.Notify) != 1 {
			t.Errorf("%s: salvaged the sinks %v, want ops", name, bare.Notify)
		}
	}
}

func TestSalvageExpandsNoTextThatIsTooCostly(t *testing.T) {
	// The series has a value only if the aliases are expanded.
	costly := "a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,", 50) + "]\nc: &c orders\nseries: *c\nnotify: [{to: ops}]"
	for name, tc := range map[string]struct{ onJob, onPod map[string]string }{
		"in its place": {onJob: map[string]string{v1alpha1.AnnotationSpec: costly}},
		"misspelt":     {onJob: map[string]string{"runengine.io/spec": costly}},
		"on the pod":   {onPod: map[string]string{v1alpha1.AnnotationSpec: costly}},
	} {
		job := storedJob()
		job.Annotations, job.Spec.Template.Annotations = tc.onJob, tc.onPod
		if spec, _ := Salvage(job); spec.Series != "" || len(spec.Notify) != 1 {
			t.Errorf("%s: got the series %q and the sinks %v, want only the sink ops", name, spec.Series, spec.Notify)
		}
	}
}
