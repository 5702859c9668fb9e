package page

import (
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/page/action"
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	ofMigrate = "?namespace=shop&name=migrate"
	ofItsRun  = ofMigrate + "&uid=first&run=1"
)

var shownMigrate = "id=abcd1234&basis=" + predict.Basis(new(engineIn(v1alpha1.PhaseRunning, "migrate")), predict.Stop)

func withMigrate() *apiServer {
	return &apiServer{engines: []v1alpha1.RunEngine{engineIn(v1alpha1.PhaseRunning, "migrate")}}
}

func TestEachStartListensOnLoopbackWithATokenOfItsOwn(t *testing.T) {
	first, second := serve(t, &apiServer{}, Options{}), serve(t, &apiServer{}, Options{})
	if address := first.listener.Addr().(*net.TCPAddr); !address.IP.IsLoopback() {
		t.Errorf("it listens on %s", address)
	}
	if len(first.token) < 26 || first.token == second.token {
		t.Errorf("the tokens are %q and %q", first.token, second.token)
	}
}

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	api := withMigrate()
	v := serve(t, api, Options{})
	_, port, _ := net.SplitHostPort(v.listener.Addr().String())
	withToken := func(token string) func(*http.Request) {
		return func(r *http.Request) { r.URL.Path = strings.Replace(r.URL.Path, "/"+v.token, token, 1) }
	}
	withHost := func(host string) func(*http.Request) {
		return func(r *http.Request) { r.Host = host; r.Header.Set("Origin", "http://"+host) }
	}
	withOrigin := func(origin string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set("Origin", origin) }
	}
	for name, change := range map[string]func(*http.Request){
		"no token":                  withToken(""),
		"another token":             withToken("/" + strings.Repeat("A", len(v.token))),
		"a part of the token":       withToken("/" + v.token[:10]),
		"more than the token":       withToken("/" + v.token + "A"),
		"another host":              withHost("site.example:" + port),
		"a host that begins alike":  withHost("localhost.example:" + port),
		"a host with another port":  withHost("127.0.0.1:1"),
		"another origin":            withOrigin("http://site.example"),
		"an origin on another port": withOrigin("http://127.0.0.1:1"),
		"a hidden origin":           withOrigin("null"),
	} {
		for _, r := range []*http.Request{
			v.call(http.MethodGet, "", ""), v.call(http.MethodGet, "static/main.js", ""), v.call(http.MethodGet, "log.txt"+ofItsRun, ""),
			v.call(http.MethodPost, "do/stop"+ofMigrate, shownMigrate),
		} {
			change(r)
			if status, _, body := v.send(r); status != http.StatusForbidden || strings.Contains(body, v.token) {
				t.Errorf("%s: %s %s got %d: %s", name, r.Method, r.URL.Path, status, body)
			}
		}
	}
	unnamed := v.call(http.MethodPost, "do/stop"+ofMigrate, shownMigrate)
	unnamed.Header.Del("Origin")
	if status, _, _ := v.send(unnamed); status != http.StatusForbidden {
		t.Errorf("an action without an origin got %d", status)
	}
	if status, _, _ := v.send(v.call(http.MethodGet, "do/stop"+ofMigrate+"&"+shownMigrate, "")); status != http.StatusMethodNotAllowed {
		t.Errorf("an action by GET got %d", status)
	}
	if calls := api.callsWith("/migrate"); len(calls) > 0 {
		t.Fatalf("refused requests led to %v", calls)
	}

	own := v.call(http.MethodPost, "do/stop"+ofMigrate, shownMigrate)
	withHost("localhost:" + port)(own)
	if status, _, body := v.send(own); status != http.StatusOK {
		t.Errorf("the page's own action got %d: %s", status, body)
	}
	expect.Eventually(t, "its write", func() error { return expect.That(len(api.callsWith(http.MethodPatch)) == 1, "there is none") })
}

func TestReadOnlyRefusesEveryActionOnTheServer(t *testing.T) {
	api := withMigrate()
	v := serve(t, api, Options{ReadOnly: true})
	for name := range action.All {
		for _, r := range []*http.Request{v.call(http.MethodGet, "ask/"+name+ofMigrate, ""), v.call(http.MethodPost, "do/"+name+ofMigrate, shownMigrate)} {
			if status, _, body := v.send(r); status != http.StatusForbidden || !strings.Contains(body, "--read-only") {
				t.Errorf("%s got %d: %s", r.URL.Path, status, body)
			}
		}
	}
	if calls := api.callsWith("/migrate"); len(calls) > 0 {
		t.Errorf("the cluster got %v", calls)
	}
}

func TestNoAddressIsPassedOnToTheAPIServer(t *testing.T) {
	api := withMigrate()
	v := serve(t, api, Options{})
	for _, address := range []string{
		"api/v1/namespaces/shop/secrets", "apis/apps/v1/secrets", "static/..%2Ftemplates%2Fframe.html", "ask/secrets" + ofMigrate,
		"ask/stop?namespace=shop&name=../secrets", "ask/stop?namespace=shop/secrets&name=a", "ask/stop?name=secrets",
		"log.txt?namespace=shop&name=rr/secrets&uid=a&run=1", "file?namespace=shop&name=..%2Fsecrets&path=a&uid=a&run=1", "ask/freeze?namespace=a/secrets",
		"log?namespace=shop&name=a&uid=a,secrets&run=1",
	} {
		if status, _, body := v.send(v.call(http.MethodGet, address, "")); status != http.StatusNotFound {
			t.Errorf("%s got %d: %s", address, status, body)
		}
	}
	if calls := api.callsWith("secrets"); len(calls) > 0 {
		t.Errorf("the cluster got %v", calls)
	}
}

func TestEveryAnswerHasAStrictPolicy(t *testing.T) {
	v := serve(t, withMigrate(), Options{})
	for _, address := range []string{"", "static/main.js", "ask/stop" + ofMigrate, "absent", "../"} {
		_, header, _ := v.send(v.call(http.MethodGet, address, ""))
		policy := header.Get("Content-Security-Policy")
		for _, rule := range []string{"default-src 'none'", "script-src 'self';", "connect-src 'self';", "frame-ancestors 'none'", "require-trusted-types-for 'script'"} {
			if !strings.Contains(policy, rule) || strings.Contains(policy, "unsafe") {
				t.Errorf("%q has the policy %q, want %s", address, policy, rule)
			}
		}
		if header.Get("Referrer-Policy") != "no-referrer" || header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Cache-Control") != "no-store" {
			t.Errorf("%q has the headers %v", address, header)
		}
	}
}

func TestNoAssetNamesAnotherSite(t *testing.T) {
	names, err := fs.Glob(assets, "*/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("there are no assets: %v", err)
	}
	elsewhere := regexp.MustCompile(`https?://|["'(]//`)
	for _, name := range names {
		content, err := fs.ReadFile(assets, name)
		expect.NoError(t, err)
		if elsewhere.MatchString(strings.ReplaceAll(string(content), `xmlns="http://www.w3.org/2000/svg"`, "")) {
			t.Errorf("%s names another site", name)
		}
	}
}

func TestARunnersFileIsSavedAndNeverShown(t *testing.T) {
	w := httptest.NewRecorder()
	beginDownload(w, "a\"\r\nb.html")
	if got := w.Header().Get("Content-Type") + ", " + w.Header().Get("Content-Disposition"); got != `application/octet-stream, attachment; filename="a\" b.html"` {
		t.Errorf("the headers are %s", got)
	}
}
