package relay

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

var requests = schema.GroupResource{Resource: "runrequests"}

func TestAMistakenCallCostsTheAPIServerNothing(t *testing.T) {
	b := newBench(t)
	for _, row := range []struct {
		method, authorization, target string
		status                        int
		words                         string
	}{
		{"POST", "", alertsPath, 401, "no bearer token"},
		{"POST", "Bearer ", alertsPath, 401, "no bearer token"},
		{"POST", "Bearer ann.a b", alertsPath, 401, "no bearer token"},
		{"POST", "Basic ann.a", alertsPath, 401, "no bearer token"},
		{"GET", "Bearer ann.a", alertsPath, 405, "only POST"},
		{"POST", "Bearer ann.a", "/namespaces/shop/engines/work/other", 400, "no such path"},
		{"POST", "Bearer ann.a", "/namespaces/shop/engines/..%2F..%2Fsecrets/cloudevents", 400, "does not allow"},
		{"POST", "Bearer ann.a", "/namespaces/Shop/engines/work/cloudevents", 400, "does not allow"},
		{"POST", "Bearer ann.a", alertsPath + "&DRY=false", 400, "parameter DRY from no known field"},
	} {
		call := newCall("", row.target, iotest.ErrReader(errors.New("the body was read")))
		call.Method = row.method
		call.Header.Set("Authorization", row.authorization)
		got := b.send(call)
		wantAnswer(t, got, row.status, row.words)
		expect.Equal(t, "the headers", []string{got.Header().Get("Content-Type"), got.Header().Get("X-Content-Type-Options"), got.Header().Get("Connection")},
			[]string{"text/plain; charset=utf-8", "nosniff", "close"})
	}
	expect.Equal(t, "the calls", len(b.apiCalls()), 0)
}

func TestBodiesHaveALimit(t *testing.T) {
	b := newBench(t)
	full := noAlerts + strings.Repeat(" ", 1<<20-len(noAlerts))
	wantAnswer(t, b.post("ann.a", full), 202)
	wantAnswer(t, b.post("ann.a", full+" "), 400, "over the limit of 1 MiB")
	wantAnswer(t, b.post("ann.a", "<html>"), 400, "not the JSON of Alertmanager's webhook")
	wantAnswer(t, b.send(newCall("ann.a", alertsPath, iotest.ErrReader(errors.New("reset")))), 503, "did not arrive whole")
}

func TestOnlyTheTokenIsPassedOn(t *testing.T) {
	b := newBench(t)
	call := newCall("ann.a", alertsPath, strings.NewReader(b.alerts("acme")))
	for _, name := range []string{"Impersonate-User", "Impersonate-Group", "X-Remote-User", "X-Forwarded-For", "Cookie", "Audit-Id"} {
		call.Header.Set(name, "system:masters")
	}
	wantAnswer(t, b.send(call), 202, "created")
	for _, made := range b.apiCalls() {
		expect.Equal(t, "the token", made.Header.Values("Authorization"), []string{"Bearer ann.a"})
		others := slices.DeleteFunc(slices.Collect(maps.Keys(made.Header)), func(name string) bool {
			return slices.Contains([]string{"Authorization", "Accept", "Accept-Encoding", "Content-Type", "Content-Length", "User-Agent"}, name)
		})
		expect.Equal(t, "other headers", strings.Join(others, ", "), "")
	}
}

func TestNothingButTheAPIServerIsCalled(t *testing.T) {
	b := newBench(t)
	proxy, err := http.ProxyFromEnvironment(newCall("", b.options.APIServer, nil))
	expect.NoError(t, err)
	expect.Equal(t, "the proxy that a default client would use", fmt.Sprint(proxy), elsewhere)
	wantAnswer(t, b.post("ann.a", b.alerts("acme")), 202)
	b.on("GET", "/runengines/", http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect).ServeHTTP)
	wantAnswer(t, b.post("ann.a", b.alerts("acme")), 503)
	expect.Equal(t, "the calls elsewhere", callsElsewhere.Load(), 0)

	_, err = connect(elsewhere, b.options.APIServerCA)
	expect.Contains(t, "the refusal of plain HTTP", fmt.Sprint(err), "https://")
}

func TestAnAPIServerThatNobodyVouchesForGetsNoToken(t *testing.T) {
	b := newBench(t)
	b.options.APIServerCA = newBench(t).options.APIServerCA
	b.restart()
	wantAnswer(t, b.post("ann.a", noAlerts), 503, "certificate")
	expect.Equal(t, "the calls", len(b.apiCalls()), 0)
}

func TestNoTokenIsLogged(t *testing.T) {
	const token = "ann.s3cret"
	b := newBench(t)
	wantAnswer(t, b.post(token, b.alerts(token)), 422)
	wantAnswer(t, b.post("s3cret", noAlerts), 401)
	wantAnswer(t, b.send(newCall("", alertsPath+"&access_token="+token, nil)), 401)
	wantAnswer(t, b.send(newCall("bob.b", alertsPath+"&access_token="+token, nil)), 400)
	wantAnswer(t, b.send(newCall("", "/"+token, nil)), 400)
	b.on("POST", "/runrequests", failing(apierrors.NewBadRequest("a webhook saw "+token)))
	wantAnswer(t, b.post(token, b.alerts("acme")), 422)
	expect.Contains(t, "the log", b.log(), `"user":"ann"`, `"engine":"work"`, "a webhook saw [token]")
	expect.Equal(t, "whether it has a token: "+b.log(), strings.Contains(b.log(), "s3cret"), false)
}

func TestOnlyTroubleThatMayPassIsRetried(t *testing.T) {
	b := newBench(t)
	for err, want := range map[*apierrors.StatusError]int{
		apierrors.NewInternalError(errors.New("etcd")):                            503,
		apierrors.NewTooManyRequests("busy", 60):                                  503,
		apierrors.NewTimeoutError("slow", 60):                                     503,
		apierrors.NewConflict(requests, "a", errors.New("a quota was edited")):    503,
		apierrors.NewForbidden(requests, "a", errors.New("exceeded quota: some")): 503,
		apierrors.NewForbidden(requests, "a", errors.New("no")):                   403,
		apierrors.NewUnauthorized("expired"):                                      401,
		apierrors.NewNotFound(requests, "a"):                                      422,
		apierrors.NewRequestEntityTooLargeError("large"):                          422,
		apierrors.NewInvalid(schema.GroupKind{}, "a", nil):                        422,
	} {
		b.on("POST", "/runrequests", failing(err))
		got := b.post("ann.a", b.alerts("acme"))
		wantAnswer(t, got, want)
		expect.Equal(t, "whether it says when to try again", got.Header().Get("Retry-After") != "", want == 503)
	}
}

func TestTheGravestAnswerOfAGroupComesFirst(t *testing.T) {
	b := newBench(t)
	b.options.EventsPerDay = 1
	b.restart()
	got := b.post("ann.a", b.alerts(append(slices.Repeat([]string{"BAD"}, 30), "first", "second")...))
	wantAnswer(t, got, 503, "… and 12 more.")
	first, _, _ := strings.Cut(got.Body.String(), "\n")
	expect.Contains(t, "the first line", first, "(second)", "limit of 1 requests")
}

func TestAnEngineThatIsBeingDeletedGetsNoRequest(t *testing.T) {
	b, engine := newBench(t), work()
	engine.DeletionTimestamp = new(metav1.Now())
	b.on("GET", "/runengines/", sending(engine))
	wantAnswer(t, b.post("ann.a", b.alerts("acme")), 422, "is being deleted")
}

func TestAGroupTakesOnlyTheRoomThatAllPagesOfTheQueueLeave(t *testing.T) {
	b := newBench(t)
	b.on("GET", "/runrequests", func(w http.ResponseWriter, r *http.Request) {
		page := v1alpha1.RunRequestList{Items: make([]v1alpha1.RunRequest, 49)}
		if r.URL.Query().Get("continue") == "" {
			page.Continue = "more"
		}
		sending(page)(w, r)
	})
	b.on("GET", "/runrequests/", sending(v1alpha1.RunRequest{Status: v1alpha1.RunRequestStatus{Run: 1}}))
	got := b.post("ann.a", b.alerts("a", "b", "c"))
	wantAnswer(t, got, 503, "is full")
	expect.Equal(t, "those that were created", strings.Count(got.Body.String(), "created"), 2)
}

func TestATakenNameIsPassedOverTenTimesAtMost(t *testing.T) {
	for name, taken := range map[string]v1alpha1.RunRequest{
		"by another engine's request": {Spec: v1alpha1.RunRequestSpec{Engine: "other"}},
		"by a rejected one":           {Spec: v1alpha1.RunRequestSpec{Engine: "work"}, Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestRejected, Reason: v1alpha1.ReasonQueueFull}},
	} {
		b := newBench(t)
		b.on("POST", "/runrequests", failing(apierrors.NewAlreadyExists(requests, "a")))
		b.on("GET", "/runrequests/", sending(taken))
		wantAnswer(t, b.post("ann.a", b.alerts("acme")), 422, "all 10")
		calls := b.apiCalls()
		expect.Equal(t, "the last name taken "+name, strings.HasSuffix(calls[len(calls)-1].URL.Path, "-10"), true)
	}
}

func TestWhatBecomesOfANewRequestDecidesTheAnswer(t *testing.T) {
	request := func(phase v1alpha1.RequestPhase, reason v1alpha1.Reason, generation int64) http.HandlerFunc {
		return sending(v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{UID: "new"}, Status: v1alpha1.RunRequestStatus{Phase: phase, Reason: reason, ObservedGeneration: generation}})
	}
	serving, stopped := work(), work()
	serving.Status.Request, stopped.Spec.EngineState = &v1alpha1.ServedRequest{UID: "new"}, v1alpha1.EngineStateStop
	for name, row := range map[string]struct {
		request http.HandlerFunc
		engine  *v1alpha1.RunEngine
		status  int
	}{
		"queued":                       {request(v1alpha1.RequestWaiting, v1alpha1.ReasonQueued, 1), work(), 202},
		"its run has begun, and waits": {request(v1alpha1.RequestWaiting, "Accepted", -1), serving, 202},
		"withdrawn":                    {failing(apierrors.NewNotFound(requests, "a")), work(), 202},
		"queued, under a stop":         {request(v1alpha1.RequestWaiting, v1alpha1.ReasonQueued, 1), stopped, 503},
		"the queue has filled":         {request(v1alpha1.RequestRejected, v1alpha1.ReasonQueueFull, 1), work(), 503},
		"it cannot be approved":        {request(v1alpha1.RequestRejected, v1alpha1.ReasonUnverifiable, 1), work(), 422},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			if row.engine == stopped {
				b.options.Patience = 300 * time.Millisecond
				b.restart()
			}
			b.on("GET", "/runrequests/", func(w http.ResponseWriter, r *http.Request) {
				b.on("GET", "/runengines/", sending(row.engine))
				row.request(w, r)
			})
			wantAnswer(t, b.post("ann.a", b.alerts("acme")), row.status)
		})
	}
}
