package logreader

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/record"
)

func TestALogThatNoLongerBeginsAsItDidWasRotated(t *testing.T) {
	const unknown = "[runengine: an unknown number of bytes is missing here]\n"
	for name, tc := range map[string]struct {
		beginning string
		log       record.Text
		want      string
	}{
		"the same":              {"1\n", record.Text{Head: []byte("1\n2\n")}, "1\n2\n"},
		"no beginning is known": {"", record.Text{Head: []byte("8\n")}, "8\n"},
		"another":               {"1\n", record.Text{Head: []byte("8\n9\n")}, "1\n" + unknown + "8\n9\n"},
		"shorter":               {"y\ny\n", record.Text{Head: []byte("y\n")}, "y\ny\n" + unknown + "y\n"},
		"empty":                 {"1\n", record.Text{}, "1\n" + unknown},
		"with a gap of its own": {"1\n", record.Text{Head: []byte("5\n"), Missing: 4, Tail: []byte("8\n")}, "1\n[runengine: at least 6 bytes are missing here]\n8\n"},
	} {
		var log v1alpha1.RecordedLog
		withBeginning(tc.log, []byte(tc.beginning)).Store(&log)
		if got, err := record.Read(&log); err != nil || string(got) != tc.want {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}
