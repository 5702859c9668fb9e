package chart

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

// serviceMonitor has no field that names a file, so find refuses those, as OpenShift does.
type serviceMonitor struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Selector  metav1.LabelSelector `json:"selector"`
		Endpoints []endpoint           `json:"endpoints"`
	} `json:"spec"`
}

type endpoint struct {
	Port          string `json:"port"`
	Scheme        string `json:"scheme"`
	Authorization struct {
		Credentials corev1.SecretKeySelector `json:"credentials"`
	} `json:"authorization"`
	TLSConfig struct {
		InsecureSkipVerify bool   `json:"insecureSkipVerify"`
		ServerName         string `json:"serverName"`
		CA                 struct {
			Secret corev1.SecretKeySelector `json:"secret"`
		} `json:"ca"`
	} `json:"tlsConfig"`
}

func tokenSecret(t *testing.T, all objects) string {
	t.Helper()
	credentials := find[serviceMonitor](t, all, "ServiceMonitor/ops/runengine").Spec.Endpoints[0].Authorization.Credentials
	expect.Equal(t, "the token's key", credentials.Key, corev1.ServiceAccountTokenKey)
	return credentials.Name
}

func TestServiceMonitorReadsNoFileAndItsAccountOnlyMetrics(t *testing.T) {
	for name, test := range map[string]struct{ values, suffix string }{
		"by default":           {"metrics: {serviceMonitor: {enabled: true}}", ""},
		"with a certificate":   {"metrics: {certificateSecret: tls, serviceMonitor: {enabled: true}}", ""},
		"for a few namespaces": {"{watchNamespaces: [shop], metrics: {enabled: true, serviceMonitor: {enabled: true}}}", "-ops"},
	} {
		t.Run(name, func(t *testing.T) {
			all := render(t, "ops", test.values)
			secret := find[corev1.Secret](t, all, "Secret/ops/"+tokenSecret(t, all))
			account := find[corev1.ServiceAccount](t, all, "ServiceAccount/ops/"+secret.Annotations[corev1.ServiceAccountNameKey])
			binding := find[rbacv1.ClusterRoleBinding](t, all, "ClusterRoleBinding/"+account.Name+test.suffix)
			expect.Equal(t, "subjects", binding.Subjects, []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: "ops", Name: account.Name}})
			expect.Equal(t, "rules", find[rbacv1.ClusterRole](t, all, "ClusterRole/"+binding.RoleRef.Name).Rules,
				[]rbacv1.PolicyRule{{NonResourceURLs: []string{"/metrics"}, Verbs: []string{"get"}}})
		})
	}
}

func TestOwnTokenSecretLeavesTheChartWithNoToken(t *testing.T) {
	all := render(t, "ops", `metrics: {serviceMonitor: {enabled: true, tokenSecret: "123"}}`)
	expect.Equal(t, "the ServiceMonitor's Secret", tokenSecret(t, all), "123")
	expect.Equal(t, "secrets", keys(all, "Secret/"), []string{})
	expect.Equal(t, "accounts", keys(all, "ServiceAccount/"), []string{"ServiceAccount/ops/runengine-manager"})
}
