// Package gitops tests config/gitops and docs/guides/gitops.md with kubectl and its
// built-in Kustomize. Run it through hack/envtest.sh, which provides both.
//
// What kstatus and the Argo CD health check make of each status is tested in
// test/integration, where a manager writes them.
package gitops

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/internal/testing/expect"
)

const root = "../.."

// files are the contents of a folder, by path.
type files map[string]string

// kustomize builds a folder that also has a copy of config/gitops, as gitops/.
func kustomize(t *testing.T, folder files) string {
	t.Helper()
	dir := t.TempDir()
	expect.NoError(t, os.CopyFS(filepath.Join(dir, "gitops"), os.DirFS(filepath.Join(root, "config", "gitops"))))
	for name, content := range folder {
		path := filepath.Join(dir, name)
		expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		expect.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return output(t, exec.CommandContext(t.Context(), "kubectl", "kustomize", dir))
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return string(stdout)
}

// decode returns the objects of one kind in a stream of manifests, and fails if there are none.
func decode[T any](t *testing.T, manifests, kind string) []T {
	t.Helper()
	var objects []T
	for manifest := range strings.SplitSeq(manifests, "\n---\n") {
		var header metav1.TypeMeta
		expect.NoError(t, yaml.Unmarshal([]byte(manifest), &header))
		if header.Kind == kind {
			var object T
			expect.NoError(t, yaml.UnmarshalStrict([]byte(manifest), &object))
			objects = append(objects, object)
		}
	}
	if len(objects) == 0 {
		t.Fatalf("no %s in:\n%s", kind, manifests)
	}
	return objects
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(content)
}
