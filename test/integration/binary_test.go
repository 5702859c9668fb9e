package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

func buildManager(t *testing.T) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "manager")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, "../../cmd/manager").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

func TestManagerRefusesToStartOnABadPodChecksFile(t *testing.T) {
	t.Parallel()
	dir, program := t.TempDir(), buildManager(t)
	for field, mistake := range map[string]string{
		"graceSeconds":       "action: Fail, graceSeconds: 5",
		"action":             "action: Ignore",
		"gracePeriodSeconds": "action: Fail, gracePeriodSeconds: -1",
		"reason":             `action: Fail, reason: "Err("`,
	} {
		t.Run(field, func(t *testing.T) {
			file := filepath.Join(dir, "rules.yaml")
			expect.NoError(t, os.WriteFile(file, []byte("podChecks: [{name: mine, source: Waiting, "+mistake+"}]"), 0o600))
			// Should it accept the file, it must find no cluster.
			command := exec.CommandContext(t.Context(), program, "--pod-checks", file, "--kubeconfig", filepath.Join(dir, "absent"))
			output, err := command.CombinedOutput()
			expect.Equal(t, fmt.Sprintf("exit code (%v)", err), command.ProcessState.ExitCode(), 2)
			expect.Contains(t, "the output", string(output), file, `"mine"`, field)
		})
	}
}
