package verbs

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// upgradeServer has an engine with steps whose pods are gone, and the record of its run. Each runner has left a line and a file.
func upgradeServer(t *testing.T, gone bool, changes ...et.Change) func(*http.Request) runtime.Object {
	t.Helper()
	engine := plugintest.Upgrade(changes...)
	engine.Spec.Files = &v1alpha1.FilesSpec{Path: "/results"}
	engine.Status.Record = &v1alpha1.RecordStatus{Name: cluster.RefOf(engine, 1).RecordName(), State: v1alpha1.RecordSealed}
	kept := record.Of(engine, &engine.Status)
	for _, attempt := range engine.Status.Attempts {
		workers := enginestate.StatusOfStep(engine.Status.Steps, attempt.Step).Workers
		for index := range max(workers, 1) {
			pod := attempt.PodName + text.OnlyIf(index > 0, fmt.Sprint("-w", index))
			log := logOf(pod, v1alpha1.RoleRunner, attempt.Number, "runner", pod+"\n")
			log.Step = attempt.Step
			if workers > 0 {
				log.Worker = &index
			}
			record.Add(kept, record.Content{
				Logs:  []v1alpha1.RecordedLog{log},
				Files: []v1alpha1.RecordedFiles{{Attempt: attempt.Number, Step: attempt.Step, Worker: log.Worker, Data: packed(t, "out", pod)}},
			})
		}
	}
	records := archive{records: []v1alpha1.RunRecord{*kept}}
	return func(r *http.Request) runtime.Object {
		switch name := path.Base(r.URL.Path); {
		case r.URL.Query().Has("watch"):
			return apitest.Refusal(apierrors.NewServiceUnavailable("nothing changes"))
		case name == "pods":
			return &corev1.PodList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}}
		case name == "runengines" && gone:
			return &v1alpha1.RunEngineList{}
		case name == engine.Name && !gone:
			return engine
		case name == "runengines":
			return &v1alpha1.RunEngineList{Items: []v1alpha1.RunEngine{*engine}}
		}
		return records.answer(r)
	}
}

func packed(t *testing.T, name, content string) []byte {
	t.Helper()
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	entries := tar.NewWriter(zipped)
	expect.NoError(t, entries.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(content))}))
	_, err := entries.Write([]byte(content))
	expect.NoError(t, errors.Join(err, entries.Close(), zipped.Close()))
	return data.Bytes()
}

func TestLogsGoByStep(t *testing.T) {
	for name, tc := range map[string]struct {
		gone                 bool
		changes              []et.Change
		args, stdout, stderr string
		code                 int
	}{
		"the last attempt of each":       {false, nil, "", "p-2\nacme | p-3\nglobex | p-3-w1\np-4\n", "Run 1, step backup, attempt 2, in pod p-2\nRunning     Run 1, step migrate, in the pods of its workers\nRunning     Run 1, step verify, in pod p-4\n", 0},
		"one worker, followed":           {false, nil, "-f --worker acme", "p-3\n", "In step verify", 0},
		"of an engine that is gone":      {true, nil, "", "p-1\np-2\nworker-0 | p-3\nworker-1 | p-3-w1\np-4\n", "Run 1, step backup, in pod p-1", 0},
		"one step":                       {false, nil, "--step backup", "p-2\n", "", 0},
		"all attempts of a step":         {true, nil, "--step backup", "p-1\np-2\n", "", 0},
		"an attempt within a step":       {false, nil, "--step verify --attempt 1", "p-4\n", "", 0},
		"no such attempt":                {false, nil, "--step verify --attempt 2", "", "no attempt 2 of step verify: its latest is 1", 125},
		"an attempt of no step":          {false, nil, "--attempt 1", "", "--attempt needs --step", 125},
		"an earlier step's worker":       {false, nil, "--worker globex", "p-3-w1\n", "", 0},
		"a worker by its index":          {true, nil, "--step migrate --worker 0", "p-3\n", "", 0},
		"the worker of a step with none": {false, nil, "--step verify --worker 0", "p-4\n", "", 0},
		"no such worker":                 {false, nil, "--worker hooli", "", "The values are acme, globex", 125},
		"no such step":                   {true, nil, "--step migrat", "", `no step "migrat": the steps are backup, migrate, verify, announce`, 125},
		"an empty name":                  {false, nil, "--step=", "", "takes the name of a step", 125},
		"a step that never began":        {false, nil, "--step announce", "", "step announce has not started", 125},
		"a step of an earlier run":       {false, []et.Change{plugintest.SkippingBackup}, "--step backup", "", "had passed before run 1", 125},
		"following a step that has passed, while the run goes on": {false, []et.Change{plugintest.AfterBackup}, "--step backup -f", "p-2\n", "", 0},
	} {
		stdout, stderr, code := against(t, upgradeServer(t, tc.gone, tc.changes...), strings.Fields("logs upgrade "+tc.args)...)
		if stdout != tc.stdout || !strings.Contains(stderr, tc.stderr) || code != tc.code {
			t.Errorf("%s: it exits %d with %q and %q", name, code, stdout, stderr)
		}
	}
}

func TestFilesGoByStep(t *testing.T) {
	all := map[string]string{"backup/out": "p-2", "migrate/worker-0/out": "p-3", "migrate/worker-1/out": "p-3-w1", "verify/out": "p-4"}
	for name, tc := range map[string]struct {
		gone       bool
		changes    []et.Change
		args, says string
		want       map[string]string
	}{
		"all":                       {false, nil, "", "Saved 4 files of 3 steps", all},
		"of an engine that is gone": {true, nil, "", "Saved 4 files of 3 steps", all},
		"one step":                  {false, nil, "--step backup", "Saved 1 file", map[string]string{"out": "p-2"}},
		"a step with workers":       {true, nil, "--step migrate", "of 2 workers", map[string]string{"worker-0/out": "p-3", "worker-1/out": "p-3-w1"}},
		"one worker":                {false, nil, "--worker 1", "of 1 step", map[string]string{"migrate/out": "p-3-w1"}},
		"a run that skips a step": {
			false,
			[]et.Change{plugintest.InMigrate, plugintest.SkippingBackup},
			"", "has skipped step backup",
			map[string]string{"migrate/worker-0/out": "p-3", "migrate/worker-1/out": "p-3-w1"},
		},
		"a step that never began": {false, nil, "--step announce", "step announce has not started", nil},
		"no such step":            {false, nil, "--step ..", "the steps are backup, ", nil},
	} {
		target, got := t.TempDir(), map[string]string{}
		_, stderr, code := against(t, upgradeServer(t, tc.gone, tc.changes...), append(strings.Fields("files upgrade "+tc.args), "--to", target)...)
		expect.NoError(t, fs.WalkDir(os.DirFS(target), ".", func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(filepath.Join(target, file))
			got[file] = string(content)
			return err
		}))
		if !maps.Equal(got, tc.want) || !strings.Contains(stderr, tc.says) || (code == 0) != (tc.want != nil) {
			t.Errorf("%s: it saves %q, and exits %d with %q", name, got, code, stderr)
		}
	}
}

func TestScreensGoByStep(t *testing.T) {
	for _, tc := range []struct {
		changes []et.Change
		args    string
		want    []string
	}{
		{nil, "status upgrade", []string{
			"NAME STATE DURATION ATTEMPTS WORKERS OUTPUTS MESSAGE backup Passed 30s 2 - FILE=a.sql - migrate Passed 48s 1 2 ROWS=10,30 - verify Failed 15s 1 - - A row is missing. announce Skipped",
			"verify 1 p-4", "backup 2 p-2", "Last output p-4", "go on at step verify", "--step verify",
		}},
		{[]et.Change{plugintest.SkippingBackup}, "status upgrade", []string{"backup Passed earlier", "migrate 1 p-3"}},
		{[]et.Change{plugintest.AfterBackup}, "status upgrade", []string{"Follow it", "Stop it"}},
		{[]et.Change{plugintest.AfterBackup}, "list", []string{"REASON STEP", "backup (1/4)"}},
		{nil, "history upgrade", []string{"EXIT STEP ATTEMPTS", "3 verify 1"}},
		{nil, "__complete logs upgrade --step m", []string{"migrate :4"}},
	} {
		// A completion takes no flag before its first word.
		args := slices.Insert(strings.Fields(tc.args), 1, "--kubeconfig", kubeconfigFor(t, upgradeServer(t, false, tc.changes...)))
		var out strings.Builder
		Main(t.Context(), append([]string{"kubectl-runengine"}, args...), genericiooptions.IOStreams{Out: &out, ErrOut: io.Discard}, "test")
		expect.Contains(t, tc.args, strings.Join(strings.Fields(out.String()), " "), tc.want...)
	}
}

func TestAStepThatHasPassedIsNoOutcome(t *testing.T) {
	_, stderr, code := against(t, upgradeServer(t, false, plugintest.AfterBackup), "wait", "upgrade", "--timeout", "1ms")
	if code != int(exitTimedOut) || !strings.Contains(stderr, "Running     StepPassed: Step backup has passed.") {
		t.Errorf("wait exits %d with %q", code, stderr)
	}
	_, stderr, _ = against(t, upgradeServer(t, false, plugintest.AfterBackup), "continue", "upgrade")
	expect.Contains(t, "continue", stderr, "is under way")
}

func TestAReportHasTheStepsWithTheirTimesAndTheWorkersOfTheOneThatFailed(t *testing.T) {
	stoppedBetween := func(engine *v1alpha1.RunEngine) {
		engine.Status.Phase, engine.Status.Reason = v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested
	}
	for _, tc := range []struct {
		changes []et.Change
		want    []string
	}{
		{nil, []string{`tests="5" failures="2" errors="0" skipped="1"`, `"backup" classname="shop.upgrade" time="30"`, `"verify" classname="shop.upgrade" time="15"`, "FILE=a.sql"}},
		{[]et.Change{plugintest.InMigrate, plugintest.SkippingBackup}, []string{`tests="7" failures="3" errors="0" skipped="3"`, "passed in an earlier run", `"migrate: worker globex"`}},
		{[]et.Change{plugintest.AfterBackup, stoppedBetween}, []string{`tests="5" failures="1" errors="0" skipped="3"`}},
	} {
		file := filepath.Join(t.TempDir(), "report.xml")
		_, _, code := against(t, upgradeServer(t, false, tc.changes...), "wait", "upgrade", "--junit", file)
		report, err := os.ReadFile(file)
		expect.NoError(t, err)
		expect.Equal(t, "that it exits 0", code == 0, false)
		expect.Contains(t, "the report", string(report), tc.want...)
	}
}

func TestTheCheckOfToolsIsQuotedWhenItRefuses(t *testing.T) {
	engine := plugintest.Upgrade(func(engine *v1alpha1.RunEngine) {
		status := &engine.Status
		status.Reason, status.Step, status.Attempt = v1alpha1.ReasonInvalidSpec, "backup", 1
		status.Attempts = []v1alpha1.Attempt{{Number: 1, Step: "backup", PodName: "p-1", PodUID: "u", Reason: status.Reason}}
	})
	kept := v1alpha1.RunRecord{ObjectMeta: metav1.ObjectMeta{Name: cluster.RefOf(engine, 1).RecordName()}, Logs: []v1alpha1.RecordedLog{
		logOf("p-1", v1alpha1.RoleRunner, 1, v1alpha1.CheckContainer, "scale: unknown flag --too\n"),
	}}
	_, stderr, code := against(t, (&archive{standIn: engine, records: []v1alpha1.RunRecord{kept}}).answer, "wait", "upgrade")
	expect.Equal(t, "the exit code", code, int(exitFailed))
	expect.Contains(t, "wait", stderr, "container runengine-check-tools:\n  scale: unknown flag --too")
}

func TestContinueShowsTheManagersRefusalOfSteps(t *testing.T) {
	for reason, want := range map[v1alpha1.Reason]int{v1alpha1.ReasonInvalidSpec: 125, v1alpha1.ReasonRunnerFailed: 0} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{plugintest.Upgrade()}}
		_, stderr, code := against(t, func(r *http.Request) runtime.Object {
			if status := &server.engines[0].Status; len(server.patched) > 0 {
				status.Run, status.Reason, status.Message = 2, reason, "Nothing was run."
			}
			return server.answer(r)
		}, "continue", "upgrade")
		if code != want || strings.Contains(stderr, "run 2 was refused: Nothing was run.") != (want > 0) {
			t.Errorf("after %s, it exits %d with %q", reason, code, stderr)
		}
	}
}

func TestContinueWithAValueMakesARequest(t *testing.T) {
	for listsWorkers, warns := range map[string]bool{"TENANT": false, "OTHER": true} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a", et.NeedingTenant, func(engine *v1alpha1.RunEngine) {
			engine.Spec.Workers = &v1alpha1.WorkersSpec{ValuesFrom: &v1alpha1.ValuesSource{Parameter: listsWorkers}}
			engine.Status.Parameters = map[string]string{"TENANT": "acme", "DRY": "false"}
		})}}
		_, stderr, code := against(t, server.answer, "continue", "a", "-p", "TENANT=hooli")
		expect.Equal(t, "the requests", server.requests, []v1alpha1.RunRequestSpec{
			{Engine: "a", Continue: true, Parameters: map[string]v1alpha1.ParameterValue{"TENANT": "hooli", "DRY": "false"}},
		})
		if code != 0 || strings.Contains(stderr, "another value of TENANT") != warns {
			t.Errorf("it exits %d with %q", code, stderr)
		}
	}
}
