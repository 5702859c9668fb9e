package schema

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	records = "/apis/runengine.dev/v1alpha1/namespaces/default/runrecords"

	pruning  = "pruned: true, logs: null, files: null, workerFiles: null"
	labeling = "metadata: {labels: {team: shop}}"
)

// storeRecord creates a record that lasts as long as the test.
func storeRecord(t *testing.T, name, engine, phase, rest string) {
	t.Helper()
	_, err := send(t, server.Post().AbsPath(records).SetHeader("Content-Type", "application/json"), fmt.Sprintf(`{
		apiVersion: runengine.dev/v1alpha1, kind: RunRecord, metadata: {name: %s},
		spec: {engine: %s, engineUID: uid, engineCreationTime: '2020-01-01T00:00:00Z', run: 1, trigger: Creation},
		status: {phase: %s, outputs: {rows: '1'}, attempts: [{number: 1, exitCode: 0}], teardown: {try: 1, state: Running}}, %s}`, name, engine, phase, rest))
	expect.NoError(t, err)
	t.Cleanup(func() {
		expect.NoError(t, server.Delete().AbsPath(records, name).Do(context.WithoutCancel(t.Context())).Error())
	})
}

func patchRecord(t *testing.T, name, fields string) error {
	t.Helper()
	_, err := send(t, server.Patch(types.MergePatchType).AbsPath(records, name), "{"+fields+"}")
	return err
}

func TestSealedRecordRefusesEveryChangeButPruning(t *testing.T) {
	const (
		log  = "{pod: p, role: runner, data: YQ==, gap: {bytes: 1}}"
		body = "logs: [" + log + "], files: {data: YQ==}, workerFiles: [{worker: 1, data: YQ==}]"
	)
	storeRecord(t, "sealed", "nightly", "Running", "")
	expect.NoError(t, patchRecord(t, "sealed", body+", status: {phase: Failed}, sealed: true"))

	always := []string{
		"sealed: false", "sealed: null", "spec: {run: 2}", "spec: {runID: new}", "spec: {trigger: null}",
		"status: {phase: Completed}", "status: {message: new}", "status: {outputs: {rows: '2'}}", "status: {outputs: null}",
		"status: {attempts: [{number: 1, exitCode: 1}]}", "status: {attempts: [{number: 1}]}", "status: {teardown: {try: 2}}",
		"logs: [{pod: p, role: runner, data: Yg==, gap: {bytes: 1}}]", "logs: [{pod: p, role: runner, data: YQ==}]",
		"logs: [{pod: p, role: runner, data: YQ==, gap: {bytes: 2}}]", "logs: [" + log + ", " + log + "]",
		"workerFiles: [{worker: 2, data: YQ==}]", "workerFiles: [{worker: 1, data: Yg==}]",
		"files: {data: Yg==}", "files: {problem: new}", pruning + ", status: {phase: Completed}", pruning + ", sealed: false",
	}
	refuse := func(changes ...string) {
		for _, change := range changes {
			t.Run(change, func(t *testing.T) { wantRefusal(t, patchRecord(t, "sealed", change), "a sealed record") })
		}
	}
	refuse(append(always, "logs: null", "files: null", "workerFiles: null", "pruned: true, logs: null, files: null",
		"files: {data: null}", "pruned: true", "pruned: true, logs: null")...)
	expect.NoError(t, patchRecord(t, "sealed", labeling))

	expect.NoError(t, patchRecord(t, "sealed", pruning))
	refuse(append(always, "pruned: false", "pruned: null", "pruned: false, "+body)...)
	expect.NoError(t, patchRecord(t, "sealed", "metadata: {labels: null}"))
}

func TestSealedRecordTakesOneAcknowledgement(t *testing.T) {
	storeRecord(t, "acknowledged", "nightly", "Failed", "sealed: true, logs: [{pod: p, role: runner, data: a+/b}], files: {data: a+/b}")
	refuse := func(change string) { wantRefusal(t, patchRecord(t, "acknowledged", change), "an acknowledgement") }
	expect.NoError(t, patchRecord(t, "acknowledged", "acknowledgement: {time: '2020-01-01T00:00:00Z'}"))
	refuse("acknowledgement: null")
	refuse("acknowledgement: {time: '2020-01-02T00:00:00Z'}")
	expect.NoError(t, patchRecord(t, "acknowledged", "acknowledgement: {time: '2020-01-02T00:00:00Z', done: true}"))
	refuse("acknowledgement: {done: null}")
	expect.NoError(t, patchRecord(t, "acknowledged", pruning))
}

func TestLargestRecordIsWithinTheRulesBudget(t *testing.T) {
	data := base64.StdEncoding.EncodeToString(make([]byte, 3<<9))
	storeRecord(t, "largest", "nightly", "Completed", "sealed: true, logs: ["+strings.Repeat("{pod: p, role: spawned, data: "+data+"},", 256)+"], "+
		"workerFiles: ["+strings.Repeat("{worker: 1, data: "+data+data+"},", 100)+"]")
	expect.NoError(t, patchRecord(t, "largest", labeling))
	expect.NoError(t, patchRecord(t, "largest", pruning))
}

func TestRecordsAreSelectedByEngineAndPhase(t *testing.T) {
	storeRecord(t, "a", "nightly", "Failed", "")
	storeRecord(t, "b", "nightly", "Completed", "")
	storeRecord(t, "c", "load", "Failed", "")
	for selector, want := range map[string]string{
		"spec.engine=nightly":                     "a b",
		"status.phase=Failed":                     "a c",
		"spec.engine=nightly,status.phase=Failed": "a",
	} {
		expect.Equal(t, selector, mustKubectl(t, "", "get", "rr", "--field-selector", selector, "-o", "jsonpath={.items[*].metadata.name}"), want)
	}
	expect.Equal(t, "the table", strings.Join(strings.Fields(mustKubectl(t, "", "get", "rr", "c")), " "),
		"NAME ENGINE RUN TRIGGER PHASE REASON ENDED c load 1 Creation Failed")
}
