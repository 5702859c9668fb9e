// Package schema tests the installed CRD against a real API server.
package schema

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/controlplane"
)

var (
	moduleRoot   string
	adminKubectl controlplane.Kubectl
	// server sends bytes as they are, with no client-side decoding in the way.
	server rest.Interface
	// installed is the engines' CRD as the API server holds it.
	installed apiextensionsv1.CustomResourceDefinition

	kubernetesMinor uint
)

func TestMain(m *testing.M) {
	if err := runWithControlPlane(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithControlPlane(m *testing.M) (err error) {
	moduleRoot, err = controlplane.ModuleRoot()
	if err != nil {
		return err
	}
	env, err := controlplane.Start(controlplane.Options{WithoutCRD: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	kubernetesMinor, err = controlplane.MinorVersion(env.Config)
	if err != nil {
		return err
	}

	dir, err := os.MkdirTemp("", "runengine-schema-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	adminKubectl, err = controlplane.NewKubectl(env, dir, "--namespace", "default")
	if err != nil {
		return err
	}

	config := rest.CopyConfig(env.Config)
	config.WarningHandler = rest.NoWarnings{}
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	server = clients.RESTClient()

	if err := install(); err != nil {
		return err
	}
	m.Run()
	return nil
}

// install does what the README says, and waits until kubectl can see the result.
func install() error {
	if _, err := kubectl("", "apply", "-k", filepath.Join(moduleRoot, "config", "crd")); err != nil {
		return err
	}
	applied, err := kubectl("", "get", "crd/runengines.runengine.dev", "-o", "json")
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal([]byte(applied), &installed); err != nil {
		return fmt.Errorf("parse the installed CRD: %w", err)
	}
	return expect.Poll(context.Background(), "kubectl to know the CRD", func() error {
		if _, err := kubectl("", "get", "runengines,runrecords,runlocks,runmarkers,runrequests,runfreezes"); err != nil {
			return err
		}
		_, err := kubectl("", "explain", "runengine")
		return err
	})
}

func kubectl(stdin string, args ...string) (string, error) {
	return adminKubectl.Run(context.Background(), stdin, args...)
}

func mustKubectl(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	stdout, err := kubectl(stdin, args...)
	expect.NoError(t, err)
	return stdout
}
