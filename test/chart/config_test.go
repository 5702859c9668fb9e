package chart

import (
	"os"
	"path/filepath"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/runengine/runengine/internal/testing/expect"
)

// kustomize builds config/default with the components.
func kustomize(t *testing.T, components ...string) objects {
	t.Helper()
	overlay := "resources: [config/default]\ncomponents:\n"
	for _, component := range components {
		overlay += "- config/components/" + component + "\n"
	}
	return build(t, overlay)
}

// build builds an overlay that lies beside config/.
func build(t *testing.T, overlay string) objects {
	t.Helper()
	dir := t.TempDir()
	expect.NoError(t, os.CopyFS(filepath.Join(dir, "config"), os.DirFS(filepath.Join(root, "config"))))
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(overlay), 0o600))
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
	expect.NoError(t, err)
	manifest, err := built.AsYaml()
	expect.NoError(t, err)
	return parse(t, manifest)
}

func wantSameInstallation(t *testing.T, chart, config objects) {
	t.Helper()
	// Helm makes the namespace itself, and marks what it owns.
	delete(config, "Namespace/runengine-system")
	for _, object := range chart {
		unstructured.RemoveNestedField(object.Object, "metadata", "labels", "app.kubernetes.io/instance")
		unstructured.RemoveNestedField(object.Object, "metadata", "labels", "app.kubernetes.io/managed-by")
		unstructured.RemoveNestedField(object.Object, "metadata", "annotations", "helm.sh/resource-policy")
		if len(object.GetAnnotations()) == 0 {
			object.SetAnnotations(nil)
		}
	}
	expect.Equal(t, "the chart, against config/", chart, config)
}

func TestDefaultChartMatchesConfig(t *testing.T) {
	wantSameInstallation(t, render(t, "runengine-system", ""), kustomize(t))
}

func TestChartWithEveryComponentMatchesConfig(t *testing.T) {
	chart := render(t, "runengine-system", `
readinessInspection: true
watchSecrets: true
metrics: {serviceMonitor: {enabled: true}, alerts: {enabled: true}, dashboard: {enabled: true}}`)
	wantSameInstallation(t, chart, kustomize(t, "readiness-inspection", "watch-secrets", "prometheus", "grafana"))
}
