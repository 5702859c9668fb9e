//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

// wantEveryLineOrItsGap is for a runner that counts to last. A gap can begin or end within a line.
func (i *invocation) wantEveryLineOrItsGap(last int) {
	t := i.ns.t
	t.Helper()
	var whole strings.Builder
	for number := 1; number <= last; number++ {
		fmt.Fprintln(&whole, number)
	}
	got, warnings := i.stdout.String(), i.stderr.String()
	if got == whole.String() {
		return
	}
	same := 0
	for same < min(len(got), whole.Len()) && got[same] == whole.String()[same] {
		same++
	}
	around := got[max(same-20, 0):min(same+20, len(got))]
	for _, quoted := range regexp.MustCompile(`the line "(\d+)"`).FindAllStringSubmatch(warnings, -1) {
		if quoted[1] != "1" && strings.Contains(around, quoted[1]+"\n") {
			return
		}
	}
	t.Fatalf("no warning names the gap in %q", around)
}

func TestARotatedLogHasEveryLineOrAWarningThatNamesTheGap(t *testing.T) {
	ns := parallel(t)
	// On the node the first part is 11 MiB, and so due for a rotation.
	const script = `echo 1; until [ -e /dev/shm/first ]; do sleep 0.2; done; seq 2 250000
until [ -e /dev/shm/second ]; do sleep 0.2; done; seq 250001 251000`
	run := ns.plugin("run", "long", "--image", busyboxImage, "--", "sh", "-c", script).shows("attempt 1")
	pod := ns.awaitPodName(ns.stored("long"))
	ns.kubectl("exec", pod, "--", "touch", "/dev/shm/first")
	expect.Eventually(t, "the node to rotate the log", func() error {
		start, err := ns.tryKubectl("logs", pod, "--limit-bytes=2")
		return errors.Join(err, expect.That(start != "1\n", "it has not"))
	})
	ns.kubectl("exec", pod, "--", "touch", "/dev/shm/second")
	run.exits(0, "was rotated by the node")
	run.wantEveryLineOrItsGap(251000)
}

func TestABurstAtTheExitHasEveryLineOrAWarningThatNamesTheGap(t *testing.T) {
	ns := parallel(t)
	run := ns.plugin("run", "burst", "--image", busyboxImage, "--", "seq", "1", "40000")
	run.exits(0)
	run.wantEveryLineOrItsGap(40000)
}
