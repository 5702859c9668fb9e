package files

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestTheFirstOfALogHasTheSmallestFilesAndCountsTheRest(t *testing.T) {
	for want, large := range map[string]map[string]string{
		"":                                    {},
		`"big" (no room in 2 KiB)`:            {"big": noise(4 << 10)},
		`"big" and 2 more (no room in 2 KiB)`: {"big": noise(100 << 10), "bigger": noise(200 << 10), "biggest": noise(1 << 20)},
	} {
		large["sum"] = "42"
		log := logOf(folderOf(t, large))
		archive, problem, err := FirstFromLog(bytes.NewReader(log), key, 2800)
		expect.NoError(t, err)
		written, err := Unpack(bytes.NewReader(archive), t.TempDir(), ".")
		if err != nil || !slices.Equal(written, []string{"sum"}) || !strings.Contains(problem, want) || (problem == "") != (want == "") {
			t.Errorf("got %v and %q, want %q: %v", written, problem, want, err)
		}
		if _, _, err := FirstFromLog(bytes.NewReader(log[:len(log)-20]), key, 2800); !errors.Is(err, ErrCutShort) {
			t.Errorf("a log without its end gives %v", err)
		}
	}
}

func TestAWorkersFolderThatIsALinkDoesNotLeadOutOfTheTarget(t *testing.T) {
	archive, _, err := FromLog(bytes.NewReader(logOf(folderOf(t, map[string]string{"sum": "42"}))), key, MaxArchiveBytes)
	expect.NoError(t, err)
	target, outside := t.TempDir(), t.TempDir()
	expect.NoError(t, os.Symlink(outside, filepath.Join(target, "worker-0")))
	if written, err := Unpack(bytes.NewReader(archive), target, "worker-0"); err == nil || len(written) > 0 {
		t.Errorf("wrote %v: %v", written, err)
	}
}
