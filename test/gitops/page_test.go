package gitops

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/controlplane"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// newShell starts an API server, and returns a shell whose kubectl reaches only that.
func newShell(t *testing.T) func(script string) string {
	t.Helper()
	env, err := controlplane.Start(controlplane.Options{})
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, env.Stop()) })
	user, err := env.AddUser(envtest.User{Name: "reader", Groups: []string{"system:masters"}}, nil)
	expect.NoError(t, err)
	kubeconfig, err := user.KubeConfig()
	expect.NoError(t, err)
	dir := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "kubeconfig"), kubeconfig, 0o600))

	return func(script string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), "sh", "-ec", script)
		command.Dir = root
		command.Env = append(os.Environ(), "KUBECONFIG="+filepath.Join(dir, "kubeconfig"), "KUBECACHEDIR="+dir)
		return output(t, command)
	}
}

func TestCommandsOfThePageDoWhatItSays(t *testing.T) {
	shell := newShell(t)
	shell("kubectl create namespace argocd; kubectl create -f - <<EOF" + argoSettings + "EOF")
	for _, block := range shellBlock.FindAllStringSubmatch(read(t, root+"/docs/guides/gitops.md"), -1) {
		// Helm waits for a run, so the e2e suite has its command.
		if !strings.HasPrefix(block[1], "helm ") {
			shell(block[1])
		}
	}

	expectHealthCheckAdded(t, shell("kubectl get configmap argocd-cm -n argocd -o yaml"))

	spec := decode[v1alpha1.RunEngine](t, shell("kubectl get re staging-migrate -o yaml"), v1alpha1.Kind)[0].Spec
	runner := spec.Template.Spec.Containers[0]
	expect.Equal(t, "runID", spec.RunID, "schema-42")
	expect.Equal(t, "image", runner.Image, "busybox:1.36")
	expect.Equal(t, "variables", runner.Env, []corev1.EnvVar{{Name: "LOG_LEVEL", Value: "debug"}})
	shell("kubectl get serviceaccount/" + spec.Template.Spec.ServiceAccountName + " configmap/" + runner.EnvFrom[0].ConfigMapRef.Name)
}
