//go:build e2e

package e2e

import (
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestOutputNameIsWhatKubectlAndTheVerbsTake(t *testing.T) {
	ns := parallel(t)
	const name = "runengine.runengine.dev/named"
	expect.Equal(t, "run", ns.plugin("run", "named", "--image", busyboxImage, "--detach", "-o", "name", "--", "true").exits(0, "created"), name+"\n")
	expect.Equal(t, "wait", ns.plugin("wait", name, "-o", "name").exits(0, "Completed"), name+"\n")
	expect.Contains(t, "kubectl get", ns.kubectl("get", name), "Completed")
}

func TestOutputTemplatesPickFieldsAndKeepTheExitCode(t *testing.T) {
	ns := parallel(t)
	ns.plugin("run", "picked", "--image", busyboxImage, "--detach", "--", "sh", "-c", "exit 7").exits(0)
	expect.Equal(t, "wait", ns.plugin("wait", "picked", "-o", "jsonpath={.status.phase} {.status.exitCode}").exits(7), "Failed 7")
	expect.Equal(t, "status", ns.plugin("status", "picked", "-o", "go-template={{if eq .status.run 1}}first{{end}}").exits(0), "first")

	ns.plugin("restart", "picked", "-o", "jsonpath={.status").exits(125, "error parsing jsonpath")
	expect.Equal(t, "generation after a bad template", ns.stored("picked").Generation, 1)
}
