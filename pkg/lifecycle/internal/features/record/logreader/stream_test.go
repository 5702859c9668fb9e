package logreader

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
)

func TestALogThatNoLongerBeginsAsItDidWasRotated(t *testing.T) {
	const unknown, stamp = "[runengine: an unknown number of bytes is missing here]\n", "2026-01-01T00:00:00.5Z "
	for name, tc := range map[string]struct {
		beginning    string
		log          record.Text
		stampChanged bool
		want         string
	}{
		"the same":              {stamp + "1\n2026-01-", record.Text{Head: []byte("1\n2\n")}, false, "1\n2\n"},
		"no beginning is known": {"failed to open log file", record.Text{Head: []byte("8\n")}, false, "8\n"},
		"another":               {stamp + "1\n", record.Text{Head: []byte("8\n9\n")}, false, "1\n" + unknown + "8\n9\n"},
		"the same words, later": {stamp + "y\n", record.Text{Head: []byte("y\ny\n")}, true, "y\n" + unknown + "y\ny\n"},
		"empty":                 {stamp + "1\n" + stamp + "2\n", record.Text{}, false, "1\n2\n" + unknown},
		"with a gap of its own": {stamp + "1\n", record.Text{Head: []byte("5\n"), Missing: 4, Tail: []byte("8\n")}, true, "1\n[runengine: at least 6 bytes are missing here]\n8\n"},
	} {
		var log v1alpha1.RecordedLog
		parseBeginning([]byte(tc.beginning)).before(tc.log, tc.stampChanged).Store(&log)
		if got, err := record.Read(&log); err != nil || string(got) != tc.want {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}

func TestOnlyANodesOwnErrorIsTakenOutOfALog(t *testing.T) {
	const removed = `rpc error: code = NotFound desc = an error occurred when try to find container "abc123": not found`
	for log, want := range map[string]string{
		"last words\n" + removed:                                               "last words\n",
		"no line break" + removed:                                              "no line break",
		"unable to retrieve container logs for containerd://abc123":            "",
		`failed to try resolving symlinks in path "/var/log/pods/a/b/0.log"`:   "",
		"failed to open log file /var/log/app.log, using stdout\nthe secret\n": "failed to open log file /var/log/app.log, using stdout\nthe secret\n",
		"rpc error: code = Unavailable":                                        "rpc error: code = Unavailable",
	} {
		got, err := withoutNodeError(record.Text{Head: []byte(log)}, "containerd://abc123")
		if string(got.Head) != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and %v", log, got.Head, err)
		}
	}
}
