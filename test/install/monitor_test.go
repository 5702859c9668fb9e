//go:build e2e

package install

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

// monitoringKinds lets the API server store what the Prometheus Operator would read.
const monitoringKinds = `
for kind in ServiceMonitor PrometheusRule; do
  plural=$(echo "${kind}s" | tr A-Z a-z)
  kubectl apply -f - <<END
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: $plural.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: $kind, plural: $plural}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
END
done`

func (r reader) addMonitoringKinds() {
	r.t.Helper()
	r.run(monitoringKinds)
	expect.Eventually(r.t, "the Prometheus Operator's kinds", func() error { return r.try("kubectl get servicemonitors,prometheusrules") })
}

// monitorsToken finds the token as the Prometheus Operator does.
func (r reader) monitorsToken() string {
	r.t.Helper()
	name, key, _ := strings.Cut(r.run("kubectl get servicemonitor/runengine --namespace "+system+
		" --output jsonpath='{range .spec.endpoints[0].authorization.credentials}{.name} {.key}{end}'"), " ")
	var secret corev1.Secret
	expect.Eventually(r.t, "a token in the Secret "+name, func() error {
		err := r.get(system, name, &secret)
		return errors.Join(err, expect.That(len(secret.Data[key]) > 0, "it has no %q", key))
	})
	return string(secret.Data[key])
}

func serviceMonitorsTokenReadsOnlyMetrics(r reader) {
	status, body := r.scrape(r.monitorsToken())
	expect.Equal(r.t, "the answer to the ServiceMonitor's token", status, http.StatusOK)
	expect.Contains(r.t, "the metrics", body, "runengine_runs_total")

	rights := func(account string) (rules []string) {
		for line := range strings.Lines(r.run("kubectl auth can-i --list --namespace " + system + " --as=system:serviceaccount:" + system + ":" + account)) {
			rules = append(rules, strings.Join(strings.Fields(line), " "))
		}
		return rules
	}
	anyAccounts := rights("default")
	more := slices.DeleteFunc(rights("runengine-metrics-scraper"), func(rule string) bool { return slices.Contains(anyAccounts, rule) })
	expect.Equal(r.t, "its rights beyond any account's", more, []string{"[/metrics] [] [get]"})
}
