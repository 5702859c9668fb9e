//go:build e2e

package e2e

import (
	"context"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// installPlugin puts the plugin where kubectl finds it, under the name of its completer too.
func installPlugin(ctx context.Context, dir string) error {
	program := filepath.Join(dir, "kubectl-runengine")
	compile := command(ctx, "go", "build", "-ldflags=-s -w", "-o", program, repositoryRoot+"/cmd/kubectl-runengine")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	if err := os.Symlink(program, filepath.Join(dir, "kubectl_complete-runengine")); err != nil {
		return err
	}
	return os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// invocation is one "kubectl runengine". kubectl replaces itself with the plugin, so signals reach that.
type invocation struct {
	ns             *namespace
	command        *exec.Cmd
	stdout, stderr sharedText
}

type sharedText struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (s *sharedText) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.text.Write(data)
}

func (s *sharedText) String() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.text.String()
}

// plugin starts the plugin and does not wait for it.
func (ns *namespace) plugin(args ...string) *invocation {
	ns.t.Helper()
	return ns.preparePlugin(args...).start()
}

func (ns *namespace) preparePlugin(args ...string) *invocation {
	ctx, cancel := context.WithTimeout(ns.t.Context(), expect.Timeout)
	ns.t.Cleanup(cancel)
	i := &invocation{ns: ns, command: command(ctx, "kubectl", append([]string{"runengine", "--namespace", ns.name}, args...)...)}
	i.command.Stdout, i.command.Stderr = &i.stdout, &i.stderr
	return i
}

// under has a program such as nohup start the plugin.
func (i *invocation) under(program string) *invocation {
	i.ns.t.Helper()
	path, err := exec.LookPath(program)
	i.ns.must(err)
	i.command.Path, i.command.Args = path, append([]string{program}, i.command.Args...)
	return i
}

func (i *invocation) start() *invocation {
	i.ns.t.Helper()
	i.ns.must(i.command.Start())
	return i
}

// exits waits for the plugin, and checks its exit code and what it said on stderr. It returns stdout.
func (i *invocation) exits(code int, saying ...string) string {
	t := i.ns.t
	t.Helper()
	err := i.command.Wait()
	t.Logf("%s\n%s%.4000s", strings.Join(i.command.Args, " "), &i.stderr, &i.stdout)
	if i.command.ProcessState.ExitCode() != code {
		t.Fatalf("the plugin ended with %v, want exit code %d", err, code)
	}
	expect.Contains(t, "stderr", i.stderr.String(), saying...)
	return i.stdout.String()
}

// shows waits for text on either stream.
func (i *invocation) shows(text string) *invocation {
	i.ns.t.Helper()
	expect.Eventually(i.ns.t, "the plugin to show "+text, func() error {
		shown := i.stderr.String() + i.stdout.String()
		return expect.That(strings.Contains(shown, text), "it has shown %q", shown)
	})
	return i
}

func (i *invocation) signal(signal os.Signal) *invocation {
	i.ns.t.Helper()
	i.ns.must(i.command.Process.Signal(signal))
	return i
}

// file saves an engine after any other documents.
func (ns *namespace) file(builder enginetest.EngineBuilder, documents ...string) string {
	ns.t.Helper()
	manifest, err := yaml.Marshal(builder.Build())
	ns.must(err)
	name := filepath.Join(ns.t.TempDir(), "engine.yaml")
	ns.must(os.WriteFile(name, []byte(strings.Join(append(documents, string(manifest)), "\n---\n")), 0o600))
	return name
}

// relay stands between a client and the API server. While it is locked it lets nobody connect.
type relay struct {
	sync.Mutex
	server      string
	connections []net.Conn
}

func (ns *namespace) startRelay() *relay {
	ns.t.Helper()
	server, err := url.Parse(api.Config.Host)
	ns.must(err)
	listener, err := new(net.ListenConfig).Listen(ns.ctx, "tcp", "127.0.0.1:0")
	ns.must(err)
	ns.t.Cleanup(func() { listener.Close() })
	r := &relay{server: "https://" + listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(ns.ctx, "tcp", server.Host)
			if err != nil {
				near.Close()
				continue
			}
			r.Lock()
			r.connections = append(r.connections, near, far)
			r.Unlock()
			go pipe(near, far)
			go pipe(far, near)
		}
	}()
	return r
}

func pipe(from, to net.Conn) {
	defer to.Close()
	_, _ = io.Copy(to, from) // Either end going away is the end of both.
}

func (r *relay) outage(meanwhile func()) {
	r.Lock()
	defer r.Unlock()
	for _, connection := range r.connections {
		connection.Close()
	}
	meanwhile()
}
