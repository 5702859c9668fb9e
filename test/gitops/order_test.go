package gitops

import (
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

type fluxReference struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

type fluxKustomization struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		SourceRef fluxReference   `json:"sourceRef"`
		DependsOn []fluxReference `json:"dependsOn"`
		Path      string          `json:"path"`
		Interval  metav1.Duration `json:"interval"`
		Timeout   metav1.Duration `json:"timeout"`
		Prune     bool            `json:"prune"`
		Wait      bool            `json:"wait"`
	} `json:"spec"`
}

// With two sources, Flux would take the migration's previous success for an answer.
func TestFluxExampleWaitsForTheMigrationOfTheSameSource(t *testing.T) {
	both := decode[fluxKustomization](t, read(t, root+"/config/gitops/flux/kustomizations.yaml"), "Kustomization")
	migration, application := both[0], both[1]
	expect.Equal(t, "dependencies", application.Spec.DependsOn, []fluxReference{{Name: migration.Name}})
	expect.Equal(t, "source", application.Spec.SourceRef, migration.Spec.SourceRef)
	expect.Equal(t, "the source's namespace", application.Namespace, migration.Namespace)

	engine := decode[v1alpha1.RunEngine](t, read(t, root+"/config/gitops/example/base/migrate.yaml"), v1alpha1.Kind)[0]
	if limit := *engine.Spec.TimeoutSeconds; !migration.Spec.Wait || migration.Spec.Timeout.Seconds() <= float64(limit) {
		t.Errorf("wait is %t for %s, and the run may take %d seconds", migration.Spec.Wait, migration.Spec.Timeout, limit)
	}
}

func TestArgoExamplePutsTheEngineBetweenItsNeedsAndTheApplication(t *testing.T) {
	built := kustomize(t, files{"kustomization.yaml": "resources: [gitops/example/staging]"})
	wave := func(object metav1.ObjectMeta) int {
		number, err := strconv.Atoi(object.Annotations["argocd.argoproj.io/sync-wave"])
		expect.NoError(t, err)
		return number
	}
	engine := wave(decode[v1alpha1.RunEngine](t, built, v1alpha1.Kind)[0].ObjectMeta)
	account := wave(decode[corev1.ServiceAccount](t, built, "ServiceAccount")[0].ObjectMeta)
	settings := wave(decode[corev1.ConfigMap](t, built, "ConfigMap")[0].ObjectMeta)
	if engine >= 0 || max(account, settings) > engine {
		t.Errorf("the engine is in wave %d, its account in %d, its ConfigMap in %d, and an application in 0", engine, account, settings)
	}
}
