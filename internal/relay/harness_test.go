package relay

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr/funcr"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/certtest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// elsewhere is the environment's proxy, and where redirects lead. No test may reach it.
var (
	elsewhere      string
	callsElsewhere atomic.Int32
)

func TestMain(m *testing.M) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { callsElsewhere.Add(1) }))
	defer server.Close()
	elsewhere = server.URL
	// Go reads these once.
	for name, value := range map[string]string{"HTTPS_PROXY": elsewhere, "NO_PROXY": "", "no_proxy": ""} {
		os.Setenv(name, value)
	}
	m.Run()
}

// A bench is a relay with a clock that stands still, and a stand-in for the API server. The integration suite has the real one.
// The stand-in takes each token USER.ANYTHING, and has the engine work, whose manager claims a request at once.
type bench struct {
	t       *testing.T
	options Options
	routes  http.Handler

	mu     sync.Mutex
	now    time.Time
	calls  []*http.Request
	logged []string
	// instead answers the calls for which it returns true.
	instead func(http.ResponseWriter, *http.Request) bool
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b, files := &bench{t: t, now: time.Now()}, certtest.Write(t, t.TempDir(), 365*day)
	pair, err := tls.LoadX509KeyPair(files.Certificate, files.Key)
	expect.NoError(t, err)
	api := httptest.NewUnstartedServer(http.HandlerFunc(b.serveAPI))
	api.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
	api.StartTLS()
	t.Cleanup(api.Close)
	b.options = Options{
		// Go asks no proxy for 127.0.0.1 or localhost, but does for this spelling.
		APIServer: strings.Replace(api.URL, "127.0.0.1", "LOCALHOST", 1), APIServerCA: files.Certificate,
		EventsPerDay: DefaultEventsPerDay, Patience: expect.Timeout,
		Now: func() (now time.Time) { b.locked(func() { now = b.now }); return now },
		Log: funcr.NewJSON(func(line string) { b.locked(func() { b.logged = append(b.logged, line) }) }, funcr.Options{}),
	}
	b.restart()
	return b
}

func (b *bench) restart() {
	h, err := newHandler(b.options)
	expect.NoError(b.t, err)
	b.routes = h.routes()
}

func (b *bench) locked(do func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
}

func (b *bench) pass(d time.Duration) { b.locked(func() { b.now = b.now.Add(d) }) }

func (b *bench) apiCalls() (calls []*http.Request) {
	b.locked(func() { calls = slices.Clone(b.calls) })
	return calls
}

func (b *bench) log() (text string) {
	b.locked(func() { text = strings.Join(b.logged, "\n") })
	return text
}

// on answers the calls with that method, whose path has that part.
func (b *bench) on(method, part string, answer http.HandlerFunc) {
	b.locked(func() {
		earlier := b.instead
		b.instead = func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method == method && strings.Contains(r.URL.Path, part) {
				answer(w, r)
				return true
			}
			return earlier != nil && earlier(w, r)
		}
	})
}

func sending[T any](object T) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(object)
	}
}

func failing(err *apierrors.StatusError) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		status := err.Status()
		status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(int(status.Code))
		sending(status)(w, r)
	}
}

func work() *v1alpha1.RunEngine {
	return &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: "work"}, Spec: v1alpha1.RunEngineSpec{Parameters: []v1alpha1.Parameter{{Name: "TENANT", Pattern: "[a-z]+"}}}}
}

func (b *bench) serveAPI(w http.ResponseWriter, r *http.Request) {
	var instead func(http.ResponseWriter, *http.Request) bool
	b.locked(func() { b.calls, instead = append(b.calls, r.Clone(context.Background())), b.instead })
	user, _, good := strings.Cut(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), ".")
	switch last := path.Base(r.URL.Path); {
	case instead != nil && instead(w, r):
	case !good:
		failing(apierrors.NewUnauthorized("Unauthorized"))(w, r)
	case last == "selfsubjectreviews":
		sending(authenticationv1.SelfSubjectReview{Status: authenticationv1.SelfSubjectReviewStatus{UserInfo: authenticationv1.UserInfo{Username: user}}})(w, r)
	case last == "work":
		sending(work())(w, r)
	case r.Method == http.MethodPost:
		w.Header().Set("Content-Type", "application/json")
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	case last == "runrequests":
		sending(v1alpha1.RunRequestList{})(w, r)
	default:
		sending(v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: last}, Status: v1alpha1.RunRequestStatus{Run: 1}})(w, r)
	}
}

const (
	alertsPath = "/namespaces/shop/engines/work/alertmanager?TENANT=labels.tenant"
	noAlerts   = `{"alerts": []}`
)

func (b *bench) alerts(tenants ...string) string {
	var alerts []string
	for _, tenant := range tenants {
		alerts = append(alerts, fmt.Sprintf(`{"status": "firing", "fingerprint": %q, "startsAt": %q, "labels": {"tenant": %[1]q}}`, tenant, b.options.Now().Format(time.RFC3339)))
	}
	return `{"alerts": [` + strings.Join(alerts, ",") + `]}`
}

func newCall(token, target string, body io.Reader) *http.Request {
	call := httptest.NewRequest(http.MethodPost, target, body)
	if token != "" {
		call.Header.Set("Authorization", "Bearer "+token)
	}
	return call
}

func (b *bench) send(call *http.Request) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	b.routes.ServeHTTP(recorder, call)
	return recorder
}

func (b *bench) post(token, body string) *httptest.ResponseRecorder {
	return b.send(newCall(token, alertsPath, strings.NewReader(body)))
}

// statusFrom is for a call that asks for nothing. The address is only what the handler is told.
func (b *bench) statusFrom(address int, token string) int {
	call := newCall(token, alertsPath, strings.NewReader(noAlerts))
	call.RemoteAddr = fmt.Sprintf("[2001:db8::%x]:1", address)
	return b.send(call).Code
}

func wantAnswer(t *testing.T, got *httptest.ResponseRecorder, status int, words ...string) {
	t.Helper()
	expect.Equal(t, "the status of "+got.Body.String(), got.Code, status)
	expect.Contains(t, "the answer", got.Body.String(), words...)
}
