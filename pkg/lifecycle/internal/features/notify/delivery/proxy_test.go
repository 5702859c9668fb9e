package delivery

import (
	"crypto/x509"
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/testing/expect"
)

// tunnelTo answers a CONNECT, and leads only to that receiver.
func tunnelTo(r *receiver) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		far, err := net.Dial("tcp", r.Listener.Addr().String())
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer near.Close()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near) }()
		_, _ = io.Copy(near, far)
	}
}

func secureSink(t *testing.T) (*receiver, sinks.Sink) {
	r := unstartedReceiver(t)
	r.StartTLS()
	sink := r.sink("outside")
	sink.CA = x509.NewCertPool()
	sink.CA.AddCert(r.Certificate())
	return r, sink
}

func TestOnlyTheSinkThatNamesAProxyGoesThroughIt(t *testing.T) {
	outside, sink := secureSink(t)
	inside, proxy := newReceiver(t), newReceiver(t, tunnelTo(outside))
	sink.Proxy = sinks.URL(strings.Replace(proxy.URL, "//", "//user:password@", 1))

	b := newBench(t, sink, inside.sink("inside")).start().owe(failure("a", "outside", "inside"))
	b.await("a", "outside", delivered)
	b.await("a", "inside", delivered)

	expect.Equal(t, "the calls to the proxy", len(proxy.got), 1)
	call := next(t, "the call to the proxy", proxy.got)
	expect.Equal(t, "the call", call.Method+" "+call.Host, "CONNECT "+outside.Listener.Addr().String())
	expect.Equal(t, "its credentials", call.Header.Get("Proxy-Authorization"), "Basic "+base64.StdEncoding.EncodeToString([]byte("user:password")))
	expect.Equal(t, "the credentials that the sink got", next(t, "the notification", outside.got).Header.Get("Proxy-Authorization"), "")
	inside.wantIDs(t, "a")
}

func TestAProxyThatFailsIsBlamedAndNotPassedBy(t *testing.T) {
	for proxy, want := range map[string]string{
		"http://127.0.0.1:1": "The sink's proxy cannot be reached.",
		newReceiver(t, status(http.StatusProxyAuthRequired)).URL: "The sink's proxy answered 407 Proxy Authentication Required.",
	} {
		outside, sink := secureSink(t)
		sink.Proxy = sinks.URL(proxy)
		got := post(t.Context(), newClient(sink), sink, message{failure("a"), backupKey, backup.UID})
		if got != (answer{problem: want}) || len(outside.got) > 0 {
			t.Errorf("got %+v and %d notifications, want another try after %q", got, len(outside.got), want)
		}
	}
}
