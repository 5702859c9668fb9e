//go:build e2e

package install

import (
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func (r reader) freeByHand() {
	r.t.Helper()
	r.follow("held=")
	r.follow("runengine.dev/inputs-of")
}

func TestEnginesAndPodsCanBeFreedWhenTheManagerIsGone(t *testing.T) {
	const theirs = "example.com/theirs"
	r := newReader(t)
	r.follow("kubectl apply -f dist/runengine.yaml")
	r.follow("kubectl rollout status")
	r.awaitLeader(built.image)
	r.wantHelperImage(built.image)

	r.submit(working("undoing").Command("true").Teardown(v1alpha1.Teardown{Command: []string{"sh", "-c", work}}))
	r.spawnJob(r.start(working("running").Finalizer(theirs)))
	r.awaitRunningPod("runengine.dev/role=teardown")
	if r.run("kubectl get controllerrevisions --output name") == "" {
		t.Fatal("no inputs were saved, so their removal would go untested")
	}
	r.wantHealthyManagers()

	// The worst order: the manager goes, and then the CRD waits for engines that nothing will release.
	r.run("kubectl scale deployment/runengine-manager --replicas=0 --namespace " + system)
	r.awaitNoManager()
	r.run("kubectl delete --wait=false crd/" + crdName)
	r.freeByHand()

	r.wantNoTrace()
	expect.Equal(t, "engines and their finalizers",
		r.run("kubectl get runengines --output jsonpath='{range .items[*]}{.metadata.name} {.metadata.finalizers[*]};{end}'"), "running "+theirs+";")

	r.run("kubectl patch runengine/running --type=merge --patch 'metadata: {finalizers: null}'")
	r.follow("kubectl delete --ignore-not-found -f dist/runengine.yaml")
	r.wantNothingInstalled()
}
