//go:build e2e

package e2e

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

// junitCases gives each test case as its name, followed by the elements that it holds.
func (ns *namespace) junitCases(file string) (cases []string, whole string) {
	ns.t.Helper()
	data, err := os.ReadFile(file)
	ns.must(err)
	var report struct {
		Cases []struct {
			Name  string                       `xml:"name,attr"`
			Parts []struct{ XMLName xml.Name } `xml:",any"`
		} `xml:"testsuite>testcase"`
	}
	ns.must(xml.Unmarshal(data, &report))
	for _, c := range report.Cases {
		words := []string{c.Name}
		for _, part := range c.Parts {
			words = append(words, part.XMLName.Local)
		}
		cases = append(cases, strings.Join(words, ", "))
	}
	return cases, string(data)
}

func TestAJUnitReportIsWrittenOnEveryEnding(t *testing.T) {
	ns := parallel(t)
	file := filepath.Join(t.TempDir(), "report.xml")
	wantCases := func(want ...string) string {
		t.Helper()
		cases, whole := ns.junitCases(file)
		expect.Equal(t, "test cases", cases, want)
		return whole
	}
	const script = `printf '%s ]]>\033[2J\377\n' "$WHO"
echo '{"kind":"RunReport","steps":[{"name":"inject","state":"Passed"},{"name":"hold","state":"Failed"}]}' > /dev/termination-log; exit 3`
	manifest := ns.file(ns.engine("tested").Image(busyboxImage).Command("sh", "-c", script).Env("WHO", "file").Spec(threeSteps))
	steps := []string{"inject", "hold, failure", "verify, skipped", "outcome and cleanup, failure, system-out"}

	expect.Equal(t, "stdout", ns.plugin("run", "-f", manifest, "--env", "WHO=flag", "--junit", file).exits(3), "flag ]]>\x1b[2J\xff\n")
	expect.Contains(t, "report", wantCases(steps...), "flag ]]&gt;", "RunnerFailed")
	ns.plugin("wait", "absent", "--junit", file).exits(125)
	expect.Contains(t, "report", wantCases("outcome and cleanup, error"), "there is no engine absent")
	ns.plugin("restart", "tested", "--follow", "--junit", file).exits(3)
	wantCases(steps...)

	run := ns.plugin("run", "-f", ns.file(ns.engine("long", untilStopped)), "--junit", file).shows(readyLine)
	// This is what a plugin that is killed would leave.
	wantCases("outcome and cleanup, error")
	run.signal(os.Interrupt).exits(130)
	expect.Contains(t, "report", wantCases("outcome and cleanup, failure, system-out"), "StopRequested", "got SIGTERM")
}
