package delivery

import (
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	runtimemetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
)

func TestANotificationIsSentOnceHoweverOftenItIsHandedOver(t *testing.T) {
	r := newReceiver(t)
	b := newBench(t, r.sink("ops")).start().owe(failure("a", "ops")).owe(failure("a", "ops"))
	b.await("a", "ops", delivered)
	b.owe(failure("a", "ops"), failure("b", "ops")).await("b", "ops", delivered)
	r.wantIDs(t, "a", "b")
	b.owe()
	if len(b.owed) > 0 {
		t.Errorf("it still holds %v", b.owed)
	}
}

func TestFailuresThatMayPassAreRetriedInOrderWithTheSameBody(t *testing.T) {
	r := newReceiver(t, status(500), status(408), status(429), status(503, "Retry-After", "soon"), status(202))
	newBench(t, r.sink("ops")).start().owe(failure("a", "ops"), failure("b", "ops")).await("b", "ops", delivered)
	for first, i := next(t, "a try", r.got), 0; i < 4; i++ {
		if again := next(t, "a try", r.got); again.body != first.body {
			t.Errorf("got %s, and then %s", first.body, again.body)
		}
	}
	r.wantIDs(t, "b")
}

func TestOnlyAReceiverOfCloudEventsIsTriedAgainAfterNotFoundOrConflict(t *testing.T) {
	for _, code := range []int{http.StatusNotFound, http.StatusConflict} {
		broker, webhook := newReceiver(t, status(code), status(202)), newReceiver(t, status(code), status(200))
		slack := webhook.sink("slack")
		slack.Format = sinks.Slack
		b := newBench(t, broker.sink("broker"), slack).start().owe(failure("a", "broker", "slack"))
		b.await("a", "broker", delivered)
		broker.wantIDs(t, "a", "a")
		b.wantGivenUp(fmt.Sprint("sink slack. The sink answered ", code))
	}
}

func TestASlowSinkHoldsUpNoOther(t *testing.T) {
	slow, quick := newReceiver(t, hang), newReceiver(t)
	b := newBench(t, slow.sink("slow"), quick.sink("quick"))
	b.timeout = time.Hour
	b.start().owe(failure("a", "slow", "quick"), failure("b", "slow", "quick"))
	slow.wantIDs(t, "a")
	quick.wantIDs(t, "a", "b")
}

func TestASinkThatNeverAnswersIsTriedAgain(t *testing.T) {
	r := newReceiver(t, hang)
	b := newBench(t, r.sink("ops"))
	b.timeout = 200 * time.Millisecond
	b.start().owe(failure("a", "ops")).await("a", "ops", Progress{Problem: "The sink did not answer in time."})
	r.wantIDs(t, "a", "a")
}

func TestASinkThatWasDownGetsWhatWaited(t *testing.T) {
	r := unstartedReceiver(t)
	address := r.Listener.Addr().String()
	r.Listener.Close()
	sink := r.sink("ops")
	sink.URL = sinks.URL("http://" + address + secretPath)
	b := newBench(t, sink).start().owe(failure("a", "ops"))
	b.await("a", "ops", Progress{Problem: "The sink refuses connections."})

	var err error
	if r.Listener, err = net.Listen("tcp", address); err != nil {
		t.Fatal(err)
	}
	r.Start()
	b.await("a", "ops", delivered)
}

func TestRetryAfterSilencesTheWholeSink(t *testing.T) {
	t.Parallel()
	r := newReceiver(t, status(429, "Retry-After", "1"), status(200))
	b := newBench(t, r.sink("ops")).start().owe(failure("a", "ops"))
	b.Sync(engineNamed("other"), []notification.News{failure("b", "ops")})
	if first, second := next(t, "a try", r.got), next(t, "a try", r.got); second.at.Sub(first.at) < time.Second {
		t.Errorf("the next request came after %s", second.at.Sub(first.at))
	}
	b.await("a", "ops", delivered)
}

func TestRetryAfterIsSecondsOrADateAndAnHourAtMost(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for header, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-5": 0, "30": 30 * time.Second, "86400": time.Hour, "99999999999999999999999": time.Hour,
		"Tue, 01 Jan 2030 00:02:00 GMT": 2 * time.Minute, "Tue, 01 Jan 2019 00:00:00 GMT": 0, "Fri, 31 Dec 9999 00:00:00 GMT": time.Hour,
	} {
		if got := retryAfter(header, now); got != want {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}

func TestARedirectIsNeverFollowed(t *testing.T) {
	for _, code := range []int{301, 302, 303, 307, 308} {
		elsewhere := newReceiver(t)
		r := newReceiver(t, status(code, "Location", elsewhere.URL+secretPath))
		newBench(t, r.sink("ops")).start().owe(failure("a", "ops")).wantGivenUp("redirects are not followed")
		if len(elsewhere.got) > 0 || len(r.got) != 1 {
			t.Errorf("%d: the sink got %d requests, and the other address %d", code, len(r.got), len(elsewhere.got))
		}
	}
}

func givenUpCount(t *testing.T, sink, cause string) float64 {
	families, err := runtimemetrics.Registry.Gather()
	if err != nil || strings.Contains(fmt.Sprint(families), secretPath) {
		t.Fatalf("the metrics have a URL, or %v", err)
	}
	for _, family := range families {
		for _, series := range family.Metric {
			if family.GetName() == "runengine_given_up_notifications_total" && series.Label[0].GetValue() == cause && series.Label[1].GetValue() == sink {
				return series.Counter.GetValue()
			}
		}
	}
	t.Fatalf("no series for %q and %s", sink, cause)
	return 0
}

func TestGivingUpShowsInAnEventAndAMetric(t *testing.T) {
	for name, row := range map[string]struct {
		code                  int
		to, namespace         string
		label, cause, problem string
	}{
		"refused":     {410, "ops", "shop", "ops", "Refused", "The sink answered 410 Gone."},
		"for long":    {503, "ops", "shop", "ops", "Unreachable", "The sink answered 503 Service Unavailable."},
		"unknown":     {200, "typo", "shop", "", "Unusable", "The manager has no such sink."},
		"not allowed": {200, "ops", "other", "ops", "Unusable", "The sink is not for this namespace."},
	} {
		t.Run(name, func(t *testing.T) {
			r := newReceiver(t, status(row.code))
			sink := r.sink("ops")
			sink.Namespaces = []string{row.namespace}
			b := newBench(t, sink)
			b.patience = 50 * time.Millisecond
			before := givenUpCount(t, row.label, row.cause)
			b.start().owe(failure("a", row.to)).await("a", row.to, Progress{Over: true, Problem: row.problem})
			b.owe(failure("a", row.to)).wantGivenUp("Failed for run 7 to sink " + row.to + ". " + row.problem)
			if got := givenUpCount(t, row.label, row.cause) - before; got != 1 || row.code == 200 && len(r.got) > 0 {
				t.Errorf("counted %v, and made %d requests", got, len(r.got))
			}
		})
	}
}

func TestAMessageThatTheSinkChokesOnHoldsUpNoOtherEngine(t *testing.T) {
	r := newReceiver(t, status(500), status(200))
	b := newBench(t, r.sink("ops")).owe(failure("a", "ops"), failure("b", "ops"))
	b.Sync(engineNamed("other"), []notification.News{failure("c", "ops")})
	b.start()
	r.wantIDs(t, "a", "c", "a", "b")
}

func TestWhatIsNoLongerOwedIsNotSent(t *testing.T) {
	r := newReceiver(t)
	newBench(t, r.sink("ops")).owe(failure("a", "ops")).owe(failure("b", "ops")).start()
	r.wantIDs(t, "b")
}

func TestADeletedEnginesNotificationsAreStillSentButForApprovals(t *testing.T) {
	approval, successor := failure("approval", "ops"), engineNamed("backup")
	approval.Occasion, successor.UID = v1alpha1.OccasionAwaitingApproval, "later"
	for name, remove := range map[string]func(*bench){
		"gone":     func(b *bench) { b.Orphan(backupKey) },
		"replaced": func(b *bench) { b.Sync(successor, nil) },
	} {
		r := newReceiver(t, status(503), status(200))
		b := newBench(t, r.sink("ops")).owe(approval, failure("a", "ops"))
		remove(b)
		if len(b.owed) > 0 {
			t.Errorf("%s: it still holds %v", name, b.owed)
		}
		if event := next(t, "an event", b.events); !strings.Contains(event, "NotificationUnsent") || !strings.Contains(event, "Failed for run 7") || len(b.events) > 0 {
			t.Errorf("%s: the trace is %q, and %d more", name, event, len(b.events))
		}
		b.start()
		r.wantIDs(t, "a", "a")
	}
}

func TestDeletedEnginesCannotFillTheMemory(t *testing.T) {
	b := newBench(t, newReceiver(t).sink("ops"))
	b.maxQueue = 2
	for _, name := range []string{"a", "b", "c", "d"} {
		b.Sync(engineNamed(name), []notification.News{failure(name, "ops")})
		b.Orphan(types.NamespacedName{Namespace: "shop", Name: name})
	}
	for range b.maxQueue {
		next(t, "the trace of one that waits", b.events)
	}
	b.wantGivenUp("too many notifications wait")
	if len(b.queues["ops"].items) != 2 {
		t.Errorf("%d wait", len(b.queues["ops"].items))
	}
}

func TestHTTPSNeedsATrustedCertificateAndSendsTheURLsPassword(t *testing.T) {
	r := unstartedReceiver(t)
	r.Config.ErrorLog = log.New(io.Discard, "", 0)
	r.StartTLS()
	stranger, trusted := r.sink("stranger"), r.sink("trusted")
	trusted.URL, trusted.CA = sinks.URL(strings.Replace(r.URL, "//", "//user:s3cret@", 1)), x509.NewCertPool()
	trusted.CA.AddCert(r.Certificate())
	b := newBench(t, stranger, trusted).start().owe(failure("a", "stranger", "trusted"))
	b.await("a", "stranger", Progress{Problem: "The sink's certificate is not trusted, or not for its name."})
	b.await("a", "trusted", delivered)
	if user, password, _ := next(t, "the request", r.got).BasicAuth(); user != "user" || password != "s3cret" {
		t.Errorf("got %q and %q", user, password)
	}
}

func TestABrokenAnswerIsNotQuoted(t *testing.T) {
	r := newReceiver(t, func(w http.ResponseWriter, request *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		fmt.Fprintf(conn, "no such hook: %s\r\n\r\n", request.URL)
		conn.Close()
	})
	newBench(t, r.sink("ops")).start().owe(failure("a", "ops")).await("a", "ops", Progress{Problem: "The connection to the sink failed."})
}
