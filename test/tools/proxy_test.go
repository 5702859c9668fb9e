package tools

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/runengine/runengine/internal/testing/expect"
)

// A call is one request of a container to the API server.
type call struct {
	*http.Request
	from *container
	// number counts from 1, and write likewise among the calls that change something. It is 0 for the others.
	number, write int
	// forward lets the API server have the call, and the container its answer.
	forward func()
	answer  *httptest.ResponseRecorder
}

// loseAnswer breaks the connection.
func (*call) loseAnswer() {
	panic(http.ErrAbortHandler)
}

// An interceptor stands between a container and the API server, and sees one call at a time.
type interceptor func(*call)

func through(intercept interceptor) option {
	return func(c *container) { c.intercept = intercept }
}

// atWrite intercepts only the write with that number.
func atWrite(number int, intercept interceptor) option {
	return through(func(c *call) {
		if c.write == number {
			intercept(c)
		} else {
			c.forward()
		}
	})
}

func beforeWrite(number int, act func()) option {
	return atWrite(number, func(c *call) { act(); c.forward() })
}

func afterWrite(number int, act func()) option {
	return atWrite(number, func(c *call) { c.forward(); act() })
}

func losingAnswerTo(number int) option {
	return atWrite(number, func(c *call) { c.forward(); c.loseAnswer() })
}

// readOnly fails the test at a write.
func readOnly(c *container) {
	atWrite(1, func(call *call) {
		c.t.Errorf("unexpected %s %s", call.Method, call.URL)
		call.answer.WriteHeader(http.StatusTeapot)
	})(c)
}

// startProxy serves the API on loopback with the user's rights, and returns a kubeconfig for that.
func (c *container) startProxy(user string) string {
	c.t.Helper()
	config := rest.CopyConfig(adminConfig)
	config.Impersonate.UserName = user
	server, err := url.Parse(config.Host)
	expect.NoError(c.t, err)
	upstream := httputil.NewSingleHostReverseProxy(server)
	upstream.Transport, err = rest.TransportFor(config)
	expect.NoError(c.t, err)

	var turn sync.Mutex
	var calls, writes int
	proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		turn.Lock()
		defer turn.Unlock()
		calls++
		next := &call{Request: request, from: c, number: calls, answer: httptest.NewRecorder()}
		next.forward = func() { upstream.ServeHTTP(next.answer, request) }
		if request.Method != http.MethodGet && !strings.HasSuffix(request.URL.Path, "accessreviews") {
			writes++
			next.write = writes
		}
		if c.intercept == nil {
			next.forward()
		} else {
			c.intercept(next)
		}
		maps.Copy(out.Header(), next.answer.Header())
		out.WriteHeader(next.answer.Code)
		_, _ = next.answer.Body.WriteTo(out) // The container may be dead by now.
	}))
	c.t.Cleanup(proxy.Close)

	expect.NoError(c.t, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"proxy": {Server: proxy.URL}},
		Contexts:       map[string]*clientcmdapi.Context{"proxy": {Cluster: "proxy"}},
		CurrentContext: "proxy",
	}, c.path("kubeconfig")))
	return c.path("kubeconfig")
}
