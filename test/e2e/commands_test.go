//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/runengine/runengine/internal/testing/expect"
)

// command is a program that can find no cluster but the suite's.
func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+api.Path, "KUBECACHEDIR="+scratch, "KUBERC=off")
	return cmd
}

// execute returns a program's standard output.
func execute(ctx context.Context, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, expect.Timeout)
	defer cancel()
	var complaints strings.Builder
	cmd := command(ctx, program, args...)
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s%s", program, strings.Join(args, " "), err, output, complaints.String())
	}
	return string(output), err
}

func (ns *namespace) tryKubectl(args ...string) (string, error) {
	return execute(ns.ctx, "kubectl", append([]string{"--namespace", ns.name}, args...)...)
}

// kubectl logs what it prints, so that -v shows a test as its user would see it.
func (ns *namespace) kubectl(args ...string) string {
	ns.t.Helper()
	output, err := ns.tryKubectl(args...)
	ns.must(err)
	ns.t.Logf("kubectl %s\n%s", strings.Join(args, " "), output)
	return output
}
