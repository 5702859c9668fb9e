//go:build e2e

package install

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	prometheusclient "github.com/prometheus/client_golang/api"
	prometheus "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/internal/testing/expect"
)

const prometheusConfig = `
global: {scrape_interval: 1s, evaluation_interval: 1s}
rule_files: [rules.json]
scrape_configs:
- job_name: runengine
  scheme: https
  authorization: {credentials: %q}
  tls_config: {insecure_skip_verify: true}
  static_configs: [{targets: [%q], labels: {namespace: %q}}]`

const unsupportedJob = `
kubectl create -f - <<'EOF'
apiVersion: batch/v1
kind: Job
metadata: {name: unsupported, annotations: {runengine.dev/spec: "typo: 1"}}
spec:
  managedBy: runengine.dev/manager
  template: {spec: {restartPolicy: Never, containers: [{name: work, image: "busybox:1.36"}]}}
EOF`

// startPrometheus scrapes the leader, with the shipped alerts, until the test ends.
func (r reader) startPrometheus() prometheus.API {
	r.t.Helper()
	var alerts struct{ Spec json.RawMessage }
	r.must(yaml.Unmarshal([]byte(r.readCheckout("config/components/prometheus/alerts.yaml")), &alerts))
	dir, config := r.t.TempDir(), fmt.Appendf(nil, prometheusConfig, r.tokenOf("monitoring", "prometheus"), r.forwardMetrics(), system)
	r.must(errors.Join(os.WriteFile(filepath.Join(dir, "rules.json"), alerts.Spec, 0o600), os.WriteFile(filepath.Join(dir, "prometheus.yml"), config, 0o600)))
	free, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	r.must(free.Close())

	ctx, stop := context.WithCancel(r.t.Context())
	server := exec.CommandContext(ctx, "prometheus", "--log.level=warn", "--web.listen-address="+free.Addr().String())
	server.Dir, server.Stderr = dir, r.t.Output()
	r.t.Cleanup(func() {
		stop()
		_ = server.Wait() // It reports only that it was killed.
	})
	r.must(server.Start())
	client, err := prometheusclient.NewClient(prometheusclient.Config{Address: "http://" + free.Addr().String()})
	r.must(err)
	return prometheus.NewAPI(client)
}

func (r reader) awaitSeries(server prometheus.API, query string) {
	r.t.Helper()
	expect.Eventually(r.t, "a result of "+query, func() error {
		answer, _, err := server.Query(r.t.Context(), query, time.Now())
		series, _ := answer.(model.Vector)
		return errors.Join(err, expect.That(len(series) > 0, "it has none"))
	})
}

func prometheusRunsTheAlertsAndTheDashboard(r reader) {
	server := r.startPrometheus()
	r.awaitSeries(server, "rate(runengine_runs_total[1m])")
	r.run(unsupportedJob)
	r.awaitSeries(server, `ALERTS{alertname="RunEngineJobRefused",alertstate="firing"}`)
	r.awaitSeries(server, `ALERTS{alertname="RunEngineProblem",cause="Failed"}`)
	// Before the first scrape there seemed to be no leader.
	r.awaitSeries(server, `absent(ALERTS{alertname!~"RunEngineJobRefused|RunEngineProblem"})`)
	r.run("kubectl delete job unsupported")
	rules, err := server.Rules(r.t.Context(), nil)
	r.must(err)
	for _, rule := range rules.Groups[0].Rules {
		alert := rule.(prometheus.AlertingRule)
		expect.Equal(r.t, "the health of "+alert.Name+" "+alert.LastError, alert.Health, prometheus.RuleHealthGood)
	}

	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	r.must(json.Unmarshal([]byte(r.readCheckout("config/components/grafana/dashboard.json")), &dashboard))
	variables := strings.NewReplacer("$namespace", system, "$__rate_interval", "1m", "$__range", "1h")
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			r.awaitSeries(server, variables.Replace(target.Expr))
		}
	}
}
