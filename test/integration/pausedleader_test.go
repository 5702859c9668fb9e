//go:build unix

package integration

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// The leader is stopped at the worst moment: its write to the engine has succeeded, and
// all that is left to do is to create the pod.
func TestPausedLeaderDoesNotRepeatARunThatCameAndWent(t *testing.T) {
	w := newWorld(t)
	w.manager.stop()
	w.grant(coordinationv1.Resource("leases"), "get", "list", "create", "update")
	w.grant(corev1.Resource("events"), "create")

	leader := exec.CommandContext(t.Context(), buildManager(t), "--leader-elect", "--leader-election-namespace", w.namespace,
		"--watch-namespaces", w.namespace, "--health-probe-bind-address", "0")
	var log strings.Builder
	leader.Stderr = &log
	paused := make(chan error, 1)
	var pausing atomic.Bool
	var creates atomic.Int32
	leader.Args = append(leader.Args, "--kubeconfig", w.proxy(func(made *http.Request) {
		if made.Method == http.MethodPost && strings.HasSuffix(made.URL.Path, "/pods") {
			creates.Add(1)
		}
		if made.Method == http.MethodPatch && strings.Contains(made.URL.Path, "/runengines/") && !pausing.Swap(true) {
			paused <- freeze(leader.Process.Pid)
		}
	}))
	w.must(leader.Start())
	e := w.apply(plain.Cleanup(v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}))
	w.eventually("the leader to claim the engine", func() bool { return len(paused) > 0 })
	w.must(<-paused)

	w.manager.elects = true
	w.manager.start()
	w.awaitGone(e.complete(1))

	w.must(leader.Process.Signal(syscall.SIGCONT))
	exited := make(chan error, 1)
	go func() { exited <- leader.Wait() }()
	w.eventually("the former leader to exit", func() bool { return len(exited) > 0 })
	expect.Equal(t, "the former leader's end", fmt.Sprint(<-exited), "exit status 1")
	expect.Contains(t, "the log", log.String(), "leader election lost")
	expect.Equal(t, "pods that it created", creates.Load(), 0)
	e.expectRunners("1.1")
}

// freeze returns once the process has stopped.
func freeze(pid int) error {
	if err := syscall.Kill(pid, syscall.SIGSTOP); err != nil {
		return err
	}
	_, err := syscall.Wait4(pid, nil, syscall.WUNTRACED, nil)
	return err
}

// proxy returns a kubeconfig for the manager's user. Each answer is held until answered returns.
func (w *world) proxy(answered func(*http.Request)) string {
	target, err := url.Parse(managerConfig.Host)
	w.must(err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(managerConfig)
	w.must(err)
	proxy.ModifyResponse = func(response *http.Response) error { answered(response.Request); return nil }
	server := httptest.NewServer(proxy)
	w.t.Cleanup(server.Close)

	path := filepath.Join(w.t.TempDir(), "kubeconfig")
	w.must(clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"proxy": {Server: server.URL}},
		Contexts:       map[string]*clientcmdapi.Context{"proxy": {Cluster: "proxy"}},
		CurrentContext: "proxy",
	}, path))
	return path
}
