package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/relay"
	"github.com/runengine/runengine/internal/testing/certtest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// testRelay is the real relay, in this process. It keeps its port across restarts.
type testRelay struct {
	w           *world
	options     relay.Options
	certificate certtest.Files
	socket      *os.File
	url         string
	log         sharedLog
	stop        func()
	// ahead is how far its clock is, in nanoseconds.
	ahead atomic.Int64
}

func (w *world) addRelay() *testRelay {
	w.t.Helper()
	folder := w.t.TempDir()
	r := &testRelay{w: w, certificate: certtest.Write(w.t, folder, 24*time.Hour)}
	r.options = relay.Options{
		APIServer: managerConfig.Host, APIServerCA: filepath.Join(folder, "ca.crt"), Certificate: r.certificate.Certificate, Key: r.certificate.Key,
		EventsPerDay: relay.DefaultEventsPerDay, Patience: expect.Timeout, Log: zap.New(zap.WriteTo(&r.log)),
		Now: func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) },
	}
	w.must(os.WriteFile(r.options.APIServerCA, managerConfig.CAData, 0o600))
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	w.must(err)
	defer listener.Close()
	r.url = "https://" + listener.Addr().String()
	r.socket, err = listener.File()
	w.must(err)
	r.start()
	w.t.Cleanup(func() {
		r.stop()
		r.socket.Close()
		// That is how each ServiceAccount's token begins.
		expect.Equal(w.t, "the lines of the relay's log that have a token", r.log.count("eyJhbGci"), 0)
	})
	return r
}

func (r *testRelay) start() {
	listener, err := net.FileListener(r.socket)
	r.w.must(err)
	ctx, cancel := context.WithCancel(r.w.ctx)
	ended, options := make(chan error), r.options
	go func() { ended <- relay.Serve(ctx, listener, options) }()
	r.stop = func() {
		cancel()
		r.w.must(<-ended)
	}
}

func (r *testRelay) restart() {
	r.stop()
	r.start()
}

// awaitMore waits until the log has the words in one more line than it has now.
func (r *testRelay) awaitMore(words string) {
	r.w.t.Helper()
	before := r.log.count(words)
	r.w.eventually("the relay to log "+words, func() bool { return r.log.count(words) > before })
}

func (l *sharedLog) count(words string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(filter(l.lines, func(line string) bool { return strings.Contains(line, words) }))
}

// A sender is a ServiceAccount that posts to one path of a relay.
type sender struct {
	r           *testRelay
	user, token string
	path        string
}

// sender has only these rights, and posts alerts for the engine that most tests have.
func (r *testRelay) sender(name string, rules ...rbacv1.PolicyRule) sender {
	w := r.w
	w.t.Helper()
	meta := metav1.ObjectMeta{Name: name}
	account, token := &corev1.ServiceAccount{ObjectMeta: meta}, &authenticationv1.TokenRequest{}
	w.create(account)
	w.must(admin.SubResource("token").Create(w.ctx, account, token))
	w.create(&rbacv1.Role{ObjectMeta: meta, Rules: rules})
	w.create(&rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: name}, Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Name: name}}})
	s := sender{r: r, user: "system:serviceaccount:" + w.namespace + ":" + name, token: token.Status.Token, path: "work/alertmanager?TENANT=labels.tenant"}
	w.eventually(name+"'s role to take effect", func() bool {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: s.user, ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: w.namespace, Verb: rules[0].Verbs[0], Group: rules[0].APIGroups[0], Resource: rules[0].Resources[0],
		}}}
		w.must(admin.Create(w.ctx, review))
		return review.Status.Allowed
	})
	return s
}

// rulesOf reads a role from a file under config/.
func (w *world) rulesOf(file, name string) []rbacv1.PolicyRule {
	w.t.Helper()
	for document := range strings.SplitSeq(w.readConfig(file), "\n---\n") {
		var role rbacv1.Role
		w.must(yaml.Unmarshal([]byte(document), &role))
		if role.Name == name && len(role.Rules) > 0 {
			return role.Rules
		}
	}
	w.t.Fatalf("%s has no role %s", file, name)
	return nil
}

func (r *testRelay) starter() sender {
	r.w.t.Helper()
	return r.sender("starter", r.w.rulesOf("rbac/user_roles.yaml", "runengine-starter")...)
}

func (s sender) to(path string) sender {
	s.path = path
	return s
}

func (s sender) url() string {
	return fmt.Sprintf("%s/namespaces/%s/engines/%s", s.r.url, s.r.w.namespace, s.path)
}

// alert is as both Alertmanager's API and its webhook have it.
type alert struct {
	Status      string            `json:"status,omitempty"`
	Fingerprint string            `json:"fingerprint,omitempty"`
	Labels      map[string]string `json:"labels"`
	StartsAt    time.Time         `json:"startsAt"`
	EndsAt      time.Time         `json:"endsAt,omitzero"`
}

var anHourAgo = time.Now().Add(-time.Hour)

func firing(tenant string) alert {
	return alert{Status: "firing", Fingerprint: tenant, Labels: map[string]string{"alertname": "StaleIndex", "tenant": tenant}, StartsAt: anHourAgo}
}

func (a alert) since(start time.Time) alert {
	a.StartsAt = start
	return a
}

// heard is the relay's answer.
type heard struct {
	w      *world
	status int
	text   string
}

// post may be called from any goroutine. A failure is an answer with no status.
func (s sender) post(alerts ...alert) heard {
	body, _ := json.Marshal(map[string][]alert{"alerts": alerts})
	return s.postBody(string(body))
}

func (s sender) postBody(body string) heard {
	w := s.r.w
	call, _ := http.NewRequestWithContext(w.ctx, http.MethodPost, s.url(), strings.NewReader(body))
	call.Header.Set("Authorization", "Bearer "+s.token)
	response, err := s.r.certificate.Client(w.t).Do(call)
	if err != nil {
		return heard{w, 0, err.Error()}
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return heard{w, response.StatusCode, string(text)}
}

func (h heard) is(status int, words ...string) {
	h.w.t.Helper()
	if h.status != status {
		h.w.t.Fatalf("the relay answered %d, want %d: %s", h.status, status, h.text)
	}
	expect.Contains(h.w.t, "the answer", h.text, words...)
}

func (w *world) requestsForEvents() []v1alpha1.RunRequest {
	w.t.Helper()
	var list v1alpha1.RunRequestList
	w.must(admin.List(w.ctx, &list, client.InNamespace(w.namespace), client.HasLabels{v1alpha1.LabelEvent}))
	return list.Items
}

func (w *world) expectRequestsForEvents(want int) {
	w.t.Helper()
	expect.Equal(w.t, "the requests for events", len(w.requestsForEvents()), want)
}
