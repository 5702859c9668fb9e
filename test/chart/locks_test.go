package chart

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestClusterLocksLiveInTheReleasesNamespaceByDefault(t *testing.T) {
	all := render(t, "ops", "clusterLocks: {names: [orders-db, chaos]}")
	wantFlags(t, all, "--leader-elect", "--metrics-bind-address=:8443", "--cluster-locks=orders-db,chaos", "--cluster-lock-namespace=ops")
	expect.Equal(t, "Roles beside the ClusterRole", keys(all, "Role/ops/runengine-cluster-locks"), []string{})
}

func TestScopedReleaseGetsOnlyLocksInTheSharedNamespace(t *testing.T) {
	// YAML would read an unquoted 123 as a number.
	all := render(t, "ops", `{watchNamespaces: [shop], clusterLocks: {names: [chaos], namespace: "123"}}`)
	wantFlags(t, all, "--leader-elect", "--watch-namespaces=shop", "--cluster-locks=chaos", "--cluster-lock-namespace=123")
	const key = "123/runengine-cluster-locks-ops"
	expect.Equal(t, "Roles there", keys(all, "Role/123/"), []string{"Role/" + key})
	expect.Equal(t, "rules", find[rbacv1.Role](t, all, "Role/"+key).Rules, []rbacv1.PolicyRule{
		{APIGroups: []string{"runengine.dev"}, Resources: []string{"runlocks"}, Verbs: []string{"create", "delete", "get", "update"}},
	})
	expect.Equal(t, "subjects", find[rbacv1.RoleBinding](t, all, "RoleBinding/"+key).Subjects,
		[]rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "ops", Name: "runengine-manager"}})
}

func TestNoClusterLocksMeanNoFlagAndNoRight(t *testing.T) {
	plain := render(t, "ops", "watchNamespaces: [shop]")
	expect.Equal(t, "objects", render(t, "ops", "{watchNamespaces: [shop], clusterLocks: {namespace: locks}}"), plain)
	expect.Equal(t, "Roles", keys(plain, "Role/ops/runengine-cluster-locks"), []string{})
}
