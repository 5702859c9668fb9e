//go:build e2e

package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/runengine/runengine/test/internal/expect"
)

// wantEveryLineOrItsGap is for a runner that counts to last.
func (i *invocation) wantEveryLineOrItsGap(last int) {
	t := i.ns.t
	t.Helper()
	previous := 0
	for line := range strings.Lines(i.stdout.String()) {
		number, err := strconv.Atoi(strings.TrimSpace(line))
		if err != nil || number <= previous {
			t.Fatalf("%q follows %d", line, previous)
		}
		if number > previous+1 {
			expect.Contains(t, "stderr", i.stderr.String(), fmt.Sprintf(`before the line "%d"`, number))
		}
		previous = number
	}
	expect.Equal(t, "the last line", previous, last)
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
		return expect.That(!strings.HasPrefix(ns.kubectl("logs", pod, "--limit-bytes=2"), "1\n"), "it has not")
	})
	ns.kubectl("exec", pod, "--", "touch", "/dev/shm/second")
	run.exits(0, "was rotated by the node")
	run.wantEveryLineOrItsGap(251000)
}
