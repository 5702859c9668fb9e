//go:build e2e

package install

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// team is the namespace of the docs' namespace-scoped install.
const team = "shop"

func builtInRolesCoverEngines(r reader) {
	for role, verb := range map[string]string{"view": "list", "edit": "create", "admin": "delete"} {
		r.run("kubectl create rolebinding " + role + " --clusterrole=" + role + " --user=" + role)
		expect.Eventually(r.t, role+" to "+verb+" engines", func() error { return r.try("kubectl auth can-i " + verb + " " + crdName + " --as=" + role) })
	}
	r.as("view").run("kubectl get runrecords,runlocks,runmarkers,runrequests,runfreezes")
	r.run("kubectl auth can-i create runrequests.runengine.dev --as=edit")
	r.run("kubectl auth can-i approve " + crdName + " --as=admin")
	expect.Equal(r.t, "whether an editor approves", strings.TrimSpace(r.run("kubectl auth can-i approve "+crdName+" --as=edit || true")), "no")
	r.run("kubectl auth can-i update runlocks.runengine.dev --as=admin")
	r.must(r.as("edit").refused("kubectl delete runlock/any", "Forbidden"))
	r.must(r.as("view").refused("kubectl delete runengine/hello", "Forbidden"))
	// The policy asks nothing of an editor that the built-in role lacks.
	r.as("edit").run(`kubectl patch runengine/hello --dry-run=server --type=merge --patch 'spec: {inspectReadiness: true, cleanup: {resources: [{resource: configmaps}]}}'`)
}

func operatorCanOnlyStopAndRestart(r reader) {
	r.follow("kubectl create role engine-operator")
	r.start(working("operated"))
	operator := r.as("operator", "on-call")
	const patch = "kubectl patch runengine/operated --type=merge --patch "

	expect.Eventually(r.t, "the policy to refuse a change", func() error {
		return operator.refused(patch+`'spec: {env: [{name: A, value: b}]}' --dry-run=server`, "an engine runs pods, which you may not create")
	})
	r.must(operator.refused(patch+`'metadata: {finalizers: null}'`, "takes the right to create pods"))
	operator.run(patch + `'spec: {engineState: restart}'`)
	r.await("operated", 2, v1alpha1.PhaseRunning)
	operator.run(patch + `'spec: {engineState: stop}'`)
	r.await("operated", 2, v1alpha1.PhaseStopped)
}

func TestNamespaceScopedInstallNeedsNoClusterWideRight(t *testing.T) {
	admin := newReader(t)
	admin.inCheckout().follow("kubectl apply -k config/crd")
	admin.run("kubectl create namespace " + team)
	admin.run("kubectl create rolebinding owner --namespace " + team + " --clusterrole=cluster-admin --user=owner")
	expect.Eventually(admin.t, "the CRD and the owner's rights", func() error {
		return errors.Join(admin.try("kubectl get runengines"), admin.try("kubectl auth can-i create roles --as=owner --namespace "+team))
	})
	elsewhere := admin.submit(working("elsewhere"))

	owner := admin
	owner.namespace = team
	owner = owner.as("owner")
	owner.follow("watchNamespaces={shop}")
	engine := owner.start(working("scoped").Teardown(v1alpha1.Teardown{Command: []string{"true"}}))
	owner.spawnJob(engine)
	owner.run("kubectl delete runengines --all --timeout=2m")
	expect.Equal(t, "what the run left", owner.run("kubectl get jobs,pods,controllerrevisions --selector app.kubernetes.io/name!=runengine --output name"), "")
	owner.wantHealthyManagers()

	const rightsOf = "kubectl auth can-i --list --as=system:serviceaccount:" + team + ":"
	rights := func(account string) []string { return slices.Sorted(strings.Lines(admin.run(rightsOf + account))) }
	expect.Equal(t, "the manager's rights elsewhere, against any account's", rights("runengine-manager"), rights("default"))
	admin.must(admin.get(elsewhere.Namespace, elsewhere.Name, elsewhere))
	expect.Equal(t, "the finalizers of an engine elsewhere", elsewhere.Finalizers, nil)
	owner.run("helm uninstall runengine --wait")
}
