package delivery

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/runengine/runengine/internal/manager/sinks"
)

const (
	maxRetryAfter = time.Hour
	// maxAnswer is read, and dropped, so that the connection can be used again.
	maxAnswer = 64 << 10
)

// answer is how one try went.
type answer struct {
	// problem is empty if the sink has taken the message. It is in our own words: the
	// text of an error, a header or a body may hold the sink's address.
	problem string
	// refused is true if another try would fare no better.
	refused    bool
	retryAfter time.Duration
}

func newClient(sink sinks.Sink) *http.Client {
	return &http.Client{
		// A redirect leads to an address that the administrator did not choose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy: proxyOf(sink), OnProxyConnectResponse: checkTunnel, TLSClientConfig: &tls.Config{RootCAs: sink.CA},
			IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: maxAnswer,
		},
	}
}

func proxyOf(sink sinks.Sink) func(*http.Request) (*url.URL, error) {
	if sink.Proxy == "" {
		return http.ProxyFromEnvironment
	}
	return func(*http.Request) (*url.URL, error) { return url.Parse(string(sink.Proxy)) }
}

// tunnelRefusedError is the status with which a proxy has answered a CONNECT.
type tunnelRefusedError int

func (code tunnelRefusedError) Error() string { return statusText(int(code)) }

func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
	if response.StatusCode != http.StatusOK {
		return tunnelRefusedError(response.StatusCode)
	}
	return nil
}

func statusText(code int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", code, http.StatusText(code)))
}

func encode(format sinks.Format, m message) (contentType string, body []byte, err error) {
	if format == sinks.Slack {
		body, err = json.Marshal(asSlackMessage(m))
		return slackType, body, err
	}
	body, err = json.Marshal(asCloudEvent(m))
	return cloudEventsType, body, err
}

func post(ctx context.Context, client *http.Client, sink sinks.Sink, m message) answer {
	contentType, body, err := encode(sink.Format, m)
	if err != nil {
		return answer{problem: "The notification cannot be encoded.", refused: true}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, string(sink.URL), bytes.NewReader(body))
	if err != nil {
		return answer{problem: "The sink's URL is not valid.", refused: true}
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("User-Agent", "runengine-manager")
	response, err := client.Do(request)
	if err != nil {
		return answer{problem: describeError(err)}
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswer) // The status is the whole answer.

	code := response.StatusCode
	answered := "The sink answered " + statusText(code)
	switch {
	case code/100 == 2:
		return answer{}
	case code/100 == 3:
		return answer{problem: answered + ", and redirects are not followed.", refused: true}
	case code/100 == 4 && !mayPass(code, sink.Format):
		return answer{problem: answered + ".", refused: true}
	}
	return answer{problem: answered + ".", retryAfter: retryAfter(response.Header.Get("Retry-After"), time.Now())}
}

// mayPass is for a 4xx. A receiver of CloudEvents says 404 while its route is being set up, and 409 while
// it is busy with the event, as Knative's data plane contract has it. Slack says 404 of a webhook that was revoked.
func mayPass(code int, format sinks.Format) bool {
	switch code {
	case http.StatusRequestTimeout, http.StatusTooEarly, http.StatusTooManyRequests:
		return true
	case http.StatusNotFound, http.StatusConflict:
		return format == sinks.CloudEvents
	}
	return false
}

// retryAfter takes seconds or a date, and is 0 for anything else.
func retryAfter(header string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return min(time.Duration(seconds)*time.Second, maxRetryAfter)
	}
	if date, err := http.ParseTime(header); err == nil {
		return min(max(date.Sub(now), 0), maxRetryAfter)
	}
	return 0
}

func describeError(err error) string {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	refusal, refusedByProxy := errors.AsType[tunnelRefusedError](err)
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case refusedByProxy:
		return "The sink's proxy answered " + refusal.Error() + "."
	case operation != nil && operation.Op == "proxyconnect":
		return "The sink's proxy cannot be reached."
	case unresolved:
		return "The sink's host name does not resolve."
	case untrusted:
		return "The sink's certificate is not trusted, or not for its name."
	case errors.Is(err, context.DeadlineExceeded):
		return "The sink did not answer in time."
	case errors.Is(err, syscall.ECONNREFUSED):
		return "The sink refuses connections."
	case errors.Is(err, http.ErrSchemeMismatch):
		return "The sink speaks HTTP, and its URL says HTTPS."
	}
	return "The connection to the sink failed."
}
