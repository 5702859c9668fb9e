package cluster

import (
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
)

// renewing repeats a call whose token was refused. client-go asks the kubeconfig's helper for a new
// one only then, and leaves the call failed. Nothing has come of such a call, so a write is repeated too.
type renewing struct{ http.RoundTripper }

func (r renewing) RoundTrip(call *http.Request) (*http.Response, error) {
	answer, err := r.RoundTripper.RoundTrip(call.Clone(call.Context()))
	if err != nil || answer.StatusCode != http.StatusUnauthorized || call.Body != nil && call.GetBody == nil {
		return answer, err
	}
	answer.Body.Close()
	again := call.Clone(call.Context())
	if call.Body != nil {
		again.Body, err = call.GetBody()
		if err != nil {
			return nil, err
		}
	}
	return r.RoundTripper.RoundTrip(again)
}

// sendingOnce leaves it to the caller to repeat a write that may have been stored, and tells it of one that cannot have been.
type sendingOnce struct{ http.RoundTripper }

// unsent marks the failure of a call that never had a connection.
type unsent struct{ error }

func (u unsent) Unwrap() error { return u.error }

func (s sendingOnce) RoundTrip(call *http.Request) (*http.Response, error) {
	if call.Method == http.MethodGet {
		return s.RoundTripper.RoundTrip(call)
	}
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	answer, err := s.RoundTripper.RoundTrip(call.WithContext(httptrace.WithClientTrace(call.Context(), trace)))
	switch {
	case err != nil && !connected.Load():
		return nil, unsent{err}
	case err == nil && answer.StatusCode >= http.StatusInternalServerError:
		// client-go would send it again, and the conflict with the first would pass for a refusal.
		answer.Header.Del("Retry-After")
	}
	return answer, err
}
