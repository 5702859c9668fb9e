// Package chart tests what the Helm chart renders. It needs helm, which "make test-unit" provides.
package chart

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/runengine/runengine/internal/testing/expect"
)

const root = "../.."

// objects are keyed by kind/namespace/name, or kind/name.
type objects map[string]*unstructured.Unstructured

func helmTemplate(t *testing.T, namespace, values string, flags ...string) ([]byte, error) {
	t.Helper()
	// The tests' cache knows only of the files that they open themselves.
	dir := t.TempDir()
	expect.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join(root, "charts", "runengine"))))
	command := exec.CommandContext(t.Context(), "helm", append([]string{"template", "runengine", dir, "--namespace", namespace, "--values", "-"}, flags...)...)
	var complaints strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(values), &complaints
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("helm template: %w: %s", err, &complaints)
	}
	return output, nil
}

func render(t *testing.T, namespace, values string, flags ...string) objects {
	t.Helper()
	output, err := helmTemplate(t, namespace, values, append(flags, "--no-hooks")...)
	expect.NoError(t, err)
	return parse(t, output)
}

func parse(t *testing.T, manifest []byte) objects {
	t.Helper()
	all := objects{}
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(manifest))
	for {
		object := &unstructured.Unstructured{}
		if err := decoder.Decode(&object.Object); errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		if object.Object != nil {
			all[strings.ReplaceAll(object.GetKind()+"/"+object.GetNamespace()+"/"+object.GetName(), "//", "/")] = object
		}
	}
}

// find refuses fields that T does not have.
func find[T any](t *testing.T, all objects, key string) *T {
	t.Helper()
	object, found := all[key]
	if !found {
		t.Fatalf("there is no %s", key)
	}
	typed := new(T)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(object.Object, typed, true); err != nil {
		t.Fatalf("%s: %v", key, err)
	}
	return typed
}
