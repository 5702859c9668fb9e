package tools

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

// patient keeps a busy machine from failing a check.
const patient = " --every 10ms --timeout 1m"

func serve(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

// A service answers each check with the status that the test gives it, and holds it until then.
type service struct {
	url      string
	statuses chan int
}

func newService(t *testing.T) service {
	statuses := make(chan int)
	return service{statuses: statuses, url: serve(t, func(out http.ResponseWriter, request *http.Request) {
		select {
		case status := <-statuses:
			out.WriteHeader(status)
		case <-request.Context().Done():
		}
	})}
}

func (s service) answer(to *container, statuses ...int) {
	to.t.Helper()
	for _, status := range statuses {
		select {
		case s.statuses <- status:
		case <-to.ended:
			to.t.Fatalf("the watch has ended early:\n%s", to.read("log"))
		}
	}
}

func TestAGuardStartsAfterItsFirstPassAndTripsOnFailuresInARow(t *testing.T) {
	w, checkout := newWorld(t), newService(t)
	g := w.start("watch-http "+checkout.url+"/healthz --failures 3"+patient, asGuard, withoutToken)

	checkout.answer(g, 503, 503, 503, 503, 404)
	expect.Equal(t, "started before a pass", g.logs("fails: status 404").hasStarted(), false)
	expect.Equal(t, "the termination message after the probe", g.message(), "")

	checkout.answer(g, 200)
	checkout.answer(g.starts(), 500, 500, 204, 500, 500, 502)
	g.fails("/healthz failed 3 times in a row: status 502 Bad Gateway")
	expect.Equal(t, "started after it has tripped", g.hasStarted(), false)
}

func TestAGuardThatTakesOverTripsWithoutAFirstPass(t *testing.T) {
	w, checkout := newWorld(t), newService(t)
	g := w.start("watch-http "+checkout.url+" --failures 2"+patient, asGuard, withoutToken, func(c *container) { c.env["RUNENGINE_GUARD_RESUMES"] = "true" })
	checkout.answer(g, 503, 502)
	g.fails("failed 2 times in a row: status 502 Bad Gateway")
	expect.Equal(t, "started", g.hasStarted(), false)
}

func TestAGuardExitsZeroOnSIGTERM(t *testing.T) {
	w, checkout := newWorld(t), newService(t)
	for _, first := range []int{503, 200} {
		g := w.start("watch-http "+checkout.url+" --every 1h --timeout 1m", asGuard, withoutToken)
		checkout.answer(g, first)
		expect.Equal(t, "the termination message", g.logs(fmt.Sprint("status ", first)).signal(syscall.SIGTERM).exits(0).message(), "")
	}
	inACheck := w.start("watch-http "+checkout.url+patient, asGuard, withoutToken)
	checkout.answer(inACheck, 200)
	inACheck.starts().signal(syscall.SIGTERM).exits(0)
}

func TestARestartedGuardChecksAnew(t *testing.T) {
	w, checkout := newWorld(t), newService(t)
	words := "watch-http " + checkout.url + " --every 1h --timeout 1m"
	first := w.start(words, asGuard, withoutToken)
	checkout.answer(first, 200)
	first.starts().signal(syscall.SIGKILL).exits(exitKilled)

	second := w.start(words, asGuard, withoutToken, func(c *container) { c.root = first.root })
	checkout.answer(second, 503)
	expect.Equal(t, "started", second.logs("fails").hasStarted(), false)
}

func TestAWatchAsAStep(t *testing.T) {
	w, checkout := newWorld(t), newService(t)
	for _, c := range []struct {
		flags    string
		statuses []int
		failure  string
	}{
		{"", []int{503, 503, 200}, ""},
		{"--within 1ns", []int{503}, "did not pass within 1ns: status 503"},
		{"--for 1ns", []int{200}, ""},
		{"--for 1h", []int{200, 200, 500}, "failed: status 500"},
		// Failures that have begun are seen through, so it cannot pass with no check that has.
		{"--for 1ns --failures 3", []int{500, 500, 200}, ""},
		{"--for 1ns --failures 3", []int{500, 500, 500}, "3 times in a row"},
		{"--dry-run", []int{503}, ""},
	} {
		watch := w.start("watch-http "+checkout.url+patient+" "+c.flags, withoutToken)
		checkout.answer(watch, c.statuses...)
		if c.failure == "" {
			watch.exits(0)
		} else {
			watch.fails(c.failure)
		}
	}

	stopped := w.start("watch-http "+checkout.url+patient+" --for 1h", withoutToken)
	checkout.answer(stopped, 200)
	stopped.signal(syscall.SIGTERM).exits(exitStopped)
	w.start("watch-http "+checkout.url+" --for 1h --timeout 1ms", withoutToken).fails("no answer within 1ms")
}

func TestWatchHTTPJudgesTheAnswerAndQuotesNoSecret(t *testing.T) {
	w := newWorld(t)
	var followed atomic.Bool
	address := serve(t, func(out http.ResponseWriter, request *http.Request) {
		switch request.URL.Path {
		case "/moved":
			http.Redirect(out, request, "/elsewhere", http.StatusFound)
		case "/elsewhere":
			followed.Store(true)
		case "/broken":
			panic(http.ErrAbortHandler)
		default:
			fmt.Fprintf(out, "hunter2 host=%s key=%s", request.Host, request.Header.Get("X-Key"))
		}
	})
	once := func(words string) *container {
		return w.start("watch-http --for 1ns"+patient+" "+address+words, withoutToken, withEnv("KEY", "a --b $(c)"))
	}

	once("/ -H X-Key:$(KEY) --contains key=$(KEY)").exits(0)
	once("/ -H Host:shop.example --contains host=shop.example").exits(0)
	once("/moved --status 200 --status 302").exits(0)
	for words, reason := range map[string]string{
		"/moved":                     "status 302",
		"/?key=hunter2 --status 204": "status 200",
		"/ --contains healthy":       "the body lacks",
		"/broken?key=hunter2":        "EOF",
	} {
		if failed := once(words).fails(reason); strings.Contains(failed.message()+failed.read("log"), "hunter2") {
			t.Errorf("%s gives away a secret: %s", words, failed.read("log"))
		}
	}
	expect.Equal(t, "a redirect was followed", followed.Load(), false)
}

func TestWatchHTTPTrustsOnlyAKnownAuthority(t *testing.T) {
	w := newWorld(t)
	server := httptest.NewTLSServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") != "Bearer sesame" {
			out.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	authority, token := filepath.Join(t.TempDir(), "ca.crt"), filepath.Join(t.TempDir(), "token")
	w.must(os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	w.must(os.WriteFile(token, []byte("sesame\n"), 0o600))

	words, files := "watch-http --for 1ns "+server.URL+patient, []option{withoutToken, withEnv("CA", authority), withEnv("TOKEN", token)}
	w.start(words, files...).fails("certificate")
	w.start(words+" --ca-file $(TOKEN)", files...).fails("has no certificate")
	w.start(words+" --ca-file $(CA)", files...).fails("status 401")
	w.start(words+" --ca-file $(CA) --token-file $(TOKEN)", files...).exits(0)
}

func (w *world) setReady(ready int) {
	w.t.Helper()
	w.patchCart(fmt.Sprintf(`{"status":{"replicas":3,"readyReplicas":%d}}`, ready), "status")
}

func TestWatchReadyCountsReadyPods(t *testing.T) {
	w := worldWithPods(t, "watch-ready", 2)
	w.createPod("slow", unready)
	w.createPod("runner", ownPod)
	w.createDeployment("cart", 3)
	w.setReady(2)
	w.createDeployment("idle", 0)

	const once = "watch-ready --for 1ns" + patient + " "
	for _, subject := range []string{"deployment/cart", "-l app=cart"} {
		w.start(once+subject, readOnly).fails("2 of 3 pods are ready, and 3 must be")
		w.start(once + subject + " --min 67%").fails("and 3 must be")
		w.start(once + subject + " --min 66%").exits(0)
		w.start(once + subject + " --min 2").exits(0)
		w.start(once + subject + " --dry-run").exits(0).logs("2 of 3 pods are ready")
	}
	w.start(once + "deployment/idle").fails("scaled to 0")
	for _, nothing := range []string{"statefulset/cart", "replicaset/cart", "-l app=crat", "-l app=crat --dry-run"} {
		w.start(once + nothing).fails("nothing matches")
	}
}

func TestWatchReadyAsAGuardOutlastsWhatIsInItsWay(t *testing.T) {
	w := newWorld(t)
	var lose atomic.Bool
	flaky := through(func(c *call) {
		if lose.CompareAndSwap(true, false) {
			c.answer.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		c.forward()
	})
	g := w.start("watch-ready deployment/cart"+patient, asGuard, flaky).logs("runengine-tool-watch-ready")
	w.bind("watch-ready", w.user())
	g.logs("nothing matches")
	w.createDeployment("cart", 3)
	w.setReady(3)
	g.starts()

	lose.Store(true)
	expect.Eventually(t, "a call to be lost", func() error { return expect.That(!lose.Load(), "none was made") })
	w.setReady(1)
	g.fails("deployment/cart", "1 of 3 pods are ready")
}
