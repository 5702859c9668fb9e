//go:build e2e

package install

import (
	"net"
	"os"
	"path/filepath"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// relayStartsARun follows the guide. The integration suite gives its configuration to a real Alertmanager.
func relayStartsARun(r reader) {
	configuration, err := docs.block("webhook_configs:")
	r.must(err)
	expect.Contains(r.t, "the sample", r.readCheckout("config/samples/alerts/alertmanager.yml"), configuration)
	r.must(os.CopyFS(filepath.Join(r.shell.dir, "config", "samples"), os.DirFS(filepath.Join(checkout, "config", "samples"))))
	r.run("kubectl create namespace monitoring --dry-run=client --output yaml | kubectl apply -f -")

	r.follow("relay.enabled=true")
	r.follow("kubectl create rolebinding alertmanager")
	r.follow(">relay-ca.crt")
	expect.Contains(r.t, "the first answer", r.sendToRelay(), "created.")
	r.follow("runengine/reindex --timeout")
	engine := r.await("reindex", 1, v1alpha1.PhaseCompleted)
	expect.Equal(r.t, "its log", r.run("kubectl logs "+engine.Status.PodName), "Reindexing acme, dry: true\n")
	expect.Equal(r.t, "who asked", engine.Status.Request.RequestedBy, "system:serviceaccount:"+r.namespace+":alerts")

	// The authority that the reader saved before this upgrade must vouch for the new pods.
	r.run("helm upgrade runengine dist/runengine.tgz --namespace " + system + " --reuse-values --set relay.eventsPerDay=1,relay.replicas=1 --wait")
	expect.Eventually(r.t, "the earlier pods to go", func() error {
		pods := r.run("kubectl get pods --namespace " + system + " --selector app.kubernetes.io/name=runengine-relay --output jsonpath='{..args[1]}'")
		return expect.That(pods == "--events-per-day=1", "the pods have %s", pods)
	})
	expect.Contains(r.t, "the second answer", r.sendToRelay(), "This is a repeat.")
	r.run("kubectl delete runengine/reindex --cascade=foreground")
}

func (r reader) sendToRelay() string {
	r.t.Helper()
	tunnel, err := docs.block("kubectl port-forward")
	r.must(err)
	_, port, err := net.SplitHostPort(r.forward(tunnel))
	r.must(err)
	r.shell = r.shell.with("PORT="+port, "NAMESPACE="+r.namespace, "no_proxy=*")
	return r.follow("ce-specversion")
}
