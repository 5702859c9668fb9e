package readiness

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/rest"
)

// inspect returns the message, and the calls that the stand-in API server got.
func inspect(t *testing.T, limit time.Duration, serve http.HandlerFunc, edit func(*corev1.Pod, *corev1.HTTPGetAction)) (string, []*http.Request) {
	t.Helper()
	var calls []*http.Request
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls = append(calls, r)
		serve(w, r)
	}))
	inspector, err := NewInspector(&rest.Config{Host: server.URL, BearerToken: "token"})
	if err != nil {
		t.Fatal(err)
	}
	inspector.timeout = limit

	probe := &corev1.HTTPGetAction{Path: "/ready", Port: intstr.FromInt32(8080)}
	container := &corev1.Container{
		Ports:          []corev1.ContainerPort{{Name: "admin", ContainerPort: 9000}},
		ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: probe}},
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"}}
	if edit != nil {
		edit(pod, probe)
	}
	message := inspector.Inspect(t.Context(), pod, container)
	server.Close()
	return message, calls
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func TestOnlyTheNamesOfFailingChecksArePublished(t *testing.T) {
	for body, want := range map[string]string{
		`{"status":"DOWN","checks":[{"name":"db","status":"DOWN","data":{"url":"secret"}},{"name":"ok","status":"UP"}]}`:        "failing checks: db",
		`{"outcome":"DOWN","checks":[{"name":"old\u001b[2J","state":"DOWN"}]}`:                                                  "failing checks: old�[2J",
		`{"status":"DOWN","components":{"db":{"status":"DOWN","components":{"a":{"status":"DOWN"}}},"mq":{"status":"DOWN"}}}`:   "failing checks: db/a, mq",
		`{"checks":[` + strings.Repeat(`{"name":"x","status":"DOWN"},`, 6) + `{}]}`:                                             "failing checks: x, x, x, x, x and 1 more",
		`{"kind":"Status","status":"Failure","message":"error trying to reach service: dial tcp: connect: connection refused"}`: messageRefused,
		`{"kind":"Status","message":"secret"}`: messageUnreachable,
		`{"status":"DOWN","error":"secret"}`:   messageOther,
		`password=secret`:                      messageOther,
	} {
		if got, _ := inspect(t, time.Minute, answer(http.StatusServiceUnavailable, body), nil); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
	if got, _ := inspect(t, time.Minute, answer(http.StatusForbidden, `{"kind":"Status"}`), nil); got != messageForbidden {
		t.Errorf("without the right: %q", got)
	}
}

func TestACallGoesToTheNamedPortWithoutTheProbesHeaders(t *testing.T) {
	_, calls := inspect(t, time.Minute, answer(http.StatusOK, ""), func(_ *corev1.Pod, probe *corev1.HTTPGetAction) {
		probe.Port, probe.Scheme, probe.Path = intstr.FromString("admin"), corev1.URISchemeHTTPS, "q/health/?full=1"
		probe.HTTPHeaders = []corev1.HTTPHeader{{Name: "X-Probe", Value: "1"}}
	})
	const want = "/api/v1/namespaces/shop/pods/https:web:9000/proxy/q/health/?full=1"
	if len(calls) != 1 || calls[0].RequestURI != want || calls[0].Header.Get("X-Probe") != "" {
		t.Errorf("got %+v, want one call for %s", calls, want)
	}
}

func TestAProbeThatCouldLeaveThePodIsNotSent(t *testing.T) {
	edits := []func(*corev1.Pod, *corev1.HTTPGetAction){
		func(pod *corev1.Pod, _ *corev1.HTTPGetAction) { pod.Spec.HostNetwork = true },
		func(_ *corev1.Pod, probe *corev1.HTTPGetAction) { probe.Host = "localhost" },
		func(_ *corev1.Pod, probe *corev1.HTTPGetAction) { probe.Port = intstr.FromString("unknown") },
	}
	for _, path := range []string{"..", "/a/../../b", "/%2e%2e/b", "/%252e%252e/b", "/a%2f..%2fb", `/..\b`, "//localhost/b", "http://localhost/b", "/%zz"} {
		edits = append(edits, func(_ *corev1.Pod, probe *corev1.HTTPGetAction) { probe.Path = path })
	}
	for i, edit := range edits {
		if got, calls := inspect(t, time.Minute, answer(http.StatusOK, ""), edit); len(calls) > 0 || !strings.Contains(got, "not inspected") {
			t.Errorf("edit %d: got %q after %d calls", i, got, len(calls))
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	got, calls := inspect(t, time.Minute, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/elsewhere", http.StatusFound) }, nil)
	if len(calls) != 1 || got != messageOther {
		t.Errorf("got %q after %d calls", got, len(calls))
	}
}

func TestAnEndlessBodyIsCutOff(t *testing.T) {
	endless := func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = fmt.Fprint(w, strings.Repeat(" ", 4096))
		}
	}
	if got, _ := inspect(t, time.Minute, endless, nil); got != messageOther {
		t.Errorf("got %q", got)
	}
}

func TestAHangTimesOut(t *testing.T) {
	hang := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	if got, _ := inspect(t, 10*time.Millisecond, hang, nil); got != messageTimeout {
		t.Errorf("got %q", got)
	}
}
