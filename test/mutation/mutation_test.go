// Package mutation shows that the simulations can fail. It builds one mistake at a time into
// the manager, with the compiler's overlay, and expects the promise that this must break.
package mutation

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	root      = "../.."
	lifecycle = "pkg/lifecycle/internal/"
	features  = lifecycle + "features/"
	workSoFar = "internal/model/enginestate/continuation.go"
)

var (
	mutants       = slices.Concat(safeguards, queueSafeguards, stepSafeguards, freezeSafeguards, jobSafeguards, lies, badNews, falsePredictions)
	brokenPromise = regexp.MustCompile(`broken promise "([^"]*)".*`)
)

// laterJobs is the part of the model that only the simulation of Jobs reaches.
const laterJobs = "internal/model/enginestate/laterjobs.go"

type mutant struct {
	name, breaks string
	// having spares the histories in which the mistake plays no part. It has words of the engine's spec.
	having string
	edit
}

type edit struct{ file, original, mutated string }

func read(t *testing.T, file string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(root, file))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// source is the file with the mistake.
func (e edit) source(t *testing.T) string {
	t.Helper()
	source := read(t, e.file)
	if n := strings.Count(source, e.original); n != 1 {
		t.Fatalf("%s has %q %d times, want once", e.file, e.original, n)
	}
	return strings.Replace(source, e.original, e.mutated, 1)
}

// simulation is the package whose simulation covers the mistake, and the file that has its promises.
func (e edit) simulation() (pkg, promises string) {
	if strings.HasPrefix(e.file, "internal/jobs/") || e.file == laterJobs {
		return "./internal/jobs", "internal/jobs/simulatedpromises_test.go"
	}
	return "./pkg/lifecycle", "internal/testing/simulation/promises.go"
}

func TestEachMutantFitsTheSource(t *testing.T) {
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			m.source(t)
			if _, promises := m.simulation(); !strings.Contains(read(t, promises), strconv.Quote(m.breaks)) {
				t.Errorf("%s has no promise %q", promises, m.breaks)
			}
		})
	}
}

func TestEachMutantBreaksItsPromise(t *testing.T) {
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			pkg, _ := m.simulation()
			test := "TestPromisesHoldUnderFaults"
			if m.breaks == doesAsPredicted {
				test = "TestActionsDoWhatThePluginPredicts"
			}
			simulation := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", m.overlay(t), pkg,
				"-run", test, "-rapid.shrinktime=1ms", "-promise", m.breaks)
			if m.having != "" {
				simulation.Args = append(simulation.Args, "-having", m.having)
			}
			simulation.Dir = root
			output, err := simulation.CombinedOutput()
			broken := brokenPromise.FindStringSubmatch(string(output))
			if broken == nil || broken[1] != m.breaks {
				t.Fatalf("no history broke %q: %v\n%s", m.breaks, err, output)
			}
			t.Log(broken[0])
		})
	}
}

// overlay is the path of a file that has the compiler take the mutated source.
func (e edit) overlay(t *testing.T) string {
	t.Helper()
	original, err := filepath.Abs(filepath.Join(root, e.file))
	if err != nil {
		t.Fatal(err)
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{original: write(t, e.source(t))}})
	if err != nil {
		t.Fatal(err)
	}
	return write(t, string(overlay))
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
