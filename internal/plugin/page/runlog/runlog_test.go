package runlog

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestALineOfALogIsOneRowOfText(t *testing.T) {
	long := strings.Repeat("x", 1<<16)
	for line, want := range map[string]string{"\x1b[31mred\x1b[0m\r\n": "red", "10%\r20%\n": "10% 20%", "<b>\u202e\xff\ttab": "<b>\ufffd\ufffd\ttab", long: long} {
		expect.Equal(t, "the row", shown(line), want)
	}
}

var ofRunTwo = Choice{Run: cluster.RunRef{Engine: types.NamespacedName{Namespace: "shop", Name: "migrate"}, UID: "first", Number: 2}}

// recordWith has a worker for each text.
func recordWith(texts ...record.Text) *v1alpha1.RunRecord {
	r := &v1alpha1.RunRecord{Spec: v1alpha1.RunRecordSpec{Run: 2}, Sealed: true}
	r.Status.Attempts = []v1alpha1.Attempt{{Number: 1, PodName: "p-2-1", MayHaveStarted: true, FinishTime: et.Ago(0), Output: "only in the status"}}
	for i, content := range texts {
		log := v1alpha1.RecordedLog{Pod: "p-2-1" + text.OnlyIf(i > 0, fmt.Sprint("-w", i)), Role: v1alpha1.RoleRunner, Attempt: 1, Container: "runner", Main: true}
		if len(texts) > 1 {
			log.Worker = new(int32(i))
			r.Status.Workers = append(r.Status.Workers, v1alpha1.WorkerStatus{Index: int32(i), Value: []string{"a/b", "A b", "c"}[i], PodName: log.Pod, MayHaveStarted: true})
		}
		content.Store(&log)
		r.Logs = append(r.Logs, log)
	}
	return r
}

// download is from a cluster that has only that record, or is down if that is nil.
func download(t *testing.T, k *Keeper, kept *v1alpha1.RunRecord) (name, content string) {
	t.Helper()
	client, err := cluster.New(&rest.Config{Host: apitest.Serve(t, func(r *http.Request) runtime.Object {
		switch {
		case kept == nil:
			return apitest.Refusal(apierrors.NewServiceUnavailable("down"))
		case strings.Contains(r.URL.Path, "/runrecords/"):
			return kept
		}
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, "migrate"))
	})}, "shop", nil)
	expect.NoError(t, err)
	d, err := k.Download(t.Context(), client, ofRunTwo)
	expect.NoError(t, err)
	var file strings.Builder
	expect.NoError(t, d.Write(&file))
	return d.Name, file.String()
}

const exact = "\x1b[31mred\xff\r\nno line break"

func TestADownloadIsTheMostThatIsToBeHadOfTheContainersBytes(t *testing.T) {
	cut := record.Text{Head: []byte("head"), Tail: []byte("tail\n"), Missing: 7}
	unsealed, crowded := recordWith(record.Text{Head: []byte(exact)}), recordWith(record.Text{Head: []byte(exact)})
	unsealed.Sealed, crowded.Status.OmittedLogs = false, 1
	for name, tc := range map[string]struct {
		kept          *v1alpha1.RunRecord
		onScreen      string
		ended         bool
		file, content string
	}{
		"a record":                    {recordWith(record.Text{Head: []byte(exact)}), "", false, "migrate-run-2.log", exact},
		"a record with a gap":         {recordWith(cut), "", false, "migrate-run-2-incomplete.log", "headtail\n"},
		"the gap was on the screen":   {recordWith(cut), "head\nmiddle\ntail\n", true, "migrate-run-2.log", "head\nmiddle\ntail\n"},
		"only the screen has it":      {recordWith(), "seen\n", true, "migrate-run-2.log", "seen\n"},
		"the screen had only a part":  {recordWith(record.Text{Head: []byte("seen\nmore\n")}), "seen\n", false, "migrate-run-2.log", "seen\nmore\n"},
		"nobody has it":               {recordWith(), "", false, "migrate-run-2-incomplete.log", "only in the status"},
		"a record that is not sealed": {unsealed, "", false, "migrate-run-2-incomplete.log", exact},
		"a record that lacks a log":   {crowded, "", false, "migrate-run-2-incomplete.log", exact},
		"an outage before its end":    {nil, "seen\n", false, "migrate-run-2-incomplete.log", "seen\n"},
		"an outage after it was read": {nil, "seen\n", true, "migrate-run-2.log", "seen\n"},
	} {
		k := &Keeper{}
		if pod := (follow.PodOfRun{Name: "p-2-1", Attempt: 1}); tc.onScreen != "" {
			screen := k.newReading(t.Context(), ofRunTwo)
			screen.Wrote(pod, []byte(tc.onScreen))
			if tc.ended {
				screen.Ended(pod)
				screen.noteEnd()
			}
		}
		file, content := download(t, k, tc.kept)
		expect.Equal(t, name, []string{file, content}, []string{tc.file, tc.content})
	}
}

func TestSeveralPodsHaveAFileEach(t *testing.T) {
	name, content := download(t, &Keeper{}, recordWith(record.Text{Head: []byte(exact)}, record.Text{Head: []byte("second\n")}, record.Text{Head: []byte("a\n"), Tail: []byte("z\n"), Missing: 1}))
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	expect.NoError(t, err)
	files := map[string]string{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		expect.NoError(t, err)
		files[file.Name] = string(content)
	}
	expect.Equal(t, "the name", name, "migrate-run-2-incomplete.zip")
	expect.Equal(t, "the files", files, map[string]string{
		"migrate-run-2-worker-0-a_b.log": exact, "migrate-run-2-worker-1-A_b.log": "second\n", "migrate-run-2-worker-2-c-incomplete.log": "a\nz\n",
		"MISSING.txt": "The record of pod p-2-1-w2 had no room for the middle of its log, which is missing after byte 2.\n",
	})
}

func TestOneWorkersDownloadHasWhatWasShownOfAll(t *testing.T) {
	k, ofOne := &Keeper{}, ofRunTwo
	screen := k.newReading(t.Context(), ofRunTwo)
	for _, index := range []string{"0", "1"} {
		screen.Wrote(follow.PodOfRun{Name: "p" + index, Index: index}, []byte("of "+index))
	}
	ofOne.Worker = "1"
	copies := k.copies(ofOne)
	expect.Equal(t, "the pods", len(copies), 1)
	expect.Equal(t, "the bytes", string(copies[0].bytes), "of 1")
}

func TestAReadingIsKeptUntilAnotherHasAsMuch(t *testing.T) {
	k, pod := &Keeper{}, follow.PodOfRun{Name: "p"}
	for _, step := range []struct {
		content string
		kept    int
	}{{"long", 4}, {"s", 5}, {"longer", 11}, {"", 6}} {
		ctx, leave := context.WithCancel(t.Context())
		k.newReading(ctx, ofRunTwo).Wrote(pod, []byte(step.content))
		leave()
		expect.Equal(t, "the bytes after "+step.content, k.size, step.kept)
	}
}
