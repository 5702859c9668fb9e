package schema

import (
	"context"
	"slices"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/json"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/runengine/runengine/internal/testing/expect"
)

// validator is the API server's validation, in process for speed. It leaves out
// what the enclosing objects require, and rules about meaning. So it accepts more
// than the server, which only makes the property stronger, and any place can be
// tried on its own.
type validator struct {
	openAPI map[string]validation.SchemaValidator
	rules   *cel.Validator
}

func newValidator(t *testing.T) validator {
	t.Helper()
	loosened := func(schema *apiextensionsv1.JSONSchemaProps) *apiextensions.JSONSchemaProps {
		var internal apiextensions.JSONSchemaProps
		expect.NoError(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(schema.DeepCopy(), &internal, nil))
		loosen(&internal)
		return &internal
	}
	openAPI := map[string]validation.SchemaValidator{}
	for _, place := range places(installedSchema()) {
		forPlace, _, err := validation.NewSchemaValidator(loosened(place.schema))
		expect.NoError(t, err)
		openAPI[place.String()] = forPlace
	}
	structural, err := structuralschema.NewStructural(loosened(installedSchema()))
	expect.NoError(t, err)
	return validator{openAPI, cel.NewValidator(structural, true, celconfig.PerCallLimit)}
}

func loosen(schema *apiextensions.JSONSchemaProps) {
	const wholeNumbers = "type(self == self) == bool"
	schema.Required = nil
	// The library takes a range from an integer's format; the oldest supported server does not.
	if schema.Type == "integer" {
		schema.Format = ""
	}
	schema.XValidations = slices.DeleteFunc(schema.XValidations, func(rule apiextensions.ValidationRule) bool {
		return rule.Rule != wholeNumbers
	})
	for name, property := range schema.Properties {
		loosen(&property)
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		loosen(schema.Items.Schema)
	}
	if schema.AdditionalProperties != nil {
		loosen(schema.AdditionalProperties.Schema)
	}
}

// admit returns what the API server would store for a value at a place, if anything.
func (v validator) admit(ctx context.Context, place place, value string) (stored []byte, ok bool) {
	var parsed, object any
	if json.Unmarshal([]byte(value), &parsed) != nil || !v.openAPI[place.String()].Validate(parsed).IsValid() {
		return nil, false
	}
	if json.Unmarshal(place.holding(value), &object) != nil {
		return nil, false
	}
	if refusals, _ := v.rules.Validate(ctx, nil, nil, object, nil, celconfig.RuntimeCELCostBudget); len(refusals) > 0 {
		return nil, false
	}
	stored, err := json.Marshal(object)
	return stored, err == nil
}
