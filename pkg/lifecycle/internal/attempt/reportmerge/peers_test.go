package reportmerge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestReportsPastTheLimitAreNotReadAndHideNoBadNews(t *testing.T) {
	for state, lost := range map[string]bool{"Reverted": false, "Changed": true} {
		var peers []PeerReport
		for i := range 100 {
			text := fmt.Sprintf(`{"kind":"RunReport","targets":[{"kind":"Node","name":"n%d","state":%q}]}`, i, state)
			peers = append(peers, PeerReport{Pod: fmt.Sprint(i), Text: text + strings.Repeat(" ", 32<<10-len(text))})
		}
		batch, status := NewBatch("shop"), &v1alpha1.RunEngineStatus{}
		batch.AddPeers(append(peers, PeerReport{Pod: "last", Text: `{"kind":"RunReport","steps":[{"name":"verify","state":"Failed"}]}`}))
		batch.MergeInto(status)
		if len(status.Targets) != 63 || len(status.Steps) != 1 || status.Report.ChangesLost != lost || !strings.Contains(fmt.Sprint(status.Report.Problems), "2 MiB") {
			t.Errorf("%s: %d targets, %v and %+v", state, len(status.Targets), status.Steps, status.Report)
		}
	}
}
