package chart

import (
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

var readFreezes = rbacv1.PolicyRule{APIGroups: []string{"runengine.dev"}, Resources: []string{"runfreezes"}, Verbs: []string{"list", "watch"}}

func TestClusterLocksLiveInTheReleasesNamespaceByDefault(t *testing.T) {
	all := render(t, "ops", "clusterLocks: {names: [orders-db, chaos]}")
	wantFlags(t, all, "--leader-elect", "--metrics-bind-address=:8443", "--cluster-locks=orders-db,chaos")
	env := find[appsv1.Deployment](t, all, "Deployment/ops/runengine-manager").Spec.Template.Spec.Containers[0].Env
	named := slices.IndexFunc(env, func(v corev1.EnvVar) bool { return v.Name == "RUNENGINE_MANAGER_NAMESPACE" })
	expect.Equal(t, "the default's source", env[named].ValueFrom.FieldRef.FieldPath, "metadata.namespace")
	expect.Equal(t, "Roles beside the ClusterRole", keys(all, "Role/ops/runengine-cluster-locks"), []string{})
}

func TestScopedReleaseGetsOnlyLocksAndFreezesInTheSharedNamespace(t *testing.T) {
	// YAML would read an unquoted 123 as a number.
	all := render(t, "ops", `{watchNamespaces: [shop], clusterLocks: {names: [chaos], namespace: "123"}}`)
	wantFlags(t, all, "--leader-elect", "--watch-namespaces=shop", "--cluster-locks=chaos", "--cluster-lock-namespace=123")
	const key = "123/runengine-cluster-locks-ops"
	expect.Equal(t, "Roles there", keys(all, "Role/123/"), []string{"Role/" + key})
	expect.Equal(t, "rules", find[rbacv1.Role](t, all, "Role/"+key).Rules, []rbacv1.PolicyRule{
		readFreezes,
		{APIGroups: []string{"runengine.dev"}, Resources: []string{"runlocks"}, Verbs: []string{"create", "delete", "get", "list", "update", "watch"}},
	})
	expect.Equal(t, "subjects", find[rbacv1.RoleBinding](t, all, "RoleBinding/"+key).Subjects,
		[]rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "ops", Name: "runengine-manager"}})
}

func TestNoClusterLocksMeanNoRightToThem(t *testing.T) {
	all := render(t, "ops", "{watchNamespaces: [shop], clusterLocks: {namespace: locks}}")
	wantFlags(t, all, "--leader-elect", "--watch-namespaces=shop", "--cluster-lock-namespace=locks")
	expect.Equal(t, "rules", find[rbacv1.Role](t, all, "Role/locks/runengine-cluster-locks-ops").Rules, []rbacv1.PolicyRule{readFreezes})
}
