// Package ui serves the plugin's page on loopback, with the caller's own rights. The server writes all
// HTML; the page's scripts only keep it current, ask before an action, and show a long log.
package ui

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// Server is the page on a port of its own.
type Server struct {
	listener net.Listener
	token    string
	site     *site
}

// Listen takes a port of 127.0.0.1, or any free one for 0. The client's namespace is the one
// to fall back on if the caller may not look at all.
func Listen(ctx context.Context, port uint16, client *cluster.Client, options Options) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("the page cannot be served: %w", err)
	}
	return &Server{listener: listener, token: rand.Text(), site: newSite(client, options)}, nil
}

// URL has the token, so whoever knows it acts as the caller.
func (s *Server) URL() string {
	return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token)
}

// Serve returns nil once the context has ended.
func (s *Server) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.site.keepCurrent(ctx)
	server := &http.Server{
		Handler:           guard{port: s.listener.Addr().(*net.TCPAddr).Port, token: s.token, readOnly: s.site.ReadOnly, next: routes(s.site)},
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// routes are all that the page can do. No path or body is passed on to the API server.
func routes(s *site) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.livePage(newOverview))
	mux.HandleFunc("GET /engine", s.livePage(newEnginePage))
	mux.HandleFunc("GET /log", s.streamLog)
	mux.HandleFunc("GET /log.txt", s.downloadLog)
	mux.HandleFunc("GET /file", s.downloadFile)
	mux.HandleFunc("GET /ask/{action}", s.ask)
	mux.HandleFunc("POST /do/{action}", s.do)
	mux.HandleFunc("GET /static/{file}", serveStatic)
	return mux
}
