//go:build e2e

package install

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/runengine/runengine/internal/testing/expect"
)

var (
	forwarded  = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	documented = regexp.MustCompile("(?m)^\\| `(\\w+)` \\| (counter|gauge|histogram) ")
	alertedOn  = regexp.MustCompile(`runengine_\w+`)
)

// forwardMetrics returns an address on loopback that reaches the leader until the test ends.
func (r reader) forwardMetrics() string {
	r.t.Helper()
	return r.forward("kubectl port-forward --address 127.0.0.1 --namespace " + system + " " + r.awaitLeader(built.image).Name + " :metrics")
}

// forward runs a kubectl port-forward until the test ends, and returns its address.
func (r reader) forward(line string) string {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), expect.Timeout)
	command := r.shell.command(ctx, "exec "+line)
	output, err := command.StdoutPipe()
	r.must(errors.Join(err, command.Start()))
	r.t.Cleanup(func() {
		cancel()
		_ = command.Wait() // It reports only that it was killed.
	})
	announcement, err := bufio.NewReader(output).ReadString('\n')
	r.must(err)
	return forwarded.FindString(announcement)
}

// scrape has a tunnel to itself, because kubectl closes it when a connection is reset.
func (r reader) scrape(token string) (status int, body string) {
	r.t.Helper()
	call, err := http.NewRequestWithContext(r.t.Context(), http.MethodGet, "https://"+r.forwardMetrics()+"/metrics", nil)
	r.must(err)
	if token != "" {
		call.Header.Set("Authorization", "Bearer "+token)
	}
	selfSigned := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	response, err := selfSigned.Do(call)
	r.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	r.must(err)
	return response.StatusCode, string(text)
}

func (r reader) tokenOf(namespace, account string) string {
	r.t.Helper()
	return strings.TrimSpace(r.run(`
kubectl create namespace ` + namespace + ` --dry-run=client --output yaml | kubectl apply -f - >&2
kubectl create serviceaccount ` + account + ` --dry-run=client --output yaml --namespace ` + namespace + ` | kubectl apply -f - >&2
kubectl create token ` + account + ` --namespace ` + namespace))
}

func metricsNeedAuthentication(r reader) {
	status, _ := r.scrape("")
	expect.Equal(r.t, "the answer to no token", status, http.StatusUnauthorized)
	status, _ = r.scrape(r.tokenOf("monitoring", "stranger"))
	expect.Equal(r.t, "the answer to an account that is no reader", status, http.StatusForbidden)
	status, body := r.scrape(r.tokenOf("monitoring", "prometheus"))
	expect.Equal(r.t, "the answer to a reader", status, http.StatusOK)

	want := []string{`runengine_runs_total{outcome="Completed",reason="RunnerSucceeded"} 1`}
	for _, row := range documented.FindAllStringSubmatch(r.readCheckout("docs/operations/metrics.md"), -1) {
		want = append(want, "# TYPE runengine_"+row[1]+" "+row[2])
	}
	expect.Equal(r.t, "the number of documented series", len(want)-1, strings.Count(body, "# TYPE runengine_"))
	for _, series := range alertedOn.FindAllString(r.readCheckout("config/components/prometheus/alerts.yaml"), -1) {
		want = append(want, "# TYPE "+series+" ")
	}
	for _, line := range want {
		if !strings.Contains(body, line) {
			r.t.Errorf("the metrics lack %q", line)
		}
	}
	if strings.Contains(body, "hello") || strings.Contains(body, r.namespace) {
		r.t.Errorf("a label names the engine or its namespace:\n%s", body)
	}
	expect.Eventually(r.t, "the Service to reach both managers", func() error {
		addresses := r.run("kubectl get endpointslices --namespace " + system + " --selector kubernetes.io/service-name=runengine-metrics" +
			" --output jsonpath='{.items[?(@.ports[0].port==8443)].endpoints[*].addresses[0]}'")
		return expect.That(len(strings.Fields(addresses)) == 2, "it has the addresses %q", addresses)
	})
}
