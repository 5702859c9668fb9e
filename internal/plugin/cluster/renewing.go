package cluster

import (
	"net/http"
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
