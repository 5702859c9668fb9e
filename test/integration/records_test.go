package integration

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
	"github.com/runengine/runengine/pkg/runner"
)

var deleting = recorded.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Cleanup.Policy = v1alpha1.CleanupPolicyDelete })

func TestRecordHasEveryLogOfEveryAttemptAndNoVariable(t *testing.T) {
	w := newWorld(t)
	e, first := w.running(recorded.InitContainer("prepare", image).Env("PASSWORD", "hunter2").Teardown(undo).
		Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(0)), RepeatInit: true}))
	broken, fine := e.spawnPod("broken"), e.spawnPod("fine")
	w.node.exit(broken, exit{code: 1})
	w.node.exit(fine, exit{})
	w.node.exit(first, exit{code: 1})
	firstUndo := e.teardown(1)
	w.node.start(firstUndo)
	w.node.exit(firstUndo, exit{})
	second := e.runner(1, 2)
	w.node.exit(second, exit{message: `{"kind":"RunReport","outputs":{"rows":"7"}}`})
	secondUndo := e.tearDown(2)
	s := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)

	kept := w.onlyRecord()
	expect.Equal(t, "logs", slices.Sorted(slices.Values(w.logsOf(kept))), slices.Sorted(slices.Values([]string{
		first.Name + "/prepare", first.Name + "/runner", "broken/" + broken.Spec.Containers[0].Name,
		firstUndo.Name + "/prepare", firstUndo.Name + "/runner", second.Name + "/runner", secondUndo.Name + "/runner",
	})))
	expect.Equal(t, "status.record", *s.Record, v1alpha1.RecordStatus{
		Name: kept.Name, State: v1alpha1.RecordSealed, Trigger: v1alpha1.TriggerCreation, RequestedWith: e.ManagedFields[0].Manager,
	})
	expect.Equal(t, "the outcome", []string{string(kept.Status.Phase), kept.Status.Message, kept.Status.Outputs["rows"]}, []string{"Completed", s.Message, "7"})
	expect.Equal(t, "attempts", kept.Status.Attempts, s.Attempts)
	stored, err := json.Marshal(kept)
	w.must(err)
	expect.Equal(t, "the record has the password, or an owner", strings.Contains(string(stored), "hunter2") || len(kept.OwnerReferences) > 0, false)
}

func TestRecordSaysWhatAskedForEachRun(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(recorded)
	patch := func(tool, spec string) {
		w.must(admin.Patch(w.ctx, e.RunEngine, client.RawPatch(types.MergePatchType, []byte(`{"spec":`+spec+`}`)), client.FieldOwner(tool)))
	}
	patch("on-call", `{"engineState":"restart"}`)
	w.node.terminate(pod, exit{code: sigterm})
	e.complete(2)
	patch("cron", `{"engineState":"restart"}`)
	e.complete(3)
	patch("helm", `{"runID":"v2"}`)
	e.complete(4)

	var got []string
	for _, kept := range w.records()[:3] {
		got = append(got, string(kept.Spec.Trigger)+" "+kept.Spec.RequestedWith)
	}
	expect.Equal(t, "triggers", got, []string{"RunID helm", "Restart cron", "Restart on-call"})
}

func TestRunnerIsSignalledOnlyOnceItsLogIsFollowed(t *testing.T) {
	w := newWorld(t)
	log, printed := io.Pipe()
	follows := w.manager.always(readsLog.and(func(r call) bool { return !r.query.Has("limitBytes") }), answerWith(func(*openCall) io.Reader { return log }))
	e, pod := w.running(recorded)
	w.delete(e.RunEngine)
	w.awaitDeleting(pod)
	expect.Equal(t, "streams before the delete", follows.hits.Load(), 1)

	_, err := io.WriteString(printed, "last words\n")
	w.must(errors.Join(err, printed.Close()))
	w.node.terminate(pod, exit{code: sigterm})
	w.awaitGone(e.RunEngine)
	kept := w.onlyRecord()
	expect.Equal(t, "reason", kept.Status.Reason, v1alpha1.ReasonEngineDeleted)
	expect.Equal(t, "logs", w.logsOf(kept), []string{"last words"})
}

func TestLogThatNeverComesHoldsUpNeitherTheSignalNorTheEnd(t *testing.T) {
	w := newWorld(t)
	hang, resume := pause()
	defer resume()
	w.manager.always(readsLog, hang)
	e, pod := w.running(recorded.Teardown(undo))
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm})
	e.tearDown(1)
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested).Message, pod.Name, "did not send it in time")
	expect.Contains(t, "the log", w.logsOf(w.onlyRecord())[0], "missing here")
}

func TestRecordThatCanNeverBeWrittenIsNamedAndTheRunEnds(t *testing.T) {
	w := newWorld(t)
	w.withhold("create", "runrecords")
	e, pod := w.completed(deleting)
	expect.Contains(t, "the message", e.Status.Message, "record could not be written", "config/rbac/records.yaml")
	expect.Contains(t, "the event", w.awaitEvent(e, v1alpha1.EventRecordIncomplete), "config/rbac/records.yaml")
	expectCondition(t, e.Status, v1alpha1.ConditionReady, metav1.ConditionTrue)
	w.expectGone(pod)
}

func TestManagerWithoutTheRoleServesPlainEnginesAndTellsTheOthersAtOnce(t *testing.T) {
	w := newWorld(t)
	w.manager.whileDown(func() {
		denied := refuse(apierrors.NewForbidden(recordsResource, "", errors.New(missingRight("use", "runrecords"))))
		w.manager.withheld = "runrecords"
		w.manager.always(func(r call) bool { return r.resource == "runrecords" }, denied)
	})
	unasked, _ := w.completed(enginetest.Engine("plain").Image(image))
	unasked.expectEvents("Normal RunStarted", "Normal RunCompleted")
	expect.Equal(t, "status.record", unasked.Status.Record, nil)
	e, _ := w.running(recorded)
	expect.Contains(t, "the message", e.Status.Message, "will have no record", "runengine-records")
}

func TestCrashAtAnyWriteLeavesOneRecord(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 7; n++ {
		t.Run(fmt.Sprint("after write ", n), func(t *testing.T) {
			w := newWorld(t)
			e, pod := w.running(deleting)
			crashed := w.manager.nth(n, writes, after(crash))
			w.node.exit(pod, exit{})
			e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
			w.awaitHits(crashed, 1)
			expect.Equal(t, "logs", w.logsOf(w.onlyRecord()), []string{pod.Name + "/runner"})
		})
	}
}

func TestLogThatACrashLosesIsMarked(t *testing.T) {
	w := newWorld(t)
	w.waive(storedBeforeReleased)
	e, pod := w.running(recorded)
	w.manager.whileDown(func() {
		w.update(pod, func() { pod.Finalizers = nil })
		w.node.remove(pod)
	})
	expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerLost).Message, "gone before its log was saved")
	expect.Contains(t, "the log", w.logsOf(w.onlyRecord())[0], "missing here")
}

// noise does not compress, and is no text.
func noise(size int64) io.Reader {
	return io.LimitReader(rand.NewChaCha8([32]byte{}), size)
}

func TestFloodsOfBytesKeepTheirEndsWithinTheRecordsSize(t *testing.T) {
	w := newWorld(t)
	w.manager.always(readsLog, answerWith(func(c *openCall) io.Reader {
		if c.query.Has("tailLines") {
			return io.MultiReader(noise(2<<20), strings.NewReader("the end"))
		}
		return io.MultiReader(strings.NewReader("the beginning"), noise(1<<30))
	}))
	e, pod := w.running(recorded.NativeSidecar("proxy", image))
	e.succeed(1, pod)

	kept := w.onlyRecord()
	stored, err := json.Marshal(kept)
	w.must(err)
	if len(stored) > record.MaxBytes || len(stored) < record.MaxBytes*8/10 {
		t.Errorf("the record has %d bytes", len(stored))
	}
	for _, log := range w.logsOf(kept) {
		if !strings.HasPrefix(log, "the beginning") || !strings.HasSuffix(log, "the end") || strings.Count(log, "[runengine: at least ") != 1 {
			t.Errorf("got %q … %q", log[:20], log[len(log)-20:])
		}
	}
}

func TestRecordsGoByCountAlsoAcrossEnginesOfOneName(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(keeping(plain, 2))
	for run := range int32(2) {
		e.setState(v1alpha1.EngineStateRestart)
		e.complete(run + 2)
	}
	w.awaitRecords("work 3", "work 2")

	w.delete(e.RunEngine)
	w.manager.restart()
	w.settle()
	w.completed(keeping(plain, 2))
	w.awaitRecords("work 1", "work 3")
}

func TestDeletedAndRestoredRecordsCostNoOtherItsPlace(t *testing.T) {
	w := newWorld(t)
	e, _ := w.completed(keeping(plain, 2))
	rerun := func(run int32) {
		e.setState(v1alpha1.EngineStateRestart)
		e.complete(run)
	}
	first := w.records()[0]
	rerun(2)
	w.delete(&w.records()[0])
	rerun(3)
	w.settle()
	w.awaitRecords("work 3", "work 1")

	rerun(4)
	w.awaitRecords("work 4", "work 3")
	w.settle()
	w.manager.whileDown(func() {
		first.ResourceVersion = ""
		w.create(&first)
	})
	w.awaitRecords("work 4", "work 3")
}

func TestFilesThatTheRecordLacksAreNamedInTheStatus(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{HelperImage: image}))
	folder := t.TempDir()
	large, err := io.ReadAll(noise(1 << 20))
	w.must(errors.Join(err, os.WriteFile(filepath.Join(folder, "large.bin"), large, 0o600)))
	e, pod := w.running(deleting.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Files = &v1alpha1.FilesSpec{Path: "/results"} }))
	var archive bytes.Buffer
	files.Write(&archive, folder, runner.FilesKey(pod))
	w.manager.always(readsLog, answerWith(func(*openCall) io.Reader { return bytes.NewReader(archive.Bytes()) }))
	// Else the manager could delete the pod while its sidecar runs, and wait for the node to confirm that.
	w.manager.whileDown(func() { w.node.exit(pod, exit{}) })
	e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Contains(t, "the message", e.Status.Message, "The record lacks files", "large.bin")
}

func TestRecordsGoByAge(t *testing.T) {
	w := newWorld(t)
	w.completed(keeping(enginetest.Engine("lasting").Image(image), 1))
	e, _ := w.completed(recorded.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Records.TTLSeconds = new(int32(2)) }))
	expect.Equal(t, "state", e.Status.Record.State, v1alpha1.RecordSealed)
	w.awaitRecords("lasting 1")
}

func TestBudgetTakesTheOldestLogsFirst(t *testing.T) {
	w := newWorld(t, withManagerOptions(lifecycle.Options{RecordsBudget: 1 << 20}))
	w.manager.always(readsLog, answerWith(func(*openCall) io.Reader { return noise(300 << 10) }))
	e, _ := w.completed(recorded)
	for run := range int32(2) {
		e.setState(v1alpha1.EngineStateRestart)
		e.complete(run + 2)
	}
	w.awaitRecords("work 3", "work 2", "work 1 pruned")
	expect.Equal(t, "what the pruned record keeps", w.records()[2].Status.Phase, v1alpha1.PhaseCompleted)
}
