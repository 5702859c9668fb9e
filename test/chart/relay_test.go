package chart

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestOneValueAddsARelayWithTLSAndNoRights(t *testing.T) {
	without, all := render(t, "ops", ""), render(t, "ops", "{relay: {enabled: true}, podLabels: {app.kubernetes.io/name: runengine}}")
	added := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(key string) bool { return without[key] != nil })
	expect.Equal(t, "what it adds", added, []string{
		"ConfigMap/ops/runengine-relay-ca", "Deployment/ops/runengine-relay", "Secret/ops/runengine-relay-generated",
		"Service/ops/runengine-relay", "ServiceAccount/ops/runengine-relay",
	})
	for key, object := range all {
		if strings.Contains(key, "Binding/") && strings.Contains(fmt.Sprint(object), "runengine-relay") {
			t.Errorf("%s gives the relay a right", key)
		}
	}
	managers := labels.SelectorFromSet(find[corev1.Service](t, all, "Service/ops/runengine-metrics").Spec.Selector)
	for _, key := range added {
		expect.Equal(t, "whether the managers' label selects "+key, managers.Matches(labels.Set(all[key].GetLabels())), false)
	}
	pod := find[appsv1.Deployment](t, all, "Deployment/ops/runengine-relay").Spec.Template
	expect.Equal(t, "whether it selects the pods", managers.Matches(labels.Set(pod.Labels)), false)
	expect.Equal(t, "whether they get a token", pod.Spec.AutomountServiceAccountToken, new(false))
	wantVerifiable(t, all, "ops")
}

// wantVerifiable checks the certificate that the pods mount, as a sender in that namespace would in nine years.
func wantVerifiable(t *testing.T, all objects, namespace string) {
	t.Helper()
	mounted := find[appsv1.Deployment](t, all, "Deployment/ops/runengine-relay").Spec.Template.Spec.Volumes[0].Secret.SecretName
	secret := find[corev1.Secret](t, all, "Secret/ops/"+mounted)
	expect.Equal(t, "the Secret's keys", slices.Sorted(maps.Keys(secret.Data)), []string{"ca.crt", "tls.crt", "tls.key"})
	served, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	expect.NoError(t, err)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(find[corev1.ConfigMap](t, all, "ConfigMap/"+namespace+"/runengine-relay-ca").Data["ca.crt"]))
	_, err = served.Leaf.Verify(x509.VerifyOptions{Roots: trusted, DNSName: "runengine-relay.ops.svc", CurrentTime: time.Now().AddDate(9, 0, 0)})
	expect.NoError(t, err)
}

// The values that are null are those which an upgrade with --reuse-values lacks.
func TestSendersNamespacesGetTheRelaysAuthority(t *testing.T) {
	all := render(t, "ops", `relay: {enabled: true, caNamespaces: ["123", ops], replicas: null, resources: null, eventsPerDay: null, certificateSecret: null}`)
	wantVerifiable(t, all, "123")
	deployment := find[appsv1.Deployment](t, all, "Deployment/ops/runengine-relay")
	expect.Equal(t, "replicas", deployment.Spec.Replicas, new(int32(2)))
	expect.Equal(t, "arguments", deployment.Spec.Template.Spec.Containers[0].Args, []string{"relay", "--events-per-day=500"})

	_, err := helmTemplate(t, "ops", "relay: {enabled: true, caNamespaces: [monitoring], certificateSecret: mine}")
	expect.Contains(t, "the refusal of an authority that the chart lacks", fmt.Sprint(err), "relay.caNamespaces is for the chart's own certificate")
}

func TestRelayWithItsOwnCertificateMatchesConfig(t *testing.T) {
	wantSameInstallation(t, render(t, "runengine-system", "relay: {enabled: true, certificateSecret: runengine-relay-tls}"), kustomize(t, "relay"))
}
