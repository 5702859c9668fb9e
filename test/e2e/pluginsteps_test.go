//go:build e2e

package e2e

import (
	"path/filepath"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

func TestStepsAreFollowedInOrderAndContinuedWhereTheyFailed(t *testing.T) {
	ns := parallel(t)
	step := func(name, script string) v1alpha1.Step {
		return v1alpha1.Step{Name: name, Command: []string{"sh", "-c", `echo "$RUNENGINE_STEP$RUNENGINE_VALUE" | tee /results/out; ` + script}}
	}
	steps := []v1alpha1.Step{
		step("backup", `[ "$RUNENGINE_ATTEMPT" = 2 ] && echo "runengine: output FILE=a.sql" >>/dev/termination-log`),
		step("migrate", "true"),
		step("verify", `[ "$BROKEN" = no ] || exit 3`),
	}
	steps[0].Retry = &v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(1))}
	steps[1].Workers = &v1alpha1.WorkersSpec{Values: []string{"A", "B"}, Parallelism: 1}
	builder := ns.shellEngine("upgrade", "true").Env("BROKEN", "yes").Spec(askForFiles).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Steps = steps })
	const log = "backup\nA | migrateA\nB | migrateB\nverify\n"
	followed, fetched, report := t.TempDir(), t.TempDir(), t.TempDir()

	run := ns.plugin("run", "-f", ns.file(builder), "--files-to", followed, "--junit", filepath.Join(report, "report.xml"))
	expect.Equal(t, "the followed log", run.exits(3, "step backup, attempt 2, in pod", "step migrate, in the pods", "step verify, in pod", "go on at step verify"), "backup\n"+log)
	expect.Contains(t, "the report", string(ns.saved(report, "report.xml")), `tests="4" failures="2"`, "FILE=a.sql")
	expect.Equal(t, "the log", ns.plugin("logs", "upgrade").exits(0), log)
	expect.Equal(t, "one worker's log", ns.plugin("logs", "upgrade", "--step", "migrate", "--worker", "B").exits(0), "migrateB\n")
	ns.plugin("files", "upgrade", "--to", fetched).exits(0, "Saved 4 files of 3 steps")
	for file, want := range map[string]string{"backup/out": "backup\n", "migrate/worker-1/out": "migrateB\n", "verify/out": "verify\n"} {
		expect.Equal(t, "the followed "+file, string(ns.saved(followed, file)), want)
		expect.Equal(t, "the fetched "+file, string(ns.saved(fetched, file)), want)
	}
	browser.Start(t).Open(ns.enginePage(ns.page(), "upgrade")).Shows("#timeline", "Step backup", "FILE=a.sql", "Step verify")

	engine := &v1alpha1.RunEngine{ObjectMeta: named("upgrade")}
	ns.must(ns.read(engine))
	ns.edit(engine, func() { engine.Spec.Env[0].Value = "no" })
	expect.Equal(t, "the continued log", ns.plugin("continue", "upgrade", "--follow").exits(0, "starts at step verify, and skips steps backup, migrate"), "verify\n")
	expect.Contains(t, "status", ns.plugin("status", "upgrade").exits(0), "Passed earlier", "FILE=a.sql")
	expect.Equal(t, "the earlier run's log", ns.plugin("logs", "upgrade", "--run", "1", "--step", "backup", "--attempt", "2").exits(0), "backup\n")
}
