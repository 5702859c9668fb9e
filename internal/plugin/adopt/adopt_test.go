package adopt

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/runengine/runengine/internal/testing/expect"
)

// In these texts, what is between « and » is only in the output.
const (
	job = `# Source: shop/templates/job.yaml
apiVersion: batch/v1
kind: Job
metadata: {name: tidy, labels: {tier: "on"}}
spec: # of the Job
«    managedBy: runengine.dev/manager
»    # No retries.
    backoffLimit: 0
    fieldOfTomorrow: [0o17, 0644, yes, 1e3, 9007199254740993]
    template:
        spec:
            containers:
            - args:
              - |
                ---
                kind: Job
`
	cronJob = `apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
spec:
  schedule: '@daily'
  jobTemplate:
    spec:
«      managedBy: runengine.dev/manager
»      template: {}
`
	otherKinds = `apiVersion: batch.volcano.sh/v1alpha1
kind: Job
spec: {tasks: []}
--- # Helm leaves these for a template that is turned off.
# Source: shop/templates/none.yaml

---
kind:   ConfigMap
apiVersion: v1
items: [{apiVersion: batch/v1, kind: Job, spec: {}}]
---
Pulled: registry.example/shop:1`
	jsonJob = "{\n  \"apiVersion\": \"batch/v1\",\n  \"kind\": \"Job\",\n  \"spec\": {«\n    \"managedBy\": \"runengine.dev/manager\",»\n    \"template\": {}\n  }\n}\n"
	flowJob = `{apiVersion: batch/v1, kind: Job, metadata: {name: größe}, spec: {«"managedBy": "runengine.dev/manager",»template: {}}}`
)

func inputAndOutput(marked string) (input, output string) {
	for i, piece := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
		output += piece
		if i%2 == 0 {
			input += piece
		}
	}
	return input, output
}

func adopted(t *testing.T, input string) Result {
	t.Helper()
	result, err := Manifests(strings.NewReader(input))
	expect.NoError(t, err)
	return result
}

func TestOnlyTheLineIsAdded(t *testing.T) {
	for name, marked := range map[string]string{
		"nothing, from a chart of hooks": "",
		"a stream":                       "---\n" + job + "---\n" + cronJob + "---\n" + otherKinds,
		"text after the separator":       "--- " + flowJob + "\n--- " + flowJob,
		"JSON":                           jsonJob,
		"JSON, one after another":        jsonJob + jsonJob + `{"kind":"Secret","data":{"a":"\/"}}` + jsonJob,
		"JSON between separators":        jsonJob + "---\n" + job + "---\n" + jsonJob,
		"an empty spec":                  `{"apiVersion":"batch/v1","kind":"Job","spec":{«"managedBy": "runengine.dev/manager"»}}`,
		"quoted keys":                    "\"apiVersion\": batch/v1\n\"kind\": Job\n\"spec\":\n«  managedBy: runengine.dev/manager\n»  template: {}",
		"a List on one line":             "{apiVersion: v1, kind: List, items: [" + flowJob + ", {kind: Secret}, null, " + flowJob + "]}",
		"a List in a List":               "kind: List\nitems:\n- kind: List\n  items:\n  - " + flowJob + "\n- " + flowJob,
		"a JobList":                      "apiVersion: batch/v1\nkind: JobList\nitems:\n- spec:\n«    managedBy: runengine.dev/manager\n»    template: {}\n",
	} {
		t.Run(name, func(t *testing.T) {
			input, want := inputAndOutput(marked)
			expect.Equal(t, "the result", adopted(t, input), Result{Text: want})
			expect.Equal(t, "a second pass", adopted(t, want), Result{Text: want})
		})
	}
}

func TestTheResultIsTheSameHoweverTheFileWasSaved(t *testing.T) {
	for _, marked := range []string{job + "---\n" + cronJob + "---\n" + otherKinds, jsonJob + jsonJob} {
		input, want := inputAndOutput(marked)
		crlf := strings.ReplaceAll(input, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		expect.NoError(t, err)
		for name, saved := range map[string]string{
			"CRLF": crlf, "a byte-order mark": "\ufeff" + input, "UTF-16, from PowerShell": utf16,
			"joined files": "\ufeff" + strings.ReplaceAll(crlf, "\n---\r\n", "\n\ufeff---\r\n\ufeff"),
		} {
			expect.Equal(t, name, adopted(t, saved).Text, want)
		}
	}
}

func TestJobsOfOthersAreLeftAndNamed(t *testing.T) {
	for fields, why := range map[string]string{
		"spec: {managedBy: kubernetes.io/job-controller}":                  `it is managed by "kubernetes.io/job-controller"`,
		"metadata: {labels: {kueue.x-k8s.io/queue-name: batch}}, spec: {}": "it has Kueue's label kueue.x-k8s.io/queue-name",
		"metadata: {labels: {runengine.dev/engine-uid: a1}}, spec: {}":     "it belongs to a run, by its label runengine.dev/engine-uid",
	} {
		input := "{apiVersion: batch/v1, kind: Job, " + fields + "}\n---\n{apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {jobTemplate: {" + fields + "}}}"
		expect.Equal(t, fields, adopted(t, input), Result{Text: input, Notes: []string{
			"a Job with no name is left as it is: " + why + ".", `CronJob "nightly" is left as it is: ` + why + ".",
		}})
	}
}

func TestADocumentIsWrittenAnewWhereALineWouldNotDo(t *testing.T) {
	const head, want = "apiVersion: batch/v1\nkind: Job\n", "spec:\n  managedBy: runengine.dev/manager\n"
	for input, want := range map[string]string{
		head + "spec:\n  managedBy:\n":                                        head + want,
		head + "spec: {managedBy: ''}":                                        head + want,
		head + "spec: {a: 1}\nspec: {}":                                       head + want,
		head + "base: &base {a: 9007199254740993}\nspec: *base":               "apiVersion: batch/v1\nbase:\n  a: 9007199254740993\nkind: Job\nspec:\n  a: 9007199254740993\n  managedBy: runengine.dev/manager\n",
		head + "spec: &shared {}\nstatus: *shared":                            head + want + "status: {}\n",
		`{"apiVersion": "batch\/v1", "kind": "Job", "spec": {"a": 1}}` + "\n": "{\n    \"apiVersion\": \"batch/v1\",\n    \"kind\": \"Job\",\n    \"spec\": {\n        \"a\": 1,\n        \"managedBy\": \"runengine.dev/manager\"\n    }\n}\n",
	} {
		expect.Equal(t, input, adopted(t, input).Text, want)
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	const before = "kind: Secret\n---\n"
	for input, want := range map[string]string{
		before + "a: b\n\tc: d":               "the document at line 3 is neither YAML nor JSON: yaml: line 4",
		before + "Error from server":          "the document at line 3 is not a Kubernetes object",
		before + "- kind: Job":                "the document at line 3 is not a Kubernetes object",
		before + "a: \x00":                    "the document at line 3 is neither YAML nor JSON",
		"{\"kind\": \"Secret\"}\n{\"kind\": ": "is neither YAML nor JSON",
		before + "apiVersion: batch/v1\nkind: Job\nmetadata: {name: a}\nspec:": `the document at line 3: Job "a" has no fields under spec`,
		"{apiVersion: batch/v1, kind: CronJob, spec: {jobTemplate: []}}":       "a CronJob with no name has no fields under spec.jobTemplate.spec",
		"{apiVersion: batch/v1, kind: Job, spec: {managedBy: true}}":           "has a managedBy that is not text",
	} {
		result, err := Manifests(strings.NewReader(input))
		expect.Contains(t, "the error for "+input, fmt.Sprint(err), want)
		expect.Equal(t, "the result", result, Result{})
	}
}

func FuzzASecondPassChangesNothing(f *testing.F) {
	for _, marked := range []string{job + "---\n" + cronJob, jsonJob + jsonJob, "kind: List\nitems:\n- &a " + flowJob + "\n- *a\n"} {
		input, _ := inputAndOutput(marked)
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		// Each pass would take one more of a row of these.
		if strings.Contains(input, "\r\r") || strings.Contains(input, "\ufeff\ufeff") {
			return
		}
		if first, err := Manifests(strings.NewReader(input)); err == nil {
			expect.Equal(t, "a second pass", adopted(t, first.Text), first)
		}
	})
}
