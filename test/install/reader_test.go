//go:build e2e

package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/testing/expect"
)

// A reader follows the docs in a folder that has only dist/, with a namespace of its own as kubectl's default.
type reader struct {
	t         *testing.T
	shell     shell
	namespace string
}

// newReader begins a test on a cluster without RunEngine.
func newReader(t *testing.T) reader {
	t.Helper()
	r := reader{t: t, shell: built.shell.in(t.TempDir()).with("KUBECACHEDIR=" + t.TempDir())}
	r.must(os.CopyFS(filepath.Join(r.shell.dir, "dist"), os.DirFS(built.dist)))
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "reader-"}}
	r.must(api.Create(t.Context(), namespace))
	r.namespace = namespace.Name
	r = r.as("")
	r.removeRunEngine()
	t.Cleanup(func() {
		if t.Failed() {
			state, err := r.shell.run(context.Background(), "kubectl get pods --all-namespaces; kubectl get runengines --output yaml")
			t.Log(state, err)
		}
	})
	return r
}

// as returns the reader with only the rights of that user, or with the administrator's if it is empty.
func (r reader) as(user string, groups ...string) reader {
	r.t.Helper()
	config := api.Kubeconfig.DeepCopy()
	current := config.Contexts[config.CurrentContext]
	current.Namespace = r.namespace
	config.AuthInfos[current.AuthInfo].Impersonate, config.AuthInfos[current.AuthInfo].ImpersonateGroups = user, groups
	file := filepath.Join(r.t.TempDir(), "kubeconfig")
	r.must(clientcmd.WriteToFile(*config, file))
	r.shell = r.shell.with("KUBECONFIG=" + file)
	return r
}

func (r reader) inCheckout() reader {
	r.shell = r.shell.in(checkout)
	return r
}

// step runs a part of a story, and ends the story if it fails.
func (r reader) step(name string, part func(reader)) {
	r.t.Helper()
	if !r.t.Run(name, func(t *testing.T) { part(reader{t, r.shell, r.namespace}) }) {
		r.t.FailNow()
	}
}

// follow runs the block of the docs that has the excerpt.
func (r reader) follow(excerpt string) string {
	r.t.Helper()
	output, err := r.shell.follow(r.t.Context(), excerpt)
	r.must(err)
	r.t.Logf("%s …\n%s", excerpt, output)
	return output
}

func (r reader) run(script string) string {
	r.t.Helper()
	output, err := r.shell.run(r.t.Context(), script)
	r.must(err)
	return output
}

func (r reader) try(script string) error {
	_, err := r.shell.run(r.t.Context(), script)
	return err
}

func (r reader) refused(script, because string) error {
	if err := r.try(script); err == nil || !strings.Contains(err.Error(), because) {
		return errors.Join(fmt.Errorf("%s was not refused with %q", script, because), err)
	}
	return nil
}

func (r reader) write(file, text string) {
	r.t.Helper()
	r.must(os.WriteFile(filepath.Join(r.shell.dir, file), []byte(text), 0o600))
}

func (r reader) readCheckout(file string) string {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(checkout, file))
	r.must(err)
	return string(text)
}

func (r reader) get(namespace, name string, into client.Object) error {
	return api.Get(r.t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, into)
}

func (r reader) must(err error) {
	r.t.Helper()
	expect.NoError(r.t, err)
}
