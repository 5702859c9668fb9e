//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func withRecord(spec *v1alpha1.RunEngineSpec) {
	spec.Records = &v1alpha1.RecordsSpec{}
}

// recordedLogs returns the sealed record's logs of the runner container, by role.
func (ns *namespace) recordedLogs(name string) map[string]string {
	ns.t.Helper()
	kept := &v1alpha1.RunRecord{ObjectMeta: named(name)}
	ns.await(kept, "to be sealed", func() bool { return kept.Sealed })
	stored, err := json.Marshal(kept)
	ns.must(err)
	if len(stored) > record.MaxBytes {
		ns.t.Errorf("the record has %d bytes", len(stored))
	}
	logs := map[string]string{}
	for _, log := range kept.Logs {
		text, err := record.Read(&log)
		ns.must(err)
		logs[log.Role] += string(text) + log.Problem
	}
	return logs
}

func TestRecordHasTheLastWordsOnEveryEnding(t *testing.T) {
	t.Parallel()
	state := func(to v1alpha1.EngineState) func(*namespace, *v1alpha1.RunEngine) {
		return func(ns *namespace, engine *v1alpha1.RunEngine) { ns.setState(engine, to) }
	}
	for name, end := range map[string]func(*namespace, *v1alpha1.RunEngine){
		"kill":     state(v1alpha1.EngineStateKill),
		"restart":  state(v1alpha1.EngineStateRestart),
		"deletion": func(ns *namespace, engine *v1alpha1.RunEngine) { ns.delete(engine) },
		"timeout": func(ns *namespace, engine *v1alpha1.RunEngine) {
			ns.edit(engine, func() { engine.Spec.TimeoutSeconds = new(int32(1)) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			cleanup := v1alpha1.CleanupSpec{Teardown: &v1alpha1.Teardown{Command: ns.script(say("undone"))}}
			engine := ns.start(ns.engine("work", awaitTerm, say("goodbye"), exit(143)).Cleanup(cleanup).Spec(withRecord))
			name := engine.Status.Record.Name
			end(ns, engine)
			expect.Equal(t, "logs", ns.recordedLogs(name), map[string]string{"runner": "ready\ngot SIGTERM\ngoodbye\n", "teardown": "ready\nundone\n"})
		})
	}
}

func TestRecordKeepsBothEndsOfALogThatItsNodeHasRotated(t *testing.T) {
	ns := parallel(t)
	// It goes on once the kubelet has had the time to rotate the flood away.
	// Both parts begin with the same lines.
	const script = `lines() { yes "$(printf %999s)" | head -n $1; }; lines 20; sleep 3; lines 15000; sleep 15; lines 100; echo last`
	engine := ns.submit(enginetest.Engine("flood").Image(busyboxImage).Command("sh", "-c", script).
		Cleanup(v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}).Spec(withRecord))
	ns.awaitOutcome(engine, 1, completed)
	log := ns.recordedLogs(engine.Status.Record.Name)["runner"]
	if !strings.HasPrefix(log, "   ") || !strings.HasSuffix(log, "\nlast\n") || !strings.Contains(log, " missing here]\n") {
		t.Errorf("got %d bytes: %.100q", len(log), log)
	}
}

func TestRecordComesOnceItsQuotaAllows(t *testing.T) {
	ns := parallel(t)
	const counted = "count/runrecords.runengine.dev"
	quota := &corev1.ResourceQuota{ObjectMeta: named("none"), Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{counted: resource.MustParse("0")}}}
	ns.create(quota)
	// The quota's controller can take minutes to notice a new CRD.
	ns.must(api.Status().Patch(ns.ctx, quota, client.RawPatch(types.MergePatchType, []byte(`{"status":{"hard":{"`+counted+`":0},"used":{"`+counted+`":0}}}`))))
	engine := ns.submit(ns.engine("work").Cleanup(deleteAtOnce))
	ns.awaitStatus(engine, "to complete with a late record", func(status *v1alpha1.RunEngineStatus) bool {
		return status.Phase == v1alpha1.PhaseCompleted && strings.Contains(status.Message, "quota: none")
	})
	expect.Equal(t, "the log of the pod that is kept", ns.kubectl("logs", engine.Status.PodName), readyLine)

	ns.delete(quota)
	expect.Equal(t, "logs", ns.recordedLogs(engine.Status.Record.Name), map[string]string{"runner": readyLine})
	ns.awaitGone(&corev1.Pod{ObjectMeta: named(engine.Status.PodName)})
}
