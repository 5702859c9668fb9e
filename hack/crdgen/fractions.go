package main

import (
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// wholeNumbers closes a gap in the integer type: the API server checks it with a
// tolerance that 80.00000000001 and 1000000000.5 pass, and stores them as they are. CEL
// has no tolerance, and a comparison makes it read every field below. Only an error
// counts: the result is false for a repeated key, which has its own message.
var wholeNumbers = apiextensionsv1.ValidationRule{
	Rule:    "type(self == self) == bool",
	Message: "write a whole number in each integer field",
}

// refuseFractions puts that rule as low as it can, because it runs on every write, and
// one at the top doubles the API server's work. CEL's cost estimate forbids going far
// into a list of any length, so that is done only for those that every engine has.
func refuseFractions(s *schema, path string) {
	inContainer := strings.Contains(path, ".containers[].")
	switch {
	case !holdsIntegers(s):
	case s.Items != nil && (s.MaxItems != nil || inContainer || strings.HasSuffix(path, ".containers") || path == ".status.conditions" || path == ".status.attempts"):
		refuseFractions(s.Items.Schema, path+"[]")
	case len(s.Properties) > 0 && !inContainer:
		for name, property := range s.Properties {
			refuseFractions(&property, path+"."+name)
			s.Properties[name] = property
		}
	default:
		s.XValidations = append(s.XValidations, wholeNumbers)
	}
}

func holdsIntegers(s *schema) bool {
	for _, property := range s.Properties {
		if holdsIntegers(&property) {
			return true
		}
	}
	return s.Type == "integer" || s.XIntOrString ||
		s.Items != nil && holdsIntegers(s.Items.Schema) || s.AdditionalProperties != nil && holdsIntegers(s.AdditionalProperties.Schema)
}
