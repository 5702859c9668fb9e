package tools

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

// startPrometheus returns the address of one that scrapes the exporter, and may not be up yet.
func startPrometheus(t *testing.T, exporter string) string {
	t.Helper()
	const config = "scrape_configs: [{job_name: shop, scrape_interval: 1s, static_configs: [{targets: [%q]}]}]"
	folder := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(folder, "prometheus.yml"), fmt.Appendf(nil, config, strings.TrimPrefix(exporter, "http://")), 0o600))
	free, err := net.Listen("tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	expect.NoError(t, free.Close())

	var log bytes.Buffer
	server := exec.CommandContext(t.Context(), "prometheus", "--log.level=warn", "--web.listen-address="+free.Addr().String(), "--web.route-prefix=/prom")
	server.Dir, server.Stderr = folder, &log
	if err := server.Start(); err != nil {
		t.Fatalf("%v: run the test through hack/prometheus.sh", err)
	}
	t.Cleanup(func() { t.Logf("Prometheus ended with %v:\n%s", server.Wait(), &log) })
	return "http://" + free.Addr().String() + "/prom"
}

func TestWatchPrometheusAgainstARealOne(t *testing.T) {
	w := newWorld(t)
	var checkoutErrors atomic.Int32
	exporter := serve(t, func(out http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(out, "errors{service=\"cart\"} 1\nerrors{service=\"checkout\"} %d\n", checkoutErrors.Load())
	})
	words := "watch-prometheus " + startPrometheus(t, exporter) + " --every 100ms --timeout 1m --query $(QUERY) "

	// A scrape that a busy machine makes late must not empty the result.
	g := w.start(words+"--below 5", withEnv("QUERY", "last_over_time(errors[1h])"), asGuard, withoutToken).logs("all 2 values").starts()
	checkoutErrors.Store(7)
	g.fails("the value 7 is not below 5", "service=checkout")

	for _, c := range []struct{ query, flags, failure string }{
		{`max_over_time(errors{service=~"cart|a&b"}[1h]) + 1`, "--above 1 --below 3", ""},
		{"2 + 2", "--above 3.5", ""},
		{"vector(1)", "--above 1", "the value 1 is not above 1"},
		{"vector(1)", "--below 1", "the value 1 is not below 1"},
		{"vector(1) / 0", "--below 1e300", "+Inf is not below"},
		{"vector(0) / 0", "--below 1", "the value is NaN"},
		{"vector(0) / 0", "--above 1", "the value is NaN"},
		{"erors", "--below 1", "it has no data"},
		{"erors", "--below 1 --dry-run", "it has no data"},
		{"errors[1m]", "--below 1", "it gives a matrix"},
		{"rate(", "--below 1", "parse error"},
	} {
		watch := w.start(words+"--for 1ns "+c.flags, withEnv("QUERY", c.query), withoutToken)
		if c.failure == "" {
			watch.exits(0)
		} else {
			watch.fails(c.failure)
		}
	}
}
