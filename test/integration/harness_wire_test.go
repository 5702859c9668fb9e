package integration

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// wire is all that passes between a manager and the API server, across its restarts.
type wire struct {
	mu    sync.Mutex
	log   []*call
	rules []*rule
	// holds has a channel for each resource whose watch is held back, closed on release.
	holds map[string]chan struct{}
}

func newWire() *wire {
	return &wire{holds: map[string]chan struct{}{}}
}

// call is one by the manager.
type call struct {
	verb string
	// resource is empty for discovery, and includes a subresource.
	resource, name string
	query          url.Values
	body           []byte
	// code is 0 until the manager has an answer.
	code int
	// denied is true if RBAC refused the call.
	denied bool
}

func (r call) String() string {
	return fmt.Sprintf("%s %s %s%s%s: %d", r.verb, r.resource, r.name, r.query.Get("labelSelector"), r.query.Get("fieldSelector"), r.code)
}

func parseCall(raw *http.Request) (*call, error) {
	r := &call{query: raw.URL.Query()}
	if raw.Body != nil {
		defer raw.Body.Close()
		var err error
		r.body, err = io.ReadAll(raw.Body)
		if err != nil {
			return nil, err
		}
	}
	if _, path, namespaced := strings.Cut(raw.URL.Path, "/namespaces/"); namespaced {
		parts := append(strings.Split(path, "/"), "", "", "")
		r.resource, r.name = strings.TrimSuffix(parts[1]+"/"+parts[3], "/"), parts[2]
	}
	r.verb = map[string]string{
		http.MethodGet: "get", http.MethodPost: "create", http.MethodPut: "update", http.MethodPatch: "patch", http.MethodDelete: "delete",
	}[raw.Method]
	switch {
	case r.query.Get("watch") == "true":
		r.verb = "watch"
	case r.verb == "get" && r.resource != "" && r.name == "":
		r.verb = "list"
	}
	return r, nil
}

// A matcher picks calls.
type matcher func(call) bool

func calls(verb, resource string) matcher {
	return func(r call) bool { return r.verb == verb && r.resource == resource }
}

// writes matches all writes but events.
func writes(r call) bool {
	return slices.Contains([]string{"create", "update", "patch", "delete"}, r.verb) && r.resource != "events"
}

// fillsCache tells the calls of the informers and of the pruner from live reads.
func fillsCache(r call) bool {
	return r.verb == "watch" || r.verb == "list" && (r.query.Has("resourceVersion") || r.resource == "runrecords")
}

// about matches what names the engine, its UID or its pods.
func about(e metav1.Object) matcher {
	name, uid := e.GetName(), string(e.GetUID())
	return func(r call) bool {
		return strings.HasPrefix(r.name, name) || strings.Contains(r.query.Encode(), uid) || bytes.Contains(r.body, []byte(uid))
	}
}

func mentions(text string) matcher {
	return func(r call) bool { return bytes.Contains(r.body, []byte(text)) }
}

func (m matcher) and(other matcher) matcher {
	return func(r call) bool { return m(r) && other(r) }
}

func (w *wire) allCalls() []call {
	w.mu.Lock()
	defer w.mu.Unlock()
	all := make([]call, len(w.log))
	for i, r := range w.log {
		all[i] = *r
	}
	return all
}

// callsFromNow returns a function that lists the calls from now on.
func (w *wire) callsFromNow() func() []call {
	start := len(w.allCalls())
	return func() []call { return w.allCalls()[start:] }
}

// connection is the wire for one life of a manager.
type connection struct {
	wire *wire
	next http.RoundTripper
	life context.Context
	end  context.CancelCauseFunc
}

func (c *connection) RoundTrip(raw *http.Request) (*http.Response, error) {
	r, err := parseCall(raw)
	if err != nil {
		return nil, err
	}
	if c.life.Err() != nil {
		return nil, context.Cause(c.life)
	}
	c.wire.mu.Lock()
	c.wire.log = append(c.wire.log, r)
	c.wire.mu.Unlock()

	response, err := c.wire.faultFor(*r)(&openCall{call: *r, raw: raw, connection: c})
	if err != nil {
		return nil, err
	}
	denied := false
	switch {
	case response.StatusCode == http.StatusForbidden:
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			return nil, err
		}
		denied = bytes.Contains(body, []byte("cannot "))
		response.Body = io.NopCloser(bytes.NewReader(body))
	case r.verb == "watch" && response.StatusCode == http.StatusOK:
		response.Body = &heldStream{ReadCloser: response.Body, ctx: raw.Context(), wire: c.wire, resource: r.resource}
	}
	c.wire.mu.Lock()
	defer c.wire.mu.Unlock()
	r.code, r.denied = response.StatusCode, denied
	return response, nil
}
