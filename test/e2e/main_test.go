//go:build e2e

// Package e2e tests the deployed manager on a real kubelet. Run it with "make test-e2e".
//
// A test begins with parallel(t), or with exclusive(t) if it disturbs the manager or
// the node. Both give it a namespace of its own, whose methods are the harness.
package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
)

var (
	// scratch holds the plugin and kubectl's cache.
	scratch string

	api       *cluster.Cluster
	clientset kubernetes.Interface

	// suiteLabel tells this invocation's namespaces from those of an interrupted one.
	suiteLabel = map[string]string{"e2e.runengine.dev/suite": rand.String(8)}
)

func TestMain(m *testing.M) {
	if err := runSuite(context.Background(), m); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL:", err)
		os.Exit(1)
	}
}

func runSuite(ctx context.Context, m *testing.M) (err error) {
	if err := connect(); err != nil {
		return err
	}
	scratch, err = os.MkdirTemp("", "runengine-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// An interrupted suite may have left either of them stopped.
	if err := errors.Join(resumeKubelet(ctx), startManager(ctx)); err != nil {
		return err
	}
	if err := installPlugin(ctx, scratch); err != nil {
		return fmt.Errorf("building the plugin: %w", err)
	}
	if m.Run() != 0 {
		return errors.Join(errors.New("some tests failed"), checkManagerHealth(ctx))
	}
	return errors.Join(awaitNamespacesGone(ctx), checkManagerHealth(ctx))
}

func connect() (err error) {
	api, err = cluster.Connect()
	if err == nil {
		clientset, err = kubernetes.NewForConfig(api.Config)
	}
	return err
}

// awaitNamespacesGone shows that no state a test ended in was a trap.
func awaitNamespacesGone(ctx context.Context) error {
	return expect.Poll(ctx, "the suite's namespaces to go", func() error {
		var left corev1.NamespaceList
		if err := api.List(ctx, &left, client.MatchingLabels(suiteLabel)); err != nil {
			return err
		}
		return expect.That(len(left.Items) == 0, "%v remain", names(left.Items))
	})
}
