package attempt

import (
	"maps"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt/reportmerge"
	"github.com/runengine/runengine/pkg/report"
)

func TestAWorkerKeepsOnlyItsShareOfOutputs(t *testing.T) {
	const workers = 100
	fits := strings.Repeat("x", enginestate.MaxWorkerOutputs/workers-len(`"a":"",`))
	var reported report.Report
	reported.SetOutput("a", fits+"x")
	reported.SetOutput("b", fits)
	reported.SetOutput("c", "")
	own := OwnReport{Batch: reportmerge.NewBatch("shop")}
	own.Add(reported, reportmerge.Final, "", nil)
	if got := own.into(v1alpha1.WorkerStatus{}, workers).Outputs; !maps.Equal(got, map[string]string{"b": fits}) {
		t.Errorf("it keeps %v", got)
	}
}
