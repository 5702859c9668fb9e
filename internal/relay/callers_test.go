package relay

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestAFloodOfBadTokensStarvesNeitherCallersNorTheAPIServer(t *testing.T) {
	const home, noisy, fresh = 1, 2, 3
	b := newBench(t)
	expect.Equal(t, "a caller", b.statusFrom(home, "ann.a"), 202)
	b.pass(time.Minute)
	flood := func(addressOf func(i int) int) (reviews int) {
		before := len(b.apiCalls())
		for i := range 1000 {
			b.statusFrom(addressOf(i), fmt.Sprint("bad-", before, "-", i))
		}
		return len(b.apiCalls()) - before
	}

	expect.Equal(t, "the calls that one address causes", flood(func(int) int { return noisy }), 20)
	expect.Equal(t, "a known token from that address", b.statusFrom(noisy, "ann.a"), 202)
	expect.Equal(t, "a new caller from another", b.statusFrom(fresh, "bob.a"), 202)
	b.pass(time.Minute)
	expect.Equal(t, "the calls that many addresses cause", flood(func(i int) int { return 100 + i }), 100)
	expect.Equal(t, "a known token", b.statusFrom(5000, "ann.a"), 202)
	expect.Equal(t, "its successor, from the same address", b.statusFrom(home, "ann.b"), 202)
	expect.Equal(t, "a stranger", b.statusFrom(5001, "eve.a"), 503)
	b.pass(time.Second)
	expect.Equal(t, "that stranger, when it tries again", b.statusFrom(5001, "eve.a"), 202)
	expect.Equal(t, "the lines that the floods have logged", strings.Count(b.log(), "Refused a call"), 20)
}

func TestATokenThatHasGoneBadHears401EachTimeAndCostsOneCall(t *testing.T) {
	b := newBench(t)
	wantAnswer(t, b.post("ann.a", noAlerts), 202)
	b.on("POST", "/selfsubjectreviews", failing(apierrors.NewUnauthorized("revoked")))
	before := len(b.apiCalls())
	for range 100 {
		wantAnswer(t, b.post("ann.a", noAlerts), 401)
	}
	expect.Equal(t, "the calls", len(b.apiCalls())-before, 1)
	b.locked(func() { b.instead = nil })
	b.pass(10 * time.Second)
	wantAnswer(t, b.post("ann.a", noAlerts), 202)
}

func TestEachUserHasARate(t *testing.T) {
	b := newBench(t)
	// The first of each token is a stranger's.
	for i := range 2 + 50 {
		wantAnswer(t, b.post(fmt.Sprint("ann.", i%2), noAlerts), 202)
	}
	wantAnswer(t, b.post("ann.0", noAlerts), 503, "The calls of ann are over the limit of 10 a second")
	wantAnswer(t, b.post("bob.0", noAlerts), 202)
	b.pass(100 * time.Millisecond)
	wantAnswer(t, b.post("ann.0", noAlerts), 202)
}

func TestOneUsersSlowCallsLeaveRoomForOthers(t *testing.T) {
	b := newBench(t)
	var calls sync.WaitGroup
	var bodies []*io.PipeWriter
	stall := func(token string) {
		for range 16 {
			body, writer := io.Pipe()
			calls.Go(func() { b.send(newCall(token, alertsPath, body)); body.Close() })
			_, err := io.WriteString(writer, noAlerts)
			expect.NoError(t, err)
			bodies = append(bodies, writer)
		}
	}
	stall("ann.a")
	wantAnswer(t, b.post("ann.a", noAlerts), 503, "Too many calls")
	wantAnswer(t, b.post("bob.a", noAlerts), 202)
	stall("bob.a")
	wantAnswer(t, b.post("eve.a", noAlerts), 503, "Too many calls")
	for _, body := range bodies {
		body.Close()
	}
	calls.Wait()
	wantAnswer(t, b.post("ann.a", noAlerts), 202)
}

type fakeConnection struct {
	net.Conn
	address byte
	closed  bool
}

func (c *fakeConnection) RemoteAddr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4(192, 0, 2, c.address)}
}
func (c *fakeConnection) Close() error { c.closed = true; return nil }

func TestStrangersCannotHoldEveryConnection(t *testing.T) {
	all := newConnections(func(address string) bool { return address == "192.0.2.200" })
	admitted := func(address byte, tries int) (count int) {
		for range tries {
			connection := &fakeConnection{address: address}
			all.track(connection, http.StateNew)
			if connection.closed {
				all.track(connection, http.StateClosed)
			} else {
				count++
			}
		}
		return count
	}
	for address := range byte(16) {
		expect.Equal(t, "those of one address", admitted(address, 100), 64)
	}
	expect.Equal(t, "those beyond 1,024", admitted(16, 100), 0)
	all.track(&fakeConnection{}, http.StateClosed)
	expect.Equal(t, "those after one has closed", admitted(16, 100), 1)
	expect.Equal(t, "those of a trusted address", admitted(200, 100), 64)
}
