package digest

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestOnlyAnEmptyObjectThatMeansSomethingCounts(t *testing.T) {
	const term = "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: k"
	seen := map[string]string{}
	for manifest, counts := range map[string]bool{
		"containers: [{name: a, resources: {}, securityContext: {}}]": false,
		"securityContext: {}\naffinity: {}\nnodeSelector: {}":         false,
		"volumes: [{name: a, emptyDir: {medium: Memory}}]":            false,
		term + ", labelSelector: {matchLabels: {a: b}}}]}}":           false,
		term + ", labelSelector: {}}]}}":                              true,
		term + ", namespaceSelector: {matchLabels: {}}}]}}":           true,
		"volumes: [{name: a, emptyDir: {}}]":                          true,
		"volumes: [{name: a, downwardAPI: {}}]":                       true,
		"volumes: [{name: a}, {name: b, emptyDir: {}}]":               true,
	} {
		var spec corev1.PodSpec
		if err := yaml.UnmarshalStrict([]byte(manifest), &spec); err != nil {
			t.Fatal(err)
		}
		got := OfEmptyFields(spec)
		if other, same := seen[got]; (got != noEmptyFields) != counts || counts && same {
			t.Errorf("%s gives %s, as does %q", manifest, got, other)
		}
		seen[got] = manifest
	}
}
