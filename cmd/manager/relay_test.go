package main

import (
	"flag"
	"fmt"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestRelayFindsItsClusterAndRefusesMistakenFlags(t *testing.T) {
	refusal := func(args ...string) string {
		_, _, err := parseRelayFlags(flag.NewFlagSet("", flag.ContinueOnError), args)
		return fmt.Sprint(err)
	}
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	expect.Contains(t, "outside a pod", refusal(), "needs --api-server")

	t.Setenv("KUBERNETES_SERVICE_HOST", "::1")
	t.Setenv("KUBERNETES_SERVICE_PORT", "6443")
	expect.Contains(t, "no events", refusal("--events-per-day=0"), "at least 1")
	expect.Contains(t, "a stray word", refusal("now"), `"now"`)
	_, options, err := parseRelayFlags(flag.NewFlagSet("", flag.ContinueOnError), []string{"--cert-dir=/tls"})
	expect.NoError(t, err)
	expect.Equal(t, "the options", []string{options.APIServer, options.Certificate, options.Key}, []string{"https://[::1]:6443", "/tls/tls.crt", "/tls/tls.key"})
}
