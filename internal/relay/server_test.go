package relay

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/runengine/runengine/internal/testing/certtest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// listen serves until stop is called, or the test ends.
func (b *bench) listen(files certtest.Files) (address string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	expect.NoError(b.t, err)
	b.options.Certificate, b.options.Key = files.Certificate, files.Key
	ctx, stop := context.WithCancel(b.t.Context())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, b.options) }()
	b.t.Cleanup(func() { expect.NoError(b.t, <-ended) })
	return listener.Addr().String(), stop
}

func postOver(client *http.Client, url string) error {
	call, _ := http.NewRequest(http.MethodPost, url+alertsPath, strings.NewReader(noAlerts))
	call.Header.Set("Authorization", "Bearer ann.a")
	response, err := client.Do(call)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return expect.That(response.StatusCode == http.StatusAccepted, "the answer is %s", response.Status)
}

func TestARenewedCertificateIsServedAndAnOldOneWarnedOf(t *testing.T) {
	b, folder := newBench(t), t.TempDir()
	files := certtest.Write(t, folder, time.Hour)
	address, _ := b.listen(files)
	old := files.Client(t)
	expect.NoError(t, postOver(old, "https://"+address))
	expect.Equal(t, "whether plain HTTP is refused", postOver(old, "http://"+address) != nil, true)

	renewed := certtest.Write(t, folder, 365*day).Client(t)
	expect.Eventually(t, "the new certificate", func() error { return postOver(renewed, "https://"+address) })
	expect.Contains(t, "a sender that trusts only the old", fmt.Sprint(postOver(old, "https://"+address)), "certificate")
	expect.Eventually(t, "the log", func() error {
		text := b.log()
		return expect.That(strings.Contains(text, "Renew the relay's certificate") && strings.Contains(text, "A connection failed"), "it is %s", text)
	})
}

func TestExpiryIsNearInTheLastMonthOrQuarter(t *testing.T) {
	now := time.Now()
	for _, row := range []struct {
		life, left time.Duration
		want       bool
	}{{3650 * day, 31 * day, false}, {3650 * day, 29 * day, true}, {day, 7 * time.Hour, false}, {day, 5 * time.Hour, true}, {day, -day, true}} {
		expect.Equal(t, fmt.Sprint(row.left, " of ", row.life), expiresSoon(&x509.Certificate{NotBefore: now.Add(row.left - row.life), NotAfter: now.Add(row.left)}, now), row.want)
	}
}

func TestARelayThatIsStoppedFinishesItsCalls(t *testing.T) {
	b, files := newBench(t), certtest.Write(t, t.TempDir(), 365*day)
	address, stop := b.listen(files)
	b.on("GET", "/runengines/", func(w http.ResponseWriter, r *http.Request) {
		stop()
		if err := expect.Poll(r.Context(), "the port to close", func() error { return expect.That(hasClosed(address), "it is open") }); err == nil {
			sending(work())(w, r)
		}
	})
	expect.NoError(t, postOver(files.Client(t), "https://"+address))
}

func hasClosed(address string) bool {
	connection, err := net.Dial("tcp", address)
	if err == nil {
		connection.Close()
	}
	_, refused := errors.AsType[*net.OpError](err)
	return refused
}

func TestTheServerLimitsTheConnectionsOfAnAddress(t *testing.T) {
	b, files := newBench(t), certtest.Write(t, t.TempDir(), 365*day)
	address, _ := b.listen(files)
	expect.NoError(t, postOver(files.Client(t), "https://"+address))
	expect.Eventually(t, "a connection to be closed", func() error {
		for range maxConnectionsPerAddress {
			silent, err := net.Dial("tcp", address)
			expect.NoError(t, err)
			defer silent.Close()
		}
		return expect.That(postOver(files.Client(t), "https://"+address) != nil, "one more has had its answer")
	})
}
