//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/pages"
)

const exampleChart = "config/gitops/helm"

// releasedEngine names the engine that the Helm command of docs/guides/gitops.md makes.
func releasedEngine() *v1alpha1.RunEngine {
	return &v1alpha1.RunEngine{ObjectMeta: named("migrate")}
}

// documentedRelease returns the arguments of that command.
func (ns *namespace) documentedRelease() []string {
	ns.t.Helper()
	all, err := pages.Read(os.DirFS(repositoryRoot))
	ns.must(err)
	for _, page := range all {
		for _, command := range page.Commands() {
			if words := strings.Fields(command); words[0] == "helm" && slices.Contains(words, exampleChart) {
				words[slices.Index(words, exampleChart)] = filepath.Join(repositoryRoot, exampleChart)
				return words[1:]
			}
		}
	}
	ns.t.Fatal("no page installs " + exampleChart)
	return nil
}

// migration returns the chart's values for a run that follows steps.
func (ns *namespace) migration(runID string, steps ...step) []string {
	ns.t.Helper()
	script, err := json.Marshal(ns.script(steps...))
	ns.must(err)
	return []string{"--set", "runID=" + runID, "--set", "image=" + runnerImage, "--set-json", "command=" + string(script)}
}

func (ns *namespace) helm(args ...[]string) error {
	output, err := execute(ns.ctx, "helm", append(slices.Concat(args...), "--namespace", ns.name)...)
	ns.t.Log(output, err)
	return err
}

func (ns *namespace) wantHelmError(err error, parts ...string) {
	ns.t.Helper()
	if err == nil {
		ns.t.Fatal("Helm reported success")
	}
	expect.Contains(ns.t, "Helm's error", err.Error(), parts...)
}

// wantRunNow does not wait: Helm was to do that.
func (ns *namespace) wantRunNow(engine *v1alpha1.RunEngine, run int32, want outcome) {
	ns.t.Helper()
	ns.must(ns.read(engine))
	expect.Equal(ns.t, "the run when Helm returned", engine.Status.Run, run)
	expect.Equal(ns.t, "its outcome", outcome{engine.Status.Phase, engine.Status.Reason}, want)
}

func TestHelmWaitsForEachRunAndFailsWithIt(t *testing.T) {
	ns := parallel(t)
	release, engine := ns.documentedRelease(), releasedEngine()
	ns.must(ns.helm(release))
	ns.wantRunNow(engine, 1, completed)

	ns.wantHelmError(ns.helm(release, ns.migration("schema-42", exit(3))), "status: Failed", "exited with code 3")
	ns.wantRunNow(engine, 2, failed(v1alpha1.ReasonRunnerFailed))

	// A second try of the pipeline neither repeats the run nor passes.
	ns.wantHelmError(ns.helm(release, ns.migration("schema-42", exit(3))), "status: Failed")
	ns.wantRunNow(engine, 2, failed(v1alpha1.ReasonRunnerFailed))

	ns.must(ns.helm(release, ns.migration("schema-43")))
	ns.wantRunNow(engine, 3, completed)
}

func TestRunOutlastsHelmsTimeoutAndIsWaitedForAgain(t *testing.T) {
	ns := parallel(t)
	release, engine := slices.Concat(ns.documentedRelease(), ns.migration("slow", awaitGate("finish"))), releasedEngine()
	ns.wantHelmError(ns.helm(release, []string{"--timeout", "3s"}), "not ready", "deadline exceeded")
	ns.awaitRunning(engine, 1)

	ns.open("finish")
	ns.must(ns.helm(release))
	ns.wantRunNow(engine, 1, completed)
}

func TestHelmsRollbackDoesNotRunTheEarlierMigrationAgain(t *testing.T) {
	ns := parallel(t)
	release, engine := ns.documentedRelease(), releasedEngine()
	ns.must(ns.helm(release))

	ns.wantHelmError(ns.helm(release, ns.migration("schema-42", exit(3)), []string{"--rollback-on-failure"}), "rolled back")
	ns.awaitOutcome(engine, 3, outcome{v1alpha1.PhaseCompleted, v1alpha1.ReasonAlreadyDone})
	expect.Equal(t, "runID", engine.Spec.RunID, "schema-41")
	ns.wantMigrationsInTurn(2)
}

func TestHelmHookDoesNotWaitForAnEngine(t *testing.T) {
	ns := parallel(t)
	chart := t.TempDir()
	ns.must(os.CopyFS(chart, os.DirFS(filepath.Join(repositoryRoot, exampleChart))))
	file := filepath.Join(chart, "templates", "engine.yaml")
	template, err := os.ReadFile(file)
	ns.must(err)
	hook := strings.Replace(string(template), "metadata:\n", "metadata:\n  annotations: {helm.sh/hook: pre-install}\n", 1)
	ns.must(os.WriteFile(file, []byte(hook), 0o600))

	ns.must(ns.helm([]string{"install", "migrate", chart, "--wait"}, ns.migration("endless", untilStopped)))
	ns.awaitRunning(releasedEngine(), 1)
}
