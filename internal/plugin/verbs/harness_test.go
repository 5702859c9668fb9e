package verbs

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/runengine/runengine/internal/testing/apitest"
)

// offline runs a command line that can reach no cluster.
func offline(t *testing.T, stdin string, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errOut strings.Builder
	streams := genericiooptions.IOStreams{In: strings.NewReader(stdin), Out: &out, ErrOut: &errOut}
	// With no kubeconfig at all, client-go would try localhost.
	code = Main(t.Context(), append([]string{"kubectl-runengine", "--kubeconfig", os.DevNull + "/none"}, args...), streams, "test")
	return out.String(), errOut.String(), code
}

// against runs a command line in the namespace shop of a server.
func against(t *testing.T, answer func(*http.Request) runtime.Object, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	return offline(t, "", append([]string{"--kubeconfig", kubeconfigFor(t, answer)}, args...)...)
}

// kubeconfigFor has the contexts test, which is current, and prod.
func kubeconfigFor(t *testing.T, answer func(*http.Request) runtime.Object) string {
	t.Helper()
	path, config := filepath.Join(t.TempDir(), "kubeconfig"), `{current-context: test, clusters: [{name: c, cluster: {server: "`+apitest.Serve(t, answer)+`"}}],
		contexts: [{name: test, context: {cluster: c, namespace: shop}}, {name: prod, context: {cluster: c, namespace: shop}}]}`
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
