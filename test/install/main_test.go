//go:build e2e

// Package install follows docs/operations/install.md, docs/operations/security.md and docs/guides/alerts.md on a real kubelet.
// Run it with "make test-install".
//
// Each test begins by removing RunEngine from the cluster, so they run one at a time, on a cluster of their own.
package install

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/runengine/runengine/test/internal/cluster"
)

var (
	api   *cluster.Cluster
	docs  *manual
	built *artifacts
)

func TestMain(m *testing.M) {
	if err := runSuite(context.Background(), m); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL:", err)
		os.Exit(1)
	}
}

func runSuite(ctx context.Context, m *testing.M) (err error) {
	api, err = cluster.Connect(apiextensionsv1.AddToScheme)
	if err != nil {
		return err
	}
	docs, err = readManual("docs/operations/install.md", "docs/operations/security.md", "docs/guides/alerts.md")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "runengine-install-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	built, err = buildArtifacts(ctx, dir)
	if err != nil {
		return err
	}

	if m.Run() != 0 {
		return errors.New("some tests failed")
	}
	if filtered := flag.Lookup("test.run").Value.String()+flag.Lookup("test.skip").Value.String() != ""; filtered {
		return nil
	}
	return docs.unused()
}
