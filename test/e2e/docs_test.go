//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/runengine/runengine/test/internal/expect"
	"github.com/runengine/runengine/test/internal/pages"
)

const repositoryRoot = "../.."

// readerKubeconfig writes a kubeconfig whose default namespace is the test's.
func (ns *namespace) readerKubeconfig() string {
	ns.t.Helper()
	config := api.Kubeconfig.DeepCopy()
	config.Contexts[config.CurrentContext].Namespace = ns.name
	file := filepath.Join(ns.t.TempDir(), "kubeconfig")
	ns.must(clientcmd.WriteToFile(*config, file))
	return file
}

func TestKubectlCommandsOfEveryPageSucceed(t *testing.T) {
	t.Parallel()
	all, err := pages.Read(os.DirFS(repositoryRoot))
	expect.NoError(t, err)
	for _, page := range all {
		commands := slices.DeleteFunc(page.Commands(), func(command string) bool { return !pages.IsKubectl(command) })
		if page.Installs() || len(commands) == 0 {
			continue
		}
		t.Run(strings.TrimSuffix(filepath.Base(page.Path), ".md"), func(t *testing.T) {
			ns := parallel(t)
			config := ns.readerKubeconfig()
			for _, command := range commands {
				output, err := execute(ns.ctx, "env", "KUBECONFIG="+config, "sh", "-ec", "cd "+repositoryRoot+"\n"+command)
				ns.must(err)
				t.Logf("%s\n%s", command, output)
			}
		})
	}
}
