package files

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestSidecarWritesWhatIsThereWhenItIsStopped(t *testing.T) {
	folder, messageFile := t.TempDir(), filepath.Join(t.TempDir(), "message")
	problem := func() string {
		message, err := os.ReadFile(messageFile)
		expect.NoError(t, err)
		return ProblemIn(string(message))
	}
	stop, signal := context.WithCancel(t.Context())
	var log bytes.Buffer
	served := make(chan error)
	go func() { served <- Serve(stop, &log, folder, key, messageFile) }()

	expect.NoError(t, AwaitServing(t.Context(), messageFile))
	if !strings.Contains(problem(), "not seen to finish") {
		t.Errorf("if killed now, the problem would be %q", problem())
	}
	expect.NoError(t, os.WriteFile(filepath.Join(folder, "late"), nil, 0o600))
	signal()
	expect.NoError(t, <-served)

	if archive, _, err := FromLog(&log, key, MaxBytes); err != nil || archive == nil || problem() != "" {
		t.Errorf("got %d bytes, %v and the problem %q", len(archive), err, problem())
	}
}
