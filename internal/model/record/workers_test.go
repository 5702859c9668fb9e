package record

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func workersPod(attempt, worker int32) string {
	return fmt.Sprintf("%s-1-%d-w%d", strings.Repeat("e", 54), attempt, worker)
}

// recordOfWorkers has two attempts, each decided by worker 7.
func recordOfWorkers(count int32) *v1alpha1.RunRecord {
	record := &v1alpha1.RunRecord{}
	for attempt := range int32(2) {
		record.Status.Attempts = append(record.Status.Attempts, v1alpha1.Attempt{Number: attempt + 1, PodName: workersPod(attempt+1, 7), MayHaveStarted: true})
	}
	for worker := range count {
		record.Status.Workers = append(record.Status.Workers, v1alpha1.WorkerStatus{Index: worker, PodName: workersPod(2, worker), MayHaveStarted: true})
	}
	return record
}

func TestTheLargestRecordKeepsEveryWorkersLogAndTheDecidersGuard(t *testing.T) {
	record, random := recordOfWorkers(100), rand.NewChaCha8([32]byte{})
	record.Status.Message = strings.Repeat("x", 200<<10)
	long := strings.Repeat("x", 256)
	for attempt := int32(1); attempt <= 2; attempt++ {
		var content Content
		for worker := range int32(100) {
			for _, container := range []string{"guard", "runner", "proxy"} {
				data := make([]byte, 2<<10)
				_, _ = random.Read(data)
				log := v1alpha1.RecordedLog{
					Pod: workersPod(attempt, worker), Attempt: attempt, Worker: &worker, Container: container, Main: container == "runner", Image: long, ImageID: long, Problem: long,
				}
				Text{Head: data}.Store(&log)
				content.Logs = append(content.Logs, log)
			}
			content.Files = append(content.Files, v1alpha1.RecordedFiles{Attempt: attempt, Worker: &worker, Data: make([]byte, FilesShare(100)), Problem: long + long})
		}
		Add(record, content)
		Fit(record, MaxBytes)
	}
	kept := map[string]bool{}
	for _, log := range record.Logs {
		kept[log.Pod+"/"+log.Container] = true
	}
	for worker := range int32(100) {
		if files := record.WorkerFiles[worker]; !kept[workersPod(2, worker)+"/runner"] || files.Attempt != 2 || *files.Worker != worker {
			t.Fatalf("worker %d lacks its log or its files", worker)
		}
	}
	stored, err := json.Marshal(record)
	if err != nil || len(stored) > MaxBytes || !kept[workersPod(2, 7)+"/guard"] || int(record.Status.OmittedLogs)+len(record.Logs) != 600 {
		t.Errorf("%d bytes, %d logs and %d omitted: %v", len(stored), len(record.Logs), record.Status.OmittedLogs, err)
	}
}

func TestEachWorkerThatRanAndLeftNoLogIsMarked(t *testing.T) {
	record := recordOfWorkers(3)
	record.Status.Workers[2].MayHaveStarted = false
	Add(record, Content{Logs: []v1alpha1.RecordedLog{{Pod: workersPod(2, 0), Attempt: 2, Worker: new(int32(0))}}})
	MarkLostLogs(record)
	var got []string
	for _, log := range record.Logs {
		got = append(got, fmt.Sprint(log.Attempt, *log.Worker, log.Problem != ""))
	}
	if want := "2 0 false, 1 7 true, 2 1 true"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestFilesAreThoseOfOneAttempt(t *testing.T) {
	record := recordOfWorkers(3)
	of := func(attempt, worker int32, data string) v1alpha1.RecordedFiles {
		return v1alpha1.RecordedFiles{Attempt: attempt, Worker: &worker, Data: []byte(data), Problem: "Cut."}
	}
	Add(record, Content{Files: []v1alpha1.RecordedFiles{of(1, 0, "old"), of(2, 2, "c"), of(2, 1, ""), of(1, 0, "late"), of(2, 1, "b"), of(2, 2, "again")}})
	if files := Files(record); len(files) != 2 || string(files[0].Data)+string(files[1].Data) != "bc" {
		t.Errorf("got %+v", files)
	}
	if got := FilesProblem(record); got != "Worker 1, of 2 that lack some: Cut." {
		t.Errorf("the problem is %q", got)
	}
}

func TestEachStepKeepsItsFilesUntilALaterOneNeedsTheRoom(t *testing.T) {
	record := &v1alpha1.RunRecord{}
	add := func(step string, attempt int32, size int) (kept []string) {
		Add(record, Content{Files: []v1alpha1.RecordedFiles{{Step: step, Attempt: attempt, Data: make([]byte, size)}}})
		for _, files := range Files(record) {
			kept = append(kept, fmt.Sprint(files.Step, " ", len(files.Data)))
		}
		return kept
	}
	add("a", 1, 200<<10)
	add("b", 2, 5)
	expect.Equal(t, "after a retry", add("b", 3, 7), []string{"a 204800", "b 7"})
	expect.Equal(t, "with no room", add("c", 4, 200<<10), []string{"a 0", "b 7", "c 204800"})
	expect.Equal(t, "after the first is read again", add("a", 1, 1), []string{"a 0", "b 7", "c 204800"})
	expect.Equal(t, "the problem", FilesProblem(record), "Step a: "+noRoom)
}
