//go:build e2e

package install

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestInstallFromAGitURL(t *testing.T) {
	r := newReader(t)
	r.follow("kubectl apply -k runengine")
	r.follow("kubectl rollout status")
	r.awaitLeader(built.image)

	r.step("PluginRunsAnEngine", func(r reader) {
		// Building the suite has put every dependency in the module cache.
		r.shell = r.shell.with("GOPROXY=off", "GOSUMDB=off")
		r.follow("go install")
		expect.Contains(r.t, "the version", r.run("kubectl runengine --version"), "version v0.0.0-")
		expect.Equal(r.t, "output", r.follow("kubectl runengine run"), "hello\n")
		r.await("greet", 1, v1alpha1.PhaseCompleted)
		r.wantHealthyManagers()
	})

	r.step("ServiceMonitorsTokenReadsOnlyMetrics", func(r reader) {
		r.addMonitoringKinds()
		r.run(`awk '{ print } /watch-secrets/ { sub("watch-secrets", "prometheus"); print }' runengine/kustomization.yaml >next
mv next runengine/kustomization.yaml
kubectl apply -k runengine`)
		serviceMonitorsTokenReadsOnlyMetrics(r)
	})

	r.step("UninstallingDuringARunEnds", func(r reader) {
		r.spawnJob(r.start(working("interrupted")))
		r.follow("--all-namespaces --timeout")
		r.follow("kubectl delete --ignore-not-found -k runengine")
		r.wantNoTrace()
		r.wantNothingInstalled()
		r.must(r.refused("kubectl runengine status greet", "RunEngine is not installed in this cluster"))
	})
}
