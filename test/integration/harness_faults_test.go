package integration

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	errTimeout  = apierrors.NewTimeoutError("request did not complete within the allotted time", 0)
	errInternal = apierrors.NewInternalError(errors.New("etcdserver: leader changed"))
	errQuota    = apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota: pods, requested: pods=1, used: pods=1, limited: pods=1"))
)

// A fault stands between one call and the API server.
type fault func(*openCall) (*http.Response, error)

// openCall is on its way.
type openCall struct {
	call
	raw        *http.Request
	connection *connection
}

func (c *openCall) send() (*http.Response, error) {
	return c.sendWith(c.raw.Context())
}

func (c *openCall) sendWith(ctx context.Context) (*http.Response, error) {
	raw := c.raw.Clone(ctx)
	raw.URL.RawQuery = c.query.Encode()
	if c.body != nil {
		raw.Body = io.NopCloser(bytes.NewReader(c.body))
	}
	return c.connection.next.RoundTrip(raw)
}

// land lets the call happen, and keeps the answer from the manager.
func (c *openCall) land() error {
	response, err := c.sendWith(context.WithoutCancel(c.raw.Context()))
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// refuse answers in the API server's place.
func refuse(answer *apierrors.StatusError) fault {
	return func(c *openCall) (*http.Response, error) {
		status := answer.Status()
		status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		body, err := json.Marshal(status)
		return &http.Response{
			StatusCode: int(status.Code), Request: c.raw,
			Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(body)),
		}, err
	}
}

// after lets the call happen, and then gives the manager the fault.
func after(then fault) fault {
	return func(c *openCall) (*http.Response, error) {
		if err := c.land(); err != nil {
			return nil, err
		}
		return then(c)
	}
}

// crash cuts the manager off for good. A new one takes its place.
func crash(c *openCall) (*http.Response, error) {
	c.connection.end(errCrashed)
	return nil, errCrashed
}

// pause keeps calls from the API server until resume is called.
func pause() (paused fault, resume func()) {
	resumed := make(chan struct{})
	return func(c *openCall) (*http.Response, error) {
		select {
		case <-resumed:
			return c.send()
		case <-c.raw.Context().Done():
			return nil, c.raw.Context().Err()
		}
	}, sync.OnceFunc(func() { close(resumed) })
}

// strand times one call out, and hands it over for the test to land later.
func strand() (fault, <-chan *openCall) {
	stranded := make(chan *openCall, 1)
	return func(c *openCall) (*http.Response, error) {
		stranded <- c
		return refuse(errTimeout)(c)
	}, stranded
}

// rule gives a fault to the calls that match. The first rule that applies wins.
type rule struct {
	match matcher
	fault fault
	// only is the number of the one match to hit, or 0 for all.
	only, seen int
	hits       atomic.Int32
	lifted     atomic.Bool
}

func (w *wire) always(match matcher, f fault) *rule {
	return w.nth(0, match, f)
}

func (w *wire) once(match matcher, f fault) *rule {
	return w.nth(1, match, f)
}

func (w *wire) nth(n int, match matcher, f fault) *rule {
	w.mu.Lock()
	defer w.mu.Unlock()
	r := &rule{match: match, fault: f, only: n}
	w.rules = append(w.rules, r)
	return r
}

func (r *rule) lift() {
	r.lifted.Store(true)
}

func (w *world) awaitHits(r *rule, hits int32) {
	w.t.Helper()
	w.eventually("the fault to be hit", func() bool { return r.hits.Load() >= hits })
}

func (w *wire) faultFor(made call) fault {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, r := range w.rules {
		if r.lifted.Load() || !r.match(made) {
			continue
		}
		r.seen++
		if r.only == 0 || r.only == r.seen {
			r.hits.Add(1)
			return r.fault
		}
	}
	if readsLog(made) {
		return oneLineLog
	}
	return (*openCall).send
}

// holdWatch lets the manager's cache of a resource go stale, until release is called.
func (w *wire) holdWatch(resource string) (release func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	released := make(chan struct{})
	w.holds[resource] = released
	return func() { close(released) }
}

// rewindCache makes the next manager fill its cache of a resource as it was at a
// resourceVersion, as from an API server that lags, and keeps it so until release is called.
func (w *wire) rewindCache(resource, version string) (release func()) {
	rewound := w.always(func(r call) bool { return r.resource == resource && fillsCache(r) }, func(c *openCall) (*http.Response, error) {
		switch {
		case c.query.Has("sendInitialEvents"):
			return refuse(apierrors.NewBadRequest("streaming lists are off"))(c)
		case c.verb == "list":
			c.query = maps.Clone(c.query)
			c.query.Set("resourceVersion", version)
			c.query.Set("resourceVersionMatch", string(metav1.ResourceVersionMatchExact))
		}
		return c.send()
	})
	releaseWatch := w.holdWatch(resource)
	return func() {
		rewound.lift()
		releaseWatch()
	}
}

// heldStream is a watch that delivers nothing while its resource is held.
type heldStream struct {
	io.ReadCloser
	ctx      context.Context
	wire     *wire
	resource string
}

func (s *heldStream) Read(p []byte) (int, error) {
	n, err := s.ReadCloser.Read(p)
	s.wire.mu.Lock()
	released, held := s.wire.holds[s.resource]
	s.wire.mu.Unlock()
	if held {
		select {
		case <-released:
		case <-s.ctx.Done():
			return 0, s.ctx.Err()
		}
	}
	return n, err
}
