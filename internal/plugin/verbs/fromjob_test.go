package verbs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const jobFile = `apiVersion: batch/v1
kind: Job
metadata: {name: tidy, namespace: shop}
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: busybox}]
`

func TestRunnerContainerNeedsAJob(t *testing.T) {
	if _, stderr, code := offline(t, "", "run", "a", "--image=busybox", "--runner-container=main"); code != 125 || !strings.Contains(stderr, "only with --from") {
		t.Errorf("it exits %d with %q", code, stderr)
	}
}

func TestFromReadsAJobAsPeopleSaveIt(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(jobFile)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.Mkdir("jobs", 0o700); err != nil {
		t.Fatal(err)
	}
	const spec = `{"backoffLimit": 2, "template": {"spec": {"containers": [{"name": "main", "image": "busybox"}]}}}`
	for name, content := range map[string]string{
		"plain":        jobFile,
		"Notepad":      "\ufeff" + strings.ReplaceAll(jobFile, "\n", "\r\n"),
		"PowerShell":   utf16,
		"helm":         "---\n# Source: a\n---\napiVersion: v1\nkind: Secret\nmetadata: {name: s}\n---\n" + jobFile + "---\n",
		"with a state": jobFile + "status: {succeeded: 1}\n",
		"a list": `{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "batch/v1", "kind": "CronJob",
			"metadata": {"namespace": "shop"}, "spec": {"schedule": "@daily", "jobTemplate": {"spec": ` + spec + `}}}]}`,
	} {
		path := filepath.Join("jobs", "tidy.yaml")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, from := range []string{path, "-"} {
			stdout, stderr, code := offline(t, content, "run", "copy", "--from", from, "--dry-run", "-o", "jsonpath={.metadata.namespace} {.spec.retry.limit} {..image}")
			if code != 0 || stdout != "shop 2 busybox" {
				t.Errorf("%s, from %s: it exits %d with %q and %q", name, from, code, stdout, stderr)
			}
		}
	}
}

func TestFromSaysWhatIsWrongWithAFile(t *testing.T) {
	for want, content := range map[string]string{
		"it holds no object":               "",
		"only RunEngine a":                 "apiVersion: runengine.dev/v1alpha1\nkind: RunEngine\nmetadata: {name: a}",
		"Job tidy, Job tidy, and --from":   jobFile + "---\n" + jobFile,
		`unknown field "spec.backofLimit"`: strings.Replace(jobFile, "backoffLimit", "backofLimit", 1),
		`"batch/v1beta1", not batch/v1`:    strings.Replace(jobFile, "v1", "v1beta1", 1),
		"its Job has no container":         "apiVersion: batch/v1\nkind: Job",
		"but --namespace is other":         jobFile,
	} {
		if _, stderr, code := offline(t, content, "run", "copy", "--from", "-", "--namespace", "other"); code != 125 || !strings.Contains(stderr, want) {
			t.Errorf("it exits %d with %q, want %q", code, stderr, want)
		}
	}
	if _, stderr, _ := offline(t, "", "run", "copy", "--from", "deployment/web"); !strings.Contains(stderr, "takes job/NAME, cronjob/NAME, a file or -") {
		t.Errorf("for neither a Job nor a file it says %q", stderr)
	}
}

func TestKeepScheduleCarriesACronJobOver(t *testing.T) {
	cronJob := func(fields string) string {
		return "apiVersion: batch/v1\nkind: CronJob\nspec: {" + fields + ", jobTemplate: {spec: {template: {spec: {containers: [{name: main, image: busybox}]}}}}}"
	}
	for _, tc := range []struct{ file, want, says string }{
		{cronJob(`schedule: "0 3 * * *"`), `{"cron":"0 3 * * *","overlap":"Queue","suspend":true}`, "despite Allow"},
		{cronJob(`schedule: "@daily", concurrencyPolicy: Forbid`), `{"cron":"@daily","overlap":"Queue","suspend":true}`, "is in UTC"},
		{
			cronJob(`schedule: "@daily", concurrencyPolicy: Replace, timeZone: Asia/Tokyo, startingDeadlineSeconds: 90, suspend: true`),
			`{"cron":"@daily","overlap":"Replace","startingDeadlineSeconds":90,"suspend":true,"timeZone":"Asia/Tokyo"}`, "is not done twice",
		},
		{
			cronJob(`schedule: "CRON_TZ=Asia/Tokyo  0\t3 * * *", startingDeadlineSeconds: 0`),
			`{"cron":"0 3 * * *","overlap":"Queue","startingDeadlineSeconds":1,"suspend":true,"timeZone":"Asia/Tokyo"}`, "the least is 1",
		},
		{cronJob(`schedule: "0 0 30 2 *"`), "", "never fires"},
		{cronJob(`schedule: "@daily", timeZone: Mars/Olympus`), "", "Mars/Olympus"},
		{jobFile, "", "a Job has no schedule"},
	} {
		got, stderr, code := offline(t, tc.file, "run", "copy", "--from", "-", "--keep-schedule", "--dry-run", "-o", "jsonpath={.spec.schedule}")
		if got != tc.want || !strings.Contains(stderr, tc.says) || (code == 0) != (tc.want != "") || strings.Contains(stderr, "runs once, now") {
			t.Errorf("it exits %d with %s and %q, want %s and %q", code, got, stderr, tc.want, tc.says)
		}
	}
}

func TestFromCarriesAQueueAndItsPoliciesOver(t *testing.T) {
	const fields = `completions: 9
  parallelism: 2
  completionMode: Indexed
  backoffLimitPerIndex: 1
  maxFailedIndexes: 3
  successPolicy: {rules: [{succeededCount: 5}]}
  podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}`
	stdout, stderr, code := offline(t, strings.Replace(jobFile, "backoffLimit: 2", fields, 1), "run", "copy", "--from", "-", "--dry-run", "-o",
		"jsonpath={.spec.workers.count} {.spec.workers.parallelism} {.spec.retry.limit} {.spec.job.maxFailedIndexes} {.spec.job.successRules[0].count} {.spec.job.failureRules[0].ruling}")
	if code != 0 || stdout != "9 2 1 3 5 Ignore" || strings.Contains(stderr, "Not carried over") {
		t.Errorf("it exits %d with %q and %q", code, stdout, stderr)
	}
}
