package compatibility

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"
)

type schema = apiextensionsv1.JSONSchemaProps

func listCRDs(t *testing.T, root string) listing {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(root, "config", "crd", "*_*.yaml"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no CRD in config/crd: %v", root, err)
	}
	var facts listing
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		addCRD(&facts, crd.Spec)
	}
	return facts
}

func addCRD(facts *listing, crd apiextensionsv1.CustomResourceDefinitionSpec) {
	kind := crd.Names.Kind
	facts.add(kind, "group", crd.Group)
	facts.add(kind, "scope", string(crd.Scope))
	facts.add(kind, "listKind", crd.Names.ListKind)
	facts.add(kind, "plural", crd.Names.Plural)
	facts.add(kind, "singular", crd.Names.Singular)
	facts.add(kind, "shortName", crd.Names.ShortNames...)
	facts.add(kind, "category", crd.Names.Categories...)
	for _, version := range crd.Versions {
		subject := kind + "/" + version.Name
		facts.addIf(subject, "served", version.Served)
		if subresources := version.Subresources; subresources != nil {
			facts.addIf(subject, "statusSubresource", subresources.Status != nil)
			facts.addIf(subject, "scaleSubresource", subresources.Scale != nil)
		}
		for _, field := range version.SelectableFields {
			facts.add(subject, "selectableField", field.JSONPath)
		}
		addField(facts, subject, version.Schema.OpenAPIV3Schema)
	}
}

// addField lists a field and those below it.
func addField(facts *listing, path string, s *schema) {
	addShape(facts, path, s)
	addRestrictions(facts, path, s)
	if isKubernetesOwn(path) {
		return
	}
	for name, property := range s.Properties {
		addField(facts, path+"."+name, &property)
	}
	if s.Items != nil {
		addField(facts, path+"[]", s.Items.Schema)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		addField(facts, path+".*", s.AdditionalProperties.Schema)
	}
}

// isKubernetesOwn ends the listing at the fields of the pod template's metadata and spec. The
// thousand paths below them follow k8s.io/api, and test/schema checks that they take what a Job does.
func isKubernetesOwn(path string) bool {
	_, below, _ := strings.Cut(path, ".spec.template.")
	return strings.Contains(below, ".")
}

func addShape(facts *listing, path string, s *schema) {
	facts.add(path, "type", cmp.Or(s.Type, "open"))
	facts.addIf(path, "nullable", s.Nullable)
	facts.addIf(path, "intOrString", s.XIntOrString)
	facts.addIf(path, "preservesUnknownFields", ptr.Deref(s.XPreserveUnknownFields, false))
	facts.add(path, "listMapKeys", strings.Join(s.XListMapKeys, ", "))
	if s.Type == "array" {
		facts.add(path, "listType", ptr.Deref(s.XListType, "atomic"))
	}
	if mapType := ptr.Deref(s.XMapType, "granular"); mapType != "granular" {
		facts.add(path, "mapType", mapType)
	}
	if s.Default != nil {
		facts.add(path, "default", string(s.Default.Raw))
	}
}

// addRestrictions leaves out CEL rules, since their text does not tell whether a new one refuses an old object.
func addRestrictions(facts *listing, path string, s *schema) {
	// Said of the object, so that a new field which is required counts against it.
	for _, name := range s.Required {
		if s.Properties[name].Default == nil {
			facts.add(path, "required", name)
		}
	}
	for _, value := range s.Enum {
		facts.add(path, "enum", string(value.Raw))
	}
	facts.add(path, "format", s.Format)
	facts.add(path, "pattern", s.Pattern)
	facts.add(path, "multipleOf", formatLimit(s.MultipleOf))
	facts.add(path, "minimum", formatLimit(s.Minimum))
	facts.add(path, "maximum", formatLimit(s.Maximum))
	facts.addIf(path, "exclusiveMinimum", s.ExclusiveMinimum)
	facts.addIf(path, "exclusiveMaximum", s.ExclusiveMaximum)
	facts.add(path, "minLength", formatLimit(s.MinLength))
	facts.add(path, "maxLength", formatLimit(s.MaxLength))
	facts.add(path, "minItems", formatLimit(s.MinItems))
	facts.add(path, "maxItems", formatLimit(s.MaxItems))
	facts.add(path, "minProperties", formatLimit(s.MinProperties))
	facts.add(path, "maxProperties", formatLimit(s.MaxProperties))
}

func formatLimit[Number int64 | float64](limit *Number) string {
	if limit == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*limit), 'f', -1, 64)
}
