package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/semaphore"

	"github.com/runengine/runengine/api/v1alpha1"
)

// checkAgainst fails unless the text is the two ends of whole, with an exact count of the rest.
func checkAgainst(t *testing.T, text Text, whole []byte) {
	t.Helper()
	if !bytes.HasPrefix(whole, text.Head) || !bytes.HasSuffix(whole, text.Tail) || int(text.Missing)+text.Size() != len(whole) || text.AtLeast {
		t.Fatalf("of %d bytes, %d and %d are kept and %d are missing", len(whole), len(text.Head), len(text.Tail), text.Missing)
	}
}

func TestAnyLogKeepsItsEndsAndCountsTheRest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		whole := make([]byte, random.IntN(1<<random.IntN(23)))
		// From all line breaks to nearly none.
		alphabet := 1 + random.IntN(1<<random.IntN(9))
		for i := range whole {
			whole[i] = '\n' + byte(random.IntN(alphabet))
		}
		granted := int64(random.IntN(2 * MaxLogBytes))
		pool := semaphore.NewWeighted(granted)
		buffer := NewBuffer(pool)
		for chunk := range slices.Chunk(whole, 1+random.IntN(64<<10)) {
			_, _ = buffer.Write(chunk)
		}
		text := buffer.Text()
		checkAgainst(t, text, whole)
		if text.Size() > min(MaxLogBytes, freeBytes+int(granted)) || len(whole) <= freeBytes && text.Missing > 0 {
			t.Fatalf("%d of %d bytes are kept with a pool of %d", text.Size(), len(whole), granted)
		}

		var log v1alpha1.RecordedLog
		text.Store(&log)
		shrink(&log, 200+random.IntN(len(log.Data)+1))
		checkAgainst(t, TextOf(&log), whole)
		buffer.Release()
		if !pool.TryAcquire(granted) {
			t.Fatal("the pool has not got all back")
		}
	}
}

func TestAGapIsALineOfItsOwnBetweenWholeLines(t *testing.T) {
	var log v1alpha1.RecordedLog
	Text{Head: []byte("one\ntwo\nthree\nfour\nfive\nsix\n")}.Cut(20).Store(&log)
	if got, err := Read(&log); err != nil || string(got) != "one\n[runengine: 10 bytes are missing here]\nfour\nfive\nsix\n" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestAShortLogIsNotCutForLongOnes(t *testing.T) {
	record, random := &v1alpha1.RunRecord{Files: &v1alpha1.RecordedFiles{Data: make([]byte, MaxFilesBytes)}}, rand.NewChaCha8([32]byte{})
	record.Status.Message = strings.Repeat("x", 150<<10)
	for i := range maxLogs + 6 {
		data := make([]byte, 40<<10)
		_, _ = random.Read(data)
		log := v1alpha1.RecordedLog{Pod: fmt.Sprint("pod-", i), Main: i == 0}
		if i == 0 {
			data = []byte("short\n")
		}
		Text{Head: data}.Store(&log)
		Add(record, Content{Logs: []v1alpha1.RecordedLog{log}})
	}
	Fit(record, MaxBytes)
	stored, err := json.Marshal(record)
	if err != nil || len(stored) > MaxBytes || record.Status.OmittedLogs != 6 || record.Logs[0].Pod != "pod-0" || record.Logs[0].Gap != nil {
		t.Errorf("%d bytes, %d logs omitted, the first is %+v: %v", len(stored), record.Status.OmittedLogs, record.Logs[0], err)
	}
}

func TestALogThatIsReadAgainReplacesOnlyAWorseOne(t *testing.T) {
	record := &v1alpha1.RunRecord{}
	for _, step := range []struct{ data, problem, want string }{
		{"ab", "cut", "ab"}, {"", "gone", "ab"}, {"abc", "cut", "abc"}, {"abcd", "", "abcd"}, {"rotated", "", "abcd"},
	} {
		Add(record, Content{Logs: []v1alpha1.RecordedLog{{Pod: "p", Data: []byte(step.data), Problem: step.problem}}})
		if len(record.Logs) != 1 || string(record.Logs[0].Data) != step.want {
			t.Fatalf("after %q, got %+v", step.data, record.Logs)
		}
	}
}
