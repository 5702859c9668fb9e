package schema

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestPlainApplyInstallsTheCRDWithRoomToSpare(t *testing.T) {
	const limit = apivalidation.TotalAnnotationSizeLimitB * 3 / 4
	size := len(installed.Annotations[corev1.LastAppliedConfigAnnotation])
	t.Logf("kubectl's annotation takes %d of %d bytes", size, apivalidation.TotalAnnotationSizeLimitB)
	if size == 0 || size > limit {
		t.Errorf("kubectl's annotation has %d bytes, want 1 to %d", size, limit)
	}
}

func TestExplainDescribesWhatPeopleWriteAndTheFieldsOfTheStatus(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	// Below these are Kubernetes' own types, or what only the manager writes.
	undescribed := regexp.MustCompile(`^\.(status\.\w+|spec\.(template|job\.before|(\w+\.)*(env|selector)|(steps|cleanup\.teardown)\.resources))\.`)
	explained := map[string]string{}
	for _, place := range places(installedSchema()) {
		path := strings.NewReplacer(anyItem, "", anyKey, "").Replace(place.String())
		if !place.isField() || path == ".metadata" || undescribed.MatchString(path) {
			continue
		}
		if place.schema.Description == "" {
			t.Errorf("%s has no description", path)
		}
		// kubectl is slow to start, so it is asked only about the upper levels.
		parent := path[:strings.LastIndex(path, ".")]
		if parent != ".spec" && parent != ".status" && parent != ".spec.cleanup" {
			continue
		}
		if explained[parent] == "" {
			explained[parent] = squeeze(mustKubectl(t, "", "explain", "re"+parent))
		}
		if !strings.Contains(explained[parent], squeeze(place.schema.Description)) {
			t.Errorf("kubectl explain re%s does not describe %s", parent, path)
		}
	}
	if len(explained) != 3 {
		t.Errorf("explained %d objects, want 3", len(explained))
	}
}

func TestGetShowsAndSelectsEngines(t *testing.T) {
	store(t, "waiting", plainTemplate)
	store(t, "broken", plainTemplate)
	expect.NoError(t, patchStatus(t, "broken", "phase: Failed, reason: OOMKilled, run: 3, podName: broken-3-1, message: Raise the limit., "+
		"finishTime: '2020-01-01T00:00:00Z', conditions: [{type: CleanedUp, status: 'False', reason: CleanupFailed, message: '', lastTransitionTime: '2020-01-01T00:00:00Z'}]"))
	const header, row = "NAME STATE PHASE REASON RUN CLEANUP ENDED NEXT AGE", `broken active Failed OOMKilled 3 CleanupFailed \d\w+ \d\w+`
	tests := []struct {
		args string
		// want has a pattern for each line, with single spaces between columns.
		want []string
	}{
		{"get re broken", []string{header, row}},
		{"get re broken -o wide", []string{header + " POD MESSAGE", row + " broken-3-1 Raise the limit."}},
		{"get re --field-selector status.phase=Failed", []string{header, row}},
		{"get re --field-selector status.phase=Initialized -o name", []string{"runengine.runengine.dev/waiting"}},
		{"get re --field-selector status.phase!=Failed -o name", []string{"runengine.runengine.dev/waiting"}},
	}
	for _, test := range tests {
		t.Run(test.args, func(t *testing.T) {
			got := mustKubectl(t, "", strings.Fields(test.args)...)
			want := "^" + strings.ReplaceAll(strings.Join(test.want, "\n"), " ", " +") + "\n$"
			if !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("got:\n%swant:\n%s", got, strings.Join(test.want, "\n"))
			}
		})
	}
}

func TestEveryEncodingOfAManifestGivesTheSameEngine(t *testing.T) {
	const manifest = `apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: encoded
spec:
  runID: größe
  template:
    spec:
      containers:
      - name: runner
        resources:
          limits:
            cpu: 0.5
        args:
        - |
          echo one
          echo two
`
	const bom = "\uFEFF"
	asJSON, err := yaml.YAMLToJSON([]byte(manifest))
	expect.NoError(t, err)
	apply := func(t *testing.T, content string) []byte {
		t.Helper()
		file := filepath.Join(t.TempDir(), "engine.yaml")
		expect.NoError(t, os.WriteFile(file, []byte(content), 0o600))
		return []byte(mustKubectl(t, "", "apply", "--dry-run=server", "-o", "json", "-f", file))
	}
	want := mustDecode(t, apply(t, manifest))

	tests := []struct{ name, content string }{
		{"CRLF", strings.ReplaceAll(manifest, "\n", "\r\n")},
		{"BOM", bom + manifest},
		{"comments", "# before\n---\n" + strings.ReplaceAll(manifest, "spec:\n", "spec: # beside\n# between\n") + "---\n# after\n"},
		{"JSON", string(asJSON)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			wantSameSpec(t, mustDecode(t, apply(t, test.content)), want)
		})
	}
}

// A second apply removes the nulls that the first one stored. The manager must
// not see that as an edit.
func TestApplyingAManifestWithNullsAgainChangesNoInput(t *testing.T) {
	manifest := engine("reapplied", `template: {
  metadata: {creationTimestamp: null, annotations: null, labels: {app: cart, tier: null}},
  spec: {nodeSelector: null, containers: [{name: runner, env: null, resources: {limits: {cpu: null}}, ports: [{containerPort: 80, protocol: null}]}]}}`)

	first := mustDecode(t, []byte(mustKubectl(t, manifest, "apply", "-o", "json", "-f", "-")))
	deleteAfter(t, "reapplied")
	second := mustDecode(t, []byte(mustKubectl(t, manifest, "apply", "-o", "json", "-f", "-")))
	wantSameSpec(t, second, first)
}

func TestEverySampleIsAccepted(t *testing.T) {
	samples, err := filepath.Glob(filepath.Join(moduleRoot, "config", "samples", "*.yaml"))
	expect.NoError(t, err)
	samples = slices.DeleteFunc(samples, func(file string) bool { return filepath.Base(file) == "kustomization.yaml" })
	if len(samples) == 0 {
		t.Fatal("config/samples holds no samples")
	}
	for _, sample := range samples {
		t.Run(filepath.Base(sample), func(t *testing.T) {
			if _, err := kubectl("", "apply", "--dry-run=server", "-f", sample); err != nil {
				t.Error(err)
			}
		})
	}
}
