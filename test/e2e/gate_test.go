//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/runengine/runengine/internal/testing/apitest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

// gate stands before the API server, on loopback. It takes one token, which a kubeconfig's helper reads from a file.
type gate struct {
	ns                     *namespace
	kubeconfig, credential string

	mu    sync.Mutex
	token int
	// dropping loses the answer to the next write, and the token with it.
	dropping bool
	// writes are those that the API server has stored.
	writes []string
}

func (ns *namespace) startGate() *gate {
	ns.t.Helper()
	folder := ns.t.TempDir()
	g := &gate{ns: ns, kubeconfig: filepath.Join(folder, "kubeconfig"), credential: filepath.Join(folder, "credential")}
	target, err := url.Parse(api.Config.Host)
	ns.must(err)
	transport, err := rest.TransportFor(api.Config)
	ns.must(err)
	proxy := &httputil.ReverseProxy{
		Transport: transport, FlushInterval: -1, ModifyResponse: g.noteAnswer, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(target); r.Out.Header.Del("Authorization") },
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+g.presentToken() {
			apitest.Write(w, apitest.Refusal(apierrors.NewUnauthorized("the token has expired")))
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	ns.t.Cleanup(server.Close)
	g.renew()
	helper := &clientcmdapi.ExecConfig{APIVersion: credentialVersion, Command: "cat", Args: []string{g.credential}, InteractiveMode: clientcmdapi.NeverExecInteractiveMode}
	ns.must(clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: "gate", Contexts: map[string]*clientcmdapi.Context{"gate": {Cluster: "gate", AuthInfo: "gate"}},
		Clusters: map[string]*clientcmdapi.Cluster{"gate": {Server: server.URL, InsecureSkipTLSVerify: true}}, AuthInfos: map[string]*clientcmdapi.AuthInfo{"gate": {Exec: helper}},
	}, g.kubeconfig))
	return g
}

const credentialVersion = "client.authentication.k8s.io/v1"

func (g *gate) presentToken() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return fmt.Sprint("token-", g.token)
}

func (g *gate) noteAnswer(answer *http.Response) error {
	call := answer.Request
	if call.Method == http.MethodGet || !strings.HasPrefix(call.URL.Path, "/apis/runengine.dev/") || answer.StatusCode >= http.StatusMultipleChoices {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.writes = append(g.writes, call.Method+" "+strings.Split(call.URL.Path, "/")[6])
	if !g.dropping {
		return nil
	}
	g.dropping, g.token = false, g.token+1
	return errors.New("the answer is dropped")
}

// expire returns the writes so far, and has the answer to the next one dropped.
func (g *gate) expire() (writes []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	writes, g.writes, g.dropping, g.token = g.writes, nil, true, g.token+1
	return writes
}

// renew is a new login.
func (g *gate) renew() {
	g.ns.t.Helper()
	g.ns.must(os.WriteFile(g.credential+".new", fmt.Appendf(nil, `{"apiVersion":%q,"kind":"ExecCredential","status":{"token":%q}}`, credentialVersion, g.presentToken()), 0o600))
	g.ns.must(os.Rename(g.credential+".new", g.credential))
}

// submit answers the open question with a token that has expired, and then with one that expires as the answer is lost.
func (g *gate) submit(tab *browser.Tab, says string, writes ...string) {
	g.ns.t.Helper()
	g.expire()
	tab.Press("dialog [type=submit]").Shows("dialog .failure", "Nothing was done", "Log in again")
	g.renew()
	tab.Press("dialog [type=submit]").Shows("dialog .progress", "Finding out whether this was done")
	tab.Shows(".doubt.working", "does not accept your credentials")
	g.renew()
	tab.Await("!document.querySelector('dialog[open]')")
	tab.Shows("#toast", says, "nothing was done twice")
	expect.Equal(g.ns.t, "the writes for "+says, g.expire(), writes)
	g.renew()
}

func (g *gate) confirm(tab *browser.Tab, action, says string, writes ...string) {
	g.ns.t.Helper()
	tab.Press(buttonTo(action)).Await("document.querySelector('dialog[open]')")
	g.submit(tab, says, writes...)
}
