package jobreaders

import (
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/yaml"
)

func TestAMisleadingStatusIsNoticed(t *testing.T) {
	const complete, failed = `conditions: [{type: Complete, status: "True"}]`, `conditions: [{type: Failed, status: "True"}]`
	for name, tc := range map[string]struct {
		status string
		atWork bool
		want   string
	}{
		"running":                    {"active: 1, succeeded: 1", true, ""},
		"complete":                   {"succeeded: 2, " + complete, false, ""},
		"failed":                     {"failed: 1, " + failed, false, ""},
		"suspended":                  {`conditions: [{type: Suspended, status: "True"}]`, false, ""},
		"suspended too early":        {`conditions: [{type: Suspended, status: "True"}]`, true, "Kueue sees an idle Job"},
		"waiting with no pod":        {"", false, "a script that waits for the counts sees success"},
		"the last success too early": {"active: 1, succeeded: 2", true, "--wait-for-jobs sees success"},
		"no quota for the teardown":  {"active: 1, succeeded: 2", true, "Kueue takes back all quota"},
		"complete too early":         {"succeeded: 2, " + complete, true, "Helm 4, like Flux, sees success"},
		"refused with no count":      {failed, false, "a script that waits for the counts sees success"},
		"a condition that is False":  {`active: 1, conditions: [{type: Complete, status: "False"}]`, true, "Argo CD sees success"},
	} {
		var job batchv1.Job
		if err := yaml.UnmarshalStrict([]byte("{spec: {parallelism: 2, completions: 2, backoffLimit: 0}, status: {"+tc.status+"}}"), &job); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(Mistakes(&job, tc.atWork), "; "); !strings.Contains(got, tc.want) || tc.want == "" && got != "" {
			t.Errorf("%s: the mistakes are %q, want %q", name, got, tc.want)
		}
	}
}
