package delivery

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/testing/podtest"
)

// secretPath is in every sink's URL.
const secretPath = "/s3cret"

// receiver is a sink on loopback.
type receiver struct {
	*httptest.Server
	got chan received
}

type received struct {
	*http.Request
	body string
	at   time.Time
}

// newReceiver gives the answers in turn, and the last one from then on. With none it answers 200.
func newReceiver(t *testing.T, answers ...http.HandlerFunc) *receiver {
	r := unstartedReceiver(t, answers...)
	r.Start()
	return r
}

func unstartedReceiver(t *testing.T, answers ...http.HandlerFunc) *receiver {
	r, turns := &receiver{got: make(chan received, 1000)}, make(chan http.HandlerFunc, len(answers))
	last := status(http.StatusOK)
	for _, last = range answers {
		turns <- last
	}
	r.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		kept := request.Clone(t.Context())
		kept.Body = io.NopCloser(bytes.NewReader(body))
		select {
		case r.got <- received{kept, string(body), time.Now()}:
		default:
		}
		select {
		case answer := <-turns:
			answer(w, request)
		default:
			last(w, request)
		}
	}))
	t.Cleanup(r.Close)
	return r
}

// status answers with the sink's own address in the body, as many servers do.
func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(code)
		_, _ = io.WriteString(w, r.Host+r.URL.Path)
	}
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func (r *receiver) sink(name string) sinks.Sink {
	return sinks.Sink{Name: name, URL: sinks.URL(r.URL + secretPath), Format: sinks.CloudEvents, Namespaces: []string{"sh*"}}
}

func next[T any](t *testing.T, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		t.Fatalf("still waiting for %s", what)
	}
	return value
}

// bench is a deliverer with short delays.
type bench struct {
	*Deliverer
	t      *testing.T
	events chan string
	woken  chan types.NamespacedName
}

func newBench(t *testing.T, all ...sinks.Sink) *bench {
	recorder := events.NewFakeRecorder(1000)
	b := &bench{Deliverer: New(all, recorder), t: t, events: recorder.Events, woken: make(chan types.NamespacedName, 10_000)}
	b.firstDelay, b.longestDelay = time.Millisecond, 10*time.Millisecond
	return b
}

func (b *bench) start() *bench {
	b.Start(b.t.Context(), func(engine types.NamespacedName) { b.woken <- engine })
	return b
}

func engineNamed(name string) *v1alpha1.RunEngine {
	return &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, UID: types.UID("uid-" + name)}}
}

var (
	backup    = engineNamed("backup")
	backupKey = types.NamespacedName{Namespace: "shop", Name: "backup"}
)

func failure(id string, to ...string) notification.News {
	return notification.News{Notification: v1alpha1.Notification{
		ID: id, To: to, Occasion: v1alpha1.OccasionFailed, Time: podtest.At(0), Run: 7,
		Reason: v1alpha1.ReasonRunnerFailed, Message: "It exited 3.", ExitCode: new(int32(3)),
	}}
}

func (b *bench) owe(owed ...notification.News) *bench {
	b.Sync(backup, owed)
	return b
}

// await looks only when the engine is woken, as a pass would.
func (b *bench) await(id, sink string, want Progress) {
	b.t.Helper()
	for {
		got := b.Progress(backupKey)[Delivery{ID: id, Sink: sink}]
		if got == want {
			return
		}
		next(b.t, "a change from "+got.Problem, b.woken)
	}
}

var delivered = Progress{Over: true}

func (b *bench) wantGivenUp(words string) {
	b.t.Helper()
	event := next(b.t, "an event", b.events)
	if !strings.HasPrefix(event, "Warning NotificationGivenUp") || !strings.Contains(event, words) || strings.Contains(event, secretPath) || strings.Contains(event, "127.0.0.1") {
		b.t.Errorf("the event is %q, want it to say %q and no address", event, words)
	}
}

func (r *receiver) wantIDs(t *testing.T, ids ...string) {
	t.Helper()
	for _, id := range ids {
		if got := next(t, "notification "+id, r.got); !strings.Contains(got.body, `"id":"`+id+`"`) {
			t.Fatalf("got %s, want the ID %s", got.body, id)
		}
	}
}
