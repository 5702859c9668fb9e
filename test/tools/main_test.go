// Package tools tests the tools' program against a real API server, each tool under its own ClusterRole.
package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/test/internal/controlplane"
)

var (
	adminConfig *rest.Config
	admin       kubernetes.Interface
	// program takes its working directory for the container's root.
	program string
)

func TestMain(m *testing.M) {
	if err := runWithControlPlane(context.Background(), m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithControlPlane(ctx context.Context, m *testing.M) (err error) {
	scratch, err := os.MkdirTemp("", "runengine-tools-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	program = filepath.Join(scratch, "tools")
	if output, err := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w -X main.root=.", "-o", program, "../../cmd/tools").CombinedOutput(); err != nil {
		return fmt.Errorf("building the tools: %w: %s", err, output)
	}

	env, err := controlplane.Start(controlplane.Options{WithoutCRD: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	adminConfig = env.Config
	admin, err = kubernetes.NewForConfig(adminConfig)
	if err != nil {
		return err
	}
	kubectl, err := controlplane.NewKubectl(env, scratch)
	if err != nil {
		return err
	}
	if _, err := kubectl.Run(ctx, "", "create", "-f", "../../config/rbac/tools.yaml"); err != nil {
		return err
	}
	m.Run()
	return nil
}
