//go:build e2e

package install

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestPackagedChart(t *testing.T) {
	r := newReader(t)
	values, err := docs.block("cleanupResources:")
	r.must(err)
	// The docs' values end within "metrics".
	values += "  serviceMonitor: {enabled: true}\n"
	r.write("values.yaml", values)
	r.addMonitoringKinds()
	r.follow("helm upgrade --install")
	r.follow("kubectl rollout status")
	hello := r.await("hello", 1, v1alpha1.PhaseCompleted)

	r.step("MetricsNeedAuthentication", metricsNeedAuthentication)
	r.step("PrometheusRunsTheAlertsAndTheDashboard", prometheusRunsTheAlertsAndTheDashboard)
	r.step("ServiceMonitorsTokenReadsOnlyMetrics", serviceMonitorsTokenReadsOnlyMetrics)
	r.step("BuiltInRolesCoverEngines", builtInRolesCoverEngines)
	r.step("OperatorCanOnlyStopAndRestart", operatorCanOnlyStopAndRestart)
	r.step("RelayStartsARun", relayStartsARun)
	r.step("LosingTheLeaderDisturbsNoRun", losingTheLeaderDisturbsNoRun)
	r.step("UpgradeDisturbsNoRun", func(r reader) { upgradeDisturbsNoRun(r, values) })
	r.step("UninstallIsRefusedDuringARun", uninstallIsRefusedDuringARun)
	r.step("FinishedEnginesOutliveTheChart", func(r reader) { finishedEnginesOutliveTheChart(r, hello) })
	r.step("UninstallingDuringARunEnds", uninstallingDuringARunEnds)
}

func losingTheLeaderDisturbsNoRun(r reader) {
	engine := r.start(working("failover"))
	r.wantHealthyManagers()
	r.run("kubectl delete pod --namespace " + system + " " + r.awaitLeader(built.image).Name)
	r.awaitLeader(built.image)
	r.finish(engine)
	r.wantRanOnce(engine, "started\nfinished\n")
}

// nextChart has another image, and one more short name in its CRD.
const nextChart = `
tar -xzf dist/runengine.tgz
sed "s|$IMG|$IMG.1|" runengine/values.yaml >next && mv next runengine/values.yaml
awk '{ print } /^    shortNames:$/ { print "    - upgraded" }' runengine/files/crd.yaml >next && mv next runengine/files/crd.yaml
helm package runengine --version 1.1.0
mv runengine-1.1.0.tgz dist/runengine.tgz`

func upgradeDisturbsNoRun(r reader, values string) {
	engine := r.start(working("upgrade").RerunOn(v1alpha1.RerunOnSpecChange))
	token := r.monitorsToken()
	r.must(offerImage(r.t.Context(), built.image+".1"))
	r.run(nextChart)
	r.write("values.yaml", values+"watchSecrets: true\nreadinessInspection: true\n"+r.readCheckout("config/pod-checks.yaml"))
	r.follow("helm upgrade --install")
	r.awaitLeader(built.image + ".1")
	expect.Equal(r.t, "whether the ServiceMonitor keeps its token", r.monitorsToken() == token, true)

	var crd apiextensionsv1.CustomResourceDefinition
	r.must(r.get("", crdName, &crd))
	if names := crd.Spec.Names.ShortNames; !slices.Contains(names, "upgraded") {
		r.t.Errorf("the CRD was not upgraded: its short names are %v", names)
	}
	r.finish(engine)
	r.wantRanOnce(engine, "started\nfinished\n")
	r.wantHealthyManagers()
}

func uninstallIsRefusedDuringARun(r reader) {
	engine := r.start(working("busy"))
	uninstall, err := docs.block("helm uninstall")
	r.must(err)
	r.must(r.refused(uninstall, r.namespace+"/busy"))
	r.wantHealthyManagers()
	r.follow("helm rollback")
	r.follow("helm upgrade --install")
	r.finish(engine)
	r.wantRanOnce(engine, "started\nfinished\n")
}

func finishedEnginesOutliveTheChart(r reader, hello *v1alpha1.RunEngine) {
	r.follow("helm uninstall")
	r.awaitNoManager()
	expect.Equal(r.t, "finalizers", r.run("kubectl get runengine/hello pod/"+hello.Status.PodName+" --output jsonpath='{.items[*].metadata.finalizers}'"), "")
	r.must(r.as("operator", "on-call").refused(`kubectl patch runengine/hello --type=merge --patch 'spec: {runID: a}'`, "an engine runs pods, which you may not create"))

	r.follow("helm upgrade --install")
	// The new leader has seen the old engines by the time that it has run a later one.
	r.submit(working("later").Command("true"))
	r.await("later", 1, v1alpha1.PhaseCompleted)
	r.wantRanOnce(hello, "hello\n")
}

func uninstallingDuringARunEnds(r reader) {
	engine := r.start(working("interrupted").CleanupResource("", "configmaps").Teardown(v1alpha1.Teardown{Command: []string{"true"}}))
	r.spawnJob(engine)
	r.must(api.Create(r.t.Context(), &corev1.ConfigMap{ObjectMeta: ofRun(engine, "declared")}))

	r.follow("--all-namespaces --timeout")
	r.follow("helm uninstall")
	r.wantNoTrace()
	expect.Equal(r.t, "engines and declared objects", r.run("kubectl get runengines --output name; kubectl get configmap/declared --ignore-not-found"), "")
	started := r.run("kubectl get events --field-selector reason=Started --output jsonpath='{.items[*].involvedObject.name}'")
	if !strings.Contains(started, "teardown") {
		r.t.Errorf("no teardown ran, only %s", started)
	}

	r.follow("kubectl delete crd/")
	r.wantNothingInstalled()
}
