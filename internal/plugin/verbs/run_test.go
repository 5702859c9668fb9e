package verbs

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

const greet = `apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: greet
spec:
  template:
    metadata: {}
    spec:
      containers:
      - command:
        - echo
        - grüß $(you) %s --all
        image: busybox
        name: runner
        resources: {}
`

func TestADryRunPrintsTheManifest(t *testing.T) {
	got, stderr, code := offline(t, "", "run", "greet", "--image=busybox", "--dry-run=client", "-o", "yaml", "--", "echo", "grüß $(you) %s --all")
	if got != greet || code != 0 {
		t.Errorf("it exits %d with %q, and prints:\n%s", code, stderr, got)
	}
}

func TestAFileGivesTheSameEngineHoweverItWasSaved(t *testing.T) {
	asJSON, err := yaml.YAMLToJSON([]byte(greet))
	if err != nil {
		t.Fatal(err)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(greet)
	if err != nil {
		t.Fatal(err)
	}
	const byServer = "  name: greet\n  uid: u\n  resourceVersion: '7'\n  generation: 2\n  finalizers: [runengine.dev/cleanup]\n"
	for name, file := range map[string]string{
		"CRLF":                         strings.ReplaceAll(greet, "\n", "\r\n"),
		"a byte-order mark":            "\ufeff" + greet,
		"UTF-16":                       utf16,
		"no final newline":             strings.TrimSpace(greet),
		"comments and empty documents": "# One\n---\n---\n" + greet + "--- # Two\n# Three\n",
		"JSON":                         string(asJSON),
		"JSON with a byte-order mark":  "\ufeff" + string(asJSON) + "\r\n",
		"a List":                       `{"apiVersion": "v1", "kind": "List", "items": [` + string(asJSON) + `]}`,
		"kubectl get":                  strings.Replace(greet, "  name: greet\n", byServer, 1) + "status: {phase: Completed}\n",
	} {
		t.Run(name, func(t *testing.T) {
			if got, stderr, _ := offline(t, file, "run", "-f", "-", "--dry-run", "-o", "yaml"); got != greet {
				t.Errorf("it says %q, and prints:\n%s", stderr, got)
			}
		})
	}
}

func TestBadInputIsNamed(t *testing.T) {
	const settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"
	for _, tc := range []struct{ args, stdin, want string }{
		{args: "run x", want: "say what to run"},
		{args: "run x --image i --from job/j", want: "say what to run"},
		{args: "run --image i", want: "name the engine"},
		{args: "run x --image i echo", want: "put -- before the command"},
		{args: "run x --image i --env A", want: "--env takes NAME=VALUE"},
		{args: "run x --image i --dry-run=yes", want: "--dry-run takes"},
		{args: "run x --image i -o yaml", want: "stdout is otherwise the runner's log"},
		{args: "run x --image i -o wide", want: "use json or yaml"},
		{args: "history x -o name", want: `invalid argument "name"`},
		{args: "stop x -o jsonpath={.status", want: "error parsing jsonpath"},
		{args: "run x --imge i", want: "see 'kubectl runengine run --help'"},
		{args: "run -f missing.yaml", want: "missing.yaml: no such file"},
		{args: "run -f -", want: "it holds no object"},
		{args: "run -f -", stdin: "just words", want: "document 1: it is not a Kubernetes object"},
		{args: "run -f -", stdin: settings + "---\na: b: c", want: "document 2"},
		{args: "run -f -", stdin: settings, want: "only ConfigMap"},
		{args: "run -f -", stdin: "apiVersion: batch/v1\nkind: Job", want: "use NAME --from FILE"},
		{args: "run -f -", stdin: greet + "---\n" + greet, want: "several engines"},
		{args: "run -f -", stdin: greet + "  timeout: 5\n", want: `unknown field "spec.timeout"`},
		{args: "run -f -", stdin: strings.Replace(greet, "v1alpha1", "v9", 1), want: `apiVersion "runengine.dev/v9"`},
		{args: "run -f - -n a", stdin: strings.Replace(greet, "name: greet", "{name: greet, namespace: b}", 1), want: "is for namespace b"},
		{args: "run -f - --env A", stdin: greet, want: `NAME=VALUE, not "A"`},
		{args: "run -f - --files-to out", stdin: greet, want: "needs an engine with spec.files.path"},
		{args: "run -f - --files-to out --detach", want: "do not go with --detach"},
		{args: "run x --image i --junit /dev/null/report.xml", want: "--junit: open"},
		{args: "run x --image i --keep-schedule", want: "goes only with --from"},
		{args: "run x --from cronjob/c --keep-schedule --files-to out", want: "--keep-schedule starts none"},
		{args: "start x TENANT=acme", want: "give each value with -p"},
		{args: "start x -p TENANT", want: `-p takes NAME=VALUE, not "TENANT"`},
		{args: "start x -p A=1 -p A=2", want: "is given twice"},
		{args: "start x -p A=\xff", want: "not UTF-8"},
		{args: "start x -o name", want: "--output needs --detach"},
		{args: "approve", want: "name one request"},
		{args: "files x", want: "--to DIR"},
		{args: "logs x --pod p --all", want: "--pod does not go with"},
		{args: "stop x --all", want: "not both"},
		{args: "stop -l a=b", want: "go only with --all"},
		{args: "stop --all --selector=", want: "--selector is empty"},
		{args: "list -l a=(", want: "--selector is not valid"},
		{args: "status", want: "name one engine"},
		{args: "stat x", want: "Did you mean this?"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			stdout, stderr, code := offline(t, tc.stdin, strings.Fields(tc.args)...)
			if code != 125 || stdout != "" || !strings.Contains(stderr, tc.want) {
				t.Errorf("%s exits %d, prints %q and says %q", tc.args, code, stdout, stderr)
			}
		})
	}
}

func TestADryRunPrintsEveryObjectInTheFormatAskedFor(t *testing.T) {
	const settings = "apiVersion: v1\ndata:\n  mode: fast\nkind: ConfigMap\nmetadata:\n  name: settings\n"
	for format, want := range map[string]string{
		"yaml":                       settings + "---\n" + greet,
		"json":                       `"mode": "fast"`,
		"name":                       "configmap/settings\nrunengine.runengine.dev/greet\n",
		"jsonpath={.metadata.name},": "settings,greet,",
		"go-template={{.kind}},":     "ConfigMap,RunEngine,",
	} {
		t.Run(format, func(t *testing.T) {
			if got, stderr, code := offline(t, greet+"---\n"+settings, "run", "-f", "-", "--dry-run", "-o", format); code != 0 || !strings.Contains(got, want) {
				t.Errorf("it exits %d with %q, and prints:\n%s", code, stderr, got)
			}
		})
	}
}

func TestEnvOverridesAFileInPlace(t *testing.T) {
	file := greet + "  env: [{name: VUS, valueFrom: {secretKeyRef: {name: s, key: k}}}, {name: RATE, value: $(VUS)0}]\n"
	got, stderr, _ := offline(t, file, "run", "-f", "-", "--env", "NEW=a=b", "--env", "VUS=50", "--dry-run", "-o", "jsonpath={.spec.env}")
	if want := `[{"name":"VUS","value":"50"},{"name":"RATE","value":"$(VUS)0"},{"name":"NEW","value":"a=b"}]`; got != want {
		t.Errorf("it says %q, and prints %s", stderr, got)
	}
}

func TestJSONLeavesACommandReadable(t *testing.T) {
	got, _, _ := offline(t, "", "run", "greet", "--image=busybox", "--dry-run", "-o", "json", "--", "sh", "-c", "a && b > c")
	if !strings.Contains(got, `"a && b > c"`) {
		t.Errorf("it prints:\n%s", got)
	}
}

func TestOnlyASpecThatAsksForARunIsFollowed(t *testing.T) {
	daily := &v1alpha1.ScheduleSpec{Cron: "@daily"}
	for name, tc := range map[string]struct {
		spec              v1alpha1.RunEngineSpec
		ifNew, ifExisting bool
	}{
		"a plain engine":           {v1alpha1.RunEngineSpec{}, true, true},
		"a schedule":               {v1alpha1.RunEngineSpec{Schedule: daily}, false, false},
		"a schedule, runOnCreate":  {v1alpha1.RunEngineSpec{Schedule: daily, RunOnCreate: new(true)}, true, true},
		"a schedule and a runID":   {v1alpha1.RunEngineSpec{Schedule: daily, RunID: "a"}, false, true},
		"a schedule and a restart": {v1alpha1.RunEngineSpec{Schedule: daily, EngineState: v1alpha1.EngineStateRestart}, true, true},
		"an approval and restart":  {v1alpha1.RunEngineSpec{Approval: &v1alpha1.ApprovalSpec{}, EngineState: v1alpha1.EngineStateRestart}, false, false},
	} {
		if ifNew, ifExisting := !asksForNoRun(&tc.spec, true), !asksForNoRun(&tc.spec, false); ifNew != tc.ifNew || ifExisting != tc.ifExisting {
			t.Errorf("%s is followed if new: %t, and otherwise: %t", name, ifNew, ifExisting)
		}
	}
}
