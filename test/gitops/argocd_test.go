package gitops

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/argocd"
)

const argoSettings = `
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, namespace: argocd}
data: {admin.enabled: "false"}
`

// expectHealthCheckAdded checks what has become of argoSettings.
func expectHealthCheckAdded(t *testing.T, patched string) {
	t.Helper()
	want := decode[corev1.ConfigMap](t, read(t, root+"/config/gitops/argocd/argocd-cm.yaml"), "ConfigMap")[0].Data
	want["admin.enabled"] = "false"
	expect.Equal(t, "Argo CD's settings", decode[corev1.ConfigMap](t, patched, "ConfigMap")[0].Data, want)
}

func TestArgoComponentAddsTheHealthCheckToOtherSettings(t *testing.T) {
	expectHealthCheckAdded(t, kustomize(t, files{
		"install.yaml":       argoSettings,
		"kustomization.yaml": "resources: [install.yaml]\ncomponents: [gitops/argocd]",
	}))
}

func TestHealthCheckWaitsForAnEngineWithNoStatus(t *testing.T) {
	engine := &unstructured.Unstructured{}
	engine.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	engine.SetGeneration(1)
	health, err := argocd.Assess(engine)
	expect.NoError(t, err)
	expect.Equal(t, "health", health.Status, "Progressing")
}
