package schema

import (
	"context"
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	engines = "/apis/runengine.dev/v1alpha1/namespaces/default/runengines"
	jobs    = "/apis/batch/v1/namespaces/default/jobs"

	// dryRunName is never stored, so every test can use it.
	dryRunName = "dry-run"
	// plainTemplate is the least that a spec needs.
	plainTemplate = "template: {spec: {containers: [{name: runner, image: busybox}]}}"
)

// engine returns a manifest. Like every fragment in these tests, spec is YAML
// in flow style without its outer braces.
func engine(name, spec string) string {
	return fmt.Sprintf("apiVersion: runengine.dev/v1alpha1\nkind: RunEngine\nmetadata: {name: %s}\nspec: {%s}\n", name, spec)
}

func job(name, spec string) string {
	return fmt.Sprintf("apiVersion: batch/v1\nkind: Job\nmetadata: {name: %s}\nspec: {%s}\n", name, spec)
}

// withMetadata, withPod and withContainer return a spec, good for a Job too,
// whose template has the given fields in that place.
func withMetadata(fields string) string {
	return "template: {metadata: {" + fields + "}, spec: {restartPolicy: Never, containers: [{name: runner, image: busybox}]}}"
}

func withPod(fields string) string {
	return "template: {spec: {restartPolicy: Never, containers: [{name: runner, image: busybox}], " + fields + "}}"
}

func withContainer(fields string) string {
	return "template: {spec: {restartPolicy: Never, containers: [{name: runner, image: busybox, " + fields + "}]}}"
}

// send makes a request with kubectl's strict field validation.
func send(t *testing.T, request *rest.Request, manifest string) ([]byte, error) {
	t.Helper()
	body, err := yaml.YAMLToJSON([]byte(manifest))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, manifest)
	}
	result := request.Param("fieldValidation", "Strict").Param("fieldManager", "test").Body(body).Do(t.Context())
	if err := result.Error(); err != nil {
		return nil, err
	}
	return result.Raw()
}

func dryRunCreate(t *testing.T, collection, manifest string) ([]byte, error) {
	t.Helper()
	request := server.Post().AbsPath(collection).SetHeader("Content-Type", "application/json")
	return send(t, request.Param("dryRun", "All"), manifest)
}

func dryRunServerSideApply(t *testing.T, collection, manifest string) ([]byte, error) {
	t.Helper()
	return send(t, server.Patch(types.ApplyPatchType).AbsPath(collection, dryRunName).Param("dryRun", "All"), manifest)
}

// store creates an engine that lasts as long as the test.
func store(t *testing.T, name, spec string) {
	t.Helper()
	if _, err := send(t, server.Post().AbsPath(engines).SetHeader("Content-Type", "application/json"), engine(name, spec)); err != nil {
		t.Fatal(err)
	}
	deleteAfter(t, name)
}

func deleteAfter(t *testing.T, name string) {
	t.Helper()
	t.Cleanup(func() {
		if err := server.Delete().AbsPath(engines, name).Do(context.WithoutCancel(t.Context())).Error(); err != nil {
			t.Error(err)
		}
	})
}

func patchStatus(t *testing.T, name, status string) error {
	t.Helper()
	_, err := send(t, server.Patch(types.MergePatchType).AbsPath(engines, name, "status"), "status: {"+status+"}")
	return err
}

// decode reads an engine with the case-sensitive JSON decoder that an informer uses.
func decode(data []byte) (v1alpha1.RunEngine, error) {
	var decoded v1alpha1.RunEngine
	err := json.Unmarshal(data, &decoded)
	return decoded, err
}

func mustDecode(t *testing.T, data []byte) v1alpha1.RunEngine {
	t.Helper()
	decoded, err := decode(data)
	if err != nil {
		t.Fatalf("the Go types cannot decode %s: %v", data, err)
	}
	return decoded
}

func wantRefusal(t *testing.T, err error, mentions ...string) {
	t.Helper()
	if !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err) {
		t.Fatalf("want a refusal, got error %v", err)
	}
	expect.Contains(t, "the refusal", err.Error(), mentions...)
}
