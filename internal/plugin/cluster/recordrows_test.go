package cluster

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"path"
	"slices"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/testing/apitest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// fullRow has each cell as JSON, by its column.
func fullRow() map[string]string {
	return map[string]string{
		"Name": `"kept"`, "Engine": `"nightly-29"`, "Series": `"nightly"`, "Run": `2000000`, "ID": `"42"`, "Trigger": `"Request"`, "With": `null`, "By": `null`,
		"Phase": `"Failed"`, "Reason": `"RunnerFailed"`, "Message": `"It exited 1."`, "Left": `"A pod stays."`, "Began": `"2027-01-15T08:00:00Z"`,
		"Request": `"{\"name\":\"asked\",\"requestedBy\":\"alice\",\"approvals\":[{\"by\":\"bob\"}]}"`, "Values": `"{\"TENANT\":\"acme\"}"`,
	}
}

var endOfKept = time.Date(2027, time.January, 15, 8, 5, 0, 0, time.UTC)

// readKeptAndGone asks for two records, of which the server has the first.
func readKeptAndGone(t *testing.T, row map[string]string) ([]describe.ListedRun, error) {
	t.Helper()
	table := &metav1.Table{Rows: []metav1.TableRow{{}}}
	for _, column := range slices.Sorted(maps.Keys(row)) {
		table.ColumnDefinitions = append(table.ColumnDefinitions, metav1.TableColumnDefinition{Name: column})
		table.Rows[0].Cells = append(table.Rows[0].Cells, json.RawMessage(row[column]))
	}
	c, err := New(&rest.Config{Host: apitest.Serve(t, func(r *http.Request) runtime.Object {
		if path.Base(r.URL.Path) == "kept" {
			return table
		}
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, "gone"))
	})}, "", nil)
	expect.NoError(t, err)
	return c.ReadRuns(t.Context(), []record.Entry{
		{NamespacedName: types.NamespacedName{Namespace: "shop", Name: "kept"}, Position: record.Position{Written: endOfKept.Unix()}},
		{NamespacedName: types.NamespacedName{Namespace: "shop", Name: "gone"}},
	})
}

func TestARowTellsOfItsRunAndARecordThatHasGoneIsLeftOut(t *testing.T) {
	runs, err := readKeptAndGone(t, fullRow())
	expect.NoError(t, err)
	for i := range runs {
		runs[i].Summary = nil
	}
	expect.Equal(t, "the runs", runs, []describe.ListedRun{{
		PastRun: v1alpha1.PastRun{
			Run: 2000000, RunID: "42", Phase: v1alpha1.PhaseFailed, Reason: v1alpha1.ReasonRunnerFailed, Message: "It exited 1.", LeftBehind: "A pod stays.", Request: "asked",
			StartTime: new(metav1.NewTime(endOfKept.Add(-5 * time.Minute))), FinishTime: new(metav1.NewTime(endOfKept)),
		},
		Namespace: "shop", Series: "nightly", Engine: "nightly-29", Record: "kept", Trigger: v1alpha1.TriggerRequest,
		RequestedBy: "alice", ApprovedBy: []string{"bob"}, Parameters: map[string]string{"TENANT": "acme"},
	}})
}

func TestARowThatCannotBeReadIsAnError(t *testing.T) {
	old := fullRow()
	delete(old, "By")
	if _, err := readKeptAndGone(t, old); !errors.Is(err, errOldRecordsCRD) {
		t.Errorf("with the columns of an older CRD, the error is %v", err)
	}
	for column, content := range map[string]string{"Began": `"yesterday"`, "Values": `"map[TENANT:acme]"`, "Run": `true`} {
		row := fullRow()
		row[column] = content
		if runs, err := readKeptAndGone(t, row); err == nil {
			t.Errorf("%s %s gives %+v", column, content, runs)
		}
	}
}
