package chart

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/testing/expect"
)

func managerPod(t *testing.T, all objects) corev1.PodTemplateSpec {
	t.Helper()
	return find[appsv1.Deployment](t, all, "Deployment/ops/runengine-manager").Spec.Template
}

func wantFlags(t *testing.T, all objects, want ...string) {
	t.Helper()
	expect.Equal(t, "flags", managerPod(t, all).Spec.Containers[0].Args, want)
}

func keys(all objects, prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

func TestWatchedNamespacesGetRolesOnly(t *testing.T) {
	// YAML would read an unquoted 123 as a number.
	all := render(t, "ops", `
watchNamespaces: ["123", shop]
cleanupResources: [{resource: configmaps}]
readinessInspection: true
watchSecrets: true`)

	expect.Equal(t, "cluster-wide rights", keys(all, "ClusterRole"), []string{})
	wantFlags(t, all, "--leader-elect", "--watch-namespaces=123,shop", "--cleanup-resources=configmaps", "--allow-readiness-inspection", "--watch-secrets")
	for _, namespace := range []string{"123", "shop"} {
		for _, role := range []string{"manager", "cleanup-resources", "readiness-inspection", "watch-secrets"} {
			key := namespace + "/runengine-" + role
			binding := find[rbacv1.RoleBinding](t, all, "RoleBinding/"+key)
			expect.Equal(t, key, binding.RoleRef.Name, find[rbacv1.Role](t, all, "Role/"+key).Name)
			expect.Equal(t, key, binding.Subjects, []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "ops", Name: "runengine-manager"}})
		}
	}
	for _, name := range []string{"runengine-authors-ops", "runengine-metadata-ops", "runengine-requests-ops", "runengine-jobs-ops", "runengine-annotation-ops"} {
		binding := find[admissionv1.ValidatingAdmissionPolicyBinding](t, all, "ValidatingAdmissionPolicyBinding/"+name)
		expect.Equal(t, "the binding's policy", binding.Spec.PolicyName, find[admissionv1.ValidatingAdmissionPolicy](t, all, "ValidatingAdmissionPolicy/"+name).Name)
		expect.Equal(t, "the namespaces of "+name, binding.Spec.MatchResources.NamespaceSelector.MatchExpressions[0].Values, []string{"123", "shop"})
	}
}

func TestOneValueLeavesOutAllPolicies(t *testing.T) {
	expect.Equal(t, "policies and bindings", keys(render(t, "ops", "admissionPolicy: {enabled: false}"), "ValidatingAdmission"), []string{})
}

func TestReleasesForDifferentNamespacesShareNoObject(t *testing.T) {
	const values = "{watchNamespaces: [%s], crd: {enabled: %t}, metrics: {enabled: true, serviceMonitor: {enabled: true}}, aggregatedRoles: {enabled: true}}"
	first, second := render(t, "a", fmt.Sprintf(values, "a", true), stablePolicies), render(t, "b", fmt.Sprintf(values, "b", false), stablePolicies)
	for key := range second {
		if first[key] != nil {
			t.Errorf("both have %s", key)
		}
	}
}

func TestCleanupResourcesBringTheirRights(t *testing.T) {
	all := render(t, "ops", "cleanupResources: [{resource: configmaps}, {group: networking.k8s.io, resource: networkpolicies}]")
	wantFlags(t, all, "--leader-elect", "--metrics-bind-address=:8443", "--cleanup-resources=configmaps,networkpolicies.networking.k8s.io")
	expect.Equal(t, "rules", find[rbacv1.ClusterRole](t, all, "ClusterRole/runengine-cleanup-resources").Rules, []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"configmaps"}, Verbs: []string{"list", "delete"}},
		{APIGroups: []string{"networking.k8s.io"}, Resources: []string{"networkpolicies"}, Verbs: []string{"list", "delete"}},
	})
}

func TestChangedPodChecksReplaceTheManager(t *testing.T) {
	const values = "podChecks: [{name: silent, source: Silent, action: Fail, gracePeriodSeconds: %d}]"
	before, after := render(t, "ops", fmt.Sprintf(values, 60)), render(t, "ops", fmt.Sprintf(values, 2000000))

	file := find[corev1.ConfigMap](t, after, "ConfigMap/ops/runengine-pod-checks").Data["pod-checks.yaml"]
	if checks, err := diagnose.ReadChecks(strings.NewReader(file)); err != nil || len(checks) != 1 {
		t.Errorf("the manager reads %v and %v from:\n%s", checks, err, file)
	}
	if maps.Equal(managerPod(t, before).Annotations, managerPod(t, after).Annotations) {
		t.Error("the pod template is the same, so the manager would keep its old checks")
	}
}

func TestSingleReplicaBlocksNoDrainAndStillElects(t *testing.T) {
	all := render(t, "ops", "{replicas: 1, metrics: {enabled: false}}")
	expect.Equal(t, "budgets", keys(all, "PodDisruptionBudget"), []string{})
	wantFlags(t, all, "--leader-elect")
}

func TestOwnCertificateIsServedAndVerified(t *testing.T) {
	all := render(t, "ops", "metrics: {certificateSecret: tls, serviceMonitor: {enabled: true}}")
	pod := managerPod(t, all).Spec
	wantFlags(t, all, "--leader-elect", "--metrics-bind-address=:8443", "--metrics-cert-dir="+pod.Containers[0].VolumeMounts[0].MountPath)
	expect.Equal(t, "secret", pod.Volumes[0].Secret.SecretName, "tls")
	if monitor := fmt.Sprint(all["ServiceMonitor/ops/runengine"]); strings.Contains(monitor, "insecure") || !strings.Contains(monitor, "runengine-metrics.ops.svc") {
		t.Errorf("the ServiceMonitor does not verify the Service's name: %s", monitor)
	}
}

func TestAlertsFollowTheReleasesNamespace(t *testing.T) {
	rules := fmt.Sprint(render(t, "ops", "metrics: {alerts: {enabled: true}}")["PrometheusRule/ops/runengine"])
	if strings.Contains(rules, "runengine-system") || !strings.Contains(rules, `namespace="ops"`) {
		t.Errorf("the rules select another namespace: %s", rules)
	}
}

func TestPlacementReachesThePodAndKeepsItsSelector(t *testing.T) {
	pod := managerPod(t, render(t, "ops", `
imagePullSecrets: [{name: registry}]
priorityClassName: high
tolerations: [{operator: Exists}]
podLabels: {team: platform, app.kubernetes.io/name: other}`))
	expect.Equal(t, "labels", pod.Labels, map[string]string{"team": "platform", "app.kubernetes.io/name": "runengine"})
	expect.Equal(t, "pull secrets", pod.Spec.ImagePullSecrets, []corev1.LocalObjectReference{{Name: "registry"}})
	expect.Equal(t, "priority", pod.Spec.PriorityClassName, "high")
	expect.Equal(t, "tolerations", pod.Spec.Tolerations, []corev1.Toleration{{Operator: corev1.TolerationOpExists}})
}

func TestMistakenValuesAreRefusedByName(t *testing.T) {
	for values, want := range map[string]string{
		"watchNamespace: [shop]":                                        "watchNamespace",
		"records: {budget: lots}":                                       "budget",
		"records: {enabled: false, default: 3}":                         "set records.enabled=true",
		"clusterLocks: {names: ['a,b']}":                                "names",
		"clusterLocks: {namespace: Locks}":                              "namespace",
		"watchNamespaces: shop":                                         "watchNamespaces",
		"cleanupResources: [{resource: '*'}]":                           "cleanupResources",
		"{watchNamespaces: [shop], metrics: {alerts: {enabled: true}}}": "set metrics.enabled=true",
		"{toolRoles: null, relay: null}":                                "upgrade with --reset-then-reuse-values",
		// Taken for empty, these would drop rights without a word.
		"records: null": "schema",
		"jobs: null":    "schema",
	} {
		if _, err := helmTemplate(t, "ops", values); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", values, err, want)
		}
	}
}

func TestChartRendersOfflineAndFromTheOldestSupportedKubernetes(t *testing.T) {
	for _, flags := range [][]string{nil, {"--kube-version=1.31.0"}, {"--kube-version=v1.31.4-eks-2d5f260"}} {
		if _, err := helmTemplate(t, "ops", "", flags...); err != nil {
			t.Errorf("with %v: %v", flags, err)
		}
	}
	if _, err := helmTemplate(t, "ops", "", "--kube-version=1.30.14"); err == nil || !strings.Contains(err.Error(), "requires kubeVersion") {
		t.Errorf("for Kubernetes 1.30: got %v, want a refusal", err)
	}
}
