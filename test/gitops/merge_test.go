package gitops

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// layout is what a base and its overlay say besides their resources and the overlay's patch.
type layout struct{ base, overlay string }

// Kustomize has one schema for a whole build, and what it holds depends on the order of loading.
var layouts = map[string]layout{
	"component in the base":    {base: "components: [../gitops/kustomize]"},
	"component in the overlay": {overlay: "components: [gitops/kustomize]"},
	"component in both":        {base: "components: [../gitops/kustomize]", overlay: "components: [gitops/kustomize]"},
	"component over a base that used the built-in schema": {
		base:    `patches: [{target: {name: ".*"}, patch: "{kind: Any, metadata: {name: any}}"}]`,
		overlay: "components: [gitops/kustomize]",
	},
}

// patch applies testdata/NAME-patch.yaml to testdata/NAME.yaml.
func (l layout) patch(t *testing.T, name string) string {
	t.Helper()
	return kustomize(t, files{
		"base/source.yaml":        read(t, "testdata/"+name+".yaml"),
		"base/kustomization.yaml": "resources: [source.yaml]\n" + l.base,
		"patch.yaml":              read(t, "testdata/"+name+"-patch.yaml"),
		"kustomization.yaml":      "resources: [base]\nnamespace: shop\npatches: [{path: patch.yaml}]\n" + l.overlay,
	})
}

func TestPatchesMergeAnEnginesListsByName(t *testing.T) {
	want := decode[v1alpha1.RunEngine](t, read(t, "testdata/engine-merged.yaml"), v1alpha1.Kind)[0]
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			expect.Equal(t, "spec", decode[v1alpha1.RunEngine](t, layout.patch(t, "engine"), v1alpha1.Kind)[0].Spec, want.Spec)
		})
	}
}

func TestPatchWithoutTheComponentReplacesContainers(t *testing.T) {
	if built := (layout{}).patch(t, "engine"); strings.Contains(built, "proxy") {
		t.Errorf("the container that the patch leaves out was kept:\n%s", built)
	}
}

func TestBuiltInKindsMergeAsWithoutTheComponent(t *testing.T) {
	want := layout{}.patch(t, "builtin")
	expect.Equal(t, "containers", len(decode[appsv1.Deployment](t, want, "Deployment")[0].Spec.Template.Spec.Containers), 2)
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) { expect.Equal(t, "manifests", layout.patch(t, "builtin"), want) })
	}
}
