package verbs

import (
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

const jobToAdopt = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: tidy}\nspec:\n"

func TestAdoptNeedsNoClusterAndKeepsStdoutForTheManifests(t *testing.T) {
	const theirs = "---\n" + jobToAdopt + "  managedBy: example.com/queue\n"
	stdout, stderr, code := offline(t, jobToAdopt+"  template: {}\n"+theirs, "adopt")
	expect.Equal(t, "the exit code", code, 0)
	expect.Equal(t, "stdout", stdout, jobToAdopt+"  managedBy: runengine.dev/manager\n  template: {}\n"+theirs)
	expect.Equal(t, "stderr", stderr, `Job "tidy" is left as it is: it is managed by "example.com/queue".`+"\n")
}

func TestAdoptPrintsNothingAfterAMistake(t *testing.T) {
	for want, args := range map[string][]string{"reading stdin: the document at line 7": {"adopt"}, "adopt <jobs.yaml": {"adopt", "jobs.yaml"}} {
		stdout, stderr, code := offline(t, jobToAdopt+"  template: {}\n---\n{", args...)
		expect.Equal(t, "the exit code", code, int(exitFailed))
		expect.Equal(t, "stdout", stdout, "")
		expect.Contains(t, "stderr", stderr, want)
	}
}
