package main

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/runengine/runengine/internal/testing/expect"
)

// relay stands between the contender and the API server, to make it list everything again.
type relay struct {
	*httptest.Server
	proxy *httputil.ReverseProxy

	mu      sync.Mutex
	watches map[watched]context.CancelFunc
	// expired has the watches that were ended, and have not yet been refused.
	expired map[watched]bool
}

type watched struct{ path, selector string }

// startRelay points the arena's kubeconfig at the relay, which the caller must close.
func (a *arena) startRelay() (*relay, error) {
	server, err := url.Parse(a.meter.server.url)
	if err != nil {
		return nil, err
	}
	r := &relay{proxy: httputil.NewSingleHostReverseProxy(server), watches: map[watched]context.CancelFunc{}, expired: map[watched]bool{}}
	r.proxy.Transport, r.proxy.ErrorLog = a.meter.server.client.Transport, log.New(io.Discard, "", 0)
	r.Server = httptest.NewServer(r)
	return r, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{"relay": {Server: r.URL}},
		Contexts: map[string]*clientcmdapi.Context{"relay": {Cluster: "relay"}}, CurrentContext: "relay",
	}, a.kubeconfig)
}

func (r *relay) ServeHTTP(answer http.ResponseWriter, call *http.Request) {
	ctx, end := context.WithCancel(call.Context())
	defer end()
	// A watch by a field lasts only as long as a relist.
	if query := call.URL.Query(); query.Has("watch") && !query.Has("fieldSelector") {
		if !r.admit(watched{call.URL.Path, query.Get("labelSelector")}, end) {
			http.Error(answer, "too old resource version", http.StatusGone)
			return
		}
	}
	r.proxy.ServeHTTP(answer, call.WithContext(ctx))
}

func (r *relay) admit(watch watched, end context.CancelFunc) (admitted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.expired[watch] {
		delete(r.expired, watch)
		return false
	}
	r.watches[watch] = end
	return true
}

// forceRelist does what the API server does to watches that have fallen too far behind. It calls meanwhile once all have been
// refused, and returns when they are back.
func (r *relay) forceRelist(ctx context.Context, meanwhile func() error) error {
	r.mu.Lock()
	ended := len(r.watches)
	for watch, end := range r.watches {
		r.expired[watch] = true
		end()
	}
	clear(r.watches)
	r.mu.Unlock()
	if err := expect.Poll(ctx, "the watches to be refused", func() error {
		r.mu.Lock()
		defer r.mu.Unlock()
		return expect.That(len(r.expired) == 0, "%d have not asked again", len(r.expired))
	}); err != nil {
		return err
	}
	if err := meanwhile(); err != nil {
		return err
	}
	return expect.Poll(ctx, "the watches to come back", func() error {
		r.mu.Lock()
		defer r.mu.Unlock()
		return expect.That(len(r.watches) == ended, "%d of %d are back", len(r.watches), ended)
	})
}
