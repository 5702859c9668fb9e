//go:build e2e

package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func askForFiles(spec *v1alpha1.RunEngineSpec) { spec.Files = &v1alpha1.FilesSpec{Path: "/results"} }

func (ns *namespace) saved(folder, name string) []byte {
	ns.t.Helper()
	content, err := os.ReadFile(filepath.Join(folder, name))
	ns.must(err)
	return content
}

func TestRunSavesLargeFilesOfAFailedRunWhosePodIsDeleted(t *testing.T) {
	ns := parallel(t)
	const script = `mkdir /results/raw; head -c 4000000 /dev/urandom > /results/raw/data; sha256sum < /results/raw/data; exit 3`
	out := t.TempDir()
	checksum := ns.plugin("run", "-f", ns.file(ns.shellEngine("load", script).Spec(askForFiles).Cleanup(deleteAtOnce)), "--files-to", out).exits(3, "Saved 1 file")
	expect.Equal(t, "checksum", fmt.Sprintf("%x  -\n", sha256.Sum256(ns.saved(out, "raw/data"))), checksum)
	ns.plugin("files", "load", "--to", out).exits(125, `"raw/data" (no room in 320 KiB)`)
}

func TestRunSavesWhatARunnerWritesWhenItIsStopped(t *testing.T) {
	ns := parallel(t)
	const script = `trap 'echo partial > /results/sum; exit 143' TERM; echo ready; while :; do sleep 0.2; done`
	out := t.TempDir()
	run := ns.plugin("run", "-f", ns.file(ns.shellEngine("load", script).Spec(askForFiles)), "--files-to", out).shows(readyLine)
	expect.Equal(t, "stdout", run.signal(os.Interrupt).exits(130, "Saved 1 file"), readyLine)
	expect.Equal(t, "sum", string(ns.saved(out, "sum")), "partial\n")
}

func TestFilesComeFromThePodAndThenFromTheRecord(t *testing.T) {
	ns := parallel(t)
	const script = `printf '\0\377' > /results/small; head -c 1000000 /dev/urandom > /results/large; ln -s /etc/passwd /results/link`
	engine := ns.submit(ns.shellEngine("load", script).Spec(askForFiles).Spec(withRecord))
	empty := ns.plugin("run", "-f", ns.file(ns.shellEngine("idle", "true").Spec(askForFiles)), "--files-to", t.TempDir())
	ns.awaitOutcome(engine, 1, completed)
	fromPod, fromRecord := t.TempDir(), t.TempDir()
	ns.plugin("files", "load", "--to", fromPod).exits(0, "Saved 2 files from pod", "links")
	ns.delete(engine)
	ns.awaitGone(engine)
	ns.plugin("files", "load", "--run", "1", "--to", fromRecord).exits(0, "Saved 1 file from record", `"large"`, "belongs on a volume")
	if small := []byte{0, 0xff}; !bytes.Equal(ns.saved(fromPod, "small"), small) || !bytes.Equal(ns.saved(fromRecord, "small"), small) {
		t.Error("the small file has changed")
	}
	expect.Equal(t, "logs", ns.plugin("logs", "load").exits(0), "")
	empty.exits(0, "the folder is empty")
	ns.plugin("files", "idle", "--to", fromPod).exits(125, "the folder is empty")
}
