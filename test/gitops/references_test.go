package gitops

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestImagesAndNamesInsideAnEngineAreRewritten(t *testing.T) {
	source := read(t, "testdata/references.yaml")
	built := kustomize(t, files{"source.yaml": source, "kustomization.yaml": `
resources: [source.yaml]
components: [gitops/kustomize]
namespace: shop
namePrefix: dev-
# These must not give the engine with a podTemplateRef a template as well.
labels: [{pairs: {team: shop}, includeTemplates: true}]
commonAnnotations: {team: shop}
images: [{name: the-image, newName: registry.invalid/work, newTag: "2"}]
configMapGenerator: [{name: the-settings, literals: [a=1]}]
secretGenerator: [{name: the-password, literals: [b=2]}]
`})
	want := strings.NewReplacer(
		"the-image", "registry.invalid/work:2",
		"the-settings", decode[corev1.ConfigMap](t, built, "ConfigMap")[0].Name,
		"the-password", decode[corev1.Secret](t, built, "Secret")[0].Name,
		"the-", "dev-the-",
	).Replace(source)

	engines := decode[v1alpha1.RunEngine](t, built, v1alpha1.Kind)
	for i, engine := range decode[v1alpha1.RunEngine](t, want, v1alpha1.Kind) {
		expect.Equal(t, "spec of "+engine.Name, engines[i].Spec, engine.Spec)
		expect.Equal(t, "namespace of "+engine.Name, engines[i].Namespace, "shop")
	}
	expect.Equal(t, "the referenced template",
		decode[corev1.PodTemplate](t, built, "PodTemplate")[0].Template,
		decode[corev1.PodTemplate](t, want, "PodTemplate")[0].Template)
}
