//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/runengine/runengine/internal/testing/expect"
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

// curlVariables say where the cluster is, as the pages name that. Unlike kubectl, curl would ask a proxy for loopback.
func (ns *namespace) curlVariables() []string {
	ns.t.Helper()
	config := rest.CopyConfig(api.Config)
	ns.must(rest.LoadTLSFiles(config))
	file := filepath.Join(ns.t.TempDir(), "ca.crt")
	ns.must(os.WriteFile(file, config.CAData, 0o600))
	return []string{"SERVER=" + config.Host, "CA=" + file, "NAMESPACE=" + ns.name, "no_proxy=*"}
}

// wantPageServed is for the one verb that ends only when it is interrupted.
func (ns *namespace) wantPageServed(line string, variables []string) {
	ns.t.Helper()
	served := ns.serve("env", slices.Concat(variables, []string{"sh", "-ec", "exec " + line})...)
	page, err := execute(ns.ctx, "curl", "--silent", "--fail", "--noproxy", "*", served.address())
	ns.must(err)
	expect.Contains(ns.t, "the page", page, "<title>RunEngine</title>")
	served.signal(os.Interrupt).exits(0)
}

func TestKubectlCommandsOfEveryPageSucceed(t *testing.T) {
	t.Parallel()
	all, err := pages.Read(os.DirFS(repositoryRoot))
	expect.NoError(t, err)
	for _, page := range all {
		commands := slices.DeleteFunc(page.Commands(), func(command string) bool { return !pages.CallsCluster(command) })
		if page.Installs() || len(commands) == 0 {
			continue
		}
		t.Run(strings.TrimSuffix(filepath.Base(page.Path), ".md"), func(t *testing.T) {
			ns := parallel(t)
			variables := append(ns.curlVariables(), "KUBECONFIG="+ns.readerKubeconfig())
			for _, command := range commands {
				if strings.HasPrefix(command, "kubectl runengine ui") {
					ns.wantPageServed(command, variables)
					continue
				}
				output, err := execute(ns.ctx, "env", slices.Concat(variables, []string{"sh", "-ec", "cd " + repositoryRoot + "\n" + command})...)
				ns.must(err)
				t.Logf("%s\n%s", command, output)
			}
		})
	}
}
