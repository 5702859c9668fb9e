// Command apidocs rewrites docs/api.md. Run it from the repository's root.
//
// The Go types give the names and the order. The CRD gives descriptions,
// defaults and limits, so the page says what the API server enforces.
package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"text/template"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	crdPath       = "config/crd/runengine.dev_runengines.yaml"
	recordCRDPath = "config/crd/runengine.dev_runrecords.yaml"
	pagePath      = "docs/api.md"
)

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
	engines, enginesErr := os.ReadFile(crdPath)
	records, recordsErr := os.ReadFile(recordCRDPath)
	if err := errors.Join(enginesErr, recordsErr); err != nil {
		return fmt.Errorf("read the CRDs, from the repository's root: %w", err)
	}
	text, err := render(engines, records)
	if err != nil {
		return err
	}
	return os.WriteFile(pagePath, text, 0o644)
}

func addKind(r *reference, goType reflect.Type, manifest []byte, at string) error {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.UnmarshalStrict(manifest, &crd); err != nil {
		return fmt.Errorf("parse the CRD: %w", err)
	}
	if len(crd.Spec.Versions) != 1 || crd.Spec.Versions[0].Schema == nil {
		return errors.New("expected a CRD with one version")
	}
	return r.add(goType, *crd.Spec.Versions[0].Schema.OpenAPIV3Schema, at)
}

func render(engines, records []byte) ([]byte, error) {
	var ref reference
	if err := errors.Join(
		addKind(&ref, reflect.TypeFor[v1alpha1.RunEngine](), engines, ""),
		addKind(&ref, reflect.TypeFor[v1alpha1.RunRecord](), records, "runrecord"),
	); err != nil {
		return nil, err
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
