// Package cluster holds the drivers of hack/cluster.sh, and this check of their settings.
package cluster

import (
	"os"
	"regexp"
	"testing"
)

func TestKindsNodeImageIsPinnedByDigest(t *testing.T) {
	config, err := os.ReadFile("kind.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`(?m)^  image: kindest/node:v[0-9.]+@sha256:[0-9a-f]{64}$`).Match(config) {
		t.Errorf("kind.yaml names no image with a digest, so an update of kind would change the Kubernetes under test:\n%s", config)
	}
}
