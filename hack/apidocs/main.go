// Command apidocs rewrites docs/reference/api.md. Run it from the repository's root, with
// a folder of CRDs that have all their descriptions.
//
// The Go types give the names and the order. The CRD gives descriptions,
// defaults and limits, so the page says what the API server enforces.
package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"text/template"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

const pagePath = "docs/reference/api.md"

// kinds are in the page's order.
var kinds = []reflect.Type{
	reflect.TypeFor[v1alpha1.RunEngine](),
	reflect.TypeFor[v1alpha1.RunRequest](),
	reflect.TypeFor[v1alpha1.RunRecord](),
	reflect.TypeFor[v1alpha1.RunFreeze](),
	reflect.TypeFor[v1alpha1.RunLock](),
	reflect.TypeFor[v1alpha1.RunMarker](),
}

//go:embed page.md.tmpl
var layout string

var page = template.Must(template.New("page").Funcs(template.FuncMap{"join": strings.Join, "prose": prose}).Parse(layout))

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "apidocs:", err)
		os.Exit(1)
	}
}

func run() error {
	text, err := render(os.DirFS(os.Args[1]))
	if err != nil {
		return err
	}
	return os.WriteFile(pagePath, text, 0o644)
}

func addKind(r *reference, goType reflect.Type, crds fs.FS) error {
	at := strings.ToLower(goType.Name())
	manifest, err := fs.ReadFile(crds, v1alpha1.GroupVersion.Group+"_"+at+"s.yaml")
	if err != nil {
		return fmt.Errorf("read the CRDs, from the repository's root: %w", err)
	}
	if goType == kinds[0] {
		// An engine's paths begin with spec or status.
		at = ""
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.UnmarshalStrict(manifest, &crd); err != nil {
		return fmt.Errorf("parse the CRD: %w", err)
	}
	if len(crd.Spec.Versions) != 1 || crd.Spec.Versions[0].Schema == nil {
		return errors.New("expected a CRD with one version")
	}
	return r.add(goType, *crd.Spec.Versions[0].Schema.OpenAPIV3Schema, at)
}

func render(crds fs.FS) ([]byte, error) {
	var ref reference
	for _, kind := range kinds {
		if err := addKind(&ref, kind, crds); err != nil {
			return nil, err
		}
	}
	var text bytes.Buffer
	if err := page.Execute(&text, ref); err != nil {
		return nil, fmt.Errorf("fill in the page: %w", err)
	}
	return text.Bytes(), nil
}

var markup = strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`)

// prose puts a comment on one line, where Markdown leaves it alone.
func prose(comment string) string {
	return markup.Replace(strings.Join(strings.Fields(comment), " "))
}
