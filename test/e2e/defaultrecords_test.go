//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestStoppedRunKeepsAllItsLinesAndFilesWithNoOptionSet(t *testing.T) {
	ns := parallel(t)
	const script = `trap 'exit 143' TERM; echo kept >/results/note; for i in $(seq 3000); do echo "migrated row $i of the table orders"; done; while :; do sleep 0.2; done`
	engine := ns.submit(ns.shellEngine("long", script).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Files = &v1alpha1.FilesSpec{Path: "/results"} }))
	ns.awaitLog(ns.awaitPodName(engine), "row 3000 ")
	ns.plugin("stop", "long").exits(0, "Stopped")

	var want strings.Builder
	for line := range 3000 {
		fmt.Fprintf(&want, "migrated row %d of the table orders\n", line+1)
	}
	expect.Equal(t, "logs", ns.plugin("logs", "long").exits(0), want.String())
	folder := t.TempDir()
	ns.plugin("files", "long", "--to", folder).exits(0)
	note, err := os.ReadFile(filepath.Join(folder, "note"))
	ns.must(err)
	expect.Equal(t, "the file", string(note), "kept\n")
}

func TestLogOfAFailedHookOutlastsTheRollbacksHook(t *testing.T) {
	ns := parallel(t)
	release := hookRelease("shop")
	ns.must(ns.helm(release, []string{"--wait"}))
	ns.wantHelmError(ns.helm(release, ns.hookMigration("schema-42", say("no such table"), exit(3)), []string{"--rollback-on-failure"}), "pre-upgrade hooks failed")
	ns.wantServedSchema("schema-41")

	history := ns.plugin("history", "shop-migrate").exits(0)
	expect.Contains(t, "history", history, "AlreadyDone")
	failed := regexp.MustCompile(`schema-42 +Failed +RunnerFailed .*(rr/\S+)`).FindStringSubmatch(history)
	if failed == nil {
		t.Fatalf("the history lacks the failure:\n%s", history)
	}
	expect.Equal(t, "logs", ns.plugin("logs", failed[1]).exits(0), readyLine+"no such table\n")
}
