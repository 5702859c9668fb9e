// Package relay turns alerts and CloudEvents into RunRequests. It has no rights, and stores nothing:
// each call to the API server carries the sender's own token, and the requests are its only memory of events.
package relay

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
)

const (
	// DefaultEventsPerDay keeps about 15,000 requests for one engine at most.
	DefaultEventsPerDay = 500
	// DefaultPatience is longer than the manager may put off its first report on a request.
	DefaultPatience = 5 * time.Second

	maxHeaderBytes = 32 << 10
	headerTimeout  = 10 * time.Second
	readTimeout    = 20 * time.Second
	// workTimeout is for all of a call but its wait for the manager.
	workTimeout = 20 * time.Second
	idleTimeout = time.Minute
)

// Options are all required.
type Options struct {
	// APIServer is an https URL, and APIServerCA a file with the authorities that vouch for it.
	APIServer, APIServerCA string
	// Certificate and Key are the relay's own files. They are read again when they change.
	Certificate, Key string
	// EventsPerDay is how many requests one engine gets in any 24 hours.
	EventsPerDay int
	// Patience is how long a call waits for the manager to accept its requests.
	Patience time.Duration
	Now      func() time.Time
	Log      logr.Logger
}

// Serve answers on the listener until the context ends, and then finishes the calls that are under way.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	defer listener.Close()
	h, err := newHandler(options)
	if err != nil {
		return err
	}
	certificate, err := certwatcher.New(options.Certificate, options.Key)
	if err != nil {
		return fmt.Errorf("reading the relay's certificate: %w", err)
	}
	server := &http.Server{
		Handler:   h.routes(),
		TLSConfig: &tls.Config{GetCertificate: certificate.GetCertificate, MinVersion: tls.VersionTLS12},
		// With one call at a time on a connection, the limit on connections bounds the calls of strangers too.
		Protocols:         new(http.Protocols),
		ConnState:         newConnections(h.callers.trusts).track,
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      readTimeout + workTimeout + options.Patience,
		IdleTimeout:       idleTimeout,
		ErrorLog:          log.New(h.log, "", 0),
	}
	server.Protocols.SetHTTP1(true)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return certificate.Start(ctx) })
	group.Go(func() error { return warnOfExpiry(ctx, certificate, options) })
	group.Go(func() error { return server.ServeTLS(listener, "", "") })
	group.Go(func() error {
		<-ctx.Done()
		return server.Shutdown(context.WithoutCancel(ctx))
	})
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
