package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/runengine/runengine/internal/relay"
)

// commandRelay runs in pods of its own, which have no token.
const commandRelay = "relay"

func serveRelay(args []string) error {
	address, options, err := parseRelayFlags(flag.NewFlagSet("manager "+commandRelay, flag.ExitOnError), args)
	if err != nil {
		exit(2, err)
	}
	limitMemory()
	// It has no flag for the level: at a high one, client-go would log what callers send.
	options.Log = zap.New()
	log.SetLogger(options.Log)
	klog.SetLogger(options.Log)
	ctx := signals.SetupSignalHandler()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("opening the relay's port: %w", err)
	}
	options.Log.Info("Starting the relay", "version", version, "address", listener.Addr().String(), "apiServer", options.APIServer)
	return relay.Serve(ctx, listener, options)
}

func parseRelayFlags(flags *flag.FlagSet, args []string) (address string, _ relay.Options, _ error) {
	options := relay.Options{Patience: relay.DefaultPatience, Now: time.Now}
	if host := os.Getenv("KUBERNETES_SERVICE_HOST"); host != "" {
		options.APIServer = "https://" + net.JoinHostPort(host, os.Getenv("KUBERNETES_SERVICE_PORT"))
	}
	flags.StringVar(&address, "bind-address", ":8443", "Where to listen for HTTPS.")
	folder := flags.String("cert-dir", "/etc/runengine/relay", "A folder with the relay's tls.crt and tls.key.")
	flags.StringVar(&options.APIServer, "api-server", options.APIServer, "The API server's URL. In a pod, the default is its cluster's.")
	flags.StringVar(&options.APIServerCA, "api-server-ca", "/etc/runengine/api-server/ca.crt", "A file with the API server's certificate authority.")
	flags.IntVar(&options.EventsPerDay, "events-per-day", relay.DefaultEventsPerDay, "How many requests one engine gets from events in any 24 hours.")
	switch err := flags.Parse(args); {
	case err != nil:
		return "", options, err
	case flags.NArg() > 0:
		return "", options, fmt.Errorf("the relay takes only flags, and %q is none", flags.Arg(0))
	case options.APIServer == "":
		return "", options, errors.New("outside a pod, the relay needs --api-server")
	case options.EventsPerDay < 1:
		return "", options, errors.New("--events-per-day must be at least 1")
	}
	options.Certificate, options.Key = filepath.Join(*folder, corev1.TLSCertKey), filepath.Join(*folder, corev1.TLSPrivateKeyKey)
	return address, options, nil
}
