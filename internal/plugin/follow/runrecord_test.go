package follow

import (
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
)

func TestARecordGoesOnWhereThePodLeftOff(t *testing.T) {
	const gap = "[runengine: 4 bytes are missing here]\n"
	whole, cut := record.Text{Head: []byte("1\n2\n3\n")}, record.Text{Head: []byte("1\n2\n"), Missing: 4, Tail: []byte("5\n6\n")}
	for name, tc := range map[string]struct {
		kept        record.Text
		shown, rest string
		lost        bool
	}{
		"from the start":  {kept: whole, rest: "1\n2\n3\n"},
		"from the middle": {kept: whole, shown: "1\n", rest: "2\n3\n"},
		"from the end":    {kept: whole, shown: "1\n2\n3\n"},
		"past the end":    {kept: whole, shown: "1\n2\n3\n4\n", lost: true},
		"another text":    {kept: whole, shown: "7\n", lost: true},
		"before the gap":  {kept: cut, shown: "1\n", rest: "2\n" + gap + "5\n6\n"},
		"within the gap":  {kept: cut, shown: "1\n2\n3\n", rest: gap + "5\n6\n"},
		"after the gap":   {kept: cut, shown: "1\n2\n3\n4\n5\n", rest: "6\n"},
	} {
		var log v1alpha1.RecordedLog
		tc.kept.Store(&log)
		text, err := record.Read(&log)
		if err != nil {
			t.Fatal(err)
		}
		var shown shownText
		for line := range strings.Lines(tc.shown) {
			shown.add([]byte(line))
		}
		if rest, found := shown.restOf(text, log.Gap); string(rest) != tc.rest || found == tc.lost {
			t.Errorf("%s: the rest is %q, %v", name, rest, found)
		}
	}
}
